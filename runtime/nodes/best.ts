// What Pick Best and Keep Best share.
import type { Run } from '../engine/run';
import type { FactorValue, ScoredChild } from '../engine/trace';
import { currentItem, holds } from '../expression/evaluate';
import type { NodeGuide } from './guide';
import { INTO, LIST } from './list-params';
import type { Args } from './node-type';
import { applyFactors } from './scores';

export const BEST_PARAMS = {
  list: LIST,
  into: INTO,
  where: { type: 'expression', perItem: 'list', optional: true },
  scores: { type: 'scores', perItem: 'list' },
} as const;

/** The best score so far, and that of the item that is being scored. */
const scores = new Float64Array(2);

/** Writes the best item to `into`, or unsets that and gives false. */
export function writeBest(run: Run, args: Args<typeof BEST_PARAMS>): boolean {
  const { list, into, where } = args;
  const { values, texts } = currentItem;
  const told: ScoredChild[] | undefined = run.traced ? [] : undefined;
  let best = -1;
  scores[0] = 0;
  for (let index = 0; index < run.count(list); index++) {
    run.fetchItem(list, index, values, texts, 0);
    const out = where !== undefined && !holds(where, run);
    const factors: FactorValue[] | undefined = told && [];
    scores[1] = out ? 0 : 1;
    if (!out) applyFactors(args.scores, run, scores, 1, factors);
    told?.push({ score: scores[1], weight: 1, factors: factors!, out, refusedBy: undefined });
    if (scores[1] <= scores[0]) continue;
    scores[0] = scores[1];
    best = index;
  }
  // Ahead of telling, since a listener may write to the list.
  if (best >= 0) run.fetchItem(list, best, values, texts, 0);
  if (told) {
    const event = { event: 'scores', node: run.node!.info, children: told } as const;
    run.trace({ ...event, running: undefined, best: best < 0 ? undefined : best });
  }
  if (best < 0) run.unset(into);
  else run.put(into, values, texts, 0);
  return best >= 0;
}

export const BEST_PARAM_GUIDES: NodeGuide['params'] = {
  list: { title: 'List', help: 'The list to choose from.' },
  into: { title: 'Into', help: 'The key that is given the best item, or unset if there is none.' },
  where: {
    title: 'Where',
    help: 'Leaves out the items for which it is false. For example: not visible(item, target).',
  },
  scores: {
    title: 'Scores',
    help: 'Factors that are multiplied for each item, which they call item. For example: distance(self, item), with a curve that falls. An item that scores 0 is never chosen.',
  },
};
