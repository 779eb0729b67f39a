import type { KeyDeclaration } from '../../runtime/document/tree';
import { isKeyType, isNumberType, KEY_TYPES, wordsForType } from '../../runtime/expression/values';
import { parseValue, typedOf, typeLabel } from '../../runtime/expression/values';
import type { Enum, KeyType, Typed, Value } from '../../runtime/expression/values';
import { parseNumber, rangeOf } from '../../runtime/project/keys/value-text';
import type { NumberRange, Parsed } from '../../runtime/project/keys/value-text';
import type { Option } from '../ui/option';
import { listed } from './wording';

/** A type as a key declares it. */
export type DeclaredType = Pick<KeyDeclaration, 'type' | 'of'>;

/** A type for a field, with the bounds that its key sets on what is typed. */
export type FieldType = KeyType | (Typed & Pick<KeyDeclaration, 'min' | 'max'>);

/** The numbers that may be typed for a key. */
export function boundsOf(type: FieldType): NumberRange {
  const range = rangeOf(typedOf(type).type);
  if (typeof type === 'string') return range;
  const { min = -Infinity, max = Infinity } = type;
  // No number lies in an empty range. The checker warns of it.
  if (min > max) return range;
  return {
    ...range,
    ...(min > (range.min ?? -Infinity) && { min }),
    ...(max < (range.max ?? Infinity) && { max }),
  };
}

export function parseField(text: string, type: FieldType): Parsed<Value> {
  return isNumberType(typedOf(type).type)
    ? parseNumber(text, boundsOf(type))
    : parseValue(text, type);
}

/** A menu of types, in which each enum stands under its own name, as in a list's `of`. */
export function keyTypeOptions(enums: readonly Enum[], types = KEY_TYPES): Option[] {
  return types.flatMap((type): Option[] =>
    type === 'enum'
      ? enums.map(({ name, options }) => ({ value: name, label: name, detail: listed(options) }))
      : [{ value: type, label: type, detail: wordsForType(type).holds }],
  );
}

export const ITEM_TYPES = KEY_TYPES.filter((type) => type !== 'list');

/** The entry of `keyTypeOptions` for a type. */
export function choiceOf({ type, of }: DeclaredType): string {
  return type === 'enum' ? (of ?? type) : type;
}

/** The type that an entry of `keyTypeOptions` stands for. A list is of `items`. */
export function typeChosen(choice: string, items: string): DeclaredType {
  if (!isKeyType(choice)) return { type: 'enum', of: choice };
  return choice === 'list' ? { type: choice, of: items } : { type: choice };
}

export function asDeclared({ type, item, enum: options }: Typed): DeclaredType {
  const of = options?.name ?? item;
  return of === undefined ? { type } : { type, of };
}

export function keyOption(key: Typed & { readonly name: string }): Option {
  return { value: key.name, label: key.name, detail: typeLabel(key) };
}
