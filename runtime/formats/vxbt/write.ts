import { fileStem } from '../../document/paths';
import { isBinding } from '../../document/signature';
import { attachedNodes, type TreeDocument, type TreeNode } from '../../document/tree';
import { zeroOf } from '../../expression/values';
import { element, realAttrs, setAttrs, type Attrs } from '../shared/element';
import type { Exporter } from '../shared/format';
import { Inexpressible, ofValue, parseLogic, testOf } from '../shared/logic';
import { INNER, markOf, TAG, type Written } from '../shared/origin';
import { guardedCallee } from '../shared/stacks';
import { mayGive } from '../shared/timing';
import {
  holding,
  isTest,
  TEST_PARAMS,
  wordFor,
  type Branch,
  type TreeWriter,
} from '../shared/tree-writer';
import { valueFields, writeTest } from './conditions';
import { ABORTS, ALIKE, IN_THE_ARENA, KEY_TYPES, LIST, POSITION } from './words';

const BY_CONDITIONS = 'Use a Selector whose children have conditions that abort both.';
/** The fields that need a key with a position in it. */
const POINTS = ['Here', 'There', 'Origin', 'Target'];
const BY_KEY = 'Use Set Key, and a condition that observes that key.';

export const vxbt: Exporter = {
  name: 'vxbt',
  title: 'Vixen',
  ending: '.vxbt',
  hasPositions: true,
  holds: [
    ...Object.values(ALIKE).map(([type]) => type),
    ...'Blackboard Condition Loop SetKey Subtree'.split(' '),
  ],
  alternatives: {
    ReactiveSequence: 'Use a Sequence with a condition that aborts self.',
    Switch: BY_CONDITIONS,
    StateMachine: BY_CONDITIONS,
    RandomSequence: 'Use a Sequence.',
    UtilitySelector: 'Use a Selector, with conditions on a key that a service of your own writes.',
    Uninterruptible:
      'Set a bool key around the branch, and test it in the conditions that abort it.',
    Token: 'Use a decorator of your own that counts the holders in the game.',
    '.noRepeat': 'Turn it off, or give each child a Cooldown.',
    Parallel: 'Use a Simple Parallel.',
    Repeater: 'Use a Loop that continues on failure.',
    UntilFailure: 'Use Force Success over a Loop.',
    UntilSuccess: 'Use a Loop between two Inverters.',
    RandomWait: 'Use a Wait that reads its seconds from a key.',
    Check: 'Use a Finish under a Condition.',
    WaitUntil: 'Use a long Wait under a Condition that aborts self.',
    Idle: 'Use a Wait under a Loop.',
    WaitForEvent: BY_KEY,
    SendEvent: BY_KEY,
    EmitSignal: BY_KEY,
    '.continuous': 'Let it abort self instead.',
  },
  teamKinds: ['task', 'condition', 'decorator', 'service'],
  builtIns: new RegExp(
    `^(${Object.keys(ALIKE)
      .filter((tag) => !IN_THE_ARENA.includes(tag))
      .join(
        '|',
      )}|CompareEntries|Composite|(Set)?TagCooldown|WaitBlackboardTime|SetBlackboardValue|RunSubtree)$`,
  ),
  write(w) {
    const { tree } = w;
    w.lacks('events', 'timestamps', 'stop');
    const indexes = new Map(tree.keys.map((key, index) => [key, index]));
    const keys = w.declaredKeys.map((key) => {
      const at = ['keys', indexes.get(key)!];
      if (key.type === 'double')
        w.warn(
          at,
          `Vixen has no doubles, so "${key.name}" keeps only 32 bits.`,
          'Make it a float.',
        );
      const type = wordFor(KEY_TYPES, key.type === 'double' ? 'float' : key.type);
      if (!type) w.refuse(at, `vec2 keys such as "${key.name}"`, 'Make it a vec3.');
      if (key.local)
        w.refuse(at, `local keys such as "${key.name}"`, 'Share it, under a name of its own.');
      if (key.value !== undefined) {
        // Zero and unset differ only to `isSet`.
        const severity = `${key.value}` === `${zeroOf(key.type)}` ? 'warning' : 'error';
        w.report(
          severity,
          at,
          `Vixen has no starting values, and "${key.name}" has one.`,
          'Clear it, and write it with Set Key or from the game.',
        );
      }
      return w.element(key, 'key', { '.name': key.name, '.type': type, [LIST]: 'keys' });
    });
    const root = w.branches(tree.root && [tree.root]).flatMap((branch) => write(w, branch, 'root'));
    return w.top('tree', { '.version': 1, '.name': treeName(w.path, tree), [LIST]: '' }, [
      ...keys,
      ...root,
    ]);
  },
};

function treeName(path: string, tree: TreeDocument | undefined): string {
  return markOf(tree, 'vxbt', 'name') ?? fileStem(path);
}

function write(w: TreeWriter, { head, stack, base }: Branch, list: string): Written[] {
  if (!base) {
    w.refuse(head, 'decorator without a node', 'Link a node under it.');
    return [];
  }
  if ((head.weight ?? base.weight ?? 1) !== 1) w.refuse(head, 'weights', 'Set the weight to 1.');
  const services = w.services(base).map((service) => {
    const { interval, deviation } = w.peek(service) as Attrs;
    if (w.project.types.get(base.type)?.kind === 'task') {
      w.report(
        'warning',
        service,
        'Vixen runs services only on composites.',
        'Put the task under a Sequence that has the service.',
      );
    }
    const written = w.element(service, ...w.own(service, undefined, 'interval', 'deviation'));
    setAttrs(written, { '.interval': interval, '.randomDeviation': deviation || undefined });
    return placed(written, service, 'services');
  });
  const children = w.branches(base.children).flatMap((child) => write(w, child, 'children'));
  const written = placed(elementOf(w, base), base, list);
  if (!w.mark(w.tree, 'source')) setAttrs(written, { '.name': base.name ?? base.id });
  setAttrs(written, w.position(base.id, POSITION));
  written.children = [...decorators(w, stack, base), ...services, ...children];
  return [written];
}

function placed(written: Written, node: TreeNode, list: string, lane = list): Written {
  setAttrs(written, { '.name': node.name, [LIST]: list });
  return { ...written, lane };
}

function decorators(w: TreeWriter, stack: readonly TreeNode[], base: TreeNode): Written[] {
  const rows: Written[] = [];
  let rewriter: TreeNode | undefined;
  for (let at = 0; at < stack.length; at++) {
    const types = stack.slice(at, at + 4).map(({ type }) => type);
    const isTimed =
      w.mark(stack[at]) === 'timeout' &&
      `${types}` === 'Inverter,TimeLimit,Inverter,Loop' &&
      w.peek(stack[at + 3]!).count === 0;
    const limit = isTimed ? stack[at + 1] : undefined;
    const node = stack[(at += isTimed ? 3 : 0)]!;
    const gates = w.project.types.get(node.type)?.kind === 'condition';
    if (gates && rewriter)
      w.refuse(
        node,
        `way for ${rewriter.type} to act on a refusal`,
        `Move this above it, or put the ${rewriter.type} on a Sequence above the node.`,
      );
    if (/^(Inverter|ForceSuccess|Loop)$/.test(node.type)) rewriter = node;
    const written =
      node.type === 'Loop'
        ? loop(
            w,
            node,
            limit,
            mayGive(w.timings.of({ stack: stack.slice(at + 1), base }), 'failure'),
          )
        : elementOf(w, node);
    if (isTimed) holding(written, stack.slice(at - 3, at));
    rows.push(placed(written, node, 'decorators', gates ? 'gates' : 'decorators'));
    if (written.tag === 'TagCooldown' && w.mark(node) !== 'tests') {
      rows.push(
        element('SetTagCooldown', {
          ...Object.fromEntries(realAttrs(written)),
          [LIST]: 'decorators',
        }),
      );
    }
  }
  const guarded = rewriter && guardedCallee(w, base);
  if (guarded) {
    w.differs(
      base,
      'refusal',
      `In Vixen a refusal at the top of ${guarded} passes by the ${rewriter!.type} on this call.`,
      `Put the ${rewriter!.type} on a Sequence above the call.`,
    );
  }
  return rows;
}

function loop(
  w: TreeWriter,
  node: TreeNode,
  limit: TreeNode | undefined,
  mayFail: boolean,
): Written {
  const { count, onFailure } = w.params(node, 'count', 'onFailure') as Attrs;
  if (count && onFailure === 'stop')
    w.refuse(node, 'counted Loop that stops at a failure', 'Let it continue on failure.');
  if (!count && onFailure !== 'stop')
    w.refuse(node, 'endless Loop that goes on after a failure', 'Put Force Success under it.');
  if (count && onFailure !== 'stop') {
    const message = 'In Vixen a counted Loop answers what its last pass did, and here it succeeds.';
    if (mayFail) w.differs(node, 'counted', message, 'Put Force Success under it.');
  }
  const Timeout = count ? undefined : limit ? Number(w.params(limit, 'seconds').seconds) : 0;
  return w.element(node, 'Loop', { Times: count, Timeout });
}

function elementOf(w: TreeWriter, node: TreeNode): Written {
  const params = w.peek(node);
  if (isTest(node)) return test(w, node);
  if (node.type === 'SetKey') return setKey(w, node);
  if (node.type === 'Cooldown' && params.tag) return taggedCooldown(w, node);
  if (node.type === 'Wait' && isBinding(params.seconds))
    return w.element(node, 'WaitBlackboardTime', { Key: params.seconds.key });
  if (node.type === 'Subtree') {
    const path = String(w.params(node, 'tree').tree);
    w.calls.set(path, node);
    return w.element(node, 'RunSubtree', { Tree: treeName(path, w.project.tree(path)) });
  }
  const tag = Object.keys(ALIKE).find((name) => ALIKE[name]![0] === node.type);
  if (!tag || w.project.definitions.has(node.type)) return w.element(node, ...w.own(node));
  const [, ...fields] = ALIKE[tag]!;
  if (node.type === 'DynamicSubtree') {
    const message = 'In Vixen the key must hold a tree’s name, where here it holds a path.';
    w.differs(node, 'name', message, 'Let the game write names to it.');
  }
  const hasSpeed = IN_THE_ARENA.includes(tag) && node.params?.speed !== undefined;
  if (hasSpeed)
    w.report(
      'warning',
      node,
      'In Vixen the speed is the agent’s own, so export leaves it out.',
      'Set it on the agent there.',
    );
  w.params(node, ...fields.map(([, param]) => param), '{speed}');
  const attrs = fields.flatMap(([field, param, usual]) => {
    const value = typeof usual === 'object' ? wordFor(usual, params[param]) : params[param];
    return value === false || (field === 'Aborts' && value === 'None') ? [] : [[field, value]];
  });
  for (const [field, param] of fields) {
    const type = w.keys.get(String(params[param]))?.type;
    if (POINTS.includes(field) && (params[param] === undefined || type === 'entity'))
      w.refuse(
        node,
        `way to take "${param}" from an entity`,
        'Use a vec3 key that a service keeps up to date.',
      );
  }
  if (tag === 'IsAtLocation') attrs.push(['IgnoreHeight', 'false']);
  return w.element(node, tag, Object.fromEntries(attrs));
}

function test(w: TreeWriter, node: TreeNode): Written {
  const params = w.params(node, ...TEST_PARAMS, 'aborts');
  const remedy = 'Let a service of the game’s write a key, and test that.';
  const made =
    w.saying(node, remedy, () => writeTest(testOf(node.type, params))) ?? element('Blackboard');
  if (made.children.some(({ tag }) => tag === 'Composite')) {
    w.report(
      'warning',
      node,
      'This needs one Composite inside another, which Vixen may refuse.',
      'Split it over several conditions.',
    );
  }
  const Aborts = params.aborts === 'none' ? undefined : wordFor(ABORTS, params.aborts);
  return {
    ...w.element(node, made.tag, { ...Object.fromEntries(realAttrs(made)), Aborts }, made.children),
    sealed: true,
    tied: [TAG, INNER, 'Key', 'Test', 'Value', 'Word', 'Left', 'Right', 'Logic'],
  };
}

function setKey(w: TreeWriter, node: TreeNode): Written {
  const { key, value, expression } = w.params(node, 'key', 'value', 'expression');
  const fields = w.saying(node, 'Write a number, a bool, text or another key.', () => {
    const logic = expression === undefined ? ofValue(value as never) : parseLogic(expression);
    if (logic.op === 'name') return { From: logic.name };
    if (logic.op === 'value') return valueFields(logic.value);
    throw new Inexpressible('it works nothing out');
  });
  return {
    ...w.element(node, 'SetBlackboardValue', { Key: String(key), ...fields }),
    tied: ['Value', 'Word', 'From'],
  };
}

/** There the decorator that starts a cooldown says how long it is; here, the one that tests it. */
function taggedCooldown(w: TreeWriter, node: TreeNode): Written {
  const { tag, seconds } = w.params(node, 'tag', 'seconds') as Attrs;
  const all = [...attachedNodes(w.tree)].filter(({ type }) => type === 'Cooldown');
  const lengths = all.map((it) => w.peek(it)).filter((it) => it.tag === tag && it.seconds !== 0);
  if (lengths.some((it) => it.seconds !== lengths[0]!.seconds)) {
    const message = `In Vixen the node that starts the cooldown "${tag}" says how long it is, and here the one that tests it.`;
    w.differs(node, 'lengths', message, 'Give every Cooldown with that tag one length.');
  }
  if (seconds !== 0) return w.element(node, 'TagCooldown', { Tag: tag, Seconds: seconds });
  return w.element(node, 'SetTagCooldown', { Tag: tag, Seconds: Number(lengths[0]?.seconds ?? 0) });
}
