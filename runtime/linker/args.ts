import type { ParamSpec } from '../document/signature';
import { Amount } from '../engine/behaviour';
import { INSTRUCTION_NAMES, operandOf, type Program } from '../expression/program';
import type { CompiledTransition } from '../nodes/node-type';
import { flatCurve, type CompiledFactor } from '../nodes/scores';
import type { BoundNumber, KeyArg, PackedArg } from '../pack/format';
import type { PackedExpression, PackedFactor, PackedTransition } from '../pack/format';
import type { LinkedKeys } from './keys';

/** An argument as a node type's `build` takes it. */
export function linkArg(spec: ParamSpec, arg: PackedArg | undefined, keys: LinkedKeys): unknown {
  if (arg === undefined) return undefined;
  switch (spec.type) {
    case 'number':
    case 'quota': {
      if (typeof arg !== 'object') return typeof arg === 'number' ? new Amount(arg) : arg;
      const { key, min, max, integer } = arg as BoundNumber;
      return new Amount(0, keys.at(key), min, max, integer);
    }
    case 'key':
    case 'value':
      return isKeyArg(arg) ? keys.at(arg.key) : arg;
    case 'keys':
      return (arg as readonly KeyArg[]).map(({ key }) => keys.at(key));
    case 'expression':
      return linkExpression(arg as PackedExpression, keys);
    case 'transitions':
      return (arg as readonly PackedTransition[]).map(
        ({ from = -1, to, on, when, after }): CompiledTransition => {
          const cause = on ?? after ?? when!.source;
          return { from, to, on, when: when && linkExpression(when, keys), after, cause };
        },
      );
    case 'scores':
      return linkFactors(arg as readonly PackedFactor[], keys);
    default:
      return arg;
  }
}

export function linkFactors(factors: readonly PackedFactor[], keys: LinkedKeys): CompiledFactor[] {
  return factors.map(({ expression, curve }) => ({
    expression: linkExpression(expression, keys),
    curve: flatCurve(curve),
  }));
}

export function isKeyArg(arg: unknown): arg is KeyArg {
  return typeof (arg as Partial<KeyArg> | null | undefined)?.key === 'number';
}

export function linkExpression({ code }: PackedExpression, keys: Pick<LinkedKeys, 'at'>): Program {
  return {
    code: code.map(([name, operand]) => {
      const op = INSTRUCTION_NAMES.indexOf(name);
      const takes = operandOf(op);
      return {
        op,
        number:
          takes === 'number' || takes === 'axis' || takes === 'axes' ? (operand as number) : 0,
        text: takes === 'text' ? (operand as string) : '',
        key: takes === 'key' ? keys.at(operand as number) : undefined,
      };
    }),
  };
}
