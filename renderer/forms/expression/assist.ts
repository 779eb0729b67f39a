import { compileExpression } from '../../../runtime/expression/compile';
import type { FunctionName } from '../../../runtime/expression/functions';
import { ExpressionError, optionText, quoteName } from '../../../runtime/expression/tokens';
import { RESERVED_WORDS } from '../../../runtime/expression/tokens';
import { tokensOf, type Span, type Token } from '../../../runtime/expression/tokens';
import { ITEM_NAME, namesIn } from '../../../runtime/expression/uses';
import { itemTypeOf, typedOf, typeLabel } from '../../../runtime/expression/values';
import type { Enum, Key, Typed, TypeOrName } from '../../../runtime/expression/values';

/** The names that an expression may use. */
export interface Vocabulary {
  readonly keys: readonly (Typed & { readonly name: string })[];
  readonly timestamps: readonly { readonly name: string }[];
  readonly enums?: readonly Enum[];
  /** Where it is worked out for each item of a list: their type, if that is known yet. */
  readonly item?: Partial<Typed>;
  /** Whether it may call `random()`. */
  readonly draws?: boolean;
}

/** The vocabulary of an expression that is worked out for each item of this list, if one is given. */
export function withItem(vocabulary: Vocabulary, list: string | undefined): Vocabulary {
  if (list === undefined) return vocabulary;
  const key = vocabulary.keys.find(({ name }) => name === list);
  return { ...vocabulary, item: key?.item ? itemTypeOf(key) : {} };
}

/** A key wins over an enum of its name. */
const enumsOf = ({ keys, enums = [] }: Vocabulary) =>
  enums.filter(({ name }) => !keys.some((key) => key.name === name));

export interface Finding extends Span {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface Suggestion {
  readonly kind: 'key' | 'timestamp' | 'function' | 'word' | 'axis' | 'option';
  readonly label: string;
  /** A function's ends in `()`, and the caret goes between the brackets. */
  readonly insert: string;
  readonly detail?: string;
  readonly help?: string;
}

const FUNCTION_HELP: Record<FunctionName, readonly [signature: string, help: string]> = {
  isSet: ['(key)', 'True when the key holds a value.'],
  since: ['(timestamp)', 'Seconds since it was set. Fails every ordering when it is not set.'],
  never: ['(timestamp)', 'True when the timestamp was never set.'],
  distance: ['(a, b)', 'The distance between two vectors or entities. self is this agent.'],
  length: ['(vector)', 'The length of a vector.'],
  abs: ['(number)', 'The number without its sign.'],
  min: ['(a, b, …)', 'The smallest of the numbers.'],
  max: ['(a, b, …)', 'The largest of the numbers.'],
  vec2: ['(x, y)', 'A vector of two numbers.'],
  vec3: ['(x, y, z)', 'A vector of three numbers.'],
  if: ['(test, a, b)', 'a if the test is true, and else b.'],
  clamp: ['(x, low, high)', 'The number, held between low and high.'],
  floor: ['(number)', 'The greatest whole number that is not above it.'],
  mod: ['(a, b)', 'What is left of a after taking away whole multiples of b.'],
  count: ['(list)', 'How many items the list has.'],
  contains: ['(list, item)', 'True when the list has an equal item.'],
  dt: ['()', "In a service, the seconds since it last ran. Elsewhere, the step's."],
  random: ['()', 'A new number from 0 up to 1. Only where the value is written to a key.'],
  keyOf: ['(entity, key)', 'That key of the agent that controls the entity.'],
  visible: ['(a, b)', 'True when the line between two vectors or entities is clear.'],
};

const JOINING_WORDS = ['and', 'or', 'xor'];

/**
 * The compiler's verdict on an expression. An undeclared name is only a warning, since a script or
 * a calling tree may supply it.
 */
export function checkExpression(
  source: string,
  vocabulary: Vocabulary,
  wanted?: TypeOrName,
): readonly Finding[] {
  const keys = new Map<string, Key>(
    vocabulary.keys.map((it) => [it.name, { name: it.name, ...typedOf(it) }]),
  );
  const { item, draws } = vocabulary;
  if (item) keys.set(ITEM_NAME, { name: ITEM_NAME, type: undefined, ...item });
  const declared = { key: new Set(keys.keys()), timestamp: new Set<string>() };
  for (const { name } of vocabulary.timestamps) declared.timestamp.add(name);
  const key = (name: string) => {
    if (!keys.has(name)) keys.set(name, { name, type: undefined });
    return keys.get(name)!;
  };
  const timestamp = (name: string): Key => ({ name, type: 'double' });
  const enumNamed = (name: string) => enumsOf(vocabulary).find((it) => it.name === name);
  try {
    compileExpression(source, { key, timestamp, enum: enumNamed, draws }, wanted);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const { start, end } = error.span;
    return [{ severity: 'error', message: `${error.message} ${error.remedy}`, start, end }];
  }
  return namesIn(source)
    .filter(({ of, name }) => !declared[of].has(name))
    .map(({ of, name, start, end }) => {
      return { severity: 'warning', message: `No ${of} "${name}" is declared here.`, start, end };
    });
}

/** The tokens up to the first fault, and where that fault starts. */
export function readableTokens(source: string): { tokens: Token[]; faultAt?: number } {
  const tokens: Token[] = [];
  try {
    for (const token of tokensOf(source)) if (token.kind !== 'end') tokens.push(token);
    return { tokens };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return { tokens, faultAt: error.span.start };
  }
}

/** What can stand at the end of `before`, the text left of the caret, replacing it from `from`. */
export function suggest(
  before: string,
  vocabulary: Vocabulary,
): { from: number; suggestions: Suggestion[] } | undefined {
  const { tokens, faultAt } = readableTokens(before);
  if (faultAt !== undefined && before[faultAt] !== '`') return undefined;
  let from = faultAt ?? before.length;
  const typing = tokens.at(-1);
  if (faultAt === undefined && typing?.end === from) {
    if (/^[\p{L}_]/u.test(before.slice(typing.start))) from = tokens.pop()!.start;
    else if (typing.kind !== 'symbol') return undefined;
  }
  const [last, previous] = [tokens.at(-1), tokens.at(-2)];
  const symbol = last?.kind === 'symbol' ? last.text : undefined;
  const called = symbol === '(' && previous?.kind === 'name' ? previous.text : undefined;
  const plain = (kind: Suggestion['kind'], labels: readonly string[]) =>
    labels.map((label) => ({ kind, label, insert: label }));
  const named = (kind: Suggestion['kind'], list: readonly ({ name: string } & Partial<Typed>)[]) =>
    list.map((it) => {
      const detail = it.type ? typeLabel({ ...it, type: it.type }) : kind;
      return { kind, label: it.name, insert: quoteName(it.name), detail };
    });
  const { timestamps, item, draws } = vocabulary;
  const keys = item
    ? [{ name: ITEM_NAME, ...item }, ...vocabulary.keys.filter(({ name }) => name !== ITEM_NAME)]
    : vocabulary.keys;
  const enums = enumsOf(vocabulary);

  function suggestions(): Suggestion[] {
    if (symbol === '.') {
      const options = enums.find(({ name }) => name === previous?.text)?.options;
      if (options)
        return named(
          'option',
          options.map((name) => ({ name })),
        );
      const flat = keys.find(({ name }) => name === previous?.text)?.type === 'vec2';
      return plain('axis', flat ? ['x', 'y'] : ['x', 'y', 'z']);
    }
    if (called === 'since' || called === 'never') return named('timestamp', timestamps);
    if (called === 'isSet') return named('key', vocabulary.keys);
    if (called === 'count' || called === 'contains')
      return named(
        'key',
        vocabulary.keys.filter(({ type }) => type === 'list'),
      );
    if (last && (!symbol || [')', 'true', 'false', 'self'].includes(symbol))) {
      return plain('word', JOINING_WORDS);
    }
    const functions = Object.entries(FUNCTION_HELP)
      .filter(([name]) => draws || name !== 'random')
      .map(([label, [detail, help]]) => {
        return { kind: 'function' as const, label, insert: `${label}()`, detail, help };
      });
    const words = RESERVED_WORDS.filter((word) => !JOINING_WORDS.includes(word));
    const options = enums.flatMap((of) => of.options.map((option) => optionText(of, option)));
    return [
      ...named('key', keys),
      ...plain('option', options),
      ...functions,
      ...plain('word', words),
    ];
  }
  return { from, suggestions: suggestions() };
}
