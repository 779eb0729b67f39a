import { membersForWrites, withWrites, writesOf } from '../../document/event-writes';
import { isObject, own, type JsonObject } from '../../document/json/shape';
import { sameValue } from '../../document/same-value';
import type { EventDeclaration } from '../../document/tree';
import { differences, onlyLookalikes } from './likeness';
import { mergeOrder } from './order';
import { byContents, byName, isCollection, isRecord, roleWithin, type Role } from './roles';
import { mapVersions, opposite, SIDES, type Versions } from './sides';

export type Path = readonly string[];

/** Told of each member that both sides changed differently. Ours stands. */
export type OnClash = (path: Path, ours: unknown, theirs: unknown) => void;

type Items = ReadonlyMap<string, unknown>;

const ignore: OnClash = () => {};

const within =
  (clash: OnClash, step: string): OnClash =>
  (path, ours, theirs) =>
    clash([step, ...path], ours, theirs);

/** A three-way merge of any JSON value. `undefined` is a member that is not there. */
export function mergeValue(values: Versions<unknown>, role: Role, clash: OnClash): unknown {
  const { base, ours, theirs } = values;
  if (sameValue(ours, theirs) || sameValue(base, theirs)) return ours;
  if (sameValue(base, ours)) return theirs;
  if (isRecord(role, ours) && isRecord(role, theirs) && (base === undefined || isObject(base))) {
    const records = { base: base ?? {}, ours: ours ?? {}, theirs: theirs ?? {} };
    return role.hasWrites ? mergeEvent(records, role, clash) : mergeRecord(records, role, clash);
  }
  if (!role.isWhole && isCollection(base) && isCollection(ours) && isCollection(theirs)) {
    const lists = { base, ours, theirs };
    const named = mapVersions(lists, (list) => byName(role, list));
    return named.base && named.ours && named.theirs
      ? mergeNamed(named as Versions<Items>, role, clash)
      : mergeNameless(lists, clash);
  }
  clash([], ours, theirs);
  return ours;
}

const namesIn = (items: Versions<Items>) => mapVersions(items, (it) => [...it.keys()]);

function mergeItems(items: Versions<Items>, role: Role, clash: OnClash): Items {
  const merged = new Map<string, unknown>();
  for (const name of new Set([...items.ours.keys(), ...items.theirs.keys()])) {
    const values = mapVersions(items, (it) => it.get(name));
    const value = mergeValue(values, roleWithin(role, name), within(clash, name));
    if (value !== undefined) merged.set(name, value);
  }
  return merged;
}

function mergeRecord(records: Versions<JsonObject>, role: Role, clash: OnClash): JsonObject {
  const members = mapVersions(records, (record) => new Map(Object.entries(record)));
  return Object.fromEntries(mergeItems(members, role, role.isQuiet ? ignore : clash));
}

/** Declarations go by name, so where the sides order them differently ours stands with no conflict. */
function mergeNamed(given: Versions<Items>, role: Role, clash: OnClash): unknown[] {
  const items = role.isKnownByContents ? followingRenames(given) : given;
  const merged = mergeItems(items, role, clash);
  const names = namesIn(items);
  const base = names.base.filter((name) => merged.has(name));
  return mergeOrder({ ...names, base }, new Set(merged.keys())).order.map((it) => merged.get(it));
}

/** Among nameless items the first that fits wins, so their order has a meaning. */
function mergeNameless(lists: Versions<readonly unknown[] | undefined>, clash: OnClash): unknown {
  const items = mapVersions(lists, byContents);
  const names = namesIn(items);
  const { base, ours, theirs } = items;
  // An edit of a nameless item looks like a removal and an addition.
  const edits = mapVersions(items, (side) => {
    const pairs = onlyLookalikes(
      names.base.filter((name) => !side.has(name)),
      [...side.keys()].filter((name) => !base.has(name)),
      (old, now) => {
        const [a, b] = [base.get(old), side.get(now)];
        return isObject(a) && isObject(b) && differences(a, b) === 1;
      },
    );
    return new Map(pairs.map(([old, now]) => [now, [old]]));
  });
  const bothDropped = names.base.some((name) => !ours.has(name) && !theirs.has(name));
  const oneAdded = SIDES.some((side) =>
    names[side].some((name) => !base.has(name) && !items[opposite(side)].has(name)),
  );
  // What one side added may then be its edit of an item that the other side edited or removed.
  if (bothDropped && oneAdded) {
    clash([], lists.ours, lists.theirs);
    return lists.ours;
  }
  const merged = mergeItems(items, {}, clash);
  const orders = mergeOrder(names, new Set(merged.keys()), (side, it) => edits[side].get(it) ?? []);
  const listed = (order: readonly string[]) => order.map((name) => merged.get(name));
  if (orders.theirs) clash([], listed(orders.order), listed(orders.theirs));
  return listed(orders.order);
}

/** In a conflict about all of an event's writes, each side is a list of pairs, which holds any order. */
function mergeEvent(events: Versions<JsonObject>, role: Role, clash: OnClash): JsonObject {
  const rest = mapVersions(events, (event) => ({ ...event, ...membersForWrites([]) }));
  const writes = mapVersions(events, (event): Items => new Map(writesOf(event)));
  const clashes: Parameters<OnClash>[] = [];
  const ours = mergeItems(writes, {}, (...found) => clashes.push(found));
  const theirs = mergeItems({ ...writes, ours: writes.theirs, theirs: writes.ours }, {}, ignore);
  const orders = mergeOrder(namesIn(writes), new Set([...ours.keys(), ...theirs.keys()]));
  const listed = (order: readonly string[], values: Items) =>
    order.flatMap((key) => (values.has(key) ? [[key, values.get(key) as string] as const] : []));

  // A write that one side removed could not be put back in its place by its key alone.
  if (orders.theirs || clashes.some(([, mine, other]) => mine === undefined || other === undefined))
    clash(['set'], listed(orders.order, ours), listed(orders.theirs ?? orders.order, theirs));
  else for (const found of clashes) within(clash, 'set')(...found);
  const event = mergeRecord(rest, role, clash) as unknown as EventDeclaration;
  return { ...withWrites(event, listed(orders.order, ours)) };
}

/** Gives an item that one side renamed, and left otherwise alone, its new name in every version. */
function followingRenames(given: Versions<Items>): Versions<Items> {
  const called = (name: string, item: unknown) => ({ ...(item as object), name });
  let items = given;
  for (const side of SIDES) {
    const [base, mine, other] = [items.base, items[side], items[opposite(side)]];
    const added = [...mine.keys()].filter((name) => !base.has(name) && !other.has(name));
    const names = new Map<string, string>();
    for (const [name, item] of base) {
      if (mine.has(name)) continue;
      const at = added.findIndex((it) => sameValue(mine.get(it), called(it, item)));
      if (at >= 0 && other.has(name)) names.set(name, added.splice(at, 1)[0]!);
    }
    const renamed = ([old, item]: [string, unknown]): [string, unknown] => {
      const name = names.get(old);
      return name === undefined ? [old, item] : [name, called(name, item)];
    };
    items = mapVersions(items, (version) => new Map([...version].map(renamed)));
  }
  return items;
}

const isWrites = (value: unknown): value is [string, string][] =>
  Array.isArray(value) &&
  value.every(
    (it) => Array.isArray(it) && it.length === 2 && it.every((text) => typeof text === 'string'),
  );

/** The member that a conflict's path leads to, in the form in which the conflict holds it. */
export function valueAt(holder: unknown, role: Role, [step, ...rest]: Path): unknown {
  if (step === undefined) return holder;
  if (!isObject(holder))
    return valueAt(byName(role, holder)?.get(step), roleWithin(role, step), rest);
  if (role.hasWrites && step === 'set' && rest.length === 0) return writesOf(holder);
  return valueAt(own(holder, step), roleWithin(role, step), rest);
}

/**
 * A copy with the member at `path` replaced, or removed for `undefined`. If what held that member has
 * been removed since, nothing changes.
 */
export function withValue(holder: unknown, role: Role, path: Path, value: unknown): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (role.hasWrites && isObject(holder) && step === 'set' && rest.length === 0 && isWrites(value))
    return withWrites(holder as unknown as EventDeclaration, value);
  const items = byName(role, holder);
  if (!items && !isRecord(role, holder)) return holder;
  const members = items ?? new Map(Object.entries(holder ?? {}));
  const inner = withValue(members.get(step), roleWithin(role, step), rest, value);
  if (inner === undefined) members.delete(step);
  else members.set(step, inner);
  return items ? [...members.values()] : Object.fromEntries(members);
}
