import type { Slot } from '../engine/key-table';
import { compileExpression, type Names } from '../expression/compile';
import type { Expression } from '../expression/program';
import { ExpressionError } from '../expression/tokens';
import type { Part } from './branch';
import { areAlike, giveType, type Enum, type Typed } from '../expression/values';
import type { Compilation } from './compilation';
import type { Place } from './report';
import { keyIn, type Scope } from './scope';

/** The key that a name means at a place, with a warning if nothing declares it. */
export function useKey(
  name: string,
  scope: Scope,
  place: Place,
  { keys, report }: Compilation,
): Slot {
  const slot = keyIn(scope, keys, name);
  if (!keys.declared.has(slot)) {
    const remedy =
      'Add it to the blackboard, or check its spelling. Until then its type follows from its first use.';
    report.warn(place, 'undeclared-key', `Key "${name}" is not declared.`, remedy);
  }
  return slot;
}

/** A declared key wins over an enum of its name. */
function enumIn({ seen, aliases }: Scope, name: string, { keys }: Compilation): Enum | undefined {
  const found = seen.enums.find((it) => it.name === name);
  const key = found && (aliases?.get(name) ?? keys.find(name, 'key'));
  return found && !(key && keys.declared.has(key)) ? { name, options: found.options } : undefined;
}

/** What an expression may do beyond the usual. */
export type Allowances = Pick<Names, 'item' | 'draws'>;

/** Compiles an expression that gives true or false, or a value for `target`. Nothing if it is at fault. */
export function useExpression(
  source: string,
  target: Slot | undefined,
  scope: Scope,
  place: Place,
  compilation: Compilation,
  allowed?: Allowances,
): Expression | undefined {
  const names: Names = {
    ...allowed,
    enum: (name: string) => enumIn(scope, name, compilation),
    key: (name: string) => useKey(name, scope, place, compilation),
    timestamp: (name: string) => compilation.keys.find(name, 'timestamp'),
  };
  try {
    const expression = compileExpression(
      source,
      names,
      target ? target.type && (target as Typed) : 'bool',
    );
    if (!target) return expression;
    if (!target.type) giveType(target, expression.keyType);
    // The expression itself may have given an undeclared target its type.
    const fits = areAlike(target as Typed, expression.keyType);
    return fits ? expression : compileExpression(source, names, target as Typed);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const message = `${error.message.slice(0, -1)} (at character ${error.span.start + 1}).`;
    compilation.report.error(place, 'expression', message, error.remedy);
    return undefined;
  }
}

/** As `useExpression`, noting on `reader` what the expression reads. */
export function readExpression(
  source: string,
  target: Slot | undefined,
  reader: Part,
  scope: Scope,
  place: Place,
  compilation: Compilation,
  allowed?: Allowances,
): Expression | undefined {
  const expression = useExpression(source, target, scope, place, compilation, allowed);
  for (const key of expression?.reads ?? []) reader.reads.add(key as Slot);
  reader.seesWorld ||= expression?.seesWorld ?? false;
  return expression;
}
