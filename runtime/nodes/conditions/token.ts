import { Form } from '../../engine/behaviour';
import { holdersOf, otherHolders, releaseToken, takeToken } from '../../engine/tokens';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { literal, word } from '../wording';

// Its lasting byte says that it is running, and so holds its tag.

export const token = defineNode({
  type: 'Token',
  kind: 'condition',
  since: 2,
  traits: { decidesBy: 'token' },
  params: {
    tag: { type: 'text' },
    count: { type: 'number', default: 1, min: 0, integer: true },
    aborts: { type: 'choice', options: ['none', 'lowerPriority'], default: 'none' },
  },
  check({ tag }, site) {
    if (tag !== '') site.token(tag);
    else site.error('missing-param', 'A Token has no tag.', 'Name it, such as "attack".', 'tag');
  },
  build({ tag, count }, site) {
    const slot = site.token(tag);
    return {
      lastingBytes: 1,
      lastingFields: { holds: Form.Flag },
      test(run, at, node) {
        if (run.heap.u8[at] !== 0 || otherHolders(run, slot) < run.amount(count)) return true;
        if (run.traced) {
          run.trace({ event: 'token', node: node.info, tag, holders: holdersOf(run, slot) });
        }
        return false;
      },
      enter(run, at) {
        run.heap.u8[at] = 1;
        takeToken(run, slot);
      },
      exit(run, at) {
        run.heap.u8[at] = 0;
        releaseToken(run, slot);
      },
    };
  },
});

export const tokenGuide: NodeGuide = {
  node: token,
  title: 'Token',
  icon: 'ticket',
  aliases: ['Limit', 'Semaphore', 'Slot', 'Squad'],
  help: 'Lets only a few members of a squad into its branch at a time. An agent holds the token until its branch ends.',
  params: {
    tag: { title: 'Tag', help: 'Tokens with the same tag count their holders together.' },
    count: { title: 'Count', help: 'How many members may hold it at once.' },
    aborts: {
      title: 'Aborts',
      help: 'Whether to interrupt later siblings as soon as the token is free.',
      options: { none: 'Nothing', lowerPriority: 'Lower priority' },
    },
  },
  summary: ({ tag, count }) => `Token ${word(tag)}, ${literal(count)} at a time`,
};
