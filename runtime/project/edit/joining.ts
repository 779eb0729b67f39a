import { withWrites, writesOf } from '../../document/event-writes';
import { sameValue } from '../../document/same-value';
import { seenBy, type From } from '../../document/seen';
import type { EventDeclaration, TreeDocument } from '../../document/tree';
import { visitTree } from '../index/in-tree';
import { declare, freeName } from '../keys/declarations';
import { mapShared } from '../keys/mentions';
import { newClash, seenThrough, startingAs, startsOf, using } from '../keys/sets';
import type { Surroundings } from '../keys/uses';
import { patched } from './rewrite';

type Named = Pick<EventDeclaration, 'name'>;

/**
 * A version of `source` that the tree can take in. What it inherits from sets that clash with the
 * tree's declarations is copied into it, and each enum that the tree has with other options is
 * renamed.
 */
export function fittedTo(
  tree: TreeDocument,
  source: TreeDocument,
  { keySetAt, signatures }: Surroundings,
): TreeDocument {
  const [held, seen] = [seenBy(tree, keySetAt), seenBy(source, keySetAt)];
  const uses: string[] = [];
  for (const set of seen.sets) {
    if (!newClash(held, seenBy(using(tree, [...uses, set], keySetAt), keySetAt))) uses.push(set);
  }
  let fitted = source;
  if (uses.length < seen.sets.length) {
    const copied = <D>(list: readonly From<D>[]) => list.filter(({ file }) => !uses.includes(file));
    const declared = <D>(list: readonly From<D>[]) => copied(list).map((it) => it.declaration);
    const starts = startsOf(seen);
    const flat = patched(source, {
      uses,
      values: undefined,
      enums: declared(seen.enums),
      keys: declared(seen.keys).map((key) => patched(key, { value: starts.get(key.name) })),
      events: declared(seen.events),
      timestamps: declared(seen.timestamps),
    });
    fitted = startingAs(flat, starts, keySetAt);
  }

  const names = new Map<string, string>();
  for (const { name, options } of fitted.enums ?? []) {
    const isAlike = (it: (typeof held.enums)[number]) => sameValue(it.options, options);
    if (held.enums.every((it) => it.name !== name || isAlike(it))) continue;
    const earlier = held.enums.find((it) => isNumbered(it.name, name) && isAlike(it));
    names.set(name, earlier?.name ?? freeName(name, [...held.enums, ...seen.enums, ...held.keys]));
  }
  if (names.size === 0) return fitted;
  return visitTree(fitted, signatures, ({ of, name }) =>
    of === 'enum' ? names.get(name) : undefined,
  );
}

export function isNumbered(name: string, stem: string): boolean {
  return name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length));
}

/**
 * Adds the sets and declarations of a `source` that is `fittedTo` a tree. An event that both
 * declare makes the tree's writes and then those of `source`. An event can write a key only once,
 * so where the two write the same key differently, `prevails` says which wins. Nothing can be added
 * to what the tree inherits.
 */
export function withDeclarations(
  tree: TreeDocument,
  source: TreeDocument,
  prevails: 'tree' | 'source',
  { keySetAt }: Surroundings,
): TreeDocument {
  const starts = new Map([
    ...startsOf(seenBy({ ...source, keys: [] }, keySetAt)),
    ...startsOf(seenBy(tree, keySetAt)),
  ]);
  let result = startingAs(using(tree, source.uses ?? [], keySetAt), starts, keySetAt);
  const inherited = seenThrough(result.uses ?? [], keySetAt);
  const without = <T extends Named>(list: readonly T[], others: readonly Named[]) =>
    list.filter(({ name }) => !others.some((it) => it.name === name));
  const enums = without(source.enums ?? [], [...inherited.enums, ...(tree.enums ?? [])]);
  if (enums.length > 0) result = { ...result, enums: [...(tree.enums ?? []), ...enums] };
  for (const key of without(source.keys, inherited.keys)) result = declare(result, 'key', key);
  for (const event of without(source.events, inherited.events)) {
    const join = (own: EventDeclaration) =>
      own.name === event.name ? joinedEvent(own, event, prevails) : own;
    const events = mapShared(result.events, join);
    result = declare(events === result.events ? result : { ...result, events }, 'event', event);
  }
  for (const timestamp of without(source.timestamps, inherited.timestamps)) {
    const unset = result.timestamps.findIndex((it) => it.name === timestamp.name && !it.setOn);
    result =
      unset >= 0 && timestamp.setOn
        ? { ...result, timestamps: result.timestamps.with(unset, timestamp) }
        : declare(result, 'timestamp', timestamp);
  }
  return result;
}

function joinedEvent(own: EventDeclaration, other: EventDeclaration, prevails: 'tree' | 'source') {
  const writes = new Map(writesOf(own));
  const added = writesOf(other).filter(([key, expression]) =>
    prevails === 'tree' ? !writes.has(key) : writes.get(key) !== expression,
  );
  for (const [key] of added) writes.delete(key);
  return added.length > 0 ? withWrites(own, [...writes, ...added]) : own;
}
