// What List Entities and List Points share.
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import { MAX_ITEMS } from '../../expression/values';
import type { ParamGuide } from '../../nodes/guide';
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
