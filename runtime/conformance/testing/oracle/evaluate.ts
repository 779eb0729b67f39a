import { Cell, type Scope } from './blackboard';

/** The functions and names that depend on the agent. */
export interface Surroundings {
  since(name: string): number;
  never(name: string): boolean;
  dt(): number;
  random(): number;
  keyOf(entity: number | null, key: Cell): Cell;
  readonly self: number;
  readonly enums: ReadonlyMap<string, readonly string[]>;
}

const TOKEN = /"[^"]*"|`[^`]*`|\d+(?:\.\d+)?|\w+|[=!<>]=|&&|\|\||\S/g;
const plain = (operand) => (operand instanceof Cell ? operand.operand() : operand);
const isFloatKey = (operand) => operand instanceof Cell && operand.type === 'float';

/** Each side is a key or a value. */
export function compare(left, test: string, right): boolean {
  let [a, b] = [plain(left), plain(right)];
  if (isFloatKey(left) || isFloatKey(right)) [a, b] = [Math.fround(a), Math.fround(b)];
  const same = Array.isArray(a) ? a.every((part, axis) => part === b[axis]) : a === b;
  return { '==': same, '!=': !same, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[test];
}

/** The first item that equals a value, once that is converted as an item would be. */
export function indexIn(list: Cell, value): number {
  const wanted = list.item(value);
  return (list.read() as unknown[]).findIndex((item) => compare(list.item(item), '==', wanted));
}

function calculate(a, operator: string, b) {
  const vector = [a, b].find(Array.isArray);
  if (vector) return vector.map((_, axis) => calculate(a[axis] ?? a, operator, b[axis] ?? b));
  return { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[operator];
}

export const lengthOf = (vector: number[]) =>
  Math.sqrt(vector.reduce((sum, part) => sum + part * part, 0));

export const difference = (a, b): number[] => calculate(a, '-', b);

const FUNCTIONS = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  length: lengthOf,
  // The game of a case has no entities and no lines of sight.
  distance: (a, b) => ([a, b].every(Array.isArray) ? lengthOf(difference(a, b)) : NaN),
  visible: () => false,
  vec2: (...parts) => parts,
  vec3: (...parts) => parts,
  if: (test, a, b) => (test ? a : b),
  clamp: (x, low, high) => Math.min(Math.max(x, low), high),
  floor: Math.floor,
  mod: (a, b) => a - b * Math.floor(a / b),
  count: (list) => list.length,
};

/** Works out a well-typed expression straight from its text, and lists the keys that it names. */
export function evaluate(text: string, scope: Scope, around: Surroundings) {
  const tokens = text.match(TOKEN);
  const reads: Cell[] = [];
  const take = (...wanted: string[]) => wanted.includes(tokens[0]) && tokens.shift();

  const chain = (next, operators: string[], join) => () => {
    let left = next();
    for (let operator = take(...operators); operator; operator = take(...operators)) {
      left = join(plain(left), operator, plain(next()));
    }
    return left;
  };

  function call(name: string) {
    if (name === 'since' || name === 'never') return around[name](tokens.shift());
    if (name === 'dt' || name === 'random') return around[name]();
    const operands = [loosest()];
    if (name === 'keyOf' && take(','))
      return around.keyOf(plain(operands[0]), scope(tokens.shift()));
    while (take(',')) operands.push(loosest());
    if (name === 'isSet') return operands[0].value !== undefined;
    if (name === 'contains') return indexIn(operands[0], plain(operands[1])) >= 0;
    return FUNCTIONS[name](...operands.map(plain));
  }

  function atom() {
    const token = tokens.shift();
    if (token === '(' || take('(')) {
      const value = token === '(' ? loosest() : call(token);
      take(')');
      return value;
    }
    if (/^(["\d]|true$|false$)/.test(token)) return JSON.parse(token);
    if (token === 'self') return around.self;
    if (around.enums.has(token) && take('.'))
      return around.enums.get(token).indexOf(tokens.shift());
    reads.push(scope(token.replaceAll('`', '')));
    return reads.at(-1);
  }

  function signed() {
    if (take('-')) return calculate(plain(signed()), '*', -1);
    const value = atom();
    return take('.') ? plain(value)['xyz'.indexOf(tokens.shift())] : value;
  }

  const sum = chain(chain(signed, ['*', '/'], calculate), ['+', '-'], calculate);

  function negation() {
    if (take('not', '!')) return !plain(negation());
    const left = sum();
    const test = take('==', '!=', '<', '<=', '>', '>=');
    return test ? compare(left, test, sum()) : left;
  }

  const both = chain(negation, ['and', '&&'], (a, _, b) => a && b);
  const loosest = chain(both, ['or', '||', 'xor'], (a, word, b) =>
    word === 'xor' ? a !== b : a || b,
  );
  return { value: plain(loosest()), reads };
}
