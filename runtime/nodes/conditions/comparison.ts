import type { Hook } from '../../engine/behaviour';
import { Slot } from '../../engine/key-table';
import type { COMPARISONS } from '../../expression/parse';
import { areAlike, axesOf, giveType, holdsText, isOrdered } from '../../expression/values';
import { NO_ENTITY, typeLabel, type Typed, type Value } from '../../expression/values';
import type { CheckSite } from '../node-type';

export const TEST_TITLES = {
  isSet: 'is set',
  isUnset: 'is not set',
  '==': 'is equal to',
  '!=': 'is not equal to',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is greater than',
  '>=': 'is at least',
};

/** Both sides, three axes each. */
const sides = new Float64Array(6);

type Test = (typeof COMPARISONS)[number];

/** Gives undeclared keys their types, and refuses sides that cannot be compared so. */
export function checkComparison(
  left: Slot,
  test: Test,
  right: Value | Slot,
  site: CheckSite,
): void {
  const other = right instanceof Slot ? right : undefined;
  const equality = test === '==' || test === '!=';
  if (!left.type) giveType(left, other?.type ? (other as Typed) : equality ? 'bool' : 'double');
  const typed = left as Slot & Typed;
  if (other && !other.type) giveType(other, typed);
  const label = typeLabel(typed);
  if (typed.type === 'list') {
    const remedy = 'Use a Condition with count(list) or contains(list, item).';
    site.error('key-type', `Lists cannot be compared, and "${left.name}" is one.`, remedy, 'test');
  } else if (other && !areAlike(typed, other as Typed)) {
    const message = `"${left.name}" (${label}) cannot be compared with "${other.name}" (${typeLabel(other as Typed)}).`;
    site.error('key-type', message, 'Pick two keys of the same type.');
  } else if (!equality && !isOrdered(typed.type)) {
    const message = `Only numbers and options have an order, and "${left.name}" is ${label}.`;
    site.error('key-type', message, 'Test it with == or !=.', 'test');
  }
}

/** The test of a key against a literal of its type, or against another key. */
export function comparison(left: Slot, test: Test, right: Value | Slot): Hook<boolean> {
  const other = right instanceof Slot ? right : undefined;
  const { type } = left;
  const equality = test === '==' || test === '!=';
  const wanted = test === '==';
  if (holdsText(type))
    return (run) => (run.text(left) === (other ? run.text(other) : right)) === wanted;
  if (type === 'bool' && !other) {
    const passing = right === wanted;
    return (run) => run.bool(left) === passing;
  }
  const constant = new Float64Array(3);
  if (!other && left.enum) constant[0] = left.enum.options.indexOf(right as string);
  else if (!other) constant.set([right ?? NO_ENTITY].flat().map(Number));
  const axes = axesOf(type) ?? 1;
  const rounds = type === 'float' || other?.type === 'float';
  return (run) => {
    run.load(left, sides, 0);
    if (other) run.load(other, sides, 3);
    else for (let i = 0; i < axes; i++) sides[3 + i] = constant[i]!;
    const a = rounds ? Math.fround(sides[0]!) : sides[0]!;
    const b = rounds ? Math.fround(sides[3]!) : sides[3]!;
    if (!equality)
      return test === '<' ? a < b : test === '<=' ? a <= b : test === '>' ? a > b : a >= b;
    return (
      (a === b && (axes < 2 || sides[1] === sides[4]) && (axes < 3 || sides[2] === sides[5])) ===
      wanted
    );
  };
}
