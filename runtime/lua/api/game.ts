import { fitsType } from '../../expression/values';
import type { Interpreter } from '../interpreter';
import { NIL, STRING, TABLE } from '../vm/c-api';
import { SLICE } from '../vm/vm';
import { pushEntity } from './entities';
import { pushValue, readValue } from './plain-data';

/** Whose script is calling. An entity's own script has an agent only if the scene knows of one. */
export interface LuaCaller {
  readonly entity: number;
  readonly agent: number | undefined;
}

/**
 * By the name that scripts call as `Game.Name(…)`. Vectors and lists are arrays, other tables are
 * objects, and nil is undefined. An entity arrives as its number, and is returned as `{ entity }`.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- A game says what its own functions take.
export type LuaFunctions = Readonly<Record<string, (caller: LuaCaller, ...args: any[]) => unknown>>;

/** It also ends a table that holds itself. */
const MAX_DEPTH = 8;
const MAX_VALUES = 100_000;

/** Refuses at once what a script could not call. */
export function checkFunctions(functions: LuaFunctions): void {
  for (const [name, given] of Object.entries(functions)) {
    if (typeof given === 'function' && /^[a-z_]\w*$/i.test(name)) continue;
    throw new TypeError(`Game.${name} must be a function, under a name of letters, digits and _.`);
  }
}

/** Adds `Game` to the table on top of the stack. With no functions the name is left to the scripts. */
export function defineGame(lua: Interpreter, functions: LuaFunctions): void {
  const { vm } = lua;
  const { stack } = vm;
  // Sorted, since a checkpoint or a save knows each function by its place.
  const names = Object.keys(functions).sort();
  if (names.length === 0) return;
  stack.pushTable();
  for (const name of names) {
    vm.define(`Game.${name}`, () => {
      const crossing = new Crossing(lua, `Game.${name}`);
      const args = Array.from({ length: stack.top }, (_, i) => crossing.read(i + 1));
      const { entity } = lua.current;
      vm.charge(SLICE);
      const answer = vm.outside(() =>
        functions[name]!({ entity, agent: lua.agentOf(entity) }, ...args),
      );
      crossing.push(answer);
      return 1;
    });
  }
  stack.setField('Game');
}

/** Copies the values of one call out of Lua and into it. */
class Crossing {
  private values = 0;

  constructor(
    private readonly lua: Interpreter,
    private readonly name: string,
  ) {}

  read(index: number, depth = 0): unknown {
    const { vm } = this.lua;
    const { stack } = vm;
    this.count(depth);
    stack.pushCopy(index);
    const type = stack.type(-1);
    const value = type === TABLE ? this.readTable(depth) : readValue(this.lua);
    if (value === undefined && type !== NIL)
      throw new Error(`${this.name} cannot take ${vm.describe(-1)}.`);
    stack.pop();
    return value;
  }

  push(value: unknown, depth = 0): void {
    const { c, stack } = this.lua.vm;
    this.count(depth);
    const isPlain = Array.isArray(value) || (value as object | undefined)?.constructor === Object;
    if (Number.isSafeInteger(value)) stack.pushInteger(value as number);
    else if (value instanceof Promise || typeof value === 'function') {
      const given = value instanceof Promise ? 'a promise' : 'a function';
      throw new Error(`${this.name} returned ${given}, which a script cannot take.`);
    } else if (
      typeof value !== 'object' ||
      !value ||
      fitsType(value, 'vec2') ||
      fitsType(value, 'vec3')
    )
      pushValue(this.lua, value);
    else if (!isPlain) throw new Error(`${this.name} returned an object that is not plain data.`);
    else if (Object.keys(value).join() === 'entity')
      pushEntity(stack, (value as { entity: number | null }).entity ?? undefined);
    else {
      stack.pushTable();
      for (const [key, item] of Object.entries(value)) {
        if (Array.isArray(value)) stack.pushInteger(Number(key) + 1);
        else stack.pushString(key);
        this.push(item, depth + 1);
        c.lua_rawset(stack.L, -3);
      }
    }
  }

  /** The table on top: a list if its keys are 1, 2, 3 and so on, or an object if they are all names. */
  private readTable(depth: number): unknown {
    const { c, stack } = this.lua.vm;
    const entries: [unknown, unknown][] = [];
    for (stack.pushNil(); c.lua_next(stack.L, -2) !== 0; stack.pop()) {
      const key = stack.type(-2) === STRING ? stack.string(-2) : this.read(-2, depth + 1);
      entries.push([key, this.read(-1, depth + 1)]);
    }
    const byKey = new Map(entries);
    if (entries.every((_, i) => byKey.has(i + 1))) return entries.map((_, i) => byKey.get(i + 1));
    if (entries.every(([key]) => typeof key === 'string')) return Object.fromEntries(entries);
    throw new Error(
      `${this.name} takes a table as a list with no gaps, or with names as its keys.`,
    );
  }

  private count(depth: number): void {
    const { vm } = this.lua;
    if (depth > MAX_DEPTH || ++this.values > MAX_VALUES) {
      const limit = depth > MAX_DEPTH ? `${MAX_DEPTH} levels of tables` : `${MAX_VALUES} values`;
      throw new Error(`A call of ${this.name} passes the limit of ${limit}.`);
    }
    if (!vm.c.lua_checkstack(vm.stack.L, 4)) throw new Error(`${this.name} has run out of stack.`);
    vm.charge(10);
  }
}
