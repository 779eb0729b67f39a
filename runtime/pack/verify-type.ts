import { KEY_TYPES, type Typed } from '../expression/values';
import type { Data } from './verify-data';

/** Checks that a map's `type`, `item` and `enum` agree with each other. */
export function verifyKeyType(key: Data): Typed {
  const type = key.get('type').known(KEY_TYPES, 'key type');
  const item = key.maybe('item')?.known(KEY_TYPES, 'key type');
  key.must(type === 'list' ? item && item !== 'list' : !item, 'with an item just if it is a list');
  const enumeration = key.maybe('enum');
  key.must(((item ?? type) === 'enum') === !!enumeration, 'with an enum just if it holds options');
  enumeration?.get('name').text();
  const options = enumeration?.get('options');
  options?.must(options.list().map((option) => option.text()).length > 0, 'at least one option');
  return key.value as Typed;
}
