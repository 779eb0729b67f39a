import { CONTAINS, COUNT, IF, INSTRUCTION_NAMES, IS_SET, ITEM } from '../expression/program';
import { KEY_OF, LOAD_TEXT, operandOf, RANDOM, SINCE } from '../expression/program';
import { STACK_DEPTH, stackUseOf } from '../expression/program';
import { holdsText, KEY_TYPES, type KeyType, type Typed } from '../expression/values';
import type { ArgVerifier } from './verify-args';
import type { Data } from '../pack/verify-data';

/** What the place of an expression wants of it, and lets it do. */
export interface CodeAllowances {
  /** What its value is written to. */
  readonly target?: Typed;
  readonly item?: Typed;
  readonly draws?: boolean;
}

/** What a list on the stack holds, with all text as `string`. Nothing for any other value. */
type Holding = KeyType | undefined;

const holding = (item: KeyType | undefined): Holding => (holdsText(item) ? 'string' : item);

/**
 * Follows the depth of the stack, and which values on it are lists. A list is an address, so no
 * other value may pass for one. Any other mix of types only gives a wrong answer.
 */
export function verifyCode(code: Data, keys: ArgVerifier, allowed: CodeAllowances): void {
  const stack: Holding[] = [];
  for (const instruction of code.list()) {
    const [name, operand] = instruction.list(2);
    instruction.must(name, 'an instruction');
    const op = INSTRUCTION_NAMES.indexOf(name!.known(INSTRUCTION_NAMES, 'instruction'));
    instruction.must(!operandOf(op) === !operand, operand ? 'alone' : 'followed by its operand');
    instruction.must(op !== ITEM || allowed.item, 'where there is an item');
    instruction.must(op !== RANDOM || allowed.draws, 'where its value is written');
    const named = operand && verifyOperand(op, operand, keys);
    const [takes, gives] = stackUseOf(op);
    instruction.must(stack.length >= takes, 'preceded by its operands');
    const taken = stack.splice(stack.length - takes);
    let wanted: Holding[] = [];
    if (op === IF) wanted = [undefined, taken[1], taken[1]];
    else if (op === COUNT) wanted = [taken[0] ?? 'bool'];
    else if (op === CONTAINS) wanted = [named];
    const fits = taken.every((each, i) => each === wanted[i]);
    instruction.must(fits, 'given a list where it takes one, and nowhere else');
    for (let i = 0; i < gives; i++)
      stack.push(op === IF ? taken[1] : op === CONTAINS ? undefined : named);
    instruction.must(stack.length <= STACK_DEPTH, `within the limit of ${STACK_DEPTH} values`);
  }
  code.must(stack.length === 1, 'code that leaves one value');
  code.must(stack[0] === holding(allowed.target?.item), 'code that leaves the type that is wanted');
}

/** Gives what the list that the operand names holds, if it names one. */
function verifyOperand(op: number, operand: Data, keys: ArgVerifier): Holding {
  const takes = operandOf(op);
  if (op === CONTAINS) return holding(operand.known(KEY_TYPES, 'key type'));
  if (takes === 'number') operand.must(typeof operand.value === 'number', 'a number');
  else if (takes === 'text') operand.text();
  else if (takes !== 'key') operand.oneOf(takes === 'axis' ? [0, 1, 2] : [2, 3]);
  else if (op === SINCE) keys.key(operand, 'timestamp');
  else if (op === IS_SET) operand.index(keys.keys.length);
  else {
    const { type, item } = keys.typedKey(operand);
    const fits = op === KEY_OF || holdsText(type) === (op === LOAD_TEXT);
    operand.must(fits, 'a string key for loadText, and any other for load');
    return holding(item);
  }
  return undefined;
}
