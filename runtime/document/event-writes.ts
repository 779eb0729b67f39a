import { entriesInOrder, orderToKeep } from './json/member-order';
import type { EventDeclaration } from './tree';

// An event's writes are applied in order, and `set` alone cannot hold every order: JavaScript lists
// a member named "1" first. So they are always read and changed through these functions.

export type Write = readonly [key: string, expression: string];

/** An event's writes, in the order in which they are applied. */
export function writesOf(event: Pick<EventDeclaration, 'set' | 'setOrder'>): Write[] {
  return entriesInOrder(event.set ?? {}, event.setOrder);
}

/** The members of an event that hold these writes. One that is not needed is `undefined`. */
export function membersForWrites(writes: readonly Write[]) {
  const set = writes.length > 0 ? Object.fromEntries(writes) : undefined;
  const keys = [...new Set(writes.map(([key]) => key))];
  return { set, setOrder: set && orderToKeep(set, keys) };
}

/** The event with these writes in place of its own. */
export function withWrites(event: EventDeclaration, writes: readonly Write[]): EventDeclaration {
  const { set, setOrder } = membersForWrites(writes);
  const { set: _set, setOrder: _setOrder, ...rest } = event;
  return { ...rest, ...(set && { set }), ...(setOrder && { setOrder }) };
}

/** Changes each write where it stands. If none changes, the result is the same object. */
export function mapWrites(
  event: EventDeclaration,
  change: (key: string, expression: string) => Write,
): EventDeclaration {
  const before = writesOf(event);
  const after = before.map((write) => change(...write));
  const isSame = after.every(([key, text], i) => key === before[i]![0] && text === before[i]![1]);
  return isSame ? event : withWrites(event, after);
}
