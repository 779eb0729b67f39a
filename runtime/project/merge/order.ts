import type { Side } from '../../document/conflicts';
import { opposite, type Versions } from './sides';

type Ids = readonly string[];

/** The items of the base whose place an item that is new on one side is known to take. */
export type Replaces = (side: Side, id: string) => Ids;

export interface MergedOrder {
  /** Where the sides clash, this follows ours. */
  readonly order: string[];
  /** Only where the sides clash: the order that follows theirs. */
  readonly theirs?: string[];
}

/**
 * Orders `members`, keeping every order that the two sides agree on. An item that replaces another
 * takes its place, and where both sides add at one spot, ours comes first. The sides clash if they
 * reorder the same stretch differently, or if one adds between two items that the other has swapped
 * or has replaced by a single one.
 */
export function mergeOrder(
  lists: Versions<Ids>,
  members: ReadonlySet<string>,
  replaces: Replaces = () => [],
): MergedOrder {
  const ranks = placesIn(lists.base);
  const ours = slotsOf(lists, 'ours', members, replaces);
  const theirs = slotsOf(lists, 'theirs', members, replaces);
  const [inOurs, inTheirs] = [new Set(ours.slots), new Set(theirs.slots)];
  const mine = ours.slots.filter((slot) => inTheirs.has(slot));
  const other = theirs.slots.filter((slot) => inOurs.has(slot));

  const shared = mergeShared(mine, other, ranks);
  const merged = shared && arrange(shared, [ours, theirs], ranks, members);
  if (merged && !merged.isInDoubt) return { order: merged.order };
  return {
    order: arrange(mine, [ours, theirs], ranks, members).order,
    theirs: arrange(other, [theirs, ours], ranks, members).order,
  };
}

const placesIn = (ids: Ids) => new Map(ids.map((id, at) => [id, at]));

/** One side's list, in which an item that replaces others goes by their ids. */
interface Slots {
  readonly slots: Ids;
  /** For each replaced item, the items that stand in its place. */
  readonly heirs: ReadonlyMap<string, Ids>;
}

function slotsOf(
  lists: Versions<Ids>,
  side: Side,
  members: ReadonlySet<string>,
  replaces: Replaces,
): Slots {
  const ranks = placesIn(lists.base);
  const [mine, other] = [new Set(lists[side]), new Set(lists[opposite(side)])];
  const heirs = new Map<string, string[]>();
  const isNew = (id: string) => !ranks.has(id) && !other.has(id);
  const isVacant = (id: string | undefined): id is string =>
    id !== undefined && ranks.has(id) && !mine.has(id) && !heirs.has(id);
  function inherit(slots: string[], old: string, heir: string): void {
    if (heirs.get(old)?.push(heir)) return;
    heirs.set(old, [heir]);
    slots.push(old);
  }

  const known: string[] = [];
  for (const id of lists[side]) {
    if (!members.has(id) && !ranks.has(id)) continue;
    const replaced = isNew(id) ? replaces(side, id) : [];
    const places = replaced.filter(
      (old) => isVacant(old) || (old === known.at(-1) && heirs.has(old)),
    );
    for (const old of places) inherit(known, old, id);
    if (places.length === 0) known.push(id);
  }

  // Any other new item replaces the one that was removed from the very place where it stands.
  const slots: string[] = [];
  let next = 0;
  let replaced: string | undefined;
  for (const id of known) {
    if (!isNew(id)) replaced = undefined;
    else if (isVacant(lists.base[next])) replaced = lists.base[next++];
    if (replaced === undefined) slots.push(id);
    else inherit(slots, replaced, id);
    if (ranks.has(id)) next = ranks.get(id)! + 1;
  }
  return { slots, heirs };
}

/** Each stretch in which two orders of the same items differ comes from the side that changed it. */
function mergeShared(ours: Ids, theirs: Ids, ranks: ReadonlyMap<string, number>): Ids | undefined {
  const places = placesIn(theirs);
  const isAsInBase = (ids: Ids) =>
    ids.every((id, at) => ranks.has(id) && (at === 0 || ranks.get(ids[at - 1]!)! < ranks.get(id)!));
  const stretches: Ids[] = [];
  let [start, end] = [0, 0];
  for (const [at, id] of ours.entries()) {
    end = Math.max(end, places.get(id)! + 1);
    if (end > at + 1) continue;
    const [mine, other] = [ours.slice(start, end), theirs.slice(start, end)];
    if (mine.length === 1 || isAsInBase(other)) stretches.push(mine);
    else if (isAsInBase(mine)) stretches.push(other);
    else return undefined;
    start = end;
  }
  return stretches.flat();
}

/** A slot that only one side has, with where it stands among the items of the base. */
interface Extra {
  readonly slot: string;
  readonly rank: number;
}

/** Fits what only one side has between the `shared` slots, and fills each slot with its members. */
function arrange(
  shared: Ids,
  sides: readonly [Slots, Slots],
  ranks: ReadonlyMap<string, number>,
  members: ReadonlySet<string>,
) {
  const places = placesIn(shared);
  const holders = (slot: string) =>
    [slot, ...sides.flatMap(({ heirs }) => heirs.get(slot) ?? [])].filter((id) => members.has(id));
  let isInDoubt = false;

  function extrasByGap({ slots }: Slots): Extra[][] {
    const gaps = Array.from({ length: shared.length + 1 }, (): Extra[] => []);
    let [run, passed, earliest, rank] = [[] as Extra[], 0, 0, -1];
    function endRun(latest: number): void {
      if (latest < earliest && run.some(({ slot }) => holders(slot).length > 0)) isInDoubt = true;
      const gap = gaps[Math.max(earliest, Math.min(passed, latest))]!;
      for (const extra of run) gap.push(extra);
      [run, passed, earliest] = [[], passed + 1, latest + 1];
    }
    for (const slot of slots) {
      rank = ranks.get(slot) ?? Math.floor(rank) + 0.5;
      if (places.has(slot)) endRun(places.get(slot)!);
      else run.push({ slot, rank });
    }
    endRun(shared.length);
    return gaps;
  }

  const [first, second] = [extrasByGap(sides[0]), extrasByGap(sides[1])];
  const filled = first
    .flatMap((extras, gap) => [...interleaved(extras, second[gap]!), ...shared.slice(gap, gap + 1)])
    .flatMap(holders);
  // An item that replaced several fills each of their slots, and nothing may stand between those.
  const order = filled.filter((id, at) => id !== filled[at - 1]);
  if (new Set(order).size === order.length) return { order, isInDoubt };
  // The two orders that a clash offers put such an item first and last.
  const [last, ofFirstSide] = [placesIn(order), new Set([...sides[0].heirs.values()].flat())];
  const once = new Set(order.filter((id, at) => ofFirstSide.has(id) || last.get(id) === at));
  return { order: [...once], isInDoubt: true };
}

/** Keeps the order within each list. Of two that rank equally, the first list's comes first. */
function interleaved(first: readonly Extra[], second: readonly Extra[]): string[] {
  const slots: string[] = [];
  for (let [i, j] = [0, 0]; i < first.length || j < second.length;) {
    const isFirst = (first[i]?.rank ?? Infinity) <= (second[j]?.rank ?? Infinity);
    slots.push((isFirst ? first[i++] : second[j++])!.slot);
  }
  return slots;
}
