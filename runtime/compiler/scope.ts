import type { Seen } from '../document/seen';
import type { TreeDocument } from '../document/tree';
import { MAX_KEYS, type Slot } from '../engine/key-table';
import { addressOf, type NodeInfo } from '../engine/template';
import {
  areAlike,
  describeType,
  fitsType,
  sameType,
  typeLabel,
  typeOfValue,
} from '../expression/values';
import type { Typed, TypeOrName } from '../expression/values';
import type { Keys } from './keys';
import { shown, within, type Place, type Report } from './report';

/** One use of a tree file in a compilation: the top tree, or one call of a subtree. */
export interface Scope {
  readonly file: string;
  readonly document: TreeDocument;
  /** What the document declares, with what its key sets do. */
  readonly seen: Seen;
  readonly call: Call | undefined;
  readonly via: NodeInfo | undefined;
  /** The names that mean something else here than the blackboard's key of that name. */
  readonly aliases: ReadonlyMap<string, Slot> | undefined;
}

/** What a calling node says about the called tree's keys. */
export interface Call {
  readonly via: NodeInfo;
  readonly place: Place;
  readonly aliases: Scope['aliases'];
  readonly keys: Readonly<Record<string, string>>;
  readonly values: Readonly<Record<string, unknown>>;
}

export function keyIn(scope: Pick<Scope, 'aliases'>, keys: Keys, name: string): Slot {
  return scope.aliases?.get(name) ?? keys.shared(name);
}

/** Declares a tree's keys and timestamps, and works out what its names mean in this call. */
export function openScope(
  { file, document, seen }: Pick<Scope, 'file' | 'document' | 'seen'>,
  call: Call | undefined,
  keys: Keys,
  report: Report,
): Scope {
  const own = new Map<string, Slot>();
  const values = new Map(Object.entries(call?.values ?? {}));
  const privateKey = (name: string) =>
    Object.assign(keys.private(`${addressOf(call!.via)}/${name}`), { ownName: name });
  for (const [name, target] of Object.entries(call?.keys ?? {})) {
    own.set(name, keyIn(call!, keys, target));
    if (!values.delete(name)) continue;
    const message = `Key "${name}" is both mapped and given a value.`;
    report.error(
      within(call!.place, 'params', 'values', name),
      'mapped-and-valued',
      message,
      'Remove one of the two.',
    );
  }

  const startOf = (value: unknown, name: string, type: TypeOrName, place: Place) => {
    if (value === undefined || fitsType(value, type)) return value;
    const message = `Key "${name}" is ${typeLabel(type)} and cannot start as ${shown(value)}.`;
    report.error(place, 'key-value', message, `Its value must be ${describeType(type)}.`);
    return undefined;
  };

  for (const key of seen.keys) {
    const { name, local, squad } = key;
    let start = key.value;
    if (values.has(name)) {
      const place = within(call!.place, 'params', 'values', name);
      start = startOf(values.get(name), name, key, place);
      const message = `Key "${name}" is a squad key, but this value makes it private to this call.`;
      if (squad) report.warn(place, 'private-squad-key', message, 'Remove the value to share it.');
    }
    const mapped = own.has(name);
    if (call && !mapped && (local || values.has(name))) own.set(name, privateKey(name));
    const slot =
      own.get(name) ?? (local ? keys.local(name) : keyIn({ aliases: call?.aliases }, keys, name));
    keys.declare(slot, key, start, squad);
    const held = slot as Typed;
    // A dynamic subtree is linked apart from its caller, so their types must agree exactly.
    if (call ? areAlike(key, held) : sameType(key, held)) continue;
    const [ours, theirs] = [typeLabel(key), typeLabel(held)];
    const other = ours === theirs ? `${theirs} with other options` : theirs;
    const message = `Key "${name}" is ${ours} in ${file}, but "${slot.name}" is ${other} in its caller.`;
    if (call && !mapped) {
      const remedy = "The caller's type wins. Rename one of the keys, or make the subtree's local.";
      report.warn(call.place, 'key-clash', message, remedy);
    } else {
      const place = call?.place ?? { file: key.file, path: ['keys', key.index] };
      report.error(place, 'key-type', message, 'Give the two keys one type, or use another key.');
    }
  }

  const names = new Set(seen.keys.map(({ name }) => name));
  for (const name of [...own.keys(), ...values.keys()]) {
    if (names.has(name)) continue;
    const place = within(call!.place, 'params', own.has(name) ? 'keys' : 'values', name);
    report.warn(
      place,
      'undeclared-key',
      `${file} declares no key "${name}".`,
      'Declare it there, or remove it from this call.',
    );
    if (own.has(name)) continue;
    const type = typeOfValue(values.get(name)) ?? 'double';
    own.set(name, privateKey(name));
    keys.declare(own.get(name)!, type, startOf(values.get(name), name, type, place));
  }

  for (const { name } of seen.timestamps) keys.shared(name, 'timestamp');
  if (keys.slots.length > MAX_KEYS / 2) {
    const message = `With its subtrees the tree has more keys than the limit of ${MAX_KEYS / 2}.`;
    report.limit(
      call?.place ?? { file },
      'too-many-keys',
      message,
      'Share keys between calls, or split the tree.',
    );
  }
  const aliases = own.size === 0 ? call?.aliases : new Map([...(call?.aliases ?? []), ...own]);
  return { file, document, seen, call, via: call?.via, aliases };
}
