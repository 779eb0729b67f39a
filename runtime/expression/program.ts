import type { ExpressionType, Key } from './values';

/** An expression as it runs: instructions for a stack machine. */
export interface Program {
  readonly code: readonly Instruction[];
}

/** An expression as the compiler knows it. */
export interface Expression extends Program {
  readonly source: string;
  readonly type: ExpressionType;
  /** The keys that it reads, each once. Timestamps are not among them. */
  readonly reads: readonly Key[];
  /** Whether it reads time or positions, which no observer sees. */
  readonly seesWorld: boolean;
}

/** Every instruction has every member, so that the machine sees one shape. */
export interface Instruction {
  readonly op: number;
  readonly number: number;
  readonly text: string;
  readonly key: Key | undefined;
}

// Values are pushed and operators replace their operands. Bools are 0 and 1.
export const NUMBER = 0;
export const TEXT = 1;
export const LOAD = 2;
export const LOAD_TEXT = 3;
export const IS_SET = 4;
export const SINCE = 5;
export const SELF = 6;
export const NOT = 7;
/** Takes the axis from `number`. */
export const MEMBER = 8;
/** Turns an entity into its position. */
export const LOCATE = 9;
/** Takes how many axes count from `number`. */
export const LENGTH = 10;
export const ABS = 11;
/** Rounds the two top values to 32 bits. */
export const ROUND_BOTH = 12;
export const AND = 13;
export const OR = 14;
export const EQUAL = 15;
export const LESS = 16;
export const LESS_OR_EQUAL = 17;
export const GREATER = 18;
export const GREATER_OR_EQUAL = 19;
export const EQUAL_TEXT = 20;
/** Takes how many axes count from `number`. */
export const EQUAL_VECTOR = 21;
export const ADD = 22;
export const SUBTRACT = 23;
/** Anything by a number. */
export const MULTIPLY = 24;
export const DIVIDE = 25;
/** A number by a vector. */
export const SCALE = 26;
export const MIN = 27;
export const MAX = 28;
/** Makes the top number the axis `number` of the vector under it. */
export const JOIN = 29;

/** How a pack names the instructions, in the order of their numbers. */
// prettier-ignore
export const INSTRUCTION_NAMES = [
  'number', 'text', 'load', 'loadText', 'isSet', 'since', 'self', 'not', 'member', 'locate', 'length',
  'abs', 'roundBoth', 'and', 'or', 'equal', 'less', 'lessOrEqual', 'greater', 'greaterOrEqual',
  'equalText', 'equalVector', 'add', 'subtract', 'multiply', 'divide', 'scale', 'min', 'max', 'join',
] as const;

export type InstructionName = (typeof INSTRUCTION_NAMES)[number];

/** What an instruction carries: `axis` is 0 to 2, and `axes` is 2 or 3. */
export function operandOf(op: number): 'number' | 'text' | 'key' | 'axis' | 'axes' | undefined {
  if (op === NUMBER) return 'number';
  if (op === TEXT) return 'text';
  if (op < SELF) return 'key';
  if (op === MEMBER || op === JOIN) return 'axis';
  return op === LENGTH || op === EQUAL_VECTOR ? 'axes' : undefined;
}

/** How many values an instruction takes off the stack, and how many it puts on. */
export function stackUseOf(op: number): readonly [takes: number, gives: number] {
  if (op <= SELF) return [0, 1];
  return op >= AND ? [2, 1] : op === ROUND_BOTH ? [2, 2] : [1, 1];
}

/** Enough values for the deepest nesting that the parser lets through. */
export const STACK_DEPTH = 1024;
