import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const clearKey = defineNode({
  type: 'ClearKey',
  kind: 'task',
  traits: { unsets: true },
  params: { key: { type: 'key', access: 'write' } },
  build: ({ key }) => ({
    tick(run) {
      run.unset(key);
      return 'success';
    },
  }),
});

export const clearKeyGuide: NodeGuide = {
  node: clearKey,
  title: 'Clear Key',
  icon: 'eraser',
  aliases: ['Unset', 'Forget'],
  help: 'Unsets a key, then succeeds.',
  params: { key: { title: 'Key', help: 'The key to unset.' } },
  summary: ({ key }) => `Unset ${word(key)}`,
  outcomes: () => ['success'],
};
