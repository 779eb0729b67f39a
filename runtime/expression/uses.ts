import { functionNamed } from './functions';
import { ExpressionError, tokensOf, type Span, type Token } from './tokens';

export interface NameUse extends Span {
  readonly of: 'key' | 'timestamp';
  readonly name: string;
  /** It is the key of `keyOf`, and so another agent's. */
  readonly isElsewhere?: true;
}

/** An expression's tokens, as far as its text can be read. */
function readable(source: string) {
  const tokens: Token[] = [];
  try {
    for (const token of tokensOf(source)) tokens.push(token);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
  }
  const isSymbol = (at: number, text: string) =>
    tokens[at]?.kind === 'symbol' && tokens[at].text === text;
  /** Whether the token is the `Alert` of `Alert.Combat`. */
  const isEnum = (at: number) =>
    isSymbol(at + 1, '.') &&
    tokens[at + 2]?.kind === 'name' &&
    !/^[xyz]$/.test(tokens[at + 2]!.text);
  return { tokens, isSymbol, isEnum };
}

/** What an expression that is worked out for each item of a list calls that item. */
export const ITEM_NAME = 'item';

/** The keys and timestamps that an expression names. With `perItem`, `item` is no key. */
export function namesIn(source: string, perItem = false): NameUse[] {
  const { tokens, isSymbol, isEnum } = readable(source);
  /** For each bracket that is open: the function that it calls, if any. */
  const open: (string | undefined)[] = [];
  return tokens.flatMap(({ kind, text, start, end }, at): NameUse[] => {
    if (isSymbol(at, '(')) open.push(tokens[at - 1]?.text);
    if (isSymbol(at, ')')) open.pop();
    if (kind !== 'name' || isSymbol(at - 1, '.') || isSymbol(at + 1, '(') || isEnum(at)) return [];
    const called = isSymbol(at - 1, '(') ? tokens[at - 2]?.text : undefined;
    const of = called === 'since' || called === 'never' ? 'timestamp' : 'key';
    if (perItem && of === 'key' && text === ITEM_NAME) return [];
    const isElsewhere = open.at(-1) === 'keyOf' && isSymbol(at - 1, ',');
    return [{ of, name: text, start, end, ...(isElsewhere && { isElsewhere }) }];
  });
}

/**
 * Each `Alert.Combat` in an expression, as its two tokens. `withAxes` adds each `spot.x`, which is an
 * option too where `spot` is an enum.
 */
export function optionsIn(source: string, withAxes = false): { of: Token; option: Token }[] {
  const { tokens, isSymbol, isEnum } = readable(source);
  const fits = (at: number) =>
    withAxes ? isSymbol(at + 1, '.') && tokens[at + 2]?.kind === 'name' : isEnum(at);
  return tokens.flatMap((of, at) =>
    of.kind === 'name' && fits(at) ? { of, option: tokens[at + 2]! } : [],
  );
}

/** Where each name starts that `keyOf` looks up on another agent. */
export function startsOfOthersKeys(source: string): number[] {
  if (!source.includes('keyOf')) return [];
  const { tokens, isSymbol } = readable(source);
  const calls: (string | undefined)[] = [];
  return tokens.flatMap(({ start }, at) => {
    if (isSymbol(at, '(')) calls.push(tokens[at - 1]?.text);
    if (isSymbol(at, ')')) calls.pop();
    return calls.at(-1) === 'keyOf' && isSymbol(at - 1, ',') ? start : [];
  });
}

/** The version of the tree format that has every function in an expression. */
export function versionOfExpression(source: unknown): number {
  if (typeof source !== 'string' || !source.includes('(')) return 1;
  const { tokens, isSymbol } = readable(source);
  const called = tokens.filter(({ kind }, at) => kind === 'name' && isSymbol(at + 1, '('));
  return Math.max(1, ...called.map(({ text }) => functionNamed(text)?.since ?? 1));
}
