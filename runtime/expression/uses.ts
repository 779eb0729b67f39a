import { functionNamed } from './functions';
import { ExpressionError, tokensOf, type Span, type Token } from './tokens';

export interface NameUse extends Span {
  readonly of: 'key' | 'timestamp';
  readonly name: string;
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
  return { tokens, isSymbol };
}

/** The keys and timestamps that an expression names. */
export function namesIn(source: string): NameUse[] {
  const { tokens, isSymbol } = readable(source);
  return tokens.flatMap(({ kind, text, start, end }, at): NameUse[] => {
    if (kind !== 'name' || isSymbol(at - 1, '.') || isSymbol(at + 1, '(')) return [];
    const called = isSymbol(at - 1, '(') ? tokens[at - 2]?.text : undefined;
    const of = called === 'since' || called === 'never' ? 'timestamp' : 'key';
    return [{ of, name: text, start, end }];
  });
}

/** The version of the tree format that has every function in an expression. */
export function versionOfExpression(source: unknown): number {
  if (typeof source !== 'string' || !source.includes('(')) return 1;
  const { tokens, isSymbol } = readable(source);
  const called = tokens.filter(({ kind }, at) => kind === 'name' && isSymbol(at + 1, '('));
  return Math.max(1, ...called.map(({ text }) => functionNamed(text)?.since ?? 1));
}
