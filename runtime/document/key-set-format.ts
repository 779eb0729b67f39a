import { aboutType, isKeyType, KEY_TYPES, type KeyType, type Value } from '../expression/values';
import { EXPRESSION } from './expression-shape';
import { defineFormat, type FormatOf } from './json/format';
import { loadJson, type Loaded } from './json/load';
import { ANY, BOOL, checkedLater, choice, COMMENT, implied, list, map } from './json/shape';
import { meaning, NUMBER, objectOf, orElse, PATH, required, since, TEXT } from './json/shape';
import type { Meaning, MembersOf } from './json/shape';
import { KEY_SET_FORMAT } from './key-set';
import type { Declaring, EnumDeclaration, EventDeclaration, KeyDeclaration } from './key-set';
import type { KeySetDocument, PresetDeclaration, TimestampDeclaration, Times } from './key-set';

export const ORIGIN = implied(map(TEXT), {});

export const KEY_TYPE = since(
  (type: KeyType) => (isKeyType(type) ? aboutType(type).since : undefined),
  choice(...KEY_TYPES),
);

export const TIMES = objectOf<Times>({ times: required(NUMBER) }, { inline: true });

/**
 * The members that a tree and a key set share. `added` is the version that brought all but keys, events
 * and timestamps to the format. `keyValue` says what a key's `value` means, which only the compiler judges.
 */
export function declaringMembers(
  added: number | undefined,
  keyValue?: Meaning,
): MembersOf<Declaring> {
  const name = required(TEXT);
  const about = { comment: COMMENT, origin: ORIGIN };
  const key = objectOf<KeyDeclaration>({
    name,
    type: required(KEY_TYPE),
    of: since(added, TEXT),
    value: checkedLater<Value>(keyValue),
    local: implied(BOOL, false),
    squad: since(added, implied(BOOL, false)),
    group: since(added, implied(TEXT, '')),
    min: since(added, NUMBER),
    max: since(added, NUMBER),
    ...about,
  });
  const event = objectOf<EventDeclaration>({
    name,
    set: implied(map(EXPRESSION, { orderIn: 'setOrder' }), {}),
    setOrder: implied(list(TEXT), []),
    ...about,
  });
  const timestamp = objectOf<TimestampDeclaration>({
    name,
    setOn: required(TEXT),
    clears: TEXT,
    ...about,
  });
  const options = orElse(list(TEXT), []);
  const enumeration = objectOf<EnumDeclaration>({ name, options, comment: COMMENT });
  const values = orElse(map(meaning(ANY, () => TIMES)), {});
  const preset = objectOf<PresetDeclaration>({ name, values, comment: COMMENT });
  return {
    uses: since(added, implied(list(PATH), [])),
    enums: since(added, implied(list(enumeration), [])),
    keys: orElse(list(key), []),
    values: since(added, implied(map(ANY), {})),
    presets: since(added, implied(list(preset), [])),
    events: orElse(list(event), []),
    timestamps: orElse(list(timestamp), []),
  };
}

export function keySetFormat(keyValue?: Meaning): FormatOf<KeySetDocument> {
  return defineFormat<KeySetDocument>({
    name: KEY_SET_FORMAT,
    version: 1,
    migrations: [],
    noun: 'a key set',
    members: { comment: COMMENT, ...declaringMembers(undefined, keyValue) },
  });
}

/** Checks the shape of a parsed `*.keys.json` file. Faults of meaning load, to be mended. */
export function loadKeySet(file: string, json: unknown): Loaded<KeySetDocument> {
  return loadJson(file, json, keySetFormat());
}
