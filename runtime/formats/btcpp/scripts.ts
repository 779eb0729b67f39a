import type { KeyType } from '../../expression/values';
import {
  apply,
  ARITHMETIC,
  COMPARING,
  constant,
  foldLogic,
  Inexpressible,
  isComparison,
  named,
  printLogic,
} from '../shared/logic';
import type { Dialect, Literal, Logic, Operator } from '../shared/logic';
import { LogicReader, type Grammar } from '../shared/logic-reader';
import { numberIn } from '../shared/values';

const GRAMMAR = [
  { '||': 'or' },
  { '&&': 'and' },
  COMPARING,
  { '..': '..' },
  ...ARITHMETIC,
] as Grammar;

export interface Assignment {
  readonly key: string;
  readonly value: Logic;
}

/** Throws `Inexpressible`, as all of these do. */
export function parseTest(source: string): Logic {
  return new LogicReader(source.replace(/;\s*$/, ''), GRAMMAR).whole();
}

export function parseScript(source: string): Assignment[] {
  const reader = new LogicReader(source, GRAMMAR);
  const statements: Assignment[] = [];
  do {
    const target = reader.expression();
    if (target.op !== 'name') throw new Inexpressible('it is no assignment');
    const [sign] = reader.need(':=', '=', '+=', '-=', '*=', '/=');
    const value = reader.expression();
    statements.push({
      key: target.name,
      value: ':='.includes(sign!) ? value : apply(sign as Operator, target, value),
    });
    if (!reader.isDone) reader.need(';');
    while (reader.take(';'));
  } while (!reader.isDone);
  return statements;
}

/** The types of a tree's keys, by their names in its source. */
export type TypeOf = (name: string) => KeyType | undefined;

/** Nothing for a key whose type is still open. */
export function typeOfLogic(logic: Logic, typeOf: TypeOf): KeyType | undefined {
  if (logic.op === 'name') return typeOf(logic.name);
  if (logic.op === 'value')
    return (
      ({ boolean: 'bool', string: 'string' } as const)[typeof logic.value as 'string'] ?? 'double'
    );
  if (logic.op === '?')
    return typeOfLogic(logic.args[1]!, typeOf) ?? typeOfLogic(logic.args[2]!, typeOf);
  if (logic.op === '..') return 'string';
  return /^([-+*/]|neg)$/.test(logic.op) ? 'double' : 'bool';
}

/** Their scripts convert freely between numbers, truth and text. This spells each conversion out. */
export function typed(
  logic: Logic,
  wanted: KeyType,
  typeOf: TypeOf,
  keyFor: (name: string) => string,
): Logic {
  const as = (each: Logic, type: KeyType) => typed(each, type, typeOf, keyFor);
  if (logic.op === 'value') return constant(converted(logic.value, wanted));
  if (logic.op === '..') throw new Inexpressible('expressions here do not join text');
  if (logic.op === '?') {
    if (wanted !== 'bool')
      throw new Inexpressible('expressions here have no ?: but at the top of an assignment');
    const [test, yes, no] = logic.args.map((arg) => as(arg, 'bool'));
    return apply('or', apply('and', test!, yes!), apply('and', apply('not', test!), no!));
  }
  const own = typeOfLogic(logic, typeOf) ?? wanted;
  if (wanted === 'bool' && own !== 'bool')
    return apply('!=', as(logic, own), constant(own === 'string' ? '' : 0));
  if (logic.op === 'name') return named(keyFor(logic.name));
  if (!isComparison(logic.op)) return apply(logic.op, ...logic.args.map((arg) => as(arg, own)));
  const [left, right] = logic.args as [Logic, Logic];
  // a < b < c
  if (/^[<>]/.test(left.op) && /^[<>]/.test(logic.op)) {
    return apply('and', as(left, 'bool'), as(apply(logic.op, left.args![1]!, right), 'bool'));
  }
  const type = typeOfLogic(left.op === 'value' ? right : left, typeOf) ?? 'double';
  return apply(logic.op, as(left, type), as(right, type));
}

function converted(value: Literal, type: KeyType): Literal {
  if (type === 'string') return String(value);
  if (type === 'bool')
    return typeof value === 'string' ? !/^(false|0|)$/i.test(value) : Boolean(value);
  return typeof value === 'string' ? (numberIn(value) ?? value) : Number(value);
}

/** A whole number, or a key that holds one, spelt so that the engine takes it for a real. */
export const asReal = (spelt: string) =>
  /^-?\d+$/.test(spelt) ? `${spelt}.0` : numberIn(spelt) === undefined ? `${spelt} * 1.0` : spelt;

export function printScript(logic: Logic, spell: (key: string) => string): string {
  const dialect: Dialect = {
    // The complement of the bits drops the fraction, and a second one gives the number back.
    levels: [
      { or: '||' },
      { and: '&&' },
      COMPARING,
      ...ARITHMETIC,
      { neg: '-', not: '!', trunc: '~~' },
    ],
    real: asReal,
    name(key) {
      if (/^@?[a-z_]\w*$/i.test(spell(key)) && !/^(@|true$|false$)/.test(key)) return spell(key);
      throw new Inexpressible(`a script cannot name the key "${key}"`);
    },
    value(value) {
      if (typeof value === 'boolean') return String(value);
      // A whole number is read into 64 bits, and must then fit a double exactly.
      if (typeof value === 'number')
        return Math.abs(value) < 2 ** 53 ? `${value}` : asReal(`${value}`);
      if (value.includes("'") && value.includes('"'))
        throw new Inexpressible('text cannot hold both kinds of quote');
      return value.includes("'") ? `"${value}"` : `'${value}'`;
    },
  };
  const withoutXor = foldLogic<Logic>(logic, (each, operands) =>
    each.args ? apply(each.op === 'xor' ? '!=' : each.op, ...operands) : each,
  );
  return printLogic(withoutXor, dialect);
}
