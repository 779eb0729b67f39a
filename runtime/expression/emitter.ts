import * as op from './program';
import type { Instruction } from './program';
import { ExpressionError, optionText, type Span } from './tokens';
import { aboutType, areAlike, expressionTypeOf, giveType, holdsText } from './values';
import { typedOf, typeLabel } from './values';
import type { Enum, ExpressionType, Key, KeyType, Typed, TypeOrName } from './values';

/** What an expression may name and do at the place where it stands. */
export interface Names {
  /** An undeclared name gives a key with no type, which its first telling use here assigns. */
  key(name: string): Key;
  timestamp(name: string): Key | undefined;
  /** Nothing where a key has that name, since the key wins. */
  enum?(name: string): Enum | undefined;
  /** Where it is worked out for each item of a list: the type of `item`. */
  readonly item?: Typed;
  /** Whether it may call `random()`. */
  readonly draws?: boolean;
}

/** A value on the stack while checking. That of a key has `load` instead of a type, which may be open. */
export interface Operand {
  readonly span: Span;
  readonly typed?: Typed;
  readonly load?: { op: number; key: Key | undefined };
}

const WORDS: Record<ExpressionType, string> = {
  bool: 'true or false',
  number: 'a number',
  string: 'text',
  vec2: 'a vec2',
  vec3: 'a vec3',
  entity: 'an entity',
  enum: 'an option',
  list: 'a list',
};

export function wordsFor(typed: Typed): string {
  if (typed.item) return `a ${typeLabel(typed)}`;
  return typed.enum ? `an option of ${typed.enum.name}` : WORDS[expressionTypeOf(typed.type)];
}

export const keyTypeFor = (type: ExpressionType): KeyType => (type === 'number' ? 'double' : type);

/** The code of one expression as it grows, and the checks of its operands' types. */
export class Emitter {
  readonly code: Instruction[] = [];
  readonly reads = new Set<Key>();
  seesWorld = false;

  constructor(readonly names: Names) {}

  add(code: number, number = 0, key?: Key, text = '') {
    const instruction = { op: code, number, text, key };
    this.code.push(instruction);
    return instruction;
  }

  /** Nothing for a key whose type is still open. */
  known({ typed, load }: Operand): Typed | undefined {
    return load ? load.key!.type && (load.key as Typed) : typed;
  }

  /** The operand's type, which an undeclared key takes from `guess`. */
  settle({ typed, load, span }: Operand, guess: TypeOrName): Typed {
    if (!load) return typed!;
    const key = load.key!;
    if (!key.type && typeof guess === 'string' && aboutType(guess).needsOf) {
      const message = `Key "${key.name}" is not declared, and this use does not tell its type.`;
      throw new ExpressionError(message, 'Add it to the blackboard.', span);
    }
    if (!key.type) giveType(key, plain(typedOf(guess)));
    if (holdsText(key.type) && load.op === op.LOAD) load.op = op.LOAD_TEXT;
    return key as Typed;
  }

  expect(operand: Operand, what: string, ...allowed: ExpressionType[]): ExpressionType {
    const typed = this.settle(operand, keyTypeFor(allowed[0]!));
    const type = expressionTypeOf(typed.type);
    if (allowed.includes(type)) return type;
    const wanted = allowed.map((each) => WORDS[each]).join(' or ');
    throw mismatch(operand, what, wanted, typed, keyTypeFor(allowed[0]!));
  }

  /** As `expect`, down to which enum it is or what the list holds. */
  expectLike(operand: Operand, what: string, like: Typed): Typed {
    const typed = this.settle(operand, like);
    if (areAlike(typed, like)) return typed;
    throw mismatch(operand, what, wordsFor(like), typed, like);
  }
}

/** The type of what is worked out from a value of this type. */
export function plain(typed: Typed): Typed {
  return typedOf({ ...typedOf(typed), type: keyTypeFor(expressionTypeOf(typed.type)) });
}

function mismatch(operand: Operand, what: string, wanted: string, found: Typed, like: TypeOrName) {
  const { type, enum: options } = typedOf(like);
  let remedy = `Use ${wanted} there.`;
  if (type === 'bool') remedy = 'Compare it with something, or ask isSet(key).';
  else if (type === 'enum' && options) remedy = `Write it like ${optionText(options)}.`;
  const message = `${what} must be ${wanted}, but it is ${wordsFor(found)}.`;
  return new ExpressionError(message, remedy, operand.span);
}
