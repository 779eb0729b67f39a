import { axesOf, holdsText, MAX_ITEMS, type Item, type Typed } from '../../expression/values';
import type { Interpreter } from '../interpreter';
import { BOOLEAN, LIGHT_USERDATA, NIL, NUMBER, STRING, TABLE } from '../vm/c-api';
import { ArgumentError } from '../vm/stack';
import { pushValue } from './plain-data';

/** Pushes a new table of the items. A table cannot hold nil, so no entity is false there. */
export function pushList(lua: Interpreter, { item }: Partial<Typed>, items: readonly Item[]): 1 {
  const { c, stack } = lua.vm;
  lua.vm.charge(10 * items.length);
  stack.pushTable();
  items.forEach((value, index) => {
    stack.pushInteger(index + 1);
    if (value === null) stack.pushBoolean(false);
    else if (item === 'entity') stack.pushPointer(value as number);
    else if (item === 'int') stack.pushInteger(value as number);
    else pushValue(lua, value);
    c.lua_rawset(stack.L, -3);
  });
  return 1;
}

/** The items of the table at `index`, up to its first nil. Throws unless each is of the list's kind. */
export function readList(lua: Interpreter, index: number, name: string, list: Typed): Item[] {
  const { c, stack } = lua.vm;
  if (stack.type(index) !== TABLE) throw new ArgumentError(index, 'a table');
  const items: Item[] = [];
  while (c.lua_rawgeti(stack.L, index, BigInt(items.length + 1)) !== NIL) {
    lua.vm.charge(10);
    if (items.length === MAX_ITEMS)
      throw new Error(`The list for "${name}" is longer than the limit of ${MAX_ITEMS} items.`);
    const item = itemOnTop(lua, list);
    if (item === undefined) {
      const wanted = list.enum ? `one of ${list.enum.options.join(', ')}` : list.item;
      throw new Error(`Item ${items.length + 1} of the list for "${name}" is not ${wanted}.`);
    }
    items.push(item);
    stack.pop();
  }
  stack.pop();
  return items;
}

function itemOnTop({ vm: { stack, machine }, tuples }: Interpreter, list: Typed): Item | undefined {
  const [type, axes] = [stack.type(-1), axesOf(list.item)];
  if (axes) {
    // The two vector types stand in for one another, as they do for a key.
    const kind = [tuples.vec2, tuples.vec3].find((each) => each.is(-1));
    const part = (_: unknown, axis: number) =>
      axis < kind!.size ? machine.f64[kind!.at(-1) + axis]! : 0;
    return kind && Array.from({ length: axes }, part);
  }
  if (list.item === 'entity') {
    if (type === LIGHT_USERDATA) return stack.pointer(-1);
    return type === BOOLEAN && !stack.isTrue(-1) ? null : undefined;
  }
  if (list.item === 'bool') return type === BOOLEAN ? stack.isTrue(-1) : undefined;
  if (!list.enum && !holdsText(list.item)) return type === NUMBER ? stack.number(-1) : undefined;
  const text = type === STRING ? stack.string(-1) : undefined;
  return text !== undefined && list.enum?.options.includes(text) !== false ? text : undefined;
}
