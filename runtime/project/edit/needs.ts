import { writesOf } from '../../document/event-writes';
import { seenBy, type From } from '../../document/seen';
import type { TreeDocument } from '../../document/tree';
import { visitTree } from '../index/in-tree';
import { seenThrough } from '../keys/sets';
import { indexUses, type Surroundings } from '../keys/uses';
import { patched } from './rewrite';

/**
 * A tree with only those key sets, declarations and starting values that its nodes may depend on.
 * A key needs the events that set it, whose expressions may need more: so it asks until nothing is new.
 * With `namesOnly` no event is followed, as suits a subtree, for which its caller's events go on working.
 */
export function withNeedsOnly(
  tree: TreeDocument,
  surroundings: Surroundings,
  namesOnly = false,
): TreeDocument {
  const seen = seenBy(tree, surroundings.keySetAt);
  const offers = (tree.uses ?? []).map((path) => {
    return { path, sets: seenThrough([path], surroundings.keySetAt).sets };
  });
  const own = <D>(list: readonly From<D>[]) =>
    list.flatMap(({ file, declaration }) => (file === '' ? [declaration] : []));

  function grown(part: TreeDocument): TreeDocument {
    const uses = indexUses(part, surroundings);
    const keys = seen.keys.filter(({ name }) => uses.key.has(name));
    const named = new Set(keys.map((key) => key.enum?.name));
    visitTree(part, surroundings.signatures, (it) => void (it.of === 'enum' && named.add(it.name)));
    const enums = seen.enums.filter(({ name }) => named.has(name));
    const events = seen.events.filter(
      (event) =>
        uses.event.has(event.name) ||
        (!namesOnly && writesOf(event).some(([key]) => uses.key.has(key))),
    );
    const timestamps = seen.timestamps.filter(
      ({ name, clears = name }) =>
        uses.timestamp.has(name) || (!namesOnly && uses.timestamp.has(clears)),
    );
    const homes = new Set([...keys, ...enums, ...events, ...timestamps].map(({ file }) => file));
    // A set that cannot be read may hold anything.
    const kept = offers.filter(({ sets }) => sets.length === 0 || sets.some((it) => homes.has(it)));
    const sets = new Set(kept.flatMap((it) => it.sets));
    const acting = <T extends { file: string }>(all: readonly T[], needed: readonly T[]) =>
      all.filter((it) => sets.has(it.file) || (!namesOnly && needed.includes(it)));
    const next = {
      ...part,
      events: acting(seen.events, events),
      timestamps: acting(seen.timestamps, timestamps),
    };
    if (next.events.length + next.timestamps.length > part.events.length + part.timestamps.length)
      return grown(next);

    const values = Object.entries(tree.values ?? {}).filter(([name]) => uses.key.has(name));
    return patched(tree, {
      uses: kept.length > 0 ? kept.map(({ path }) => path) : undefined,
      enums: own(enums).length > 0 ? own(enums) : undefined,
      keys: own(keys),
      values: values.length > 0 ? Object.fromEntries(values) : undefined,
      presets: undefined,
      events: own(events),
      timestamps: own(timestamps),
    });
  }
  return grown({ ...tree, enums: [], keys: [], events: [], timestamps: [] });
}

/** Gives `part` all that a tree declares and uses. */
export function withBlackboardOf(tree: TreeDocument, part: TreeDocument): TreeDocument {
  const { uses, enums, keys, values, presets, events, timestamps } = tree;
  return patched(part, { uses, enums, keys, values, presets, events, timestamps });
}
