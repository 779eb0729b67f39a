import { sameValue } from '../same-value';
import type { Migration } from './format';
import { ANY, isObject, optionFor, own } from './shape';
import type { JsonObject, Members, Shape } from './shape';

/** The migration of a version that only added things, each marked with `since` in the format's shapes. */
export function addedIn(version: number): Migration {
  return { version, isUsedBy: (document, members) => isUsed(version, document, members) };
}

function isUsed(version: number, top: JsonObject, members: Members): boolean {
  function inValue(value: unknown, shape: Shape, holder: JsonObject): boolean {
    const { since } = shape;
    if ((typeof since === 'function' ? since(value as never) : since) === version) return true;
    switch (shape.is) {
      case 'any':
        return inValue(value, shape.meant?.(holder, top) ?? shape.loads ?? PLAIN, holder);
      case 'either':
        return inValue(value, optionFor(value, shape.shapes) ?? ANY, holder);
      case 'list':
        return Array.isArray(value) && value.some((item) => inValue(item, shape.of, holder));
      case 'map':
        return isObject(value) && Object.values(value).some((it) => inValue(it, shape.of, holder));
      case 'object':
        return isObject(value) && inMembers(value, shape.members);
      default:
        return false;
    }
  }

  /** A member that is left out on writing needs no version. */
  function inMembers(holder: JsonObject, known: Members): boolean {
    return Object.keys(holder).some((name) => {
      const [value, member] = [holder[name], own(known, name)];
      if (!member || value === undefined || !inValue(value, member, holder)) return false;
      return !sameValue(value, member.default ?? member.implied);
    });
  }

  return inMembers(top, members);
}

/** A shape with nothing in it to look at. */
const PLAIN: Shape = { is: 'text' };
