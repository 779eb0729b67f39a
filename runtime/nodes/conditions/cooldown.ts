import { TIMER_SLACK, type Run } from '../../engine/run';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { seconds, word } from '../wording';

export const cooldown = defineNode({
  type: 'Cooldown',
  kind: 'condition',
  traits: { decidesBy: 'timer' },
  params: {
    seconds: { type: 'number', default: 1, min: 0 },
    tag: { type: 'text', default: '' },
    aborts: { type: 'choice', options: ['none', 'lowerPriority'], default: 'none' },
  },
  check: ({ tag }, site) => void site.timer(tag),
  build(args, site) {
    const timer = site.timer(args.tag);
    const dueAt = (run: Run) =>
      run.isSet(timer) ? run.number(timer) + (run.amount(args.seconds) - TIMER_SLACK) : -Infinity;
    return { timer, dueAt, test: (run) => run.clock >= dueAt(run) };
  },
});

export const cooldownGuide: NodeGuide = {
  node: cooldown,
  title: 'Cooldown',
  icon: 'snowflake',
  help: 'Keeps its branch out for a while after each time that the branch ends or is aborted.',
  params: {
    seconds: { title: 'Time', help: 'How long to keep the branch out.', unit: 's' },
    tag: { title: 'Tag', help: 'Cooldowns with the same tag all start when any of them does.' },
    aborts: {
      title: 'Aborts',
      help: 'Whether to interrupt later siblings as soon as the time is up.',
      options: { none: 'Nothing', lowerPriority: 'Lower priority' },
    },
  },
  summary: (params) =>
    `${params.tag === '' ? 'Cooldown' : `${word(params.tag)} cooldown`} ${seconds(params.seconds)}`,
  abortCause: 'ran out',
};
