import { typeOfLiteral, type ParamSpecs } from '../document/signature';
import { Amount } from '../engine/behaviour';
import { Slot } from '../engine/key-table';
import type { Run } from '../engine/run';
import type { Item, Typed } from '../expression/values';
import type { Site } from '../nodes/node-type';
import { pushList } from './api/lists';
import { pushValue } from './api/plain-data';
import type { Instance } from './instance';
import type { Interpreter } from './interpreter';
import { TABLE } from './vm/c-api';

interface Param {
  readonly name: string;
  readonly value: unknown;
  readonly integer: boolean;
  /** For a list, its type. */
  readonly list: Typed | undefined;
}

/** A node's parameters as its script sees them in `Params`. */
export class ScriptParams {
  private readonly all: readonly Param[];
  private readonly bound: readonly Param[];

  constructor(specs: ParamSpecs, args: Readonly<Record<string, unknown>>, site: Site) {
    this.all = Object.entries(specs)
      .filter(([, spec]) => spec.type !== 'script')
      .map(([name, spec]) => ({
        name,
        // A script names a key as its own tree does, whatever a subtree's caller maps it to.
        value: args[name] instanceof Slot ? site.keyName(name) : args[name],
        integer: spec.type === 'number' && spec.integer === true,
        list:
          spec.type === 'literal' && spec.declared.type === 'list'
            ? typeOfLiteral(spec)
            : undefined,
      }));
    this.bound = this.all.filter(({ value }) => value instanceof Amount && value.key);
  }

  /** Fills the table on top of the stack. */
  fill(lua: Interpreter, run: Run, params = this.all): void {
    const { stack } = lua.vm;
    for (const { name, value, integer, list } of params) {
      if (list) pushList(lua, list, value as Item[]);
      else if (!(value instanceof Amount)) pushValue(lua, value);
      else if (integer && Number.isSafeInteger(run.amount(value))) {
        stack.pushInteger(run.amount(value));
      } else stack.pushFloat(run.amount(value));
      stack.setField(name);
    }
  }

  /** Brings the numbers that are bound to keys up to date. */
  refresh(lua: Interpreter, run: Run, instance: Instance): void {
    this.rewrite(lua, run, instance, this.bound);
  }

  /** Brings the parameters of these names, or else all, up to date. */
  retune(lua: Interpreter, run: Run, instance: Instance, names?: readonly string[]): void {
    const params = this.all.filter(({ name }) => names?.includes(name) ?? true);
    this.rewrite(lua, run, instance, params);
  }

  private rewrite(lua: Interpreter, run: Run, instance: Instance, params: readonly Param[]): void {
    if (params.length === 0) return;
    const { stack } = lua.vm;
    stack.pushKept(instance.environment);
    if (stack.getField('Params') === TABLE) this.fill(lua, run, params);
    stack.pop(2);
  }
}
