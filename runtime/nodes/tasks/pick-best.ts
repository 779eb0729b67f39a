import { BEST_PARAM_GUIDES, BEST_PARAMS, writeBest } from '../best';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const pickBest = defineNode({
  type: 'PickBest',
  kind: 'task',
  since: 2,
  traits: { failsByDesign: true },
  params: BEST_PARAMS,
  build: (args) => ({
    tick(run) {
      if (writeBest(run, args)) return 'success';
      if (!run.traced) return 'failure';
      const count = run.count(args.list);
      if (count === 0) return run.fail('the list is empty');
      return run.fail(`no item of the ${count} in the list both passed and scored above zero`);
    },
  }),
});

export const pickBestGuide: NodeGuide = {
  node: pickBest,
  title: 'Pick Best',
  icon: 'trophy',
  aliases: ['Choose', 'Nearest', 'Query'],
  help: 'Writes the item of a list that scores best to a key, and succeeds. With none it unsets the key and fails.',
  params: BEST_PARAM_GUIDES,
  summary: ({ list, into }) => `${word(into)} = best of ${word(list)}`,
  outcomes: () => ['success', 'failure'],
};
