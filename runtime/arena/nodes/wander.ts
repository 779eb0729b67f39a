import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { word } from '../../nodes/wording';
import { walk } from '../walking';
import { scatter } from './scatter';
import { arenaTask, DISTANCE, errand, metres, PLACE, SPEED, SPEED_GUIDE, statusOf } from './shared';

export const wander = defineNode({
  type: 'Wander',
  kind: 'task',
  params: {
    around: { ...PLACE, optional: true },
    radius: { ...DISTANCE, default: 6 },
    speed: { ...SPEED, default: 1.5 },
  },
  // Its bytes: the spot that it is bound for, and whether it has picked one.
  build: ({ around, radius, speed }) =>
    arenaTask((run, field, at) => {
      const { f64 } = run.heap;
      const spot = at >> 3;
      if (f64[spot + 2] === 0) {
        errand.x = field.bodies.columns.homeX[run.entity]!;
        errand.y = field.bodies.columns.homeY[run.entity]!;
        errand.within = run.amount(radius);
        if (scatter(run, field, around) === 'failure') return 'failure';
        f64[spot] = errand.x;
        f64[spot + 1] = errand.y;
        f64[spot + 2] = 1;
      }
      errand.x = f64[spot]!;
      errand.y = f64[spot + 1]!;
      errand.speed = run.amount(speed);
      errand.within = 0.3;
      return statusOf(run, field, walk(field, run.entity, errand));
    }, 24),
});

export const wanderGuide: NodeGuide = {
  node: wander,
  title: 'Wander',
  group: 'Arena',
  icon: 'compass',
  aliases: ['Roam', 'Stroll'],
  help: 'Walks to one random spot and succeeds. Fails if it finds none that it can reach.',
  params: {
    around: {
      title: 'Around',
      help: 'The key that holds the middle of its range. With none, where the agent started.',
    },
    radius: { title: 'Radius', help: 'How far from the middle it may go.', unit: 'm' },
    speed: SPEED_GUIDE,
  },
  summary: ({ around, radius }) =>
    `Wander within ${metres(radius)} of ${around === undefined ? 'home' : word(around)}`,
  outcomes: () => ['running', 'success', 'failure'],
};
