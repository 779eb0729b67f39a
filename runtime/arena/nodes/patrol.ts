import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { followRoute, UNDER_WAY } from '../walking';
import { arenaTask, errand, SPEED, SPEED_GUIDE, statusOf } from './shared';

export const patrol = defineNode({
  type: 'Patrol',
  kind: 'task',
  params: {
    speed: { ...SPEED, default: 1.8 },
    until: { type: 'choice', options: ['aborted', 'nextPoint'], default: 'aborted' },
  },
  build: ({ speed, until }) =>
    arenaTask((run, field) => {
      if (!field.kindOf(run.entity).route)
        return run.fail('the agent has no Patrol Route in this scene');
      errand.speed = run.amount(speed);
      const progress = followRoute(field, run.entity, errand);
      if (until === 'nextPoint') return statusOf(run, field, progress);
      if (progress !== UNDER_WAY) followRoute(field, run.entity, errand);
      return 'running';
    }),
});

export const patrolGuide: NodeGuide = {
  node: patrol,
  title: 'Patrol',
  group: 'Arena',
  icon: 'route',
  aliases: ['Follow Route', 'Waypoints'],
  help: 'Walks this agent’s Patrol Route, from its nearest point at first and later from where it left off. A point that cannot be reached is skipped. Fails with no route.',
  params: {
    speed: SPEED_GUIDE,
    until: {
      title: 'Until',
      help: 'Walk for ever, or finish at each point so that something can happen there.',
      options: { aborted: 'Aborted', nextPoint: 'The next point' },
    },
  },
  summary: ({ until }) =>
    until === 'nextPoint' ? 'Walk to the route’s next point' : 'Walk the route',
  outcomes: ({ until }) =>
    until === 'nextPoint' ? ['running', 'success', 'failure'] : ['running', 'failure'],
};
