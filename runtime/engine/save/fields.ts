import type { Data } from '../../pack/verify-data';
import { Form, type Fields } from '../behaviour';
import type { Memory } from '../memory';
import type { Node } from '../template';
import type { SavedNode } from './format';

// A node's bytes to and from the members of a save. A member whose bytes are zero is left out.

/** By `Form`. */
const SIZES = [8, 4, 4, 1, 1];
const RESULTS = [null, 'success', 'failure'];

/** The bytes at `at` as members. */
export function writeFields(heap: Memory, at: number, node: Node, fields: Fields = {}): SavedNode {
  function next(form: Form): unknown {
    const start = at;
    at += SIZES[form]!;
    if (form === Form.Number) return heap.f64[start >> 3];
    if (form === Form.Flag) return heap.u8[start] !== 0;
    if (form === Form.Result) return RESULTS[heap.u8[start]!];
    return heap.i32[start >> 2]! - (form === Form.Child ? 1 : 0);
  }

  const saved: SavedNode = {};
  for (const [name, field] of Object.entries(fields)) {
    const start = at;
    if (typeof field === 'number' || Array.isArray(field)) {
      const value =
        typeof field === 'number' ? next(field) : node.children.map(() => next(field[0] as Form));
      if (heap.u8.subarray(start, at).some(Boolean)) saved[name] = value;
    } else {
      const values = Object.keys(field).map((own) => [own, next(Form.Number)]);
      // A condition's numbers are followed by a byte that says it has been given their starting values.
      if (!node.isCondition || heap.u8[at]) saved[name] = Object.fromEntries(values);
    }
  }
  return saved;
}

/** The counterpart of `writeFields`, into bytes that are zero. */
export function readFields(
  heap: Memory,
  at: number,
  node: Node,
  saved: Data,
  fields: Fields = {},
): void {
  const { length } = node.children;

  function next(form: Form, value: Data | undefined): void {
    const start = at;
    at += SIZES[form]!;
    if (!value) return;
    if (form === Form.Number) heap.f64[start >> 3] = value.double();
    else if (form === Form.Flag) heap.u8[start] = +value.oneOf([false, true]);
    else if (form === Form.Result) heap.u8[start] = RESULTS.indexOf(value.oneOf(RESULTS));
    else
      heap.i32[start >> 2] = form === Form.Child ? value.index(length) + 1 : value.index(2 ** 31);
  }

  for (const [name, field] of Object.entries(fields)) {
    const value = saved.maybe(name);
    if (typeof field === 'number') next(field, value);
    else if (Array.isArray(field)) {
      const items = value?.list(length);
      for (let i = 0; i < length; i++) next(field[0] as Form, items?.[i]);
    } else {
      // The game's code may have gained a number since.
      for (const [own, start] of Object.entries<number>(field as Record<string, number>)) {
        heap.f64[at >> 3] = start;
        next(Form.Number, value?.maybe(own));
      }
      if (node.isCondition && value) heap.u8[at] = 1;
    }
  }
}
