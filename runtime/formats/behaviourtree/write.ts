import { isBinding } from '../../document/signature';
import { ROOT_ID, type TreeNode } from '../../document/tree';
import { typeOfValue, zeroOf, type Value } from '../../expression/values';
import { COMMENT, element, joinComments, setAttrs, type Attrs } from '../shared/element';
import type { Exporter } from '../shared/format';
import { keysIn, testOf } from '../shared/logic';
import { INNER, type Written } from '../shared/origin';
import {
  below,
  isTest,
  TEST_PARAMS,
  topOf,
  wordFor,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import { AXES, KEY_TAGS, PLAIN, POSITION } from './words';

const WITH_A_SCRIPT = 'Use a Lua Task that does the same.';

export const behaviourtree: Exporter = {
  name: 'behaviourtree',
  title: '.behaviourtree',
  ending: '.behaviourtree',
  hasPositions: true,
  holds: [
    ...Object.values(PLAIN),
    ...'Parallel Repeater Blackboard CompareKeys Condition Wait RandomWait LuaTask SetKey EmitSignal'.split(
      ' ',
    ),
  ],
  alternatives: {
    Switch: 'Use a Priority with a continuous condition on each child.',
    RandomSelector: 'Use a Selector whose children start with a Lua Task that rolls a chance.',
    RandomSequence: 'Use a Sequence.',
    UtilitySelector: 'Use a Priority, with conditions on keys that a Lua Task writes.',
    Uninterruptible: 'Set a bool key around the branch, and test it in the conditions above.',
    SimpleParallel: 'Use a Parallel that succeeds on any.',
    StateMachine: 'Use a Priority with a continuous condition on a bool key for each state.',
    Loop: 'Use Until Failure, or a Repeater, which counts steps.',
    TimeLimit: 'Use a Parallel that fails on any, beside a Wait under Force Failure.',
    Idle: 'Use a Wait under a Repeater.',
    Finish: 'Use a Wait of 0 s, under Force Failure if it is to fail.',
    Subtree: 'Inline the subtree.',
    DynamicSubtree: 'Inline each tree under a condition on a bool key.',
    SendEvent: 'Use Emit Signal or Set Key.',
    '.condition': 'Let a Lua Task write a bool key, and test that with Blackboard Bool.',
    '.service': 'Use a Lua Task in a Parallel beside the branch.',
    '.task': WITH_A_SCRIPT,
    '.expression': WITH_A_SCRIPT,
    '.aborts': 'Make the condition continuous, under a Priority.',
    '.attempts': 'Set it to 0, or put copies of the branch under a Selector.',
  },
  teamKinds: [],
  write(w) {
    const { tree } = w;
    w.lacks('events', 'timestamps', 'stop');
    const keys = w.declaredKeys.flatMap((key) => {
      const tag = wordFor(KEY_TAGS, key.type);
      if (tag)
        return w.element(key, tag, { Key: key.name, ...valueAttrs(key.value ?? zeroOf(key.type)) });
      w.refuse(
        ['keys', tree.keys.indexOf(key)],
        `entity keys such as "${key.name}"`,
        'Keep the entity’s name in a string key.',
      );
      return [];
    });
    const section = (tag: string, children: Written[], attrs?: Attrs): Written => ({
      ...w.part(tree, tag, tag, attrs, children),
      lane: tag,
    });
    const all = (nodes: readonly TreeNode[]) => w.branches(nodes).map((it) => write(w, it));
    const blackboard = section('Blackboard', keys);
    blackboard.optional = w.mark(tree, 'source') !== undefined;
    return w.top('BehaviourTree', { EngineVersion: 1 }, [
      blackboard,
      section('Root', all(tree.root ? [tree.root] : []), w.position(ROOT_ID, POSITION)),
      { ...section('Unattached', all(tree.detached)), optional: true },
    ]);
  },
};

function valueAttrs(value: Value): Attrs {
  if (typeof value !== 'object') return { Value: value };
  return Object.fromEntries(value?.map((part, i) => [AXES[i], part]) ?? []);
}

function write(w: TreeWriter, branch: Branch): Written {
  const node = topOf(branch);
  const children = w.under(branch).map((each) => write(w, each));
  w.lacksServices(node);
  const written =
    node.type === 'SetKey'
      ? setKey(w, node)
      : w.element(node, ...headOf(w, node, children.length), children);
  if (/^Until(Success|Failure)$/.test(node.type)) warnOfRetry(w, node, branch);
  if (node.type === 'Parallel')
    written.tied = ['SuccessOnAll', 'FailOnAll', 'MinSuccess', 'MinFail'];
  setAttrs(written, {
    ...w.position(node.id, POSITION),
    [COMMENT]: joinComments(node.name, node.comment),
  });
  return written;
}

function warnOfRetry(w: TreeWriter, node: TreeNode, branch: Branch): void {
  const again = node.type === 'UntilSuccess' ? 'failure' : 'success';
  if (!w.timings.of(below(branch)).atOnce.includes(again)) return;
  w.differs(
    node,
    'retry',
    'That engine tries again within the frame, so a branch that keeps ending at once will hang it.',
    'Put a Wait at the start of the branch.',
  );
}

function headOf(w: TreeWriter, node: TreeNode, count: number): [tag: string, attrs: Attrs] {
  const take = (...names: string[]) => w.params(node, ...names) as Attrs;
  const plain = wordFor(PLAIN, node.type);
  if (plain) {
    take();
    return [plain, {}];
  }
  if (isTest(node)) return test(w, node);
  switch (node.type) {
    case 'Parallel':
      return ['ParallelSequence', quotas(w, node, count)];
    case 'Repeater':
      return ['RepeaterDecorator', { Limit: take('limit').limit }];
    case 'Wait':
      return ['Wait', { WaitTime: take('seconds').seconds }];
    case 'RandomWait': {
      const { min, max } = take('min', 'max');
      return ['RandomWait', { MinTime: min, MaxTime: max }];
    }
    case 'LuaTask':
      return ['CustomTask', { Filepath: take('script').script }];
    case 'EmitSignal':
      return ['EmitSignal', { Signal: take('signal').signal }];
    default:
      return w.own(node);
  }
}

function quotas(w: TreeWriter, node: TreeNode, count: number): Attrs {
  const { succeedOn, failOn, restartFinished } = w.params(
    node,
    'succeedOn',
    'failOn',
    'restartFinished',
  );
  if (!restartFinished)
    w.refuse(node, 'Parallel that remembers results', 'Turn on "Restart finished".');
  if (typeof succeedOn === 'string' && typeof failOn === 'string') {
    return { SuccessOnAll: succeedOn === 'all', FailOnAll: failOn === 'all' };
  }
  const number = (quota: unknown) =>
    quota === 'all' ? count : quota === 'any' || isBinding(quota) ? 1 : Number(quota);
  return { MinSuccess: number(succeedOn), MinFail: number(failOn) };
}

function test(w: TreeWriter, node: TreeNode): [string, Attrs] {
  const params = w.params(node, ...TEST_PARAMS, 'continuous');
  const remedy =
    'Use Blackboard Bool or Blackboard Compare on bool keys, which a Lua Task can write.';
  if (!params.continuous)
    w.refuse(node, 'condition that is tested only on entry', 'Make it continuous.');
  let logic = w.saying(node, remedy, () => testOf(node.type, params));
  if (!logic) return [node.type, {}];
  let holds = true;
  for (; logic.op === 'not'; logic = logic.args[0]!) holds = !holds;
  if (logic.op === '!=') holds = !holds;
  const [left, right] = logic.op === '==' || logic.op === '!=' ? logic.args : [logic, undefined];
  const areBools = keysIn(logic).every((name) => (w.keys.get(name)?.type ?? 'bool') === 'bool');
  if (areBools && left?.op === 'name') {
    if (right?.op === 'name')
      return ['BlackboardCompareDecorator', { Key1: left.name, Key2: right.name, IsEqual: holds }];
    const wanted = right ? right.op === 'value' && right.value : true;
    if (typeof wanted === 'boolean' && (right?.op ?? 'value') === 'value') {
      return ['BlackboardBoolDecorator', { Key: left.name, IsSet: wanted === holds }];
    }
  }
  w.refuse(node, 'test but of one bool key, or of two against each other', remedy);
  return [node.type, {}];
}

function setKey(w: TreeWriter, node: TreeNode): Written {
  const { key, value = null } = w.params(node, 'key', 'value') as { key: string; value?: Value };
  const tag = wordFor(KEY_TAGS, w.keys.get(key)?.type ?? typeOfValue(value));
  if ((!tag || value === null || isBinding(value)) && node.params?.expression === undefined) {
    w.refuse(node, 'way to write this value', 'Write a bool, a number, text or a vector.');
  }
  const isVector = Array.isArray(value);
  const attrs = { Key: key, Type: tag, Value: typeof value === 'object' ? undefined : value };
  const vector = isVector ? [element('Vector', valueAttrs(value))] : [];
  return {
    ...w.element(node, 'SetBlackboard', attrs, vector),
    sealed: true,
    tied: ['Type', 'Value', INNER],
  };
}
