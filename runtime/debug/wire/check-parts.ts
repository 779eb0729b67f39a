import { aboutType, fitsType, KEY_TYPES } from '../../expression/values';
import { Data } from '../../pack/verify-data';
import { verifyKeyType } from '../../pack/verify-type';
import { DamageError } from '../../pack/cbor';
import { FEED_VERSION, type KeyTypes } from './messages';

// What the checks of messages and of commands share.

export type Check = (data: Data) => unknown;

export const whole: Check = (data) => data.index(2 ** 32);
export const text: Check = (data) => data.text();
export const bool: Check = (data) => data.bool();
export const finite: Check = (data) => data.number();
export const bytes: Check = (data) => data.must(data.value instanceof Uint8Array, 'bytes');
const PLAIN_TYPES = KEY_TYPES.filter((type) => !aboutType(type).needsOf);
const keyType: Check = (data) =>
  typeof data.value === 'string' ? data.known(PLAIN_TYPES, 'key type') : verifyKeyType(data);

export const value: Check = (data) =>
  data.must(
    KEY_TYPES.some((type) => fitsType(data.value, type)),
    'a value that a key can hold',
  );

export const oneOf =
  (options: readonly unknown[]): Check =>
  (data) =>
    data.oneOf(options);

/** In a row, a member that is missing is null or lies past the row's end. */
export const orNull =
  (check: Check): Check =>
  (data) =>
    data.value === null || data.value === undefined || check(data);

export const optional =
  (check: Check): Check =>
  (data) =>
    data.value === undefined || check(data);

export const listOf =
  (check: Check, most?: number): Check =>
  (data) =>
    data.list(most).forEach((item) => check(item));

/** Items past these are ignored, as are a map's other members, so that later versions can add some. */
export const tuple =
  (...checks: Check[]): Check =>
  (data) => {
    const items = data.list();
    checks.forEach((check, i) => check(items[i] ?? new Data(undefined, i, data)));
  };

export const map =
  (members: Readonly<Record<string, Check>>): Check =>
  (data) => {
    for (const name in members) members[name]!(data.get(name));
  };

export function keyTypes(data: Data): KeyTypes {
  for (const type of data.list()) if (type.value !== null) keyType(type);
  return data.value as KeyTypes;
}

/** Both sides show the refusal, so it names them. */
export const versionOf =
  (sender: 'game' | 'editor'): Check =>
  (data) => {
    const given = data.index(2 ** 32);
    if (given === FEED_VERSION) return;
    const [game, editor] = sender === 'game' ? [given, FEED_VERSION] : [FEED_VERSION, given];
    const older = game < editor ? 'the game’s runtime' : 'the editor';
    throw new DamageError(
      `The game speaks version ${game} of the feed, and the editor version ${editor}. Update ${older}.`,
    );
  };

/** Checks a map by its `type`. */
export function byType(noun: string, checks: Readonly<Record<string, Check>>) {
  const types = Object.keys(checks);
  return (given: unknown): void => {
    const data = new Data(given, noun);
    checks[data.get('type').oneOf(types)]!(data);
  };
}
