import type { Params } from '../../document/tree';
import type { KeyType } from '../../expression/values';
import type { Element } from '../shared/element';
import { expressionOf, Inexpressible, named, negated, type Logic } from '../shared/logic';
import type { Node, TreeBuilder } from '../shared/tree-builder';
import { equalitiesIn, isWhole } from './fractions';
import { bareKey } from './keys';
import { parseScript, parseTest, typed, typeOfLogic, type Assignment } from './scripts';
import type { Skip } from './skips';
import { POST_SCRIPTS, PRE_CONDITIONS, type Result } from './words';

const TOLERANCE =
  'BehaviorTree.CPP takes numbers within 0.00000012 of each other for equal, and here they must be the same. If these have fractions, test a range.';

/** Makes nodes of scripts, and of the attributes by which any node may have them. */
export class ScriptReader {
  constructor(
    private readonly b: TreeBuilder,
    private readonly isWholeKey: (name: string) => boolean,
  ) {}

  readonly typeOf = (name: string): KeyType | undefined => this.b.keys.get(bareKey(name))?.type;

  typed(logic: Logic, wanted: KeyType = 'bool'): Logic {
    return typed(logic, wanted, this.typeOf, bareKey);
  }

  /** Reports an `==` or `!=` of numbers that may have fractions, which the engine compares loosely. */
  noteTolerance(element: Element, logic: Logic): Logic {
    const isLoose = (sides: readonly Logic[]) =>
      sides.some((side) => typeOfLogic(side, this.typeOf) === 'double') &&
      sides.every((side) => side.op === 'value' || typeOfLogic(side, this.typeOf) === 'double') &&
      !sides.every((side) => isWhole(side, this.isWholeKey));
    if (equalitiesIn(logic).some(isLoose)) this.b.remark('approximated', element, TOLERANCE);
    return logic;
  }

  test(element: Element, attr: string): Logic {
    return this.reading(element, attr, (source) =>
      this.typed(this.noteTolerance(element, parseTest(source))),
    );
  }

  private reading<T>(element: Element, attr: string, read: (source: string) => T): T {
    const source = this.b.text(element, attr) ?? '';
    try {
      return read(source);
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      throw new Inexpressible(`${attr}="${source}" cannot be run, since ${error.message}`);
    }
  }

  group(element: Element, type: string, children: Node[], role = '', use = ''): Node {
    return Object.assign(this.b.helper(element, type, {}, role, use), { children });
  }

  /** One Set Key, or a Sequence of them. */
  script(element: Element, attr: string, use = ''): Node {
    const steps = this.reading(element, attr, (source) =>
      parseScript(source).map((it) => {
        this.noteTolerance(element, it.value);
        return this.assignment(element, it, use);
      }),
    );
    return steps.length === 1 ? steps[0]! : this.group(element, 'Sequence', steps, 'Script', use);
  }

  private assignment(element: Element, { key, value }: Assignment, use: string): Node {
    const { b } = this;
    if (value.op !== '?') return b.helper(element, 'SetKey', this.setting(key, value), '', use);
    const [test, yes, no] = value.args as [Logic, Logic, Logic];
    const [first, second] = [yes, no].map((it) =>
      this.assignment(element, { key, value: it }, use),
    );
    const condition = b.helper(
      element,
      'Condition',
      { expression: expressionOf(this.typed(test)) },
      '',
      use,
    );
    return this.group(element, 'Selector', [b.decorate(condition, first), second!], '?', use);
  }

  setting(key: string, value: Logic): Params {
    const logic = this.typed(value, this.typeOf(key));
    return {
      key: bareKey(key),
      ...(logic.op === 'value' ? { value: logic.value } : { expression: expressionOf(logic) }),
    };
  }

  /** Puts a condition on a node. Between two Inverters its refusal is a success, and nothing else changes. */
  gate(element: Element, condition: Node, refusal: Result, node: Node | undefined, use = ''): Node {
    const { b } = this;
    if (refusal === 'failure') return b.decorate(condition, node);
    const inverter = (name: string) =>
      Object.assign(b.helper(element, 'Inverter', {}, 'gate', use), { name });
    return b.decorate(
      inverter('Else succeed'),
      b.decorate(condition, b.decorate(inverter('Keep the result'), node)),
    );
  }

  /** Runs a script after the node has given one of the results, and keeps that result. */
  after(element: Element, attr: string, node: Node, script: () => Node, role = attr): Node {
    const wrapped = (type: string, inner: Node, step: Node) =>
      Object.assign(this.group(element, type, [inner, step], role, attr), {
        name: type === 'Sequence' ? 'After success' : 'After failure',
      });
    const failing = () =>
      this.b.decorate(this.b.helper(element, 'ForceFailure', {}, '', attr), script());
    const succeeded = attr === '_onFailure' ? node : wrapped('Sequence', node, script());
    return attr === '_onSuccess' ? succeeded : wrapped('Selector', succeeded, failing());
  }

  /** Runs a node once, and from then on answers `later`. */
  once(element: Element, node: Node, later: Result): Node {
    const { b } = this;
    let key = 'ran_once';
    for (let count = 2; b.keys.has(key); count++) key = `ran_once_${count}`;
    b.impliedKey(key, 'bool').local = true;
    const done = this.after(
      element,
      '_post',
      node,
      () => b.helper(element, 'SetKey', { key, value: true }),
      'RunOnce',
    );
    const condition = b.node(
      element,
      'Condition',
      { expression: expressionOf(negated(named(key))) },
      'RunOnce',
    );
    condition.name = b.text(element, 'name') || undefined;
    return this.gate(element, condition, later, done);
  }

  /** Adds to an element's node what its pre- and post-conditions do. */
  surround(element: Element, inner: Node, skip: Skip): Node {
    const { b } = this;
    const has = (attr: string) => !!b.text(element, attr)?.trim();
    const gates = PRE_CONDITIONS.filter(has).toReversed();
    const scripts = POST_SCRIPTS.filter(has);
    const isSkip = (attr: string) => attr === '_skipIf' || attr === '_while';
    // The scripts follow a forced result too, but never a skip.
    const order =
      scripts.length === 0
        ? gates
        : [...gates.filter((it) => !isSkip(it)), ...scripts, ...gates.filter(isSkip)];
    const differs = (message: string) => b.remark('approximated', element, message);
    if (scripts.length > 0 && gates.some(isSkip) && !gates.every(isSkip))
      differs('Here a skip is tested before a forced result.');
    if (gates.some(isSkip) && !skip.isExact) differs(`Here a skip counts as a ${skip.as}.`);
    if (has('_onHalted')) differs('The _onHalted script is not run here.');
    return order.reduce((node, attr) => {
      try {
        const because = b.demotion(element, attr);
        if (because) throw new Inexpressible(`${attr}: ${because.replace(/\.$/, '')}`);
        if (scripts.includes(attr))
          return this.after(element, attr, node, () => this.script(element, attr, attr));
        const test = this.test(element, attr);
        const params =
          attr === '_while'
            ? { expression: expressionOf(test), continuous: true }
            : { expression: expressionOf(negated(test)) };
        const refusal = isSkip(attr) ? skip.as : attr === '_successIf' ? 'success' : 'failure';
        return this.gate(
          element,
          b.helper(element, 'Condition', params, attr, attr),
          refusal,
          node,
          attr,
        );
      } catch (error) {
        if (!(error instanceof Inexpressible)) throw error;
        differs(`${error.message}. Here it has no effect.`);
        return node;
      }
    }, inner);
  }
}
