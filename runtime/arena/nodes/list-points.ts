import { VECTOR_TYPES } from '../../expression/values';
import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { SERVICE_PARAMS } from '../../nodes/shared-params';
import { literal, word } from '../../nodes/wording';
import { GOLDEN_ANGLE } from '../kinds';
import { Disc, Spot } from '../space/segment';
import { canReach } from '../walking';
import { centreOn, ITEM_COUNT, items, LIST_OUT } from './listing';
import { NEAR_GUIDE, nearWords } from './listing';
import { arenaService, DISTANCE, PLACE } from './shared';

const area = new Disc();
const spot = new Spot();

export const listPoints = defineNode({
  type: 'ListPoints',
  kind: 'service',
  since: 2,
  params: {
    list: { ...LIST_OUT, items: VECTOR_TYPES },
    near: { ...PLACE, optional: true },
    radius: { ...DISTANCE, default: 6 },
    count: { ...ITEM_COUNT, default: 16 },
    pattern: { type: 'choice', options: ['area', 'ring'], default: 'area' },
    ...SERVICE_PARAMS,
  },
  build: ({ list, near, radius, count, pattern }) =>
    arenaService((run, field) => {
      const { entity } = run;
      const tries = centreOn(run, near, area) ? run.amount(count) : 0;
      const reach = run.amount(radius);
      const turn = pattern === 'ring' ? (2 * Math.PI) / tries : GOLDEN_ANGLE;
      let listed = 0;
      for (let i = 0; i < tries; i++) {
        const angle = entity * GOLDEN_ANGLE + i * turn;
        const distance = pattern === 'ring' ? reach : reach * Math.sqrt((i + 0.5) / tries);
        // Rounding to 32 bits hides the last digits, in which JavaScript engines' sines differ.
        spot.x = area.x + distance * Math.fround(Math.cos(angle));
        spot.y = area.y + distance * Math.fround(Math.sin(angle));
        if (!canReach(field, entity, spot)) continue;
        items[listed * 3] = spot.x;
        items[listed * 3 + 1] = spot.y;
        items[listed++ * 3 + 2] = 0;
      }
      run.storeItems(list, items, listed);
    }),
});

export const listPointsGuide: NodeGuide = {
  node: listPoints,
  title: 'List Points',
  group: 'Arena',
  icon: 'grip',
  aliases: ['Find Cover', 'Find Points', 'Query', 'EQS'],
  help: 'Keeps a list of evenly spread spots around a place, leaving out those that this agent cannot stand on or walk to. Each agent’s pattern is turned its own way, so that a squad spreads out. Choose among them with Pick Best, or visit them with For Each.',
  params: {
    list: { title: 'List', help: 'Gets the spots.' },
    near: NEAR_GUIDE,
    radius: { title: 'Radius', help: 'How far from the middle they reach.', unit: 'm' },
    count: { title: 'Count', help: 'How many spots it tries.' },
    pattern: {
      title: 'Pattern',
      help: 'Over the whole area from the middle outwards, or clockwise round its edge.',
      options: { area: 'Area', ring: 'Ring' },
    },
  },
  summary: ({ list, near, count }) =>
    `${word(list)} = ${literal(count)} spots around ${nearWords(near)}`,
};
