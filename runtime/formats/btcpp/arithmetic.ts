import { isVectorType, type KeyType } from '../../expression/values';
import { apply, constant, foldLogic, Inexpressible, isComparison, keysIn } from '../shared/logic';
import { mirrored, type Comparison, type Logic } from '../shared/logic';
import { isWhole } from './fractions';
import type { TypeOf } from './scripts';

// Their scripts work in doubles, as expressions here do. But a key there keeps the type of its first
// value, refuses to lose a fraction, is never a 32-bit float, and equals whatever is very near it.

const isArithmetic = ({ op }: Logic) => /^([-+*/]|neg)$/.test(op);

const hasPart = (logic: Logic, test: (part: Logic) => boolean) =>
  foldLogic<boolean>(logic, (part, operands) => operands.includes(true) || test(part));

export const isInteger = (logic: Logic, typeOf: TypeOf) =>
  isWhole(logic, (key) => typeOf(key) === 'int');

/** The value as a key of this type must be given it. An undeclared key is a double here. */
export function fitted(logic: Logic, type: KeyType | undefined, typeOf: TypeOf): Logic {
  if (logic.op === 'vec2' || logic.op === 'vec3') {
    const parts = logic.args.map((part) => (part.op === 'value' ? part.value : undefined));
    if (parts.includes(undefined)) throw new Inexpressible('scripts cannot build a vector');
    return constant(parts.join(';'));
  }
  if (type === 'int') {
    if (logic.op === 'value' && typeof logic.value === 'number')
      return constant(asInt(logic.value));
    return isInteger(logic, typeOf) ? logic : apply('trunc', logic);
  }
  const looksWhole =
    logic.op === 'value' ? Number.isInteger(logic.value) : !logic.args && isInteger(logic, typeOf);
  return looksWhole ? apply('real', logic) : logic;
}

export const asInt = (value: number) =>
  Math.max(-(2 ** 31), Math.min(Math.trunc(value), 2 ** 31 - 1));

/** The engine's tolerance. */
const NEAR = 2 ** -23;

const isNearlyWhole = (side: Logic) =>
  side.op === 'value' &&
  typeof side.value === 'number' &&
  Math.abs(side.value - Math.round(side.value)) <= NEAR;

/** A comparison as orderings, which have no tolerance, with the ends of a range for its right side. */
function ordered(op: Comparison, left: Logic, low: Logic, high = low): Logic {
  if (op === '==') return apply('and', apply('>=', left, low), apply('<=', left, high));
  if (op === '!=') return apply('or', apply('<', left, low), apply('>', left, high));
  return apply(op, left, op === '<' || op === '>=' ? low : high);
}

function exactComparison(
  op: Comparison,
  left: Logic,
  right: Logic,
  typeOf: TypeOf,
): Logic | undefined {
  const isEquality = op === '==' || op === '!=';
  const isFloat = (side: Logic) => side.op === 'name' && typeOf(side.name) === 'float';
  if (left.op === 'value' && isFloat(right))
    return exactComparison(mirrored(op), right, left, typeOf);
  if (isFloat(left) && right.op === 'value' && typeof right.value === 'number') {
    // Here 0.1 is one number to a float key. There a script writes one, and the game another.
    const ends = [right.value, Math.fround(right.value)];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const isExact = (high === low && !isEquality) || !Number.isFinite(high - low);
    return isExact ? undefined : ordered(op, left, constant(low), constant(high));
  }
  const mayBeNear = (side: Logic) =>
    (side.op === 'name'
      ? typeOf(side.name) === 'double'
      : isArithmetic(side) || isNearlyWhole(side)) && !isInteger(side, typeOf);
  const hasFloat = () => [left, right].flatMap(keysIn).some((key) => typeOf(key) === 'float');
  return isEquality && [left, right].some(mayBeNear) && !hasFloat()
    ? ordered(op, left, right)
    : undefined;
}

/** The same expression where each of its comparisons of numbers comes out there as it does here. */
export function withExactComparisons(logic: Logic, typeOf: TypeOf): Logic {
  return foldLogic<Logic>(logic, (part, sides) => {
    if (!part.args) return part;
    const exact = isComparison(part.op) && exactComparison(part.op, sides[0]!, sides[1]!, typeOf);
    return (
      exact || (sides.every((side, i) => side === part.args[i]) ? part : apply(part.op, ...sides))
    );
  });
}

export const mayDivideByZero = (logic: Logic) =>
  hasPart(logic, ({ op, args }) => op === '/' && !(args[1]!.op === 'value' && args[1]!.value));

/** A float key whose rounding to 32 bits may show in this expression, or in writing it to `target`. */
export function roundedKey(logic: Logic, typeOf: TypeOf, target?: string): string | undefined {
  const keys = [...(target === undefined ? [] : [target]), ...keysIn(logic)];
  const mayShow = hasPart(logic, isArithmetic) || keys.some((key) => typeOf(key) === 'double');
  return mayShow ? keys.find((key) => typeOf(key) === 'float') : undefined;
}

/** Throws `Inexpressible` for more than a copy of a vector, which is only text to a script. */
export function refuseVectors(logic: Logic, typeOf: TypeOf): void {
  const vector = logic.args && keysIn(logic).find((key) => isVectorType(typeOf(key)));
  if (vector) throw new Inexpressible(`scripts cannot work with vectors such as "${vector}"`);
}
