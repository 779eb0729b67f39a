import type { TreeNode } from '../../document/tree';
import { element } from '../shared/element';
import { joined, type Logic } from '../shared/logic';
import type { Written } from '../shared/origin';
import { caseOf, guardedCallee } from '../shared/stacks';
import type { Result } from '../shared/timing';
import { holding, isTest, type Branch } from '../shared/tree-writer';
import { isPlainText, MAX_DEPTH } from './words';
import { sidesOf } from './write-gates';
import type { NodeWriter } from './write-nodes';
import { teamCheck } from './write-team';

interface Case {
  /** The conditions that pick it. */
  readonly picks: readonly TreeNode[];
  /** What those of them test that are no team's own. */
  readonly logic: Logic | undefined;
  readonly body: Written;
}

export function writeSwitch(
  nodes: NodeWriter,
  node: TreeNode,
  branches: readonly Branch[],
  skip: Result,
): Written {
  const { w, scripts } = nodes;
  if (branches.length > MAX_DEPTH) {
    w.refuse(node, `Switch of more than ${MAX_DEPTH} cases`, 'Split it into several Switches.');
    return element('AlwaysFailure');
  }
  const cases = branches.map((branch): Case => {
    const { picks, rest } = caseOf(w, branch, (row) => w.isCondition(row));
    const parts = picks.filter(isTest).flatMap((test) => scripts.logic(test, 'aborts') ?? []);
    const [only, other] = scripts.parts(rest, 'Sequence', 'wrapper');
    const isWrapped = only && !other;
    const body = holding(nodes.write(isWrapped ? only : rest, skip), isWrapped ? [rest.base] : []);
    if (rest.base) warnOfCalledConditions(nodes, rest.base);
    return { picks, logic: parts.length > 0 ? joined('and', parts) : undefined, body };
  });
  return byValue(nodes, node, cases) ?? asChain(nodes, node, cases);
}

function warnOfCalledConditions({ w }: NodeWriter, call: TreeNode): void {
  const path = guardedCallee(w, call);
  if (path === undefined) return;
  w.warn(
    call,
    `Here the Switch also tests the conditions at the top of ${path}. In BehaviorTree.CPP it picks this case without them.`,
    'Move those conditions onto the call.',
  );
}

/** As one of `Switch2` to `Switch6`, if each case but the last compares one key with a value. */
function byValue(nodes: NodeWriter, node: TreeNode, cases: readonly Case[]): Written | undefined {
  const { w, scripts } = nodes;
  const tested = cases
    .slice(0, -1)
    .map(({ picks, logic }) => (picks.every(isTest) ? sidesOf(logic) : []));
  const [variable, ...others] = tested.map(([side]) => scripts.port(side));
  const fits =
    tested.length >= 2 &&
    tested.length <= 6 &&
    cases.at(-1)!.picks.length === 0 &&
    variable !== undefined &&
    others.every((other) => other === variable);
  if (!fits) return undefined;

  // Its port makes the key a string, and it compares text that looks like numbers as numbers.
  const isExact = ([key, side]: readonly Logic[]) => {
    const text = side?.op === 'value' ? side.value : undefined;
    return key?.op === 'name' && typeof text === 'string' && text !== '' && isPlainText(text);
  };
  const isSound = tested.every(isExact) && cases.every(({ logic }) => logic?.op !== 'and');
  if (!isSound && !scripts.isOld && !w.cameAs(node, 'by value')) return undefined;
  const values = tested.map(([, side], index) => [`case_${index + 1}`, scripts.port(side)]);
  const attrs = { variable, ...Object.fromEntries(values) };
  const bodies = cases.map(({ body }) => body);
  return holding(
    nodes.element(node, `Switch${tested.length}`, attrs, bodies),
    cases.flatMap(({ picks }) => picks),
  );
}

/** Each case is a `WhileDoElse` in the last place of the one before. */
function asChain(nodes: NodeWriter, node: TreeNode, cases: readonly Case[]): Written {
  const checkOf = ({ picks, logic }: Case): Written => {
    const checks = picks.filter((it) => !isTest(it)).map((it) => teamCheck(nodes, it, 'aborts'));
    const tests = picks.filter(isTest);
    if (tests[0]) {
      const code = nodes.scripts.code(tests[0], logic);
      checks.unshift(holding(nodes.element(tests[0], 'ScriptCondition', { code }), tests));
    }
    return checks[1] ? element('Sequence', {}, checks) : (checks[0] ?? element('AlwaysSuccess'));
  };
  const fallback = cases.at(-1)?.picks.length === 0 ? cases.at(-1) : undefined;
  const tested = fallback ? cases.slice(0, -1) : cases;
  const chain = tested.reduceRight(
    (otherwise, each) => element('WhileDoElse', {}, [checkOf(each), each.body, otherwise]),
    fallback?.body ?? element('AlwaysFailure'),
  );
  if (tested.length === 0) return nodes.element(node, 'Sequence', {}, [chain]);
  return nodes.element(node, chain.tag, {}, chain.children);
}
