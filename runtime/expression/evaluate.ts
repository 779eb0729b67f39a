import * as op from './program';
import type { Program } from './program';
import type { Key, KeyType } from './values';

/** Where an expression gets its values. Numbers travel in arrays so that none is ever boxed. */
export interface Reader {
  readonly clock: number;
  readonly entity: number;
  isSet(key: Key): boolean;
  /** Writes a value that is not text to `out[at]`, and the two after it for a vector. */
  load(key: Key, out: Float64Array, at: number): void;
  text(key: Key): string;
  /** Writes the entity's x, y and z from `out[at]` on: NaN when it is gone. */
  locate(entity: number, out: Float64Array, at: number): void;
  /** Whether the line is clear from the position at `points[from]` to the one at `points[to]`. */
  sees(points: Float64Array, from: number, to: number): boolean;
  /** Writes what `dt()` gives. */
  loadElapsed(out: Float64Array, at: number): void;
  /** Writes the generator's next number. */
  loadDraw(out: Float64Array, at: number): void;
  /** As `load` and `text`, for the agent that controls the entity. */
  loadKeyOf(entity: number, key: Key, out: Float64Array, texts: string[], at: number): void;
  /** Whether the list at `values[list]` has the value at `values[at]`, or for text `texts[at]`. */
  has(item: KeyType, values: Float64Array, texts: string[], list: number, at: number): boolean;
}

/** A value takes three places on the stack, whatever its type. */
const WIDTH = 3;

/** The stack. After `evaluate` its first three numbers are the result. */
export const result = new Float64Array(op.STACK_DEPTH * WIDTH);

/** The same for text: after `evaluate`, the result is the first. */
export const resultText = new Array<string>(op.STACK_DEPTH * WIDTH).fill('');

/** What `item` gives. Whoever goes through a list puts each item here before it evaluates. */
export const currentItem = { values: new Float64Array(WIDTH), texts: [''] };

export function holds(expression: Program, reader: Reader): boolean {
  evaluate(expression, reader);
  return result[0] !== 0;
}

export function evaluate({ code }: Program, reader: Reader): void {
  const s = result;
  let top = -WIDTH;
  for (let i = 0; i < code.length; i++) {
    const instruction = code[i]!;
    if (instruction.op <= op.SELF) push(instruction, reader, (top += WIDTH));
    else if (instruction.op >= op.AND) combine(instruction, (top -= WIDTH));
    else if (instruction.op === op.NOT) s[top] = s[top] === 0 ? 1 : 0;
    else if (instruction.op === op.MEMBER) s[top] = s[top + (instruction.number | 0)]!;
    else if (instruction.op === op.LOCATE) reader.locate(s[top]! | 0, s, top);
    else if (instruction.op === op.ABS) s[top] = Math.abs(s[top]!);
    else if (instruction.op === op.LENGTH) {
      const z = instruction.number === 3 ? s[top + 2]! : 0;
      s[top] = Math.sqrt(s[top]! * s[top]! + s[top + 1]! * s[top + 1]! + z * z);
    } else if (instruction.op === op.ROUND_BOTH) {
      s[top] = Math.fround(s[top]!);
      s[top - WIDTH] = Math.fround(s[top - WIDTH]!);
    } else top = applyRare(instruction, reader, top);
  }
}

/** Kept apart so that the common instructions stay small enough to inline. Gives the new top. */
function applyRare(instruction: op.Instruction, reader: Reader, top: number): number {
  const s = result;
  const left = top - WIDTH;
  const next = top + WIDTH;
  switch (instruction.op) {
    case op.ITEM:
      for (let i = 0; i < WIDTH; i++) s[next + i] = currentItem.values[i]!;
      resultText[next] = currentItem.texts[0]!;
      return next;
    case op.DT:
      reader.loadElapsed(s, next);
      return next;
    case op.RANDOM:
      reader.loadDraw(s, next);
      return next;
    case op.FLOOR:
      s[top] = Math.floor(s[top]!);
      return top;
    case op.COUNT:
      s[top] = s[top + 1]!;
      return top;
    case op.KEY_OF:
      reader.loadKeyOf(s[top]! | 0, instruction.key!, s, resultText, top);
      return top;
    case op.MOD:
      s[left] = s[left]! - s[top]! * Math.floor(s[left]! / s[top]!);
      return left;
    case op.CONTAINS:
      s[left] = reader.has(instruction.text as KeyType, s, resultText, left, top) ? 1 : 0;
      return left;
    case op.VISIBLE:
      if (instruction.number === 2) s[left + 2] = s[top + 2] = 0;
      s[left] = reader.sees(s, left, top) ? 1 : 0;
      return left;
    default:
      return choose(left - WIDTH);
  }
}

function choose(at: number): number {
  const from = at + (result[at] !== 0 ? WIDTH : 2 * WIDTH);
  for (let i = 0; i < WIDTH; i++) result[at + i] = result[from + i]!;
  resultText[at] = resultText[from]!;
  return at;
}

function push(instruction: op.Instruction, reader: Reader, at: number): void {
  const key = instruction.key!;
  switch (instruction.op) {
    case op.NUMBER:
      result[at] = instruction.number;
      return;
    case op.LOAD:
      return reader.load(key, result, at);
    case op.TEXT:
      resultText[at] = instruction.text;
      return;
    case op.LOAD_TEXT:
      resultText[at] = reader.text(key);
      return;
    case op.IS_SET:
      result[at] = reader.isSet(key) ? 1 : 0;
      return;
    case op.SINCE:
      reader.load(key, result, at);
      result[at] = reader.isSet(key) ? reader.clock - result[at]! : NaN;
      return;
    default:
      result[at] = reader.entity;
  }
}

function combine(instruction: op.Instruction, at: number): void {
  const s = result;
  const right = at + WIDTH;
  const a = s[at]!;
  const b = s[right]!;
  let truth: boolean;
  switch (instruction.op) {
    case op.AND:
      truth = a !== 0 && b !== 0;
      break;
    case op.OR:
      truth = a !== 0 || b !== 0;
      break;
    case op.EQUAL:
      truth = a === b;
      break;
    case op.LESS:
      truth = a < b;
      break;
    case op.LESS_OR_EQUAL:
      truth = a <= b;
      break;
    case op.GREATER:
      truth = a > b;
      break;
    case op.GREATER_OR_EQUAL:
      truth = a >= b;
      break;
    case op.EQUAL_TEXT:
      truth = resultText[at] === resultText[right];
      break;
    case op.EQUAL_VECTOR:
      truth = a === b && s[at + 1] === s[right + 1];
      if (instruction.number === 3) truth &&= s[at + 2] === s[right + 2];
      break;
    default:
      return calculate(instruction, at);
  }
  s[at] = truth ? 1 : 0;
}

/** Works on all three axes whatever the type: the ones that a value lacks are never read. */
function calculate(instruction: op.Instruction, at: number): void {
  const s = result;
  const right = at + WIDTH;
  const a = s[at]!;
  const b = s[right]!;
  if (instruction.op === op.MIN) s[at] = Math.min(a, b);
  else if (instruction.op === op.MAX) s[at] = Math.max(a, b);
  else if (instruction.op === op.JOIN) s[at + (instruction.number | 0)] = b;
  else {
    for (let i = 0; i < WIDTH; i++) {
      if (instruction.op === op.ADD) s[at + i]! += s[right + i]!;
      else if (instruction.op === op.SUBTRACT) s[at + i]! -= s[right + i]!;
      else if (instruction.op === op.MULTIPLY) s[at + i]! *= b;
      else if (instruction.op === op.DIVIDE) s[at + i]! /= b;
      else s[at + i] = a * s[right + i]!;
    }
  }
}
