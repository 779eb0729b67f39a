import type { KeyType } from '../../expression/values';
import { isNumberType, zeroOf } from '../../expression/values';
import { element, type Element } from '../shared/element';
import {
  apply,
  constant,
  Inexpressible,
  isComparison,
  joined,
  keysIn,
  mirrored,
  named,
  negated,
  operandsOf,
} from '../shared/logic';
import type { Comparison, Literal, Logic } from '../shared/logic';
import type { TreeBuilder } from '../shared/tree-builder';
import { wordFor } from '../shared/tree-writer';
import { COMPARING, LIST, TESTS } from './words';

// In Vixen an unset key fails every comparison. Here it reads as zero, so each comparison comes
// with an `isSet`.

const isSet = (name: string) => apply('isSet', named(name));

/** Only numbers have an order there. Of anything else, each test but NotEqual asks for equality. */
const comparisonFor = (type: KeyType, test: Comparison): Comparison =>
  isNumberType(type) || test === '!=' ? test : '==';

/** The `Value` or `Word` of a field, as the key's type has it. */
export function readValue(b: TreeBuilder, at: Element, type: KeyType): Literal {
  b.know(at, 'Value', 'Word');
  if (type === 'string') return b.text(at, 'Word') ?? '';
  return type === 'bool' ? b.flag(at, 'Value', false) : b.number(at, 'Value', 0);
}

export const valueFields = (value: Literal) =>
  typeof value === 'string' ? { Word: value } : { Value: Number(value) };

export function readKey(b: TreeBuilder, at: Element, field: string) {
  const name = b.text(at, field);
  if (!name) throw new Inexpressible(`it names no ${field}`);
  if (!b.keys.has(name)) b.remark('unresolved', at, `The key "${name}" is not declared.`);
  return b.impliedKey(name, at.attrs.get('Word') ? 'string' : 'float');
}

/** Throws `Inexpressible`. */
export function readTest(b: TreeBuilder, at: Element): Logic {
  b.know(at, 'Aborts', '.interval', '.randomDeviation');
  if (at.tag === 'Composite') {
    const op = b.choice(at, 'Logic', { And: 'and', Or: 'or', Not: 'not' });
    if (at.children.length === 0) throw new Inexpressible('it joins nothing');
    const operands = at.children.map((operand) => readTest(b, operand));
    at.children.forEach((operand) => b.take(operand));
    return op === 'not'
      ? apply('not', joined('or', operands))
      : joined(op as 'and' | 'or', operands);
  }
  if (at.tag === 'CompareEntries') {
    const keys = ['Left', 'Right'].map((field) => readKey(b, at, field));
    const names = keys.map(({ name }) => name);
    const op = comparisonFor(keys[0]!.type, b.choice(at, 'Test', COMPARING) as Comparison);
    if (keys[0]!.type !== keys[1]!.type) throw new Inexpressible('keys of two types never pass');
    const test = apply(op, ...names.map(named));
    return joined('and', [...names.map(isSet), test]);
  }
  if (at.tag !== 'Blackboard') throw new Inexpressible(`an expression cannot hold its ${at.tag}`);
  const [{ name, type }, test] = [readKey(b, at, 'Key'), b.choice(at, 'Test', TESTS)];
  b.know(at, 'Value', 'Word');
  if (!isComparison(test)) return test === 'isSet' ? isSet(name) : negated(isSet(name));
  const op = comparisonFor(type, test);
  // A file cannot name an entity, so the key is compared with none.
  if (type === 'entity' && op === '!=') return isSet(name);
  return apply('and', isSet(name), apply(op, named(name), constant(readValue(b, at, type))));
}

function holds(left: Literal, op: Comparison, right: Literal): boolean {
  const order = left === right ? '==' : left < right ? '<' : '>';
  return op === '!='
    ? order !== '=='
    : op === order || op === `${order}=` || (order === '==' && op.endsWith('='));
}

const row = (tag: string, fields: Parameters<typeof element>[1], operands: Element[] = []) =>
  element(tag, { ...fields, [LIST]: 'children' }, operands);

const composite = (Logic: string, operands: Element[]) =>
  operands.length === 1 && Logic !== 'Not' ? operands[0]! : row('Composite', { Logic }, operands);

/** The decorator that passes when this does. `known` are the keys known to be set. Throws `Inexpressible`. */
export function writeTest(logic: Logic, known: readonly string[] = []): Element {
  if (logic.op === 'name') return writeTest(apply('==', logic, constant(true)), known);
  const [first, second] = logic.args ?? [];
  switch (logic.op) {
    case 'isSet':
      return row('Blackboard', { Key: keysIn(logic)[0], Test: 'IsSet' });
    case 'not':
      if (first!.op === 'isSet')
        return row('Blackboard', { Key: keysIn(logic)[0], Test: 'IsNotSet' });
      return composite('Not', [writeTest(first!)]);
    case 'or':
      return composite(
        'Or',
        operandsOf('or', logic).map((it) => writeTest(it)),
      );
    case 'and': {
      const parts = operandsOf('and', logic);
      const compared = parts.filter(({ op }) => isComparison(op)).flatMap(keysIn);
      const guards = parts.filter(
        (part) => part.op === 'isSet' && compared.includes(keysIn(part)[0]!),
      );
      const rest = parts.filter((part) => !guards.includes(part));
      return composite(
        'And',
        rest.map((it) => writeTest(it, guards.flatMap(keysIn))),
      );
    }
  }
  const { op } = logic;
  if (isComparison(op) && first?.op === 'value' && second?.op === 'name') {
    return writeTest(apply(mirrored(op), second, first), known);
  }
  if (!isComparison(op) || first?.op !== 'name')
    throw new Inexpressible('it only tests keys against values and each other');
  const Test = wordFor(COMPARING, op);
  if (second?.op === 'name') {
    if (keysIn(logic).every((name) => known.includes(name)))
      return row('CompareEntries', { Left: first.name, Right: second.name, Test });
    throw new Inexpressible(
      `there two keys compare only once both are set, as in "isSet(a) and isSet(b) and a ${op} b"`,
    );
  }
  if (second?.op !== 'value') throw new Inexpressible('it does no arithmetic');
  const test = row('Blackboard', { Key: first.name, Test, ...valueFields(second.value) });
  const zero = zeroOf(
    typeof second.value === 'string'
      ? 'string'
      : typeof second.value === 'number'
        ? 'float'
        : 'bool',
  );
  if (known.includes(first.name) || !holds(zero as Literal, op, second.value)) return test;
  return composite('Or', [row('Blackboard', { Key: first.name, Test: 'IsNotSet' }), test]);
}
