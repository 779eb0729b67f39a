import { result, resultText } from '../../expression/evaluate';
import type { NodeGuide } from '../guide';
import { INTO, LIST } from '../list-params';
import { defineNode } from '../node-type';
import { word } from '../wording';
import { inPasses, ON_FAILURE, ON_FAILURE_GUIDE } from './passes';

export const forEach = defineNode({
  type: 'ForEach',
  kind: 'decorator',
  since: 2,
  traits: { perItem: true },
  params: { list: LIST, into: INTO, onFailure: ON_FAILURE },
  // Its word holds how many passes have ended.
  build: ({ list, into, onFailure }) =>
    inPasses(
      (run, at, ending) => {
        if (ending === 'failure' && onFailure === 'stop') return ending;
        return ++run.heap.i32[at >> 2]! < run.count(list) ? 'running' : 'success';
      },
      (run, at, node) => {
        const index = run.heap.i32[at >> 2]!;
        if (index >= run.count(list)) return false;
        run.node = node;
        run.fetchItem(list, index, result, resultText, 0);
        run.put(into, result, resultText, 0);
        return true;
      },
    ),
});

export const forEachGuide: NodeGuide = {
  node: forEach,
  title: 'For Each',
  icon: 'list-checks',
  aliases: ['Iterate'],
  help: 'Runs its branch once for each item of a list, and succeeds when there is none left.',
  params: {
    list: { title: 'List', help: 'The list to go through.' },
    into: { title: 'Into', help: 'The key that holds the item during its pass.' },
    onFailure: ON_FAILURE_GUIDE,
  },
  summary: ({ list, into, onFailure }) =>
    `For each ${word(into)} in ${word(list)}${onFailure === 'continue' ? ', even on failure' : ''}`,
  prospect: ({ failure }, { onFailure }) => ({
    success: true,
    failure: failure && onFailure !== 'continue',
    running: true,
  }),
};
