import { emptyKeySet, type Declaring, type KeySetDocument } from '../../document/key-set';
import { sameValue } from '../../document/same-value';
import { seenBy, type KeySetAt, type Seen, type SeenKey } from '../../document/seen';
import { typedOf, typeLabel, type Value } from '../../expression/values';
import { patched } from '../edit/rewrite';

// Moving declarations between a file and its key sets, so that each key starts as it did.

const orNone = <T>(list: readonly T[]) => (list.length > 0 ? list : undefined);

export const isSameKeyType = (a: SeenKey, b: SeenKey) => sameValue(typedOf(a), typedOf(b));

/** What a file would inherit from these sets. */
export function seenThrough(uses: readonly string[], setAt: KeySetAt | undefined): Seen {
  return seenBy({ ...emptyKeySet(), uses }, setAt);
}

/** With these sets after its own, but for those that it reaches already. */
export function using<D extends Declaring>(
  document: D,
  paths: readonly string[],
  setAt: KeySetAt | undefined,
): D {
  return paths.reduce((it, path) => {
    const { uses = [] } = it;
    const isReached = uses.includes(path) || seenThrough(uses, setAt).sets.includes(path);
    return isReached ? it : { ...it, uses: [...uses, path] };
  }, document);
}

/** A name declared twice or a cycle that `after` has and `before` has not, as a sentence. */
export function newClash(before: Seen, after: Seen): string | undefined {
  const known = new Set(before.problems.map(({ message }) => message));
  return after.problems.find(
    ({ code, message }) => /^duplicate-|-cycle$/.test(code) && !known.has(message),
  )?.message;
}

/** Gives its inherited keys these starting values, where they would start otherwise. None can be made unset. */
export function startingAs<D extends Declaring>(
  document: D,
  starts: ReadonlyMap<string, Value | undefined>,
  setAt: KeySetAt | undefined,
): D {
  const overrides = seenBy(document, setAt).keys.flatMap(({ name, file, value }) => {
    const start = starts.get(name);
    return file !== '' && start !== undefined && !sameValue(start, value) ? [[name, start]] : [];
  });
  if (overrides.length === 0) return document;
  return { ...document, values: { ...document.values, ...Object.fromEntries(overrides) } };
}

export const startsOf = ({ keys }: Seen) => new Map(keys.map(({ name, value }) => [name, value]));

/** Adds some of a file's own keys and enums to a set, with the enums that those keys need. */
export function withCopies(
  set: KeySetDocument,
  source: Declaring,
  names: { readonly keys: readonly string[]; readonly enums?: readonly string[] },
  setAt: KeySetAt | undefined,
): KeySetDocument {
  const [held, seen] = [seenBy(set, setAt), seenBy(source, setAt)];
  const lacks = (list: readonly { name: string }[], name: string) =>
    !list.some((it) => it.name === name);
  const keys = source.keys.filter(
    ({ name }) => names.keys.includes(name) && lacks(held.keys, name),
  );
  const wanted = [...(names.enums ?? []), ...keys.map(({ of }) => of)];
  const enums = seen.enums.filter(({ name }) => wanted.includes(name) && lacks(held.enums, name));
  const own = enums.filter(({ file }) => file === '').map(({ declaration }) => declaration);
  const homes = enums.flatMap(({ file }) => file || []);
  if (keys.length + enums.length === 0) return set;
  return patched(using(set, homes, setAt), {
    enums: orNone([...(set.enums ?? []), ...own]),
    keys: [...set.keys, ...keys],
  });
}

/**
 * Makes a file use a set, in place of its own declarations of the keys and enums that the set has.
 * `before` and `after` give the project's sets without and with the change to that one.
 */
export function inheritingFrom<D extends Declaring>(
  document: D,
  path: string,
  { before, after }: Record<'before' | 'after', KeySetAt | undefined>,
): { readonly document: D } | { readonly fault: string } {
  const [old, offered] = [seenBy(document, before), seenThrough([path], after)];
  const inSet = <T extends { name: string }>(list: readonly T[], { name }: { name: string }) =>
    list.find((it) => it.name === name);
  for (const own of document.enums ?? []) {
    const theirs = inSet(offered.enums, own);
    if (theirs && !sameValue(theirs.options, own.options))
      return { fault: `Its enum "${own.name}" has other options than that of ${theirs.file}.` };
  }
  for (const own of old.keys.filter(({ file }) => file === '')) {
    const theirs = inSet(offered.keys, own);
    const difference = theirs && differenceOf(own, theirs);
    if (difference) return { fault: `Its key "${own.name}" ${difference} in ${theirs.file}.` };
  }
  const keys = document.keys.filter((it) => !inSet(offered.keys, it));
  const enums = document.enums?.filter((it) => !inSet(offered.enums, it));
  const bare = patched<Declaring>(document, {
    keys: keys.length < document.keys.length ? keys : document.keys,
    enums: enums?.length === document.enums?.length ? document.enums : enums && orNone(enums),
  }) as D;
  const result = startingAs(using(bare, [path], after), startsOf(old), after);
  const now = seenBy(result, after);
  const started = old.keys.find((key) => !sameValue(key.value, inSet(now.keys, key)?.value));
  const fault =
    newClash(old, now) ?? (started && `Its key "${started.name}" would no longer start unset.`);
  return fault ? { fault } : { document: result };
}

/** Completes "Its key … in that set". */
function differenceOf(own: SeenKey, theirs: SeenKey): string | undefined {
  if (own.local) return 'is local, and would be shared';
  if (!isSameKeyType(own, theirs)) return `is ${typeLabel(own)}, but ${typeLabel(theirs)}`;
  if (Boolean(own.squad) === Boolean(theirs.squad)) return undefined;
  return own.squad ? 'is a squad key, but is none' : 'is no squad key, but is one';
}
