import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { SERVICE_PARAMS } from '../../nodes/shared-params';
import { HEARD } from '../bodies';
import { lengthOf } from '../space/segment';
import { arenaService, DISTANCE_OUT, ENTITY_OUT, errand, POINT_OUT, storeSpot } from './shared';

export const hearing = defineNode({
  type: 'Hearing',
  kind: 'service',
  traits: { leavesSet: 'position' },
  params: {
    hears: { type: 'choice', options: ['strangers', 'anyone'], default: 'strangers' },
    position: POINT_OUT,
    target: { ...ENTITY_OUT, optional: true },
    distance: DISTANCE_OUT,
    ...SERVICE_PARAMS,
  },
  build: ({ hears, position, target, distance, interval, deviation }) =>
    arenaService((run, field, lastHeard) => {
      const { entity } = run;
      const { x, y, heard } = field.bodies.columns;
      const at = (entity * 2 + (hears === 'anyone' ? 1 : 0)) * HEARD.length;
      if (heard[at + HEARD.serial]! <= run.heap.f64[lastHeard]!) return;
      run.heap.f64[lastHeard] = heard[at + HEARD.serial]!;
      // What is older than one period was made while this service was not listening.
      const age = (field.step - heard[at + HEARD.step]! - 1) * field.dt;
      if (age > run.amount(interval) + run.amount(deviation)) return;
      errand.x = heard[at + HEARD.x]!;
      errand.y = heard[at + HEARD.y]!;
      storeSpot(run, position);
      if (distance) run.setNumber(distance, lengthOf(errand.x - x[entity]!, errand.y - y[entity]!));
      if (!target) return;
      if (heard[at + HEARD.source]! < 0) run.unset(target);
      else run.setNumber(target, heard[at + HEARD.source]!);
    }),
});

export const hearingGuide: NodeGuide = {
  node: hearing,
  title: 'Hearing',
  group: 'Arena',
  icon: 'ear',
  aliases: ['Listen', 'Hear', 'Perception'],
  help: 'Notes the latest noise within the hearing of this agent’s Senses. Its keys keep their values until the next noise, so clear one once it is dealt with.',
  params: {
    hears: {
      title: 'Listens to',
      help: 'Whether noises from its own team count.',
      options: { strangers: 'Other teams', anyone: 'Anyone' },
    },
    position: { title: 'Position', help: 'Gets where the noise was made.' },
    target: { title: 'Source', help: 'Gets the entity that made it.' },
    distance: { title: 'Distance', help: 'Gets how far away it was.' },
  },
  summary: () => 'Listen',
};
