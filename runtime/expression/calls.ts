import { plain, type Emitter, type Operand } from './emitter';
import { functionNamed, FUNCTIONS, type FunctionName } from './functions';
import type { Syntax } from './parse';
import * as op from './program';
import { ExpressionError } from './tokens';
import { ITEM_NAME } from './uses';
import { itemTypeOf, typedOf, type ExpressionType, type Key, type TypeOrName } from './values';

/** One call of a function, whose arguments are as many as it takes. */
interface Call {
  readonly out: Emitter;
  readonly name: FunctionName;
  readonly syntax: Syntax;
  readonly operands: readonly Syntax[];
  /** Emits an argument. */
  readonly emit: (syntax: Syntax) => Operand;
  /** Emits an argument that must have one of these types. */
  readonly take: (syntax: Syntax, ...allowed: ExpressionType[]) => ExpressionType;
}

/** Emits the call, and gives its type, or the key whose type it has. */
type Emit = (call: Call) => TypeOrName | Pick<Operand, 'load'>;

/** For a function of numbers: after each argument, the instruction at its place. */
const ofNumbers =
  (after: (index: number) => number | undefined, gives: TypeOrName = 'double'): Emit =>
  ({ out, operands, take }) => {
    operands.forEach((operand, i) => {
      take(operand, 'number');
      const code = after(i);
      if (code !== undefined) out.add(code, i);
    });
    return gives;
  };

const between = (code: number) => (index: number) => (index > 0 ? code : undefined);

const EMITS: Record<FunctionName, Emit> = {
  isSet(call) {
    const key = named(call, call.operands[0]!, 'key');
    call.out.reads.add(key);
    call.out.add(op.IS_SET, 0, key);
    return 'bool';
  },
  since(call) {
    call.out.add(op.SINCE, 0, named(call, call.operands[0]!, 'timestamp'));
    call.out.seesWorld = true;
    return 'double';
  },
  never(call) {
    call.out.add(op.IS_SET, 0, named(call, call.operands[0]!, 'timestamp'));
    call.out.add(op.NOT);
    call.out.seesWorld = true;
    return 'bool';
  },
  distance(call) {
    const axes = positions(call);
    call.out.add(op.SUBTRACT);
    call.out.add(op.LENGTH, axes);
    return 'double';
  },
  visible(call) {
    call.out.add(op.VISIBLE, positions(call));
    call.out.seesWorld = true;
    return 'bool';
  },
  length({ out, operands, take }) {
    out.add(op.LENGTH, take(operands[0]!, 'vec2', 'vec3') === 'vec2' ? 2 : 3);
    return 'double';
  },
  abs: ofNumbers(() => op.ABS),
  floor: ofNumbers(() => op.FLOOR),
  min: ofNumbers(between(op.MIN)),
  max: ofNumbers(between(op.MAX)),
  mod: ofNumbers(between(op.MOD)),
  clamp: ofNumbers((i) => [undefined, op.MAX, op.MIN][i]),
  vec2: ofNumbers(between(op.JOIN), 'vec2'),
  vec3: ofNumbers(between(op.JOIN), 'vec3'),
  if({ out, operands, emit }) {
    out.expect(emit(operands[0]!), 'The test of if', 'bool');
    const [a, b] = [emit(operands[1]!), emit(operands[2]!)];
    const typed = out.settle(a, out.known(b) ?? 'double');
    out.expectLike(b, 'Like the first value of if, the second', typed);
    out.add(op.IF);
    return plain(typed);
  },
  count({ out, operands, take }) {
    take(operands[0]!, 'list');
    out.add(op.COUNT);
    return 'double';
  },
  contains({ out, operands, emit }) {
    const list = emit(operands[0]!);
    out.expect(list, 'The first argument of contains', 'list');
    const item = itemTypeOf(out.known(list)!);
    out.expectLike(emit(operands[1]!), 'What contains looks for', item);
    out.add(op.CONTAINS, 0, undefined, item.type);
    return 'bool';
  },
  dt({ out }) {
    out.add(op.DT);
    out.seesWorld = true;
    return 'double';
  },
  random({ out, syntax }) {
    if (!out.names.draws) {
      const message = 'random() is allowed only where its value is written.';
      const remedy = 'Write it to a key with Set Key or Update Key, and use that key here.';
      throw new ExpressionError(message, remedy, syntax);
    }
    out.add(op.RANDOM);
    return 'double';
  },
  keyOf(call) {
    const { out, operands, emit } = call;
    out.expect(emit(operands[0]!), 'The first argument of keyOf', 'entity');
    out.seesWorld = true;
    return { load: out.add(op.KEY_OF, 0, named(call, operands[1]!, 'key')) };
  },
};

export function emitCall(
  out: Emitter,
  syntax: Syntax & { kind: 'call' },
  emit: Call['emit'],
): Operand {
  const { operands } = syntax;
  const signature = functionNamed(syntax.name);
  if (!signature) {
    const remedy = `Use one of ${Object.keys(FUNCTIONS).join(', ')}.`;
    throw new ExpressionError(`There is no function "${syntax.name}".`, remedy, syntax);
  }
  const name = syntax.name as FunctionName;
  const { takes: count, orMore } = signature;
  if (orMore ? operands.length < count : operands.length !== count) {
    const takes = `${orMore ? 'at least ' : ''}${count || 'no'} argument${count === 1 ? '' : 's'}`;
    const message = `${name} takes ${takes}, not ${operands.length}.`;
    throw new ExpressionError(message, `Give it ${takes}.`, syntax);
  }
  const take: Call['take'] = (operand, ...allowed) =>
    out.expect(emit(operand), `An argument of ${name}`, ...allowed);
  const gives = EMITS[name]({ out, name, syntax, operands, emit, take });
  return typeof gives === 'string' || 'type' in gives
    ? { span: syntax, typed: typedOf(gives) }
    : { span: syntax, ...gives };
}

/** For an argument that is a name rather than a value. */
function named({ out: { names }, name }: Call, operand: Syntax, what: 'key' | 'timestamp'): Key {
  if (operand.kind !== 'name') {
    const message = `${name} takes the name of a ${what}.`;
    throw new ExpressionError(message, 'Write the name alone, without quotes.', operand);
  }
  if (what === 'key' && names.item && operand.name === ITEM_NAME) {
    const message = `${name} takes the name of a key, and here item is the item of the list.`;
    throw new ExpressionError(message, 'Name a key.', operand);
  }
  const key = names[what](operand.name);
  if (key) return key;
  const message = `There is no timestamp "${operand.name}".`;
  throw new ExpressionError(message, "Add it to the tree's timestamps.", operand);
}

/** Emits arguments that are vectors of one size, or entities. Gives how many axes count. */
function positions({ out, operands, take }: Call): number {
  let size: ExpressionType | undefined;
  for (const operand of operands) {
    const sizes: ExpressionType[] = size ? [size] : ['vec2', 'vec3'];
    const type = take(operand, ...sizes, 'entity');
    if (type === 'entity') {
      out.add(op.LOCATE);
      out.seesWorld = true;
    } else size = type;
  }
  return size === 'vec2' ? 2 : 3;
}
