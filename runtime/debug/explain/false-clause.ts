import { compileExpression } from '../../expression/compile';
import { holds, type Reader } from '../../expression/evaluate';
import { parseExpression } from '../../expression/parse';
import { ExpressionError } from '../../expression/tokens';
import { typedOf, type Key, type Typed, type Value } from '../../expression/values';

/** A key by the name that an expression gives it, with the value that it had. */
export type KeyLookup = (name: string) => (Typed & { readonly value?: Value }) | undefined;

/**
 * Of `a and b and c`, the first part that is false with these values. Where the values alone do not
 * tell, as with a distance, it is the whole expression.
 */
export function falseClause(source: string, lookUp: KeyLookup): string {
  try {
    const syntax = parseExpression(source);
    if (syntax.kind !== 'chain' || syntax.rest[0]!.operator.text !== 'and') return source;
    const clauses = [syntax.first, ...syntax.rest.map(({ operand }) => operand)];
    const texts = clauses.map(({ start, end }) => source.slice(start, end));
    return texts.find((text) => isSurelyFalse(text, lookUp)) ?? source;
  } catch (error) {
    if (error instanceof ExpressionError) return source;
    throw error;
  }
}

function isSurelyFalse(clause: string, lookUp: KeyLookup): boolean {
  let isSure = true;
  const doubt = () => (isSure = false);
  const valueOf = ({ name }: Key) => lookUp(name)?.value;
  const reader: Reader = {
    get clock() {
      return Number(doubt());
    },
    get entity() {
      return Number(doubt());
    },
    isSet: (key) => (valueOf(key) === null ? doubt() : valueOf(key) !== undefined),
    load(key, out, at) {
      const value = valueOf(key);
      if (typeof value === 'number' || typeof value === 'boolean') out[at] = Number(value);
      else doubt();
    },
    text(key) {
      const value = valueOf(key);
      if (typeof value !== 'string') doubt();
      return String(value);
    },
    locate: doubt,
    sees: doubt,
    loadElapsed: doubt,
    loadDraw: doubt,
    loadKeyOf: doubt,
    has: doubt,
  };
  const program = compileExpression(clause, {
    key(name) {
      const key = lookUp(name);
      if (!key) doubt();
      return { name, type: undefined, ...(key && typedOf(key)) };
    },
    timestamp: (name) => (doubt(), { name, type: 'double' }),
  });
  return !holds(program, reader) && isSure;
}
