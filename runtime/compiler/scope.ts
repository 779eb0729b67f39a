import type { TreeDocument } from '../document/tree';
import { MAX_KEYS, type Slot } from '../engine/key-table';
import { addressOf, type NodeInfo } from '../engine/template';
import {
  describeType,
  expressionTypeOf,
  fitsType,
  typeOfValue,
  type KeyType,
} from '../expression/values';
import type { Keys } from './keys';
import { shown, within, type Place, type Report } from './report';

/** One use of a tree file in a compilation: the top tree, or one call of a subtree. */
export interface Scope {
  readonly file: string;
  readonly document: TreeDocument;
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
  file: string,
  document: TreeDocument,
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

  const startOf = (value: unknown, name: string, type: KeyType, place: Place) => {
    if (value === undefined || fitsType(value, type)) return value;
    const message = `Key "${name}" is ${type} and cannot start as ${shown(value)}.`;
    report.error(place, 'key-value', message, `Its value must be ${describeType(type)}.`);
    return undefined;
  };

  const names = new Set<string>();
  document.keys.forEach(({ name, type, value, local }, index) => {
    const place = { file, path: ['keys', index] };
    if (names.has(name)) {
      return report.error(
        place,
        'duplicate-key',
        `Key "${name}" is declared twice.`,
        'Rename or remove one of them.',
      );
    }
    names.add(name);
    let start = startOf(value, name, type, within(place, 'value'));
    if (values.has(name))
      start = startOf(values.get(name), name, type, within(call!.place, 'params', 'values', name));
    const mapped = own.has(name);
    if (call && !mapped && (local || values.has(name))) own.set(name, privateKey(name));
    const slot =
      own.get(name) ?? (local ? keys.local(name) : keyIn({ aliases: call?.aliases }, keys, name));
    keys.declare(slot, type, start);
    if (slot.type === type) return;
    const message = `Key "${name}" is ${type} in ${file}, but "${slot.name}" is ${slot.type} in its caller.`;
    // A dynamic subtree is linked apart from its caller, so their types must agree exactly.
    if (call && expressionTypeOf(type) === expressionTypeOf(slot.type!)) return;
    if (call && !mapped) {
      const remedy = "The caller's type wins. Rename one of the keys, or make the subtree's local.";
      report.warn(call.place, 'key-clash', message, remedy);
    } else {
      const remedy = 'Give the two keys one type, or use another key.';
      report.error(call?.place ?? place, 'key-type', message, remedy);
    }
  });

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

  for (const { name } of document.timestamps) keys.shared(name, 'timestamp');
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
  return { file, document, via: call?.via, aliases };
}
