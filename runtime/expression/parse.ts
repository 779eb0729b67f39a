import { ExpressionError, tokensOf, type Span, type Token } from './tokens';

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

export type Syntax = Span &
  (
    | { readonly kind: 'literal'; readonly value: number | string | boolean }
    | { readonly kind: 'name'; readonly name: string }
    | { readonly kind: 'self' }
    | { readonly kind: 'unary'; readonly operator: string; readonly operand: Syntax }
    | { readonly kind: 'member'; readonly axis: number; readonly operand: Syntax }
    /** `Alert.Combat`. An option called x, y or z is parsed as a `member`. */
    | { readonly kind: 'option'; readonly of: string; readonly option: Token }
    | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Syntax[] }
    /** Operators of one precedence, applied left to right. A list, so length costs no depth. */
    | { readonly kind: 'chain'; readonly first: Syntax; readonly rest: readonly Link[] }
  );

export interface Link {
  readonly operator: Token;
  readonly operand: Syntax;
}

const MAX_NESTING = 100;

export const DOTTED_NAME = 'Put a name that holds a dot in `back-quotes`.';

/** Throws an `ExpressionError` at the first fault. */
export function parseExpression(source: string): Syntax {
  const tokens = [...tokensOf(source)];
  let at = 0;
  let depth = 0;

  function take(...symbols: readonly string[]): Token | undefined {
    const token = tokens[at]!;
    return token.kind === 'symbol' && symbols.includes(token.text) ? tokens[at++] : undefined;
  }

  function unexpected(wanted: string, remedy: string): ExpressionError {
    const token = tokens[at]!;
    const found = token.kind === 'end' ? 'the end' : `"${source.slice(token.start, token.end)}"`;
    return new ExpressionError(`Expected ${wanted} but found ${found}.`, remedy, token);
  }

  function deepen(): void {
    if (++depth <= MAX_NESTING) return;
    const message = `The expression nests deeper than the limit of ${MAX_NESTING}.`;
    throw new ExpressionError(message, 'Split it over several conditions.', tokens[at]!);
  }

  function nested(parse: () => Syntax): Syntax {
    deepen();
    const syntax = parse();
    depth--;
    return syntax;
  }

  function chain(operand: () => Syntax, ...operators: readonly string[]): Syntax {
    const first = operand();
    const rest: Link[] = [];
    for (let operator = take(...operators); operator; operator = take(...operators)) {
      rest.push({ operator, operand: operand() });
    }
    const end = tokens[at - 1]!.end;
    return rest.length === 0 ? first : { kind: 'chain', first, rest, start: first.start, end };
  }

  function prefixed(operator: string, self: () => Syntax, next: () => Syntax): Syntax {
    const token = take(operator);
    if (!token) return next();
    const operand = nested(self);
    return { kind: 'unary', operator, operand, start: token.start, end: operand.end };
  }

  const either = (): Syntax => chain(both, 'or', 'xor');
  const both = (): Syntax => chain(negation, 'and');
  const negation = (): Syntax => prefixed('not', negation, comparison);
  const sum = (): Syntax => chain(product, '+', '-');
  const product = (): Syntax => chain(minus, '*', '/');
  const minus = (): Syntax => prefixed('-', minus, member);

  function comparison(): Syntax {
    const syntax = chain(sum, ...COMPARISONS);
    const second = syntax.kind === 'chain' ? syntax.rest[1]?.operator : undefined;
    if (second && (COMPARISONS as readonly string[]).includes(second.text)) {
      throw new ExpressionError('Comparisons do not chain.', 'Write a < b and b < c.', second);
    }
    return syntax;
  }

  function member(): Syntax {
    const operand = primary();
    if (!take('.')) return operand;
    const token = tokens[at]!;
    const axis = token.kind === 'name' ? ['x', 'y', 'z'].indexOf(token.text) : -1;
    if (axis < 0 && token.kind === 'name' && operand.kind === 'name') {
      at++;
      return {
        kind: 'option',
        of: operand.name,
        option: token,
        start: operand.start,
        end: token.end,
      };
    }
    if (axis < 0) throw unexpected('x, y or z', DOTTED_NAME);
    at++;
    return { kind: 'member', axis, operand, start: operand.start, end: token.end };
  }

  function close(): number {
    const token = take(')');
    if (!token) throw unexpected('")"', 'Close the bracket.');
    return token.end;
  }

  function primary(): Syntax {
    const { kind, text, start, end } = tokens[at]!;
    if (take('(')) return { ...nested(either), start, end: close() };
    if (take('true', 'false')) return { kind: 'literal', value: text === 'true', start, end };
    if (take('self')) return { kind: 'self', start, end };
    if (kind === 'symbol' || kind === 'end') {
      throw unexpected('a value', 'Write a key, a number, "text", true or false there.');
    }
    at++;
    if (kind !== 'name') {
      return { kind: 'literal', value: kind === 'number' ? Number(text) : text, start, end };
    }
    if (!take('(')) return { kind: 'name', name: text, start, end };
    const operands: Syntax[] = [];
    if (tokens[at]!.kind !== 'symbol' || tokens[at]!.text !== ')') {
      do operands.push(nested(either));
      while (take(','));
    }
    return { kind: 'call', name: text, operands, start, end: close() };
  }

  const syntax = either();
  if (tokens[at]!.kind !== 'end') {
    throw unexpected('an operator', 'Join the parts with one, such as and, or, == or +.');
  }
  return syntax;
}
