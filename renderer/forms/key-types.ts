import { KEY_TYPES, type KeyType } from '../../runtime/expression/values';
import type { Option } from '../ui/option';

const HOLDS: Record<KeyType, string> = {
  bool: 'true or false',
  int: 'whole number',
  float: '32-bit number',
  double: '64-bit number',
  string: 'text',
  vec2: 'x, y',
  vec3: 'x, y, z',
  entity: 'thing in the scene',
};

export function keyTypeOptions(types: readonly KeyType[] = KEY_TYPES): Option<KeyType>[] {
  return types.map((type) => ({ value: type, label: type, detail: HOLDS[type] }));
}
