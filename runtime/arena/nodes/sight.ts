import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { SERVICE_PARAMS } from '../../nodes/shared-params';
import { word } from '../../nodes/wording';
import { ALERT } from '../bodies';
import { PLAYER } from '../scene';
import { look } from '../senses';
import { lengthOf } from '../space/segment';
import { arenaService, DISTANCE_OUT, ENTITY_OUT, errand, POINT_OUT, storeSpot } from './shared';

export const sight = defineNode({
  type: 'Sight',
  kind: 'service',
  traits: { namesEntities: 'sees', leavesSet: 'position' },
  params: {
    sees: { type: 'text', default: PLAYER },
    target: ENTITY_OUT,
    position: { ...POINT_OUT, optional: true },
    distance: DISTANCE_OUT,
    memory: { type: 'number', default: 0, min: 0 },
    ...SERVICE_PARAMS,
  },
  build: ({ sees, target, position, distance, memory }) =>
    arenaService((run, field, forgetsAt) => {
      const { entity } = run;
      const { x, y, flags, target: watched } = field.bodies.columns;
      const seen = look(field, entity, field.names.pick(sees));
      if (seen >= 0) {
        run.heap.f64[forgetsAt] = run.clock + run.amount(memory);
        flags[entity]! |= ALERT;
        watched[entity] = seen;
        errand.x = x[seen]!;
        errand.y = y[seen]!;
        run.setNumber(target, seen);
        if (position) storeSpot(run, position);
        if (distance)
          run.setNumber(distance, lengthOf(errand.x - x[entity]!, errand.y - y[entity]!));
      } else if (
        run.clock >= run.heap.f64[forgetsAt]! ||
        !field.bodies.isAlive(run.entityIn(target))
      ) {
        flags[entity]! &= ~ALERT;
        watched[entity] = -1;
        run.unset(target);
        // Unset, it would read as 0 and pass for very near.
        if (distance) run.setNumber(distance, Infinity);
      }
    }),
});

export const sightGuide: NodeGuide = {
  node: sight,
  title: 'Sight',
  group: 'Arena',
  icon: 'eye',
  aliases: ['Look', 'See', 'Vision', 'Perception'],
  help: 'Looks for the nearest entity within the cone and range of this agent’s Senses. Walls block the view.',
  params: {
    sees: { title: 'Looks for', help: 'Names or teams of entities, with commas between them.' },
    target: {
      title: 'Target',
      help: 'Gets the entity that it sees, and is unset while it sees none.',
    },
    position: {
      title: 'Last known position',
      help: 'Gets where the entity was seen, and keeps that when it is out of sight.',
    },
    distance: {
      title: 'Distance',
      help: 'Gets how far away the entity is: infinity while it sees none.',
    },
    memory: {
      title: 'Memory',
      help: 'How long it keeps a target that has gone out of sight.',
      unit: 's',
    },
  },
  summary: ({ sees }) => `Look for ${word(sees)}`,
};
