import type { Enum } from './values';

export const MAX_EXPRESSION_LENGTH = 10_000;

/** A fault in an expression, at offsets into its text. */
export class ExpressionError extends Error {
  constructor(
    message: string,
    readonly remedy: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  /** A `symbol` is an operator, a bracket or a reserved word. */
  readonly kind: 'number' | 'text' | 'name' | 'symbol' | 'end';
  /** Without quotes or escapes. `&&`, `||` and `!` are given as their words. */
  readonly text: string;
}

export const RESERVED_WORDS = ['and', 'or', 'xor', 'not', 'true', 'false', 'self'];

const TOKEN =
  /(\s+)|((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|([\p{L}_][\p{L}\p{M}\p{N}_]*)|([=!<>]=|&&|\|\||[-+*/<>!(),.])/uy;
const PLAIN_NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;
const WORD_FOR: Record<string, string> = { '&&': 'and', '||': 'or', '!': 'not' };
const MEANT: Record<string, string> = { '=': '==', '&': 'and', '|': 'or', '~': '!=' };

/** A key's name as an expression must spell it. */
export function quoteName(name: string): string {
  if (PLAIN_NAME.test(name) && !RESERVED_WORDS.includes(name)) return name;
  return `\`${name.replace(/[`\\]/g, '\\$&')}\``;
}

/** An option as an expression must spell it. By default the enum's first. */
export function optionText(of: Enum, option = of.options[0] ?? ''): string {
  return `${quoteName(of.name)}.${quoteName(option)}`;
}

/** Yields tokens up to the first fault, so a half-typed expression still gives its names. */
export function* tokensOf(source: string): Generator<Token> {
  if (source.length > MAX_EXPRESSION_LENGTH) {
    throw new ExpressionError(
      'The expression is longer than the limit of 10,000 characters.',
      'Split it over several conditions.',
      { start: MAX_EXPRESSION_LENGTH, end: source.length },
    );
  }
  let start = 0;
  while (start < source.length) {
    const token = '"\'`'.includes(source[start]!) ? quoted(source, start) : plain(source, start);
    if (token) yield token;
    start = token ? token.end : TOKEN.lastIndex;
  }
  yield { kind: 'end', text: '', start, end: start };
}

function plain(source: string, start: number): Token | undefined {
  TOKEN.lastIndex = start;
  const match = TOKEN.exec(source);
  if (!match) {
    const found = String.fromCodePoint(source.codePointAt(start)!);
    throw new ExpressionError(
      `"${found}" has no meaning here.`,
      MEANT[found] ? `Write ${MEANT[found]} instead.` : 'Put an unusual name in `back-quotes`.',
      { start, end: start + found.length },
    );
  }
  const [text, space, number, word] = match;
  const end = start + text.length;
  if (space) return undefined;
  if (number) return { kind: 'number', text, start, end };
  if (word) return { kind: RESERVED_WORDS.includes(text) ? 'symbol' : 'name', text, start, end };
  return { kind: 'symbol', text: WORD_FOR[text] ?? text, start, end };
}

function quoted(source: string, start: number): Token {
  const quote = source[start]!;
  let text = '';
  for (let at = start + 1; at < source.length; at++) {
    let char = source[at]!;
    if (char === quote) return { kind: quote === '`' ? 'name' : 'text', text, start, end: at + 1 };
    if (char === '\\') {
      char = source[++at] ?? '';
      if (char === 'n') char = '\n';
      else if (char === 't') char = '\t';
      else if (char !== quote && char !== '\\') char = `\\${char}`;
    }
    text += char;
  }
  throw new ExpressionError('A quote is never closed.', `End it with ${quote}.`, {
    start,
    end: source.length,
  });
}
