import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const log = defineNode({
  type: 'Log',
  kind: 'task',
  traits: { message: 'message' },
  params: { message: { type: 'text', default: '' } },
  build: ({ message }) => ({
    tick(run) {
      run.log(message);
      return 'success';
    },
  }),
});

export const logGuide: NodeGuide = {
  node: log,
  title: 'Log',
  icon: 'scroll-text',
  aliases: ['Print'],
  help: 'Writes a message to the log, then succeeds.',
  params: { message: { title: 'Message', help: 'The text to log.' } },
  summary: ({ message }) => `“${word(message)}”`,
  outcomes: () => ['success'],
};
