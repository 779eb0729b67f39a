import type { ExpressionType, Key, Typed } from './values';

/** An expression as it runs: instructions for a stack machine. */
export interface Program {
  readonly code: readonly Instruction[];
}

/** An expression as the compiler knows it. */
export interface Expression extends Program {
  readonly source: string;
  readonly type: ExpressionType;
  /** The type that an undeclared key takes from it. */
  readonly keyType: Typed;
  /** The keys that it reads, each once. Timestamps are not among them. */
  readonly reads: readonly Key[];
  /** Whether it reads time, positions or another agent's key, which no observer sees. */
  readonly seesWorld: boolean;
}

/** Every instruction has every member, so that the machine sees one shape. */
export interface Instruction {
  readonly op: number;
  readonly number: number;
  readonly text: string;
  readonly key: Key | undefined;
}

// Values are pushed and operators replace their operands. Bools are 0 and 1, an option is its number,
// and a list is the address and the count of its items.
export const NUMBER = 0;
export const TEXT = 1;
export const LOAD = 2;
export const LOAD_TEXT = 3;
export const IS_SET = 4;
export const SINCE = 5;
export const SELF = 6;
/** The item of a list that is being scored. */
export const ITEM = 7;
export const DT = 8;
export const RANDOM = 9;
export const NOT = 10;
/** Takes the axis from `number`. */
export const MEMBER = 11;
/** Turns an entity into its position. */
export const LOCATE = 12;
/** Takes how many axes count from `number`. */
export const LENGTH = 13;
export const ABS = 14;
/** Rounds the two top values to 32 bits. */
export const ROUND_BOTH = 15;
export const FLOOR = 16;
export const COUNT = 17;
/** Turns an entity into what `key` holds for the agent that controls it. */
export const KEY_OF = 18;
/** Of a test and two values, leaves the first value if the test holds, and else the second. */
export const IF = 19;
export const MOD = 20;
/** Takes the type of the list's items from `text`. */
export const CONTAINS = 21;
/** Of two positions. Takes how many axes count from `number`. */
export const VISIBLE = 22;
export const AND = 23;
export const OR = 24;
export const EQUAL = 25;
export const LESS = 26;
export const LESS_OR_EQUAL = 27;
export const GREATER = 28;
export const GREATER_OR_EQUAL = 29;
export const EQUAL_TEXT = 30;
/** Takes how many axes count from `number`. */
export const EQUAL_VECTOR = 31;
export const ADD = 32;
export const SUBTRACT = 33;
/** Anything by a number. */
export const MULTIPLY = 34;
export const DIVIDE = 35;
/** A number by a vector. */
export const SCALE = 36;
export const MIN = 37;
export const MAX = 38;
/** Makes the top number the axis `number` of the vector under it. */
export const JOIN = 39;

/** How a pack names the instructions, in the order of their numbers. */
// prettier-ignore
export const INSTRUCTION_NAMES = [
  'number', 'text', 'load', 'loadText', 'isSet', 'since', 'self', 'item', 'dt', 'random',
  'not', 'member', 'locate', 'length', 'abs', 'roundBoth', 'floor', 'count', 'keyOf', 'if',
  'mod', 'contains', 'visible',
  'and', 'or', 'equal', 'less', 'lessOrEqual', 'greater', 'greaterOrEqual', 'equalText', 'equalVector',
  'add', 'subtract', 'multiply', 'divide', 'scale', 'min', 'max', 'join',
] as const;

export type InstructionName = (typeof INSTRUCTION_NAMES)[number];

/** What an instruction carries: `axis` is 0 to 2, and `axes` is 2 or 3. */
export function operandOf(op: number): 'number' | 'text' | 'key' | 'axis' | 'axes' | undefined {
  if (op === NUMBER) return 'number';
  if (op === TEXT || op === CONTAINS) return 'text';
  if (op < SELF || op === KEY_OF) return 'key';
  if (op === MEMBER || op === JOIN) return 'axis';
  return op === LENGTH || op === EQUAL_VECTOR || op === VISIBLE ? 'axes' : undefined;
}

/** The keys and timestamps that some code reads, if its value follows from those alone. */
export function keysAloneIn({ code }: Program): Key[] | undefined {
  const seesMore = code.some(({ op }) => [SINCE, DT, RANDOM, LOCATE, KEY_OF, VISIBLE].includes(op));
  return seesMore ? undefined : code.flatMap(({ key }) => key ?? []);
}

/** How many values an instruction takes off the stack, and how many it puts on. */
export function stackUseOf(op: number): readonly [takes: number, gives: number] {
  if (op <= RANDOM) return [0, 1];
  if (op === IF) return [3, 1];
  return op > IF ? [2, 1] : op === ROUND_BOTH ? [2, 2] : [1, 1];
}

/** Enough values for the deepest nesting that the parser lets through. */
export const STACK_DEPTH = 1024;
