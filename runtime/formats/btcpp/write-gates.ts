import type { Params, TreeNode } from '../../document/tree';
import { element } from '../shared/element';
import { keysIn, negated, operandsOf, type Logic } from '../shared/logic';
import { TAG, type Written } from '../shared/origin';
import {
  below,
  holding,
  isTest,
  wordFor,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import { CHECKED_TYPES } from './keys';
import { nameOf, POST_SCRIPTS, PRE_CONDITIONS, type Result } from './words';
import type { NodeWriter } from './write-nodes';
import { teamCheck } from './write-team';

/** A condition, with the Inverters that make its refusal a success. */
interface Gate {
  readonly test: TreeNode;
  readonly refusal: Result;
  readonly inner: Branch;
}

export function gateOf(w: TreeWriter, branch: Branch): Gate | undefined {
  const [first, second, third] = branch.stack;
  if (first && isTest(first)) return { test: first, refusal: 'failure', inner: below(branch) };
  const isPair = [first, third].every((row) => row?.type === 'Inverter' && w.mark(row) === 'gate');
  return isPair && isTest(second!)
    ? { test: second!, refusal: 'success', inner: below(branch, 3) }
    : undefined;
}

/** The two sides of `a == b`, with or without tests that they are set. */
export function sidesOf(logic: Logic | undefined): readonly Logic[] {
  const parts = logic ? operandsOf('and', logic) : [];
  const [test, other] = parts.filter(({ op }) => op !== 'isSet');
  const isPlain = test?.op === '==' && !other && test.args.every(({ args }) => !args);
  return isPlain && parts.flatMap(keysIn).every((key) => keysIn(test).includes(key))
    ? test.args
    : [];
}

/** As the attribute that it came from where that still means the same, else as an element. */
export function writeGate(
  nodes: NodeWriter,
  { test, refusal, inner }: Gate,
  skip: Result,
): Written {
  const { w, scripts } = nodes;
  const role = w.mark(test) ?? '';
  const logic = scripts.logic(test);
  const { continuous } = w.peek(test);
  const body = () => (inner.base || inner.stack.length > 0 ? [nodes.write(inner, skip)] : []);

  const once =
    role === 'RunOnce' && !continuous ? scripts.scripted(inner, '_post', role) : undefined;
  if (once && once.code === `${scripts.code(test, logic && negated(logic))} := true`) {
    const child = nodes.write(once.inner, 'success');
    const attrs = { then_skip: refusal === skip ? undefined : false };
    return holding(nodes.element(test, 'RunOnce', attrs, [child]), once.nodes);
  }

  const [left, right] = sidesOf(logic);
  if (continuous && left && (scripts.isOld || role.startsWith('BlackboardCheck'))) {
    const type = w.keys.get(keysIn(logic!)[0] ?? '')?.type ?? 'string';
    const tag = role.startsWith('BlackboardCheck')
      ? role
      : `BlackboardCheck${type === 'int' ? 'Int' : type.match(/float|double/) ? 'Double' : (wordFor(CHECKED_TYPES, type) ?? 'String')}`;
    const attrs = {
      value_A: scripts.port(left),
      value_B: scripts.port(right),
      return_on_mismatch: refusal.toUpperCase(),
    };
    return nodes.element(test, tag, attrs, body());
  }

  const children = body();
  const [child] = children;
  const rank = PRE_CONDITIONS.indexOf(role);
  const meant = role === '_failureIf' ? 'failure' : role === '_successIf' ? 'success' : skip;
  if (child && rank >= 0 && refusal === meant && continuous === (role === '_while')) {
    // An attribute has a fixed place among the others, which must be the one that it has here.
    const hasScripts = POST_SCRIPTS.some((attr) => child.attrs.has(attr));
    const inTheWay = PRE_CONDITIONS.slice(hasScripts ? 2 : 0, rank + 1);
    if (!inTheWay.some((attr) => child.attrs.has(attr)) && !(hasScripts && rank < 2)) {
      child.attrs.set(role, scripts.code(test, continuous ? logic : logic && negated(logic)));
      return holding(child, [test]);
    }
  }

  // Format 3 has only these two ways to spell a decorator that never lets its child run.
  if (scripts.isOld && logic?.op === 'value' && logic.value === false) {
    const [tag, port] =
      refusal === 'success' ? ['Repeat', 'num_cycles'] : ['RetryUntilSuccessful', 'num_attempts'];
    return nodes.element(test, tag, { [port]: 0 }, children);
  }
  const code = scripts.code(test, logic);
  // A Precondition that is halted lets its child in untested the next time.
  const isSafe = () => !w.timings.of(inner).mayRun || w.cameAs(test, 'Precondition');
  if (!continuous && isSafe()) {
    const attrs = { if: code, else: refusal.toUpperCase() };
    return { ...nodes.element(test, 'Precondition', attrs, children), tied: [TAG, 'if'] };
  }
  const inverted = (parts: Written[]) =>
    refusal === 'success' ? [element('Inverter', {}, parts)] : parts;
  const check = nodes.element(test, 'ScriptCondition', { code });
  return inverted([sequenceOf(continuous, [check, ...inverted(children)])])[0]!;
}

/** A team's condition that is inverted or continuous, which its decorator there knows nothing of. */
export function writeTeamGate(nodes: NodeWriter, branch: Branch): Written | undefined {
  const { w } = nodes;
  const [first] = branch.stack;
  const { invert, continuous } = first && w.isCondition(first) ? w.peek(first) : ({} as Params);
  if (!invert && !continuous) return undefined;
  const body = w.under(branch).map((each) => nodes.write(each, 'success'));
  return sequenceOf(continuous, [teamCheck(nodes, first!), ...body]);
}

function sequenceOf(isReactive: unknown, children: Written[]): Written {
  return isReactive
    ? element('ReactiveSequence', {}, children.map(loadable))
    : element('Sequence', {}, children);
}

/** A ReactiveSequence looks each child up by its tag, and so cannot hold one that goes by `ID`. */
export const loadable = (child: Written): Written =>
  nameOf(child) === child.tag ? child : element('Sequence', {}, [child]);
