import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { word } from '../wording';

export const sendEvent = defineNode({
  type: 'SendEvent',
  kind: 'task',
  traits: { event: 'sendsToSelf' },
  params: { event: { type: 'event' }, stay: { type: 'bool', default: false } },
  build: ({ event, stay }) => ({
    enter: (run) => run.send(event),
    tick: () => (stay ? 'running' : 'success'),
  }),
});

export const sendEventGuide: NodeGuide = {
  node: sendEvent,
  title: 'Send Event',
  icon: 'send',
  help: 'Sends an event to this agent, then succeeds.',
  params: {
    event: { title: 'Event', help: 'The event to send.' },
    stay: {
      title: 'Stay',
      help: 'Keep running afterwards, for example until a state machine has acted on the event.',
    },
  },
  summary: ({ event, stay }) => `Send ${word(event)}${stay === true ? ', then stay' : ''}`,
  outcomes: ({ stay }) => [stay === true ? 'running' : 'success'],
};
