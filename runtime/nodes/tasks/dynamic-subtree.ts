import { normalisePath } from '../../document/paths';
import { closeNested, NESTED_BYTES, nestedIn, openNested, tickNested } from '../../engine/nested';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const dynamicSubtree = defineNode({
  type: 'DynamicSubtree',
  kind: 'task',
  traits: { calls: 'dynamic' },
  params: { key: { type: 'key', access: 'read', accepts: ['string'] } },
  build: ({ key }) => ({
    bytes: NESTED_BYTES,
    nests: true,
    tick(run, _at, node) {
      const path = run.text(key);
      const running = nestedIn(run, node)?.path;
      if (running === undefined || (running !== path && running !== normalisePath(path))) {
        closeNested(run, node);
        if (path === '') return run.fail('its key named no tree');
        if (!openNested(run, node, path)) return run.fail('its tree could not be started');
      }
      return tickNested(run, node);
    },
    exit: (run, _at, node) => closeNested(run, node),
  }),
});

export const dynamicSubtreeGuide: NodeGuide = {
  node: dynamicSubtree,
  title: 'Dynamic Subtree',
  icon: 'network',
  aliases: ['Run Behaviour Dynamic'],
  help: 'Runs the tree whose path is in a key, on the same blackboard, and changes over when the key does.',
  params: {
    key: {
      title: 'Key',
      help: 'A tree or string key that holds a path such as trees/flee.bt.json.',
    },
  },
  summary: ({ key }) => `Run the tree in ${word(key)}`,
};
