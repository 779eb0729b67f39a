import type { Node } from '../../../engine/template';
import { compileExpression } from '../../../expression/compile';
import { holds, type Reader } from '../../../expression/evaluate';
import { LOAD, type Expression } from '../../../expression/program';
import { ExpressionError } from '../../../expression/tokens';
import { NO_ENTITY, zeroOf, type Key, type Typed } from '../../../expression/values';
import type { NodeIndex } from '../node-index';
import type { Subject } from './subject';

const tests = new WeakMap<Node, Expression | undefined>();

/** Nothing for a test that needs more than a survey knows: a script, time, positions, vectors or lists. */
function testOf(nodes: NodeIndex, { info, aliases, reads }: Node): Expression | undefined {
  const keyOf = (name: string): Key => {
    const slot = aliases?.get(name) ?? reads.find((it) => it.name === name);
    return { name: slot?.name ?? name, type: slot?.type, item: slot?.item, enum: slot?.enum };
  };
  const source = nodes.guideOf(info)?.asExpression?.(nodes.paramsOf(info), keyOf);
  if (source === undefined) return undefined;
  try {
    const enumOf = (name: string) => reads.find((it) => it.enum?.name === name)?.enum;
    const names = { key: keyOf, enum: enumOf, timestamp: () => undefined };
    const test = compileExpression(source, names, 'bool');
    const isKnown = ({ op, key }: Expression['code'][number]) =>
      op !== LOAD || !Array.isArray(zeroOf(key as Typed));
    return !test.seesWorld && test.code.every(isKnown) ? test : undefined;
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

function readerOf({ values, entity }: Subject): Reader {
  const valueOf = (key: Key) => values.get(key.name) ?? zeroOf(key as Typed);
  const unknown = (out: Float64Array, at: number) => void (out[at] = NaN);
  return {
    clock: NaN,
    entity,
    isSet: (key) => values.has(key.name),
    load(key, out, at) {
      const value = valueOf(key) ?? NO_ENTITY;
      out[at] = key.enum ? key.enum.options.indexOf(value as string) : Number(value);
    },
    text: (key) => valueOf(key) as string,
    locate: (_entity, out, at) => unknown(out, at),
    loadElapsed: unknown,
    loadDraw: unknown,
    loadKeyOf: (_entity, _key, out, _texts, at) => unknown(out, at),
    sees: () => false,
    has: () => false,
  };
}

/** Whether a condition is sure to pass if it were tested now. */
export function wouldPass(nodes: NodeIndex, subject: Subject, condition: Node): boolean {
  if (!tests.has(condition)) tests.set(condition, testOf(nodes, condition));
  const test = tests.get(condition);
  return test !== undefined && holds(test, readerOf(subject)) !== condition.invert;
}
