import { Form } from '../../engine/behaviour';
import type { NodeGuide } from '../guide';
import { defineNode } from '../node-type';
import { RESULT_PARAM } from '../shared-params';
import { word } from '../wording';

export const waitForEvent = defineNode({
  type: 'WaitForEvent',
  kind: 'task',
  traits: { event: 'hears' },
  params: { event: { type: 'event' }, result: RESULT_PARAM },
  build: ({ event, result }) => ({
    bytes: 1,
    fields: { heard: Form.Flag },
    onEvent(run, at, _node, sent) {
      if (sent === event) run.heap.u8[at] = 1;
    },
    tick: (run, at) => (run.heap.u8[at] === 0 ? 'running' : result),
  }),
});

export const waitForEventGuide: NodeGuide = {
  node: waitForEvent,
  title: 'Wait For Event',
  icon: 'bell',
  help: 'Runs until the agent gets an event. One that came before the task started does not count.',
  params: {
    event: { title: 'Event', help: 'The event to wait for.' },
    result: {
      title: 'Result',
      help: 'What to answer when it comes.',
      options: { success: 'Success', failure: 'Failure' },
    },
  },
  summary: ({ event, result }) => `${result === 'failure' ? 'Fail on' : 'Until'} ${word(event)}`,
  timed: true,
  outcomes: ({ result }) => ['running', result === 'failure' ? result : 'success'],
};
