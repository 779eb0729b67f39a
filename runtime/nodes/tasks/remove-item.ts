import { evaluate } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { LIST } from '../list-params';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const removeItem = defineNode({
  type: 'RemoveItem',
  kind: 'task',
  since: 2,
  traits: { failsByDesign: true },
  params: {
    list: { ...LIST, access: 'both' },
    expression: { type: 'expression', itemOf: 'list' },
  },
  build: ({ list, expression }) => ({
    tick(run) {
      evaluate(expression, run);
      if (run.removeItem(list)) return 'success';
      return run.traced
        ? run.fail(`the list has no such item among its ${run.count(list)}`)
        : 'failure';
    },
  }),
});

export const removeItemGuide: NodeGuide = {
  node: removeItem,
  title: 'Remove Item',
  icon: 'list-minus',
  help: 'Removes the first equal item from a list and succeeds. It fails if there is none.',
  params: {
    list: { title: 'List', help: 'The list to remove from.' },
    expression: { title: 'Item', help: 'An expression that gives the item.' },
  },
  summary: ({ list, expression }) => `Remove ${word(expression)} from ${word(list)}`,
  outcomes: () => ['success', 'failure'],
};
