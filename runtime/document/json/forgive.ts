import { normalisePath } from '../paths';
import { nearMiss, respell } from '../spelling';
import { orderToKeep } from './member-order';
import { setMember, type JsonComment, type Parsed } from './parse';
import { fits, isObject, NUMBER, optionFor, own } from './shape';
import type { JsonObject, JsonPath, Members, Shape } from './shape';

type Editable = Record<string, unknown>;

/** A member that is kept as unknown, though it looks like a slip for a known one. */
export interface Slip {
  readonly path: JsonPath;
  readonly meant: string;
}

/**
 * Mends in place what has one plain meaning: letter case, a number in quotes, backslashes in a
 * path, `null` for nothing. Whatever else is wrong stays, for the loader or the compiler to name.
 */
export function forgive(top: Editable, members: Members, { orders, numerals }: Parsed): Slip[] {
  const slips: Slip[] = [];
  const path: (string | number)[] = [];

  function mendAt(within: object, step: string | number, shape: Shape, holder: JsonObject) {
    path.push(step);
    const mended = mend((within as Editable)[step], shape, holder);
    path.pop();
    // A number where text is expected stands for its own digits.
    return (typeof mended === 'string' && numerals.take(within, step)?.spelling) || mended;
  }

  function mend(value: unknown, shape: Shape, holder: JsonObject): unknown {
    switch (shape.is) {
      case 'any': {
        const meant = shape.meant?.(holder, top);
        return meant ? mend(value, meant, holder) : value;
      }
      case 'either': {
        const option = optionFor(value, shape.shapes);
        if (option) return mend(value, option, holder);
        const readings = shape.shapes.map((other) => mend(value, other, holder));
        return readings.find((reading) => fits(reading, shape)) ?? value;
      }
      case 'list':
      case 'vector': {
        const of = shape.is === 'list' ? shape.of : NUMBER;
        return Array.isArray(value) ? value.map((_, at) => mendAt(value, at, of, holder)) : value;
      }
      case 'map':
        if (!isObject(value)) return value;
        for (const name of Object.keys(value)) {
          setMember(value, name, mendAt(value, name, shape.of, holder));
        }
        return value;
      case 'object':
        if (isObject(value)) mendMembers(value, shape.members);
        return value;
      default:
        return mendScalar(value, shape);
    }
  }

  function takesNull(shape: Shape, holder: JsonObject): boolean {
    return fits(null, (shape.is === 'any' && shape.meant?.(holder, top)) || shape);
  }

  function mendMembers(value: Editable, known: Members): void {
    for (const name of Object.keys(value)) {
      if (Object.hasOwn(known, name)) continue;
      const absent = Object.keys(known).filter((other) => !Object.hasOwn(value, other));
      const respelt = respell(name, absent);
      if (respelt) {
        setMember(value, respelt, value[name]);
        Reflect.deleteProperty(value, name);
        numerals.rename(value, name, respelt);
      } else {
        numerals.keep(value, name);
        const meant = nearMiss(name, absent);
        if (meant) slips.push({ path: [...path, name], meant });
      }
    }
    // In the shape's order, so that a member's meaning may depend on those before it.
    for (const name in known) {
      const [given, member] = [own(value, name), known[name]!];
      if (given === undefined) continue;
      if (given === null && !member.required && !takesNull(member, value))
        Reflect.deleteProperty(value, name);
      else setMember(value, name, mendAt(value, name, member, value));
      if (member.is === 'map' && member.orderIn && orders.has(given)) {
        const order = orderToKeep(given as JsonObject, orders.get(given)!);
        if (order) value[member.orderIn] ??= order;
      }
    }
  }

  mendMembers(top, members);
  return slips;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function mendScalar(value: unknown, shape: Shape): unknown {
  if (typeof value !== 'string') {
    const isWord = typeof value === 'number' || typeof value === 'boolean';
    return isWord && shape.is === 'text' ? String(value) : value;
  }
  switch (shape.is) {
    case 'number':
      return DECIMAL.test(value.trim()) && Number.isFinite(+value) ? +value : value;
    case 'bool': {
      const word = respell(value, ['true', 'false']);
      return word ? word === 'true' : value;
    }
    case 'choice':
      return shape.options.includes(value) ? value : (respell(value, shape.options) ?? value);
    case 'path': {
      // JSON reads the `\f` of "trees\flee.bt.json" as a control character, which no path holds.
      const spelt = value.replace(/[\b\f\n\r\t]/g, (it) => JSON.stringify(it).slice(1, -1));
      return normalisePath(spelt) ?? spelt;
    }
    default:
      return value;
  }
}

/** Adds each JSON comment to the `comment` of the nearest object that may have one. */
export function keepComments(
  top: Editable,
  members: Members,
  comments: readonly JsonComment[],
): void {
  for (const { path, text } of comments) {
    let nearest = top;
    let value: unknown = top;
    let shape: Shape | undefined = { is: 'object', members };
    for (const step of path) {
      if (shape?.is === 'object') shape = own(shape.members, String(step));
      else shape = shape?.is === 'list' || shape?.is === 'map' ? shape.of : undefined;
      if (!shape) break;
      value = (value as Editable)[step];
      if (shape.is === 'either') shape = optionFor(value, shape.shapes);
      if (shape?.is === 'object' && 'comment' in shape.members && isObject(value)) nearest = value;
    }
    const before = nearest.comment ?? '';
    // Any other `comment` has the wrong shape, and the file is refused for it.
    if (typeof before !== 'object') {
      nearest.comment = before === '' ? text : `${before as string}\n${text}`;
    }
  }
}
