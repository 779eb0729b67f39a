import { isTimes, type Declaring, type KeyDeclaration } from '../../document/key-set';
import { sameValue } from '../../document/same-value';
import { seenBy, type KeySetAt } from '../../document/seen';
import type { Signatures } from '../../document/signature';
import { branchesOf, isTree, nodesOf } from '../../document/tree';
import { fitsType, isNumberType, isVectorType, itemTypeOf } from '../../expression/values';
import { typedOf, typeOfValue, zeroOf } from '../../expression/values';
import type { KeyType, Typed, TypeOrName, Value } from '../../expression/values';
import { counted } from '../../nodes/wording';
import { patched } from '../edit/rewrite';
import { amend } from './declarations';
import { mapNodes } from './map-nodes';
import { mapShared } from './mentions';
import { formatValue, INT_RANGE, parseValue } from './value-text';

/** The nearest value of another type, or nothing when it has none. */
export function convertValue(value: unknown, to: TypeOrName): Value | undefined {
  const typed = typedOf(to);
  const { type } = typed;
  if (type === 'list') return convertToList(value, typed);
  if (type === 'entity' || typeOfValue(value) === undefined) return undefined;
  if (Array.isArray(value) && isVectorType(type)) {
    return (zeroOf(type) as number[]).map((_, axis) => Number(value[axis] ?? 0));
  }
  if (typeof value === 'number' && type === 'bool') return value !== 0;
  if (typeof value === 'number' && type === 'int') {
    return Math.min(Math.max(Math.trunc(value), INT_RANGE.min), INT_RANGE.max) + 0;
  }
  const plain = typeof value === 'boolean' && type !== 'bool' && type !== 'string' ? +value : value;
  return parseValue(formatValue(plain as Value), typed).value;
}

/** Item by item, or else as the only item. */
function convertToList(value: unknown, list: Typed): Value | undefined {
  if (fitsType(value, list)) return value;
  const converted = (items: readonly unknown[]) => {
    const all = items.map((item) => convertValue(item, itemTypeOf(list)));
    return fitsType(all, list) ? all : undefined;
  };
  return (Array.isArray(value) ? converted(value) : undefined) ?? converted([value]);
}

/** A preset's value that has no counterpart is kept too. */
function retypeInPresets<D extends Declaring>(document: D, name: string, type: Typed): D {
  if (!document.presets) return document;
  const presets = mapShared(document.presets, (preset) => {
    const given = Object.hasOwn(preset.values, name) ? preset.values[name] : undefined;
    const value = isTimes(given) ? undefined : convertValue(given, type);
    if (value === undefined || sameValue(value, given)) return preset;
    return { ...preset, values: { ...preset.values, [name]: value } };
  });
  return { ...document, presets };
}

/**
 * Gives a key another type, and converts its starting value and the literals that nodes set it to
 * or compare it with. A literal with no counterpart is kept, for the compiler to point at.
 */
export function retypeKey<D extends Declaring>(
  document: D,
  name: string,
  to: KeyType | Pick<KeyDeclaration, 'type' | 'of'>,
  signatures: Signatures,
  keySetAt?: KeySetAt,
): D {
  const { type, of = undefined } = typeof to === 'string' ? { type: to } : to;
  const key = document.keys.find((each) => each.name === name);
  if (!key || (key.type === type && key.of === of)) return document;
  const bounds = isNumberType(type) ? {} : { min: undefined, max: undefined };
  const declared = amend(document, 'key', name, { type, of, ...bounds });
  const typed = typedOf(seenBy(declared, keySetAt).keys.find((it) => it.name === name) ?? type);
  // A key that started set still does, since `isSet` tests depend on it.
  const startsSet = key.value !== undefined && type !== 'entity';
  const value = startsSet ? (convertValue(key.value, typed) ?? zeroOf(typed)) : undefined;
  const retyped = retypeInPresets(amend(declared, 'key', name, { value }), name, typed);
  if (!isTree(retyped)) return retyped;
  const tree = mapNodes(retyped, (node) => {
    let params = node.params;
    if (!params) return node;
    for (const [param, spec] of Object.entries(signatures.get(node.type)?.params ?? {})) {
      if (spec.type !== 'value' || params[spec.of] !== name) continue;
      params = patched(params, { [param]: convertValue(params[param], typed) ?? params[param] });
    }
    return params === node.params ? node : { ...node, params };
  });
  return { ...retyped, ...tree };
}

/** Whether a converted value says something else than it did: 2.7 as 2 does, and 3 as "3" does not. */
export function isAltered(before: unknown, after: unknown): boolean {
  const type = typeOfValue(before);
  if (sameValue(before, after)) return false;
  return !type || !sameValue(before, convertValue(after, type === 'int' ? 'double' : type));
}

/** What `retypeKey` could not carry over from `before` to `after`, in sentences; else nothing. */
export function retypingLosses(
  before: Declaring,
  after: Declaring,
  name: string,
): string | undefined {
  const [old, key] = [before, after].map(({ keys }) => keys.find((each) => each.name === name));
  const shown = (value: Value) => (typeof value === 'string' ? `“${value}”` : formatValue(value));
  const sentences: string[] = [];
  if (old?.value !== undefined && isAltered(old.value, key?.value)) {
    const start = key?.value === undefined ? 'unset' : `as ${shown(key.value)}`;
    sentences.push(`“${name}” started as ${shown(old.value)}, and now starts ${start}.`);
  }
  const presets = (before.presets ?? []).filter(({ values }, at) =>
    isAltered(values[name], after.presets?.[at]?.values[name]),
  );
  if (presets.length > 0)
    sentences.push(`The value for “${name}” changed in ${counted(presets.length, 'preset')}.`);
  const nodesIn = (it: Declaring) => (isTree(it) ? [...nodesOf(branchesOf(it))] : []);
  const nodes = nodesIn(after);
  const altered = nodesIn(before).filter(({ params = {} }, at) =>
    Object.entries(params).some(([param, value]) => isAltered(value, nodes[at]!.params![param])),
  );
  if (altered.length > 0)
    sentences.push(`The value for “${name}” changed in ${counted(altered.length, 'node')}.`);
  return sentences.join(' ') || undefined;
}
