import { Form } from '../../engine/behaviour';
import { interrupt, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { counted } from '../wording';
import { countTo } from './passes';

export const repeater = defineNode({
  type: 'Repeater',
  kind: 'decorator',
  traits: { abortsByDesign: true },
  params: { limit: { type: 'number', default: 0, min: 0, integer: true } },
  build({ limit }) {
    // With a limit it must count every step. With none it is skipped, and so counts no step at all.
    const isEndless = limit.key === undefined && limit.constant === 0;
    return {
      bytes: 4,
      fields: { count: Form.Count },
      tick(run, at, node) {
        tick(run, node.children[0]!);
        if (isEndless || !countTo(run, at, limit)) return 'running';
        interrupt(run, node.children[0]!, node);
        return 'success';
      },
      resume: isEndless ? () => 'running' : undefined,
    };
  },
});

export const repeaterGuide: NodeGuide = {
  node: repeater,
  title: 'Repeater',
  icon: 'repeat-1',
  help: 'Ticks its branch once a step, whatever it answers. It counts steps: to count whole passes, use Loop.',
  params: {
    limit: {
      title: 'Limit',
      help: 'After this many steps it aborts the branch and succeeds. 0 is for ever.',
    },
  },
  summary: ({ limit }) =>
    limit === 0 ? 'Repeat for ever' : `Repeat for ${counted(limit, 'step')}`,
  prospect: (_below, { limit }) => ({ success: limit !== 0, failure: false, running: true }),
  retries: () => true,
  abortCause: 'reached its limit',
};
