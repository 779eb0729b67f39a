// What List Entities and List Points share.
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import { MAX_ITEMS, typeLabel, type KeyType, type Typed } from '../../expression/values';
import type { ParamGuide } from '../../nodes/guide';
import type { CheckSite } from '../../nodes/node-type';
import { word } from '../../nodes/wording';
import type { Disc } from '../space/segment';

export const LIST_OUT = { type: 'key', access: 'write', accepts: ['list'] } as const;
export const ITEM_COUNT = { type: 'number', integer: true, min: 1, max: MAX_ITEMS } as const;

export const NEAR_GUIDE: ParamGuide = {
  title: 'Near',
  help: 'The key that holds the middle of the search. With none, the agent itself. While the key is unset, the list is empty.',
};

/** The list that is being made, as `storeItems` takes it. */
export const items = new Float64Array(MAX_ITEMS * 3);

const place = new Float64Array(3);

export function checkItems(list: Slot, accepts: readonly KeyType[], site: CheckSite): void {
  if (accepts.includes(list.item!)) return;
  const message = `Key "${list.name}" is ${typeLabel(list as Typed)}, but List takes a list of ${accepts.join(' or ')}.`;
  site.error('key-type', message, 'Choose another key, or change its type.', 'list');
}

/** Centres the area on the place in a key, or else on the agent. False if there is no such place. */
export function centreOn(run: Run, near: Slot | undefined, area: Disc): boolean {
  if (near && !run.isSet(near)) return false;
  if (near) run.place(near, place, 0);
  else run.locate(run.entity, place, 0);
  area.x = place[0]!;
  area.y = place[1]!;
  return Number.isFinite(area.x + area.y);
}

export const nearWords = (near: unknown) => (near === undefined ? 'self' : word(near));
