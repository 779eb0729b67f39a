import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { literal, word } from '../../nodes/wording';
import { ARRIVED, turn, TURN_SPEED, walk } from '../walking';
import {
  aimAt,
  aimless,
  arenaTask,
  DISTANCE,
  errand,
  PLACE,
  SPEED,
  SPEED_GUIDE,
  statusOf,
} from './shared';

export const moveTo = defineNode({
  type: 'MoveTo',
  kind: 'task',
  traits: { stopsWithin: 'within' },
  params: {
    target: PLACE,
    speed: { ...SPEED, default: 3 },
    within: { ...DISTANCE, default: 1 },
    follow: { type: 'bool', default: false },
  },
  build: ({ target, speed, within, follow }) =>
    arenaTask((run, field) => {
      if (!aimAt(run, field, target)) return aimless(run, target);
      errand.speed = run.amount(speed);
      errand.within = run.amount(within);
      const progress = walk(field, run.entity, errand);
      if (!follow || progress !== ARRIVED) return statusOf(run, field, progress);
      errand.speed = TURN_SPEED;
      turn(field, run.entity, errand);
      return 'running';
    }),
});

export const moveToGuide: NodeGuide = {
  node: moveTo,
  title: 'Move To',
  group: 'Arena',
  icon: 'footprints',
  aliases: ['Go To', 'Walk', 'Chase', 'Follow', 'Navigate'],
  help: 'Walks round the walls to a position or after an entity. Succeeds on arriving, or on joining a crowd that stands there. Fails if the key is unset, the entity is gone or there is no way.',
  params: {
    target: { title: 'Target', help: 'The key that holds where to go.' },
    speed: SPEED_GUIDE,
    within: {
      title: 'Within',
      help: 'How near counts as there, from centre to centre.',
      unit: 'm',
    },
    follow: { title: 'Follow', help: 'Keep running after arriving, and keep up with the target.' },
  },
  summary: ({ target, speed, follow }) =>
    `${follow === true ? 'Follow' : 'Move to'} ${word(target)} at ${literal(speed)}${typeof speed === 'number' ? ' m/s' : ''}`,
  outcomes: ({ follow }) =>
    follow === true ? ['running', 'failure'] : ['running', 'success', 'failure'],
};
