import { aboutType, KEY_TYPES, type KeyType } from '../../runtime/expression/values';
import type { Option } from '../ui/option';

export function keyTypeOptions(types: readonly KeyType[] = KEY_TYPES): Option<KeyType>[] {
  return types.map((type) => ({ value: type, label: type, detail: aboutType(type).holds }));
}
