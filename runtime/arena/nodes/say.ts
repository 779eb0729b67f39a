import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { word } from '../../nodes/wording';
import { arenaTask } from './shared';

export const say = defineNode({
  type: 'Say',
  kind: 'task',
  traits: { message: 'text' },
  params: {
    text: { type: 'text' },
    seconds: { type: 'number', default: 1.5, min: 0 },
    wait: { type: 'bool', default: false },
  },
  // Its bytes: a timer, and whether it has spoken.
  build: ({ text, seconds, wait }) => ({
    ...arenaTask((run, field, at) => {
      if (run.heap.u8[at + 8] === 0) {
        run.heap.u8[at + 8] = 1;
        run.startTimer(at, run.amount(seconds));
        field.say(run.entity, text, run.amount(seconds));
      }
      return !wait || run.isDue(at) ? 'success' : 'running';
    }, 16),
    duration: seconds,
    dueAt: (run, at) => run.heap.f64[at >> 3]!,
  }),
});

export const sayGuide: NodeGuide = {
  node: say,
  title: 'Say',
  group: 'Arena',
  icon: 'message-circle',
  aliases: ['Speak', 'Bark', 'Shout'],
  help: 'Shows a speech bubble over this agent, and succeeds. No agent hears it.',
  params: {
    text: { title: 'Text', help: 'What it says.' },
    seconds: { title: 'Time', help: 'How long the bubble stays.', unit: 's', usual: [0, 60] },
    wait: { title: 'Wait', help: 'Keep running until the bubble has gone.' },
  },
  summary: ({ text }) => `“${word(text)}”`,
  outcomes: ({ wait }) => (wait === true ? ['running', 'success'] : ['success']),
};
