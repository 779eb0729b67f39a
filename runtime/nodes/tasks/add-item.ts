import { evaluate } from '../../expression/evaluate';
import { MAX_ITEMS } from '../../expression/values';
import type { NodeGuide } from '../guide';
import { LIST } from '../list-params';
import { defineNode } from '../node-type';
import { word } from '../wording';

const FULL = `the list has its limit of ${MAX_ITEMS} items`;

export const addItem = defineNode({
  type: 'AddItem',
  kind: 'task',
  since: 2,
  params: {
    list: { ...LIST, access: 'write' },
    expression: { type: 'expression', itemOf: 'list', draws: true },
  },
  build: ({ list, expression }) => ({
    tick(run) {
      evaluate(expression, run);
      return run.addItem(list) ? 'success' : run.fail(FULL);
    },
  }),
});

export const addItemGuide: NodeGuide = {
  node: addItem,
  title: 'Add Item',
  icon: 'list-plus',
  aliases: ['Append', 'Push'],
  help: 'Adds an item to the end of a list and succeeds. It fails if the list has 256 already.',
  params: {
    list: { title: 'List', help: 'The list to add to.' },
    expression: { title: 'Item', help: 'An expression that gives the item.' },
  },
  summary: ({ list, expression }) => `Add ${word(expression)} to ${word(list)}`,
  outcomes: () => ['success', 'failure'],
};
