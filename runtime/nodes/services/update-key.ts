import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { SERVICE_PARAMS } from '../shared-params';
import { word } from '../wording';
import { evaluating } from './evaluating';

export const updateKey = defineNode({
  type: 'UpdateKey',
  kind: 'service',
  params: {
    key: { type: 'key', access: 'write' },
    expression: { type: 'expression', of: 'key', draws: true },
    ...SERVICE_PARAMS,
  },
  build: ({ key, expression }) => evaluating((run) => run.assign(key, expression)),
});

export const updateKeyGuide: NodeGuide = {
  node: updateKey,
  title: 'Update Key',
  icon: 'refresh-cw',
  help: 'Writes an expression to a key at an interval, for as long as its node runs.',
  params: {
    key: { title: 'Key', help: 'The key to write.' },
    expression: { title: 'Expression', help: 'For example: distance(self, target).' },
  },
  summary: ({ key, expression }) => `${word(key)} = ${word(expression)}`,
};
