import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { rewrite } from './rewrite';

export const inverter = defineNode({
  type: 'Inverter',
  kind: 'decorator',
  params: {},
  build: () => rewrite('failure', 'success'),
});

export const inverterGuide: NodeGuide = {
  node: inverter,
  title: 'Inverter',
  icon: 'arrow-up-down',
  aliases: ['Not'],
  help: 'Turns the success of its branch into failure, and failure into success.',
  params: {},
  prospect: ({ success, failure }) => ({ success: failure, failure: success }),
};
