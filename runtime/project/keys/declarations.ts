import type {
  Declaring,
  EventDeclaration,
  KeyDeclaration,
  TimestampDeclaration,
} from '../../document/key-set';
import { patched } from '../edit/rewrite';
import { mapShared, type NameKind } from './mentions';

export interface Declarations {
  key: KeyDeclaration;
  event: EventDeclaration;
  timestamp: TimestampDeclaration;
}

export const LISTS = { key: 'keys', event: 'events', timestamp: 'timestamps' } as const;

export function declarationsOf<K extends NameKind>(
  document: Declaring,
  of: K,
): readonly Declarations[K][] {
  return document[LISTS[of]] as readonly Declarations[K][];
}

function withList<D extends Declaring>(document: D, of: NameKind, list: readonly object[]): D {
  return list === document[LISTS[of]] ? document : { ...document, [LISTS[of]]: list };
}

/** Why a name cannot be given, as a sentence; nothing when it can. */
export function nameFault(
  name: string,
  what: string,
  taken: readonly { readonly name: string }[],
): string | undefined {
  if (name === '') return `The ${what} needs a name.`;
  if (/\p{Cc}/u.test(name)) return 'A name cannot hold a line break or a tab.';
  if (taken.some((each) => each.name === name)) return `Another ${what} is called "${name}".`;
  return undefined;
}

/** `stem`, or else `stem2`, `stem3` and so on. */
export function freeName(stem: string, taken: readonly { readonly name: string }[]): string {
  const names = new Set(taken.map((each) => each.name));
  let name = stem;
  for (let count = 2; names.has(name); count++) name = `${stem}${count}`;
  return name;
}

/** Adds it at the end, unless its name is declared already. */
export function declare<K extends NameKind, D extends Declaring>(
  document: D,
  of: K,
  declaration: Declarations[K],
): D {
  const list = declarationsOf(document, of);
  if (list.some((each) => each.name === declaration.name)) return document;
  return withList(document, of, [...list, declaration]);
}

/** Changes the declaration alone. `rename` and `retypeKey` also reach the uses. */
export function amend<K extends NameKind, D extends Declaring>(
  document: D,
  of: K,
  name: string,
  members: Partial<Declarations[K]>,
): D {
  const change = (each: Declarations[K]) => (each.name === name ? patched(each, members) : each);
  return withList(document, of, mapShared(declarationsOf(document, of), change));
}

/** Its uses stay as they are, and then name something undeclared. */
export function undeclare<D extends Declaring>(document: D, of: NameKind, name: string): D {
  const list = declarationsOf(document, of);
  const at = list.findLastIndex((each) => each.name === name);
  return at < 0 ? document : withList(document, of, list.toSpliced(at, 1));
}

export function moveDeclaration<D extends Declaring>(
  document: D,
  of: NameKind,
  name: string,
  by: number,
): D {
  const list = declarationsOf(document, of);
  const from = list.findIndex((each) => each.name === name);
  return from < 0 ? document : withList(document, of, moved(list, from, by));
}

/** The list with one item moved by some places; the same list when it would leave it. */
export function moved<T>(list: readonly T[], from: number, by: number): readonly T[] {
  const to = from + by;
  if (to < 0 || to >= list.length || by === 0) return list;
  return list.toSpliced(from, 1).toSpliced(to, 0, list[from]!);
}
