import { firstFall, isCurve } from '../document/scores';
import {
  numberFault,
  type NumberSpec,
  type ParamSpec,
  type ParamSpecs,
} from '../document/signature';
import { INSTRUCTION_NAMES, IS_SET, LOAD_TEXT, SINCE } from '../expression/program';
import { operandOf, STACK_DEPTH, stackUseOf } from '../expression/program';
import {
  describeType,
  fitsType,
  isNumberType,
  NUMBER_TYPES,
  type KeyType,
} from '../expression/values';
import type { KeyRole, PackedKey } from '../pack/format';
import type { Data } from './verify-data';

/** Holds arguments and expression code to the keys of one tree. */
export class ArgVerifier {
  constructor(private readonly keys: readonly PackedKey[]) {}

  key(number: Data, role: KeyRole = 'key'): PackedKey {
    const key = this.keys[number.index(this.keys.length)]!;
    number.must((key.role ?? 'key') === role, `the number of a ${role}`);
    return key;
  }

  /** Only a key with a type has a value to read or write. */
  typedKey(number: Data, accepts?: readonly KeyType[]): KeyType {
    const { type } = this.key(number);
    const fits = type && (!accepts?.length || accepts.includes(type));
    number.must(fits, `the number of a key of ${accepts?.join(' or ') || 'some type'}`);
    return type!;
  }

  args(args: Data, specs: ParamSpecs, children: number): void {
    for (const [name, spec] of Object.entries(specs)) {
      const arg = args.get(name);
      if (arg.value !== undefined || !spec.optional) this.arg(arg, spec, args, children);
    }
  }

  expression(expression: Data): void {
    expression.get('source').text();
    const code = expression.get('code');
    let depth = 0;
    for (const instruction of code.list()) {
      const [name, operand] = instruction.list(2);
      instruction.must(name, 'an instruction');
      const op = INSTRUCTION_NAMES.indexOf(name!.known(INSTRUCTION_NAMES, 'instruction'));
      instruction.must(!operandOf(op) === !operand, operand ? 'alone' : 'followed by its operand');
      if (operand) this.operand(op, operand);
      const [takes, gives] = stackUseOf(op);
      instruction.must(depth >= takes, 'preceded by its operands');
      depth += gives - takes;
      instruction.must(depth <= STACK_DEPTH, `within the limit of ${STACK_DEPTH} values`);
    }
    code.must(depth === 1, 'code that leaves one value');
  }

  factors(factors: Data): void {
    for (const factor of factors.list()) {
      this.expression(factor.get('expression'));
      const curve = factor.maybe('curve');
      curve?.must(isCurve(curve.value) && firstFall(curve.value) < 0, 'points of rising x');
    }
  }

  private operand(op: number, operand: Data): void {
    const takes = operandOf(op);
    if (takes === 'number') operand.must(typeof operand.value === 'number', 'a number');
    else if (takes === 'text') operand.text();
    else if (takes !== 'key') operand.oneOf(takes === 'axis' ? [0, 1, 2] : [2, 3]);
    else if (op === SINCE) this.key(operand, 'timestamp');
    else if (op === IS_SET) operand.index(this.keys.length);
    else {
      const isText = this.typedKey(operand) === 'string';
      operand.must(
        isText === (op === LOAD_TEXT),
        'a string key for loadText, and any other for load',
      );
    }
  }

  private arg(arg: Data, spec: ParamSpec, args: Data, children: number): unknown {
    switch (spec.type) {
      case 'quota':
        if (typeof arg.value === 'string') return arg.oneOf(['all', 'any']);
        return this.amount(arg, { type: 'number', min: 1, integer: true });
      case 'number':
        return this.amount(arg, spec);
      case 'bool':
        return arg.bool();
      case 'choice':
        return arg.known(spec.options, 'option');
      case 'vector':
        return arg.must(
          arg.list().map((it) => it.number()).length === spec.size,
          `${spec.size} numbers`,
        );
      case 'key':
        arg.maybe('name')?.text();
        if (spec.accepts?.length) return this.typedKey(arg.get('key'), spec.accepts);
        return this.key(arg.get('key'));
      case 'keys':
        return arg.list().map((each) => this.arg(each, { type: 'key', access: 'read' }, args, 0));
      case 'value': {
        const type = this.typedKey(args.get(spec.of).get('key'));
        if (fitsType(arg.value, type)) return;
        arg.must(isNumberType(type), describeType(type));
        return this.typedKey(arg.get('key'), NUMBER_TYPES);
      }
      case 'expression':
        if (spec.of !== undefined) this.typedKey(args.get(spec.of).get('key'));
        return this.expression(arg);
      case 'transitions':
        return arg.list().map((transition) => this.transition(transition, children));
      case 'scores':
        return this.factors(arg);
      default:
        return arg.text();
    }
  }

  private amount(arg: Data, spec: NumberSpec): void {
    if (typeof arg.value === 'number') {
      const fault = numberFault(spec, arg.value);
      return arg.must(!fault, fault!);
    }
    this.typedKey(arg.get('key'), NUMBER_TYPES);
    arg.maybe('min')?.number();
    arg.maybe('max')?.number();
    arg.maybe('integer')?.bool();
  }

  private transition(transition: Data, states: number): void {
    transition.maybe('from')?.index(states);
    transition.get('to').index(states);
    const triggers = ['on', 'when', 'after'].filter((name) => transition.maybe(name));
    transition.must(triggers.length === 1, 'a transition with one trigger');
    transition.maybe('on')?.text();
    transition.maybe('after')?.oneOf(['success', 'failure', 'any']);
    if (triggers[0] === 'when') this.expression(transition.get('when'));
  }
}
