import { BEST_PARAM_GUIDES, BEST_PARAMS, writeBest } from '../best';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { SERVICE_PARAMS } from '../shared-params';
import { word } from '../wording';
import { evaluating } from './evaluating';

export const keepBest = defineNode({
  type: 'KeepBest',
  kind: 'service',
  since: 2,
  params: { ...BEST_PARAMS, ...SERVICE_PARAMS },
  build: (args) => evaluating((run) => void writeBest(run, args)),
});

export const keepBestGuide: NodeGuide = {
  node: keepBest,
  title: 'Keep Best',
  icon: 'trophy',
  help: 'Keeps the item of a list that scores best in a key, for as long as its node runs. With none it unsets the key.',
  params: BEST_PARAM_GUIDES,
  summary: ({ list, into }) => `${word(into)} = best of ${word(list)}`,
};
