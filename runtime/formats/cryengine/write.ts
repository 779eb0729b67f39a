import type { TreeNode } from '../../document/tree';
import { caseOf } from '../shared/stacks';
import { COMMENT, element, joinComments, setAttrs, type Attrs } from '../shared/element';
import type { Exporter } from '../shared/format';
import { joined, keysIn, operandsOf, parseLogic, testOf, type Logic } from '../shared/logic';
import { TAG, type Written } from '../shared/origin';
import {
  holding,
  isTest,
  TEST_PARAMS,
  topOf,
  wordFor,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import { tidyNumber } from '../shared/values';
import { timeAttrs, writeCondition } from './conditions';
import { writeDeclarations } from './declarations';
import { writeStates } from './write-states';

/** The elements that have no attributes, and what they are here. */
export const PLAIN: Readonly<Record<string, string>> = {
  Sequence: 'Sequence',
  Selector: 'Selector',
  SuppressFailure: 'ForceSuccess',
  Halt: 'Idle',
};

/** What together spells a test. */
const TESTING = [
  TAG,
  ...'condition equalTo since isMoreThan isLessThan orNeverBeenSet succeedIfNeverBeenSet'.split(
    ' ',
  ),
];

const BY_SWITCH = 'Use a Switch, which picks again on every step.';
const BY_EVENT = 'Use Send Event, and let that event set the key.';
const ONLY_BOOLS = 'Test bool keys with and, or, xor and not, or one timestamp against a number.';

export const cryengine: Exporter = {
  name: 'cryengine',
  title: 'CRYENGINE',
  ending: '.xml',
  holds: [
    ...Object.values(PLAIN),
    ...'Switch StateMachine Parallel Loop UntilSuccess ForceFailure RandomChance Blackboard'.split(
      ' ',
    ),
    ...'CompareKeys Condition Check WaitUntil Wait RandomWait WaitForEvent SendEvent Log Finish'.split(
      ' ',
    ),
  ],
  alternatives: {
    Priority: BY_SWITCH,
    ReactiveSequence: BY_SWITCH,
    RandomSelector: 'Use a Selector with a Random Chance on each child.',
    RandomSequence: 'Use a Sequence.',
    UtilitySelector: 'Use a Switch on bool keys that the game sets with events.',
    Uninterruptible: 'Make the branch a state that is left only by its own event.',
    Token: 'Use a decorator of your own that counts the holders in the game.',
    SimpleParallel: 'Use a Parallel that succeeds on any.',
    Inverter: 'Invert the condition instead.',
    TimeLimit: 'Use a Parallel that succeeds on any, beside a Wait under Force Failure.',
    Repeater: 'Use a Loop over Force Success.',
    UntilFailure: 'Use Force Success over a Loop.',
    Cooldown: 'Use a timestamp, and a Condition such as never(Shot) or since(Shot) > 2.',
    SetKey: BY_EVENT,
    ClearKey: BY_EVENT,
    EmitSignal: 'Use Send Event.',
    Subtree: 'Inline the subtree.',
    DynamicSubtree: 'Inline each tree as a state of a State Machine.',
    '.condition': 'Let the game send an event that sets a bool key, and test that.',
    '.service': 'Use a Loop in a Parallel beside the branch.',
    '.continuous': BY_SWITCH,
    '.aborts': BY_SWITCH,
    '.onFailure': 'Put Force Success under the Loop.',
  },
  teamKinds: ['task', 'decorator', 'composite'],
  builtIns:
    /^(Priority|Case|State|LoopUntilSuccess|SuppressFailure|If(Condition|Time)|RandomGate|Assert(Condition|Time)|MonitorCondition|WaitUntilTime|Timeout|(SendTransition)?Signal|SendTransitionEvent|Halt|Fail)$/,
  write(w) {
    const { tree } = w;
    const branch = w.branch(tree.root);
    let root = branch ? [write(w, branch)] : [];
    if (!branch && !w.cameAs(tree, 'empty'))
      root = [element('Halt', { [COMMENT]: 'The tree is empty.' })];
    if (branch && tree.whenFinished !== 'stop') root = [restarting(w, branch, root)];
    refuseNamesakes(w);
    return w.top('BehaviorTree', {}, [
      ...writeDeclarations(w),
      { ...w.part(tree, 'Root', 'Root', {}, root), lane: 'Root' },
    ]);
  },
};

/** Less than any frame, so a Wait of this length ends in the next one. */
const ONE_FRAME = 0.001;

/**
 * The engine stops at a finished root. Its Loop goes round in the very frame in which a pass that
 * took time ends, where a tree here restarts on the next step, so such a pass ends in a Wait.
 */
function restarting(w: TreeWriter, branch: Branch, root: Written[]): Written {
  const pass = element('SuppressFailure', {}, root);
  if (w.timings.of(branch).later.length === 0) return element('Loop', {}, [pass]);
  const pause = element('Wait', { duration: ONE_FRAME, [COMMENT]: 'Restart on the next frame.' });
  return element('Loop', {}, [element('Sequence', {}, [pass, pause])]);
}

function refuseNamesakes(w: TreeWriter): void {
  const spellings = new Map<string, string>();
  w.tree.keys.forEach(({ name }, index) => {
    const first = spellings.get(name.toLowerCase());
    if (first !== undefined)
      w.refuse(['keys', index], `way to tell "${name}" from "${first}"`, 'Rename one of them.');
    else spellings.set(name.toLowerCase(), name);
  });
}

/** `wrapped` is a node whose name and comment its `State` or `Case` has taken. */
function write(w: TreeWriter, branch: Branch, wrapped?: TreeNode): Written {
  const isTimeout =
    branch.stack.length === 1 &&
    branch.stack[0]!.type === 'ForceFailure' &&
    branch.base?.type === 'Wait';
  const node = isTimeout ? branch.base! : topOf(branch);
  w.lacksServices(node);
  const written = isTimeout
    ? holding(
        w.part(node, '', 'Timeout', { duration: take(w, node, 'seconds').seconds }),
        branch.stack,
      )
    : elementOf(w, node, branch);
  const isAttribute = w.mark(node, 'comment') !== undefined;
  const comment =
    node === wrapped ? undefined : joinComments(node.name, isAttribute ? '' : node.comment);
  setAttrs(written, { [COMMENT]: comment, _comment: (isAttribute && node.comment) || undefined });
  return written;
}

const take = (w: TreeWriter, node: TreeNode, ...names: string[]) =>
  w.params(node, ...names) as Attrs;

function elementOf(w: TreeWriter, node: TreeNode, branch: Branch): Written {
  const branches = w.under(branch);
  if (node.type === 'Switch')
    return w.part(
      node,
      '',
      'Priority',
      {},
      branches.map((it) => writeCase(w, it)),
    );
  if (node.type === 'StateMachine')
    return w.part(
      node,
      '',
      'StateMachine',
      {},
      writeStates(w, node, branches, (it) => bodyOf(w, it)),
    );
  const children = branches.map((each) => write(w, each));
  if (node.type === 'ForceFailure') {
    return w.part(node, '', 'Sequence', {}, [...children, element('Fail')]);
  }
  const written = w.part(node, '', ...headOf(w, node, children.length), children);
  const isTested = written.attrs.has('condition') || written.attrs.has('since');
  return { ...written, tied: isTested ? TESTING : undefined };
}

function headOf(w: TreeWriter, node: TreeNode, count: number): [tag: string, attrs: Attrs] {
  const plain = wordFor(PLAIN, node.type);
  if (plain) return [plain, {}];
  if (isTest(node)) return tested(w, node, 'IfCondition', 'IfTime');
  switch (node.type) {
    case 'Check':
      return tested(w, node, 'AssertCondition', 'AssertTime');
    case 'WaitUntil':
      return tested(w, node, 'MonitorCondition', 'WaitUntilTime');
    case 'Parallel': {
      const { succeedOn, failOn } = take(w, node, 'succeedOn', 'failOn');
      const [success, failure] = [succeedOn, failOn].map((quota) => {
        if (quota === 1) return 'any';
        if (typeof quota === 'number' && quota !== count) {
          w.refuse(node, 'Parallel that counts', 'Use "all" or "any".');
        }
        return quota === 'any' ? quota : 'all';
      });
      return [
        'Parallel',
        {
          successMode: success === 'all' ? undefined : success,
          failureMode: failure === 'any' ? undefined : failure,
        },
      ];
    }
    case 'Loop':
      return ['Loop', { count: take(w, node, 'count').count || undefined }];
    case 'UntilSuccess':
      return [
        'LoopUntilSuccess',
        { attemptCount: take(w, node, 'attempts').attempts || undefined },
      ];
    case 'RandomChance':
      return ['RandomGate', { opensWithChance: take(w, node, 'probability').probability }];
    case 'Wait':
      return ['Wait', { duration: take(w, node, 'seconds').seconds }];
    case 'RandomWait': {
      const { min, max } = take(w, node, 'min', 'max');
      return ['Wait', { duration: min, variation: tidyNumber(Number(max) - Number(min)) }];
    }
    case 'WaitForEvent': {
      const { event, result } = take(w, node, 'event', 'result');
      return [
        'WaitForEvent',
        { name: event, result: result === 'failure' ? 'Failure' : undefined },
      ];
    }
    case 'SendEvent': {
      const { event, stay } = take(w, node, 'event', 'stay');
      return [stay ? 'SendTransitionEvent' : 'SendEvent', { name: event }];
    }
    case 'Log':
      return ['Log', { message: take(w, node, 'message').message }];
    case 'Finish':
      return take(w, node, 'result').result === 'failure'
        ? ['Fail', {}]
        : ['AssertCondition', { condition: true }];
    default:
      return w.own(node);
  }
}

function tested(w: TreeWriter, node: TreeNode, ofKeys: string, ofTime: string): [string, Attrs] {
  const params = w.params(node, ...TEST_PARAMS);
  const head = w.saying(node, ONLY_BOOLS, (): [string, Attrs] => {
    const logic = isTest(node) ? testOf(node.type, params) : parseLogic(params.expression);
    const time = timeAttrs(
      logic,
      node.type === 'WaitUntil' ? 'succeedIfNeverBeenSet' : 'orNeverBeenSet',
    );
    if (!time) return [ofKeys, { condition: conditionOf(w, node, logic) }];
    if (operandsOf('or', logic).some(({ op }) => op === '<=' || op === '>=')) {
      const message =
        'CRYENGINE only tests for more or less than a time, so at that very time this fails there.';
      w.warn(node, message, 'Use < or >.');
    }
    return [ofTime, time];
  });
  return head ?? [ofKeys, {}];
}

/** Throws `Inexpressible`. */
function conditionOf(w: TreeWriter, node: TreeNode, logic: Logic): string {
  const condition = writeCondition(logic);
  const stray = keysIn(logic).find((key) => !w.keys.has(key));
  if (stray !== undefined)
    w.warn(node, `CRYENGINE needs every variable declared, and "${stray}" is not.`, 'Declare it.');
  return condition;
}

/** What a `Case` or a `State` holds. */
export interface Body {
  readonly elements: Written[];
  /** The node that only the importer needed, if there is one. */
  readonly implied?: TreeNode;
  /** Its head's comment, unless that goes in the node's own attribute. */
  readonly comment: string | undefined;
}

function bodyOf(w: TreeWriter, branch: Branch): Body {
  const { stack, base, head } = branch;
  const comment = w.mark(head, 'comment') ? undefined : head.comment;
  const bare = stack.length === 0 && !base?.services?.length ? base : undefined;
  if ((!base && stack.length === 0) || (bare?.type === 'Idle' && w.mark(bare) === 'implied'))
    return { elements: [], implied: bare, comment };
  const inner = bare?.type === 'Sequence' && w.mark(bare) === 'wrapper' ? w.under(branch) : [];
  if (inner.length !== 1) return { elements: [write(w, branch, head)], comment };
  return { elements: [write(w, inner[0]!)], implied: bare, comment };
}

function writeCase(w: TreeWriter, branch: Branch): Written {
  const { head } = branch;
  const { picks, rest } = caseOf(w, branch, isTest);
  const parts = picks.flatMap((test): Logic | [] => {
    const logic = w.saying(test, 'Test bool keys with and, or, xor and not.', () => {
      // A Switch tests on every step, so it needs neither of these.
      const each = testOf(test.type, w.params(test, ...TEST_PARAMS, 'continuous', 'aborts'));
      conditionOf(w, test, each);
      return each;
    });
    return logic ?? [];
  });
  const condition = parts.length > 0 ? writeCondition(joined('and', parts)) : undefined;
  const { elements, implied, comment } = bodyOf(w, rest);
  const comments = picks.flatMap((it) => (it === head ? [] : [it.name, it.comment]));
  const attrs = { condition, [COMMENT]: joinComments(head.name, comment, ...comments) };
  return holding(w.part(head, 'Case', 'Case', attrs, elements), [...picks, implied]);
}
