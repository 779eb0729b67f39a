import { isBinding, type KeyBinding } from '../../document/signature';
import type { Params } from '../../document/tree';
import { functionNamed } from '../../expression/functions';
import { COMPARISONS, parseExpression, type Syntax } from '../../expression/parse';
import { ExpressionError, quoteName } from '../../expression/tokens';
import type { Value } from '../../expression/values';

/** An expression of any format. Operators have Espalier's names; unary minus is `neg`. */
export type Logic =
  | { readonly op: 'name'; readonly name: string; readonly args?: undefined }
  | { readonly op: 'value'; readonly value: Literal; readonly args?: undefined }
  | { readonly op: Operator; readonly args: readonly Logic[] };

export type Literal = boolean | number | string;
export type Operator = `${Comparison | Sign}` | 'and' | 'or' | 'xor' | 'not' | 'neg' | Cast | Call;
export type Comparison = (typeof COMPARISONS)[number];
type Sign = '+' | '-' | '*' | '/' | '?' | '..';
/** To a whole number, and to one that may take a fraction. Only export makes these. */
type Cast = 'trunc' | 'real';
type Call = 'isSet' | 'since' | 'never' | 'vec2' | 'vec3';

/** Thrown for an expression that cannot be read, or said, in some language. */
export class Inexpressible extends Error {}

export const named = (name: string): Logic => ({ op: 'name', name });
export const constant = (value: Literal): Logic => ({ op: 'value', value });
export const apply = (op: Operator, ...args: Logic[]): Logic => ({ op, args });

export const negated = (logic: Logic): Logic =>
  logic.op === 'not' ? logic.args[0]! : apply('not', logic);

export const joined = (op: Operator, parts: readonly Logic[]): Logic =>
  parts.reduce((left, right) => apply(op, left, right));

export const isComparison = (op: string): op is Comparison => COMPARISONS.some((it) => it === op);

const MIRRORED: Record<string, Comparison> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** The comparison that says the same with its sides swapped. */
export const mirrored = (op: Comparison) => MIRRORED[op] ?? op;

// A run of thousands of operators is as many levels deep, so nothing here recurses into operands.

/** From left to right, the parts of an expression that are not opened. */
function leavesOf(logic: Logic, opens: (part: Logic) => boolean): Logic[] {
  const leaves: Logic[] = [];
  const waiting = [logic];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    if (part.args && opens(part)) waiting.push(...part.args.toReversed());
    else leaves.push(part);
  }
  return leaves;
}

/** Works out a value for each part of an expression from those of its operands. */
export function foldLogic<T>(logic: Logic, combine: (part: Logic, operands: T[]) => T): T {
  const parts: Logic[] = [];
  const waiting = [logic];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    parts.push(part);
    waiting.push(...(part.args ?? []));
  }
  const values: T[] = [];
  for (const part of parts.reverse())
    values.push(combine(part, values.splice(values.length - (part.args?.length ?? 0))));
  return values[0]!;
}

/** The operands of a run of one operator, however it is bracketed. */
export const operandsOf = (op: Operator, logic: Logic): Logic[] =>
  leavesOf(logic, (part) => part.op === op);

export const keysIn = (logic: Logic): string[] =>
  leavesOf(logic, () => true).flatMap((leaf) => (leaf.op === 'name' ? leaf.name : []));

export function ofValue(value: Value | KeyBinding | undefined): Logic {
  if (value === null || value === undefined) throw new Inexpressible('it has no value');
  if (isBinding(value)) return named(value.key);
  if (typeof value === 'object' && !Array.isArray(value))
    throw new Inexpressible('its value has an error');
  if (typeof value !== 'object') return constant(value);
  return apply(value.length === 2 ? 'vec2' : 'vec3', ...value.map(constant));
}

/** Reads one of Espalier's own expressions. */
export function parseLogic(source: unknown): Logic {
  try {
    return ofSyntax(parseExpression(String(source)));
  } catch (error) {
    if (error instanceof ExpressionError) throw new Inexpressible('it has an error');
    throw error;
  }
}

function ofSyntax(syntax: Syntax): Logic {
  switch (syntax.kind) {
    case 'literal':
      return constant(syntax.value);
    case 'name':
      return named(syntax.name);
    case 'unary':
      return unary(syntax.operator === 'not' ? 'not' : 'neg', ofSyntax(syntax.operand));
    case 'chain':
      return syntax.rest.reduce(
        (left, link) => apply(link.operator.text as Operator, left, ofSyntax(link.operand)),
        ofSyntax(syntax.first),
      );
    case 'call':
      if (functionNamed(syntax.name)?.since)
        throw new Inexpressible(`there is no "${syntax.name}"`);
      return apply(syntax.name as Call, ...syntax.operands.map(ofSyntax));
    case 'option':
      throw new Inexpressible('there are no enums');
    default:
      throw new Inexpressible(`there is no ${syntax.kind === 'self' ? 'self' : '.x, .y or .z'}`);
  }
}

/** A minus before a number is part of it. */
export function unary(op: 'not' | 'neg', operand: Logic): Logic {
  const isNumber = operand.op === 'value' && typeof operand.value === 'number';
  return op === 'neg' && isNumber ? constant(-operand.value) : apply(op, operand);
}

/** What a `Blackboard`, `CompareKeys` or `Condition` node tests, from its full parameters. */
export function testOf(type: string, params: Params): Logic {
  const { key, test, value, left, right, expression, invert } = params;
  let logic: Logic;
  if (type === 'CompareKeys') logic = apply(test as Operator, named(`${left}`), named(`${right}`));
  else if (type !== 'Blackboard') logic = parseLogic(expression);
  else if (test === 'isSet') logic = apply('isSet', named(`${key}`));
  else if (test === 'isUnset') logic = negated(apply('isSet', named(`${key}`)));
  else logic = apply(test as Operator, named(`${key}`), ofValue(value as Value));
  return invert ? negated(logic) : logic;
}

/** How a language writes expressions. */
export interface Dialect {
  /** Operators from loosest to tightest, each with its spelling. Others are refused. */
  readonly levels: readonly Partial<Record<Operator, string>>[];
  readonly calls?: readonly Operator[];
  /** Spells a cast to a real number, of a name or a value that is spelt already. */
  real?(operand: string): string;
  name(name: string): string;
  value(value: Literal): string;
}

export function printLogic(logic: Logic, dialect: Dialect): string {
  const levelOf = ({ op }: Logic) => dialect.levels.findIndex((level) => Object.hasOwn(level, op));

  return foldLogic<string>(logic, (each, operands) => {
    if (each.op === 'name') return dialect.name(each.name);
    if (each.op === 'value') return dialect.value(each.value);
    const { op, args } = each;
    if (dialect.calls?.includes(op)) return `${op}(${operands.join(', ')})`;
    if (op === 'real' && dialect.real) return dialect.real(operands[0]!);
    const level = levelOf(each);
    if (level < 0) throw new Inexpressible(`there is no "${op === 'neg' ? '-' : op}"`);
    const word = dialect.levels[level]![op]!;
    const [first, second] = args.map((arg, index) => {
      const inner = levelOf(arg);
      // Only a run of one operator goes bare, so nobody has to know which way a level groups.
      const isRun = index === 0 && arg.op === op && args.length > 1 && !isComparison(op);
      return inner < 0 || inner > level || isRun ? operands[index]! : `(${operands[index]})`;
    });
    return second === undefined ? word + first : `${first} ${word} ${second}`;
  });
}

export const COMPARING = Object.fromEntries(COMPARISONS.map((op) => [op, op]));
export const ARITHMETIC = [
  { '+': '+', '-': '-' },
  { '*': '*', '/': '/' },
];

const OURS: Dialect = {
  levels: [
    { or: 'or', xor: 'xor' },
    { and: 'and' },
    { not: 'not ' },
    COMPARING,
    ...ARITHMETIC,
    { neg: '-' },
  ],
  calls: ['isSet', 'since', 'never', 'vec2', 'vec3'],
  name: quoteName,
  value: (value) =>
    typeof value === 'string'
      ? `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
      : String(value),
};

export const expressionOf = (logic: Logic) => printLogic(logic, OURS);

/** Nothing where the work meets something inexpressible. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
}
