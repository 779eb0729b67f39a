// Edits of what gives keys their starting values in one tree or key set: `uses`, `values` and presets.
import { own } from '../../document/json/shape';
import type { Declaring, PresetDeclaration } from '../../document/key-set';
import { sameValue } from '../../document/same-value';
import { seenBy, type KeySetAt } from '../../document/seen';
import type { Value } from '../../expression/values';
import { amend } from './declarations';
import { mapShared } from './mentions';

type Values = Readonly<Record<string, unknown>>;

/** An entry keeps its place. With no value it is removed. */
function withValue(values: Values, name: string, value: unknown): Values {
  if (sameValue(own(values, name), value)) return values;
  if (value !== undefined) return { ...values, [name]: value };
  return Object.fromEntries(Object.entries(values).filter(([other]) => other !== name));
}

/** An empty one is left out, as it is in a file. */
export function withMember<D extends Declaring, M extends 'uses' | 'enums' | 'values' | 'presets'>(
  document: D,
  member: M,
  value: NonNullable<Declaring[M]>,
): D {
  if (value === document[member]) return document;
  const next = { ...document, [member]: value };
  if (Object.keys(value).length === 0) delete next[member];
  return next;
}

/**
 * Gives a key its starting value in this file: in its declaration or else, for a key of a set, in
 * `values`. With no value, or the one that the sets give, such an override is removed.
 */
export function setStart<D extends Declaring>(
  document: D,
  name: string,
  value: Value | undefined,
  keySetAt?: KeySetAt,
): D {
  if (document.keys.some((key) => key.name === name))
    return amend(document, 'key', name, { value });
  const { keys } = seenBy({ ...document, values: undefined }, keySetAt);
  const isInherited = sameValue(keys.find((key) => key.name === name)?.value, value);
  return setOverride(document, name, isInherited ? undefined : value);
}

export function setOverride<D extends Declaring>(document: D, name: string, value: unknown): D {
  return withMember(document, 'values', withValue(document.values ?? {}, name, value));
}

export function addPreset<D extends Declaring>(document: D, preset: PresetDeclaration): D {
  const { presets = [] } = document;
  if (presets.some(({ name }) => name === preset.name)) return document;
  return withMember(document, 'presets', [...presets, preset]);
}

export function removePreset<D extends Declaring>(document: D, name: string): D {
  const rest = (document.presets ?? []).filter((preset) => preset.name !== name);
  return withMember(document, 'presets', rest);
}

function changePresets<D extends Declaring>(
  document: D,
  change: (preset: PresetDeclaration) => Values,
): D {
  const presets = mapShared(document.presets ?? [], (preset) => {
    const values = change(preset);
    return values === preset.values ? preset : { ...preset, values };
  });
  return withMember(document, 'presets', presets);
}

/** `given` is a value, a `Times` or nothing. A file that lacks the preset gets one of that name. */
export function setInPreset<D extends Declaring>(
  document: D,
  preset: string,
  key: string,
  given: unknown,
): D {
  const ready = given === undefined ? document : addPreset(document, { name: preset, values: {} });
  return changePresets(ready, ({ name, values }) =>
    name === preset ? withValue(values, key, given) : values,
  );
}

/** Takes a key out of all this file's presets. */
export function dropFromPresets<D extends Declaring>(document: D, key: string): D {
  return changePresets(document, ({ values }) => withValue(values, key, undefined));
}
