import { isHeld } from '../../engine/holds';
import { current, interrupt, refusalIn, setCurrent, tick } from '../../engine/walk';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';

export const switchNode = defineNode({
  type: 'Switch',
  kind: 'composite',
  traits: { picks: 'firstPassing' },
  params: {},
  build: () => ({
    tick(run, _at, node) {
      const { children } = node;
      const old = current(run, node);
      if (isHeld(run, node)) return tick(run, children[old]!);
      let pick = 0;
      for (; pick < children.length; pick++) {
        const refusal = refusalIn(run, children[pick]!, pick === old);
        if (refusal === undefined) break;
        if (run.traced) run.trace({ event: 'refuse', node: refusal.info });
      }
      if (pick !== old) interrupt(run, children[old]!, node);
      if (pick === children.length) return 'failure';
      setCurrent(run, node, pick);
      return tick(run, children[pick]!);
    },
  }),
});

export const switchGuide: NodeGuide = {
  node: switchNode,
  title: 'Switch',
  icon: 'git-fork',
  aliases: ['Case'],
  help: 'On every step picks the first child whose conditions all pass, and answers what that child answers. It does not try the next child after a failure.',
  params: {},
  summary: () => 'The first case that holds',
};
