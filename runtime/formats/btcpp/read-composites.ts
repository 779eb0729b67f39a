import { own } from '../../document/json/shape';
import type { Element } from '../shared/element';
import {
  apply,
  attempt,
  expressionOf,
  Inexpressible,
  joined,
  keysIn,
  named,
} from '../shared/logic';
import type { Node } from '../shared/tree-builder';
import { bareKey } from './keys';
import { numberPort, operandPort } from './ports';
import type { NodeReader } from './read-nodes';
import { ROUGH, type Skip } from './skips';
import { nameOf, PLAIN } from './words';

const SUCCESS_PORTS = ['success_count', 'success_threshold', 'threshold'];
const INSTANT = /^(Always(Success|Failure)|Script(Condition)?)$/;

/** Nothing for one that is not the library's. */
export function readComposite(
  r: NodeReader,
  element: Element,
  name: string,
  skip: Skip,
): Node | undefined {
  const plain = own(PLAIN, name);
  if (name.startsWith('Async') && plain)
    r.differs(element, `${name} lets a step pass between its children; here they share one.`);
  if (plain) return r.composite(element, plain, r.children(element, plain, skip));
  if (name === 'Parallel' || name === 'ParallelAll') return parallel(r, element, name);
  if (name === 'IfThenElse' || name === 'WhileDoElse') return choice(r, element, name, skip);
  if (/^Switch[2-6]$/.test(name)) return cases(r, element, Number(name.at(-1)), skip);
  if (name !== 'TryCatch' || element.children.length < 2) return undefined;
  if (r.b.flag(element, 'catch_on_halt', false))
    r.differs(element, 'Here the last child does not run on an abort.');
  const steps = r.children(element, 'Sequence', skip);
  const last = r.b.decorate(r.b.helper(element, 'ForceFailure'), steps.pop());
  return r.composite(
    element,
    'Selector',
    [r.scripts.group(element, 'Sequence', steps), last],
    name,
  );
}

function parallel(r: NodeReader, element: Element, name: string): Node {
  const count = element.children.length;
  const quota = (usual: number, ...ports: string[]) => {
    const port = ports.find((it) => r.b.text(element, it) !== undefined) ?? ports[0]!;
    const given = Math.trunc(numberPort(r.b, element, port, usual));
    return Math.max(1, Math.min(given < 0 ? count + given + 1 : given, count));
  };
  // A count stays one, so that it means the same here and there once a child is added.
  const isCounted = SUCCESS_PORTS.some((port) => Number(element.attrs.get(port)) > 0);
  const word = (given: number, isAll: boolean) =>
    isAll && given >= count ? 'all' : given === 1 ? 'any' : given;
  const awaitsAll = name === 'ParallelAll';
  const successes = awaitsAll ? count - quota(1, 'max_failures') + 1 : quota(-1, ...SUCCESS_PORTS);
  const failures = awaitsAll
    ? count
    : Math.min(quota(1, 'failure_count', 'failure_threshold'), count - successes + 1);
  if (!awaitsAll)
    r.differs(element, 'Parallel decides after each child; here every child is ticked first.');
  else if (successes < count)
    r.differs(element, 'ParallelAll awaits every child; here it ends once it must succeed.');
  const children = element.children.map((child) =>
    r.node(child, { as: 'success', isExact: !awaitsAll && successes >= count }),
  );
  return r.composite(element, 'Parallel', children, awaitsAll ? name : '', {
    succeedOn: word(successes, !isCounted),
    failOn: word(failures, awaitsAll),
  });
}

/** A Switch tests a child's whole stack, so a child that may have conditions goes under a Sequence. */
function caseOf(r: NodeReader, element: Element, skip: Skip, condition?: Node): Node {
  const node = r.node(element, skip);
  const isGuarded =
    node.type === 'Subtree' ||
    node.type === 'Condition' ||
    node.decorators?.some(({ type }) => type === 'Condition');
  const body = isGuarded ? r.scripts.group(element, 'Sequence', [node], 'wrapper') : node;
  return condition ? r.b.decorate(condition, body) : body;
}

function cases(r: NodeReader, element: Element, count: number, skip: Skip): Node {
  if (element.children.length !== count + 1)
    throw new Inexpressible(`it takes ${count + 1} children`);
  const variable = operandPort(r.b, element, 'variable');
  const children = element.children.map((child, index) => {
    if (index === count) return caseOf(r, child, skip);
    const test = r.scripts.typed(
      r.scripts.noteTolerance(
        element,
        apply('==', variable, operandPort(r.b, element, `case_${index + 1}`)),
      ),
    );
    // An unset variable takes the default, where here it would read as zero.
    const guarded = joined('and', [
      ...keysIn(variable).map((key) => apply('isSet', named(bareKey(key)))),
      test,
    ]);
    const isZero = !test.args?.some((side) => side.op === 'value' && side.value);
    return caseOf(
      r,
      child,
      skip,
      r.b.helper(element, 'Condition', { expression: expressionOf(isZero ? guarded : test) }),
    );
  });
  return r.composite(element, 'Switch', children, 'Switch');
}

function choice(r: NodeReader, element: Element, name: string, skip: Skip): Node {
  const [test, yes, no, ...more] = element.children;
  if (!test || !yes || more.length > 0) throw new Inexpressible('it takes two or three children');
  const isReactive = name === 'WhileDoElse';
  const [sequence, selector] = isReactive
    ? ['ReactiveSequence', 'Priority']
    : ['Sequence', 'Selector'];
  const isExpression =
    test.tag === 'ScriptCondition' &&
    !r.b.demotion(test) &&
    [...test.attrs.keys()].every((it) => !it.startsWith('_'));
  const logic = no && isExpression ? attempt(() => r.scripts.test(test, 'code')) : undefined;
  if (no && logic) {
    if (!isReactive)
      r.differs(element, 'IfThenElse chooses once; here it chooses again on every step.');
    r.b.know(test, 'name');
    const condition = r.make(test, 'Condition', { expression: expressionOf(logic) });
    return r.composite(element, 'Switch', [caseOf(r, yes, skip, condition), caseOf(r, no, skip)]);
  }
  const first = [r.node(test, ROUGH), r.node(yes, skip)];
  if (isReactive && (test.children.length > 0 || !INSTANT.test(nameOf(test))))
    r.differs(
      element,
      'If its first child takes time, WhileDoElse only pauses the branch; here it aborts it.',
    );
  if (!no) return r.composite(element, sequence, first, name);
  r.differs(element, `Here the third child of ${name} also runs when the second fails.`);
  return r.composite(
    element,
    selector,
    [r.scripts.group(element, sequence, first), r.node(no, skip)],
    name,
  );
}
