import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { word } from '../../nodes/wording';
import { nearWords } from './listing';
import { scatter } from './scatter';
import { arenaTask, DISTANCE, errand, metres, PLACE, POINT_OUT, storeSpot } from './shared';

export const pickPoint = defineNode({
  type: 'PickPoint',
  kind: 'task',
  params: {
    key: POINT_OUT,
    near: { ...PLACE, optional: true },
    radius: { ...DISTANCE, default: 4 },
  },
  build: ({ key, near, radius }) =>
    arenaTask((run, field) => {
      errand.x = field.bodies.columns.x[run.entity]!;
      errand.y = field.bodies.columns.y[run.entity]!;
      errand.within = run.amount(radius);
      if (scatter(run, field, near) === 'failure') return 'failure';
      storeSpot(run, key);
      return 'success';
    }),
});

export const pickPointGuide: NodeGuide = {
  node: pickPoint,
  title: 'Pick Point Near',
  group: 'Arena',
  icon: 'crosshair',
  aliases: ['Random Point', 'Find Location'],
  help: 'Writes a random spot that this agent can reach, and succeeds. Fails if it finds none.',
  params: {
    key: { title: 'Key', help: 'Gets the spot.' },
    near: {
      title: 'Near',
      help: 'The key that holds the middle of the search. With none, the agent itself.',
    },
    radius: { title: 'Radius', help: 'How far from the middle the spot may be.', unit: 'm' },
  },
  summary: ({ key, near, radius }) => `${word(key)} within ${metres(radius)} of ${nearWords(near)}`,
  outcomes: () => ['success', 'failure'],
};
