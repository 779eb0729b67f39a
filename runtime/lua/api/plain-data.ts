import { fitsType } from '../../expression/values';
import type { Interpreter } from '../interpreter';
import { BOOLEAN, LIGHT_USERDATA, NUMBER, STRING } from '../vm/c-api';

/** Sets fields of the table on top from booleans, numbers, strings and vectors. */
export function setFields(lua: Interpreter, data: Readonly<Record<string, unknown>>): void {
  const { stack } = lua.vm;
  for (const [name, value] of Object.entries(data)) {
    if (Number.isSafeInteger(value)) stack.pushInteger(value as number);
    else pushValue(lua, value);
    stack.setField(name);
  }
}

/** Pushes nil for a value that is none of those. */
export function pushValue({ vm: { stack }, tuples }: Interpreter, value: unknown): 1 {
  if (typeof value === 'boolean') return stack.pushBoolean(value);
  if (typeof value === 'number') return stack.pushFloat(value);
  if (typeof value === 'string') return stack.pushString(value);
  if (fitsType(value, 'vec2')) return tuples.vec2.push(...(value as number[]));
  if (fitsType(value, 'vec3')) return tuples.vec3.push(...(value as number[]));
  return stack.pushNil();
}

/** The named fields of the table on top that a blackboard could hold, as it would hold them. */
export function readData(lua: Interpreter): Record<string, unknown> {
  const { vm } = lua;
  const { stack } = vm;
  const fields: [string, unknown][] = [];
  for (stack.pushNil(); vm.c.lua_next(stack.L, -2) !== 0; stack.pop()) {
    vm.charge(10);
    const value = stack.type(-2) === STRING ? readValue(lua) : undefined;
    if (value !== undefined) fields.push([stack.string(-2), value]);
  }
  return Object.fromEntries(fields);
}

/** The value on top as a blackboard would hold it, or nothing if none could. */
export function readValue({ vm: { stack, machine }, tuples }: Interpreter): unknown {
  const type = stack.type(-1);
  if (type === BOOLEAN) return stack.isTrue(-1);
  if (type === NUMBER) return stack.number(-1);
  if (type === STRING) return stack.string(-1);
  if (type === LIGHT_USERDATA) return stack.pointer(-1);
  const kind = [tuples.vec2, tuples.vec3].find((each) => each.is(-1));
  return kind && Array.from(machine.f64.subarray(kind.at(-1), kind.at(-1) + kind.size));
}
