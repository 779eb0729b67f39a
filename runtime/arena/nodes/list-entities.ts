import { MAX_ITEMS, VECTOR_TYPES } from '../../expression/values';
import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import { SERVICE_PARAMS } from '../../nodes/shared-params';
import { word } from '../../nodes/wording';
import type { Field } from '../field';
import { sees } from '../senses';
import { Disc } from '../space/segment';
import { centreOn, ITEM_COUNT, items, LIST_OUT, NEAR_GUIDE } from './listing';
import { arenaService, DISTANCE, metres, PLACE } from './shared';

const area = new Disc();
/** The nearest entities so far, nearest first, and their squared distances. */
const kept = new Int32Array(MAX_ITEMS + 1);
const gaps = new Float64Array(MAX_ITEMS + 1);

/** Puts an entity among the `count` that are kept. Of two that are equally near, the earlier comes first. */
function keep(field: Field, entity: number, count: number): void {
  const { x, y } = field.bodies.columns;
  const dx = x[entity]! - area.x;
  const dy = y[entity]! - area.y;
  const gap = dx * dx + dy * dy;
  let at = count;
  for (; at > 0 && (gaps[at - 1]! - gap || kept[at - 1]! - entity) > 0; at--) {
    kept[at] = kept[at - 1]!;
    gaps[at] = gaps[at - 1]!;
  }
  kept[at] = entity;
  gaps[at] = gap;
}

/** In the scene's order, a list changes only when an entity joins or leaves it. */
function sortById(count: number): void {
  for (let i = 1; i < count; i++) {
    const entity = kept[i]!;
    let at = i;
    for (; at > 0 && kept[at - 1]! > entity; at--) kept[at] = kept[at - 1]!;
    kept[at] = entity;
  }
}

export const listEntities = defineNode({
  type: 'ListEntities',
  kind: 'service',
  traits: { namesEntities: 'named' },
  since: 2,
  params: {
    list: { ...LIST_OUT, items: ['entity', ...VECTOR_TYPES] },
    named: { type: 'text', default: '' },
    near: { ...PLACE, optional: true },
    radius: { ...DISTANCE, default: 15 },
    sight: { type: 'choice', options: ['any', 'seen', 'unseen'], default: 'any' },
    limit: { ...ITEM_COUNT, default: MAX_ITEMS },
    ...SERVICE_PARAMS,
  },
  build({ list, named, near, radius, sight, limit }) {
    const takesAll = named.trim() === '';
    return arenaService((run, field) => {
      const { entity } = run;
      const { neighbours } = field;
      const { kind } = field.bodies.columns;
      const picked = takesAll ? undefined : field.names.pick(named);
      const most = run.amount(limit);
      area.radius = run.amount(radius);
      const found = centreOn(run, near, area) ? neighbours.within(area) : 0;
      let count = 0;
      for (let i = 0; i < found; i++) {
        const other = neighbours.found[i]!;
        if (picked?.[kind[other]!] === 0 || other === entity || field.isDown(other)) continue;
        if (sight !== 'any' && sees(field, entity, other) !== (sight === 'seen')) continue;
        keep(field, other, count);
        if (count < most) count++;
      }
      sortById(count);
      for (let i = 0; i < count; i++) {
        if (list.item === 'entity') items[i * 3] = kept[i]!;
        else field.locate(kept[i]!, items, i * 3);
      }
      run.storeItems(list, items, count);
    });
  },
});

export const listEntitiesGuide: NodeGuide = {
  node: listEntities,
  title: 'List Entities',
  group: 'Arena',
  icon: 'users',
  aliases: ['Find Entities', 'Enemies', 'Allies', 'Query', 'EQS'],
  help: 'Keeps a list of the entities within a radius, in the scene’s order. It leaves out this agent, and those with no health left. Choose among them with Pick Best or Keep Best.',
  params: {
    list: { title: 'List', help: 'Gets the entities. A list of vectors gets their positions.' },
    named: {
      title: 'Looks for',
      help: 'Names or teams of entities, with commas between them. Left empty, every entity.',
    },
    near: NEAR_GUIDE,
    radius: { title: 'Radius', help: 'How far from the middle, through walls too.', unit: 'm' },
    sight: {
      title: 'In sight',
      help: 'Whether this agent must see them, by the cone and range of its Senses.',
      options: { any: 'Seen or not', seen: 'Seen', unseen: 'Not seen' },
    },
    limit: { title: 'At most', help: 'Of more than this many, the nearest are listed.' },
  },
  summary: ({ list, named, radius, sight }) =>
    `${word(list)} = ${sight === 'any' ? '' : `${word(sight)} `}${named ? word(named) : 'entities'} within ${metres(radius)}`,
};
