import { firstFall, isCurve } from '../document/scores';
import {
  numberFault,
  typeOfLiteral,
  type NumberSpec,
  type ParamSpec,
  type ParamSpecs,
} from '../document/signature';
import { areAlike, describeType, fitsType, isAccepted, isNumberType } from '../expression/values';
import { itemTypeOf, NUMBER_TYPES, type KeyType, type Typed } from '../expression/values';
import type { KeyRole, PackedKey } from '../pack/format';
import { verifyCode, type CodeAllowances } from './verify-code';
import type { Data } from '../pack/verify-data';

/** Holds arguments and expression code to the keys of one tree. */
export class ArgVerifier {
  constructor(readonly keys: readonly PackedKey[]) {}

  key(number: Data, role: KeyRole = 'key'): PackedKey {
    const key = this.keys[number.index(this.keys.length)]!;
    number.must((key.role ?? 'key') === role, `the number of a ${role}`);
    return key;
  }

  /** Only a key with a type has a value to read or write. */
  typedKey(number: Data, accepts?: readonly KeyType[]): Typed {
    const key = this.key(number);
    const fits = key.type && isAccepted(key.type, accepts);
    number.must(fits, `the number of a key of ${accepts?.join(' or ') || 'some type'}`);
    return key as Typed;
  }

  args(args: Data, specs: ParamSpecs, children: number): void {
    for (const [name, spec] of Object.entries(specs)) {
      const arg = args.get(name);
      if (arg.value !== undefined || !spec.optional) this.arg(arg, spec, args, children);
    }
  }

  expression(expression: Data, allowed: CodeAllowances = {}): void {
    expression.get('source').text();
    verifyCode(expression.get('code'), this, allowed);
  }

  factors(factors: Data, allowed?: CodeAllowances): void {
    for (const factor of factors.list()) {
      this.expression(factor.get('expression'), allowed);
      const curve = factor.maybe('curve');
      curve?.must(isCurve(curve.value) && firstFall(curve.value) < 0, 'points of rising x');
    }
  }

  /** The type of the items of the list that a parameter names. */
  private itemIn(args: Data, param: string | undefined): Typed | undefined {
    if (param === undefined) return undefined;
    return itemTypeOf(this.typedKey(args.get(param).get('key'), ['list']));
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
      case 'literal':
        return arg.must(
          fitsType(arg.value, typeOfLiteral(spec)),
          describeType(typeOfLiteral(spec)),
        );
      case 'key': {
        arg.maybe('name')?.text();
        const item = this.itemIn(args, spec.itemOf);
        if (item)
          return arg.must(
            areAlike(this.typedKey(arg.get('key')), item),
            "a key for its list's items",
          );
        if (spec.items) {
          const list = this.typedKey(arg.get('key'), ['list']);
          return arg.must(
            isAccepted(list.item!, spec.items),
            `a list of ${spec.items.join(' or ')}`,
          );
        }
        if (spec.accepts?.length) return this.typedKey(arg.get('key'), spec.accepts);
        return this.key(arg.get('key'));
      }
      case 'keys':
        return arg.list().map((each) => this.arg(each, { type: 'key', access: 'read' }, args, 0));
      case 'value': {
        const type = this.typedKey(args.get(spec.of).get('key'));
        if (fitsType(arg.value, type)) return;
        arg.must(isNumberType(type.type), describeType(type));
        return this.typedKey(arg.get('key'), NUMBER_TYPES);
      }
      case 'expression': {
        const { of, itemOf, perItem, draws } = spec;
        const target =
          of === undefined ? this.itemIn(args, itemOf) : this.typedKey(args.get(of).get('key'));
        return this.expression(arg, { target, draws, item: this.itemIn(args, perItem) });
      }
      case 'transitions':
        return arg.list().map((transition) => this.transition(transition, children));
      case 'scores':
        return this.factors(arg, { item: this.itemIn(args, spec.perItem) });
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
