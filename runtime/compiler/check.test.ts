import { describe, expect, test } from 'vitest';
import { BUILT_IN_GUIDES } from '../nodes/built-in';
import { defineNode } from '../nodes/node-type';
import { SERVICE_PARAMS } from '../nodes/shared-params';
import { keys, n, project, served, under } from '../testing/trees';
import { checkTree } from './check';

const guides = new Map(BUILT_IN_GUIDES.map((guide) => [guide.node.type, guide]));
const scripted = defineNode({
  type: 'Scripted',
  kind: 'service',
  params: { script: { type: 'script', role: 'service' }, ...SERVICE_PARAMS },
  build: () => ({ run() {} }),
});
const teamScripted = defineNode({
  type: 'Forget',
  kind: 'service',
  params: SERVICE_PARAMS,
  script: 'clears.lua',
  build: () => ({ run() {} }),
});
const KEYS = keys({
  k: ['bool', false],
  unset: 'int',
  foe: 'entity',
  spot: ['vec2', [0, 0]],
  l: ['list of int', []],
});
const scripts = {
  'sets.lua': 'Blackboard:SetInt("unset", 1)',
  'clears.lua': "Blackboard:Clear('k')",
  'local.lua': 'local function OnStateUpdate() end',
  'entity.lua': '-- Not OnStateUpdate\nfunction OnUpdate(dt) end',
  'misspelt.lua': 'function OnStateEnter() end\nfunction OnStateUpdate() end',
  'both.lua': 'function OnUpdate() end\nfunction OnStateUpdate() end',
  'helper.lua': 'local function onTick() end\nonTick()\n--[[\nfunction OnUpdate() end\n]]',
  'bare.lua': 'Blackboard:Clear [[k]]',
  'comment.lua': '-- Blackboard:SetInt("unset", 1)',
  'theirs.lua': 'foe:GetBehaviourTreeComponent():GetBlackboard():SetInt("unset", 1)',
  'any.lua': 'Blackboard:SetInt(Params.out, 1)',
};

function warnings(tree, outside) {
  const main = { keys: KEYS, ...(tree.type ? { root: tree } : tree) };
  const { sources, types } = project(main, { scripts, types: [scripted, teamScripted] });
  const { problems } = checkTree('main.bt.json', sources, types, guides, outside);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  for (const { remedy } of problems) expect(remedy).toMatch(/\w.+\.$/);
  return problems;
}

const when = (params, id = 'c') =>
  n(`${id}:Blackboard`, { key: 'k', test: '==', value: true, ...params });
const [idle, wait, x] = [n('Idle'), n('w:Wait'), n('x:Idle')];
const check = n('g:Check', { expression: 'k' });
const chance = (node) => under(n('r:RandomChance'), node);
const machine = (transitions, ...states) => n('StateMachine', { transitions }, ...states);
const reads = n('r:WaitUntil', { expression: 'unset > 0' });
const script = (name) => n('s:Scripted', { script: name });
const gate = n('Blackboard', { key: 'unset' });
const update = n('s:UpdateKey', { key: 'unset', expression: '1' });
const lower = when({ aborts: 'lowerPriority' });

// For each trap: trees that fall into it with the nodes that are warned, then look-alikes that do not.
const token = n('t:Token', { tag: 'attack' });
const holding = (node) => under(n('Uninterruptible'), node);
const each = n('ForEach', { list: 'l', into: 'unset' });
const add = n('a:AddItem', { list: 'l', expression: '1' });
const TRAPS = {
  'list-written-in-loop': [
    [under(each, n('Sequence', {}, wait, add)), 'a'],
    [under(each, served(n('s:UpdateKey', { key: 'l', expression: 'l' }), wait)), 's'],
    [n('Sequence', {}, under(each, wait), add)],
  ],
  'never-reached': [
    [n('Selector', {}, wait, x, n('y:Idle')), 'x', 'y'],
    [n('Sequence', {}, under(n('Loop'), wait), x), 'x'],
    [n('Priority', {}, under([n('ForceSuccess'), when()], wait), x), 'x'],
    [n('Selector', {}, n('Sequence', {}, wait, n('Log')), x), 'x'],
    [n('Switch', {}, chance(wait), x), 'x'],
    [n('RandomSelector', {}, wait, { ...x, weight: 0 }), 'x'],
    [n('SimpleParallel', {}, n('Log'), x), 'x'],
    [machine([{ from: 'x', on: 'E', to: 'a' }], n('a:Idle'), x), 'x'],
    [machine([{ from: 'a', after: 'any', to: 'x' }], n('a:Idle'), x), 'x'],
    [n('Selector', {}, under(when(), wait), x)],
    [n('Selector', {}, under(n('TimeLimit'), idle), x)],
    [n('Sequence', {}, under(n('Loop', { count: 2 }), wait), x)],
    [machine([{ from: '*', on: 'E', to: 'x' }], idle, x)],
  ],
  'timed-under-reactive': [
    [n('ReactiveSequence', {}, wait, x), 'w'],
    [n('ReactiveSequence', {}, n('s:Sequence', {}, n('Log'), wait), x), 's'],
    [n('Priority', {}, under(n('ForceFailure'), wait), x), 'w'],
    [n('ReactiveSequence', {}, check, wait)],
    [n('ReactiveSequence', {}, n('WaitUntil', { expression: 'k' }), x)],
    [n('Priority', {}, under(when(), wait), x)],
  ],
  'guard-checked-once': [
    [n('Sequence', {}, check, x), 'g'],
    [n('Sequence', {}, check, n('Log'))],
    [n('Sequence', {}, check, n('SetKey', { key: 'k', value: false }), wait)],
    [under(when({ aborts: 'self' }), n('Sequence', {}, check, x))],
  ],
  'never-written': [
    [reads, 'r'],
    [served(script('clears.lua'), reads), 'r'],
    [served(script('comment.lua'), reads), 'r'],
    [served(script('theirs.lua'), reads), 'r'],
    [check],
    [served(update, reads)],
    [served(script('sets.lua'), reads)],
    [served(script('any.lua'), reads)],
    [{ root: reads, events: [{ name: 'E', set: { unset: '1' } }] }],
  ],
  'always-set': [
    [under(n('c:Blackboard', { key: 'k' }), n('SetKey', { key: 'k', value: true })), 'c'],
    [n('c:Check', { expression: 'not isSet(k)' }), 'c'],
    [under(n('Blackboard', { key: 'k' }), n('ClearKey', { key: 'k' }))],
    [served(script('clears.lua'), n('Check', { expression: 'isSet(k)' }))],
    [served(script('bare.lua'), n('Check', { expression: 'isSet(k)' }))],
    [under(gate, idle)],
  ],
  'observer-not-continuous': [
    [under(n('c:Condition', { expression: 'visible(spot, spot)', aborts: 'self' }), idle), 'c'],
    [under(n('c:Condition', { expression: 'keyOf(foe, k)', aborts: 'self' }), idle), 'c'],
    [
      under(
        n('Condition', { expression: 'keyOf(foe, k)', aborts: 'self', continuous: true }),
        idle,
      ),
    ],
    [under(n('c:Condition', { expression: 'distance(self, foe) < 3', aborts: 'self' }), idle), 'c'],
    [under(n('c:IsAtLocation', { there: 'spot', aborts: 'self' }), idle), 'c'],
    [under(n('IsAtLocation', { there: 'spot', aborts: 'self', continuous: true }), idle)],
    [under(n('IsAtLocation', { here: 'spot', there: 'spot', aborts: 'self' }), idle)],
    [under(n('Condition', { expression: 'distance(self, foe) < 3' }), idle)],
  ],
  'cooldown-blocks-take-over': [
    [n('Selector', {}, under([lower, n('d:Cooldown')], wait), x), 'd'],
    [n('Selector', {}, under([lower, n('Cooldown', { aborts: 'lowerPriority' })], wait), x)],
    [n('Selector', {}, under([when({ aborts: 'self' }), n('Cooldown')], wait), x)],
  ],
  'chance-every-step': [
    [n('Priority', {}, chance(wait), x), 'r'],
    [n('Priority', {}, n('Sequence', {}, chance(wait), idle), x), 'r'],
    [under([n('UntilSuccess'), n('r:RandomChance')], wait), 'r'],
    [n('Selector', {}, chance(wait), x)],
    [n('Priority', {}, n('Sequence', {}, n('Wait'), chance(wait)), x)],
  ],
  'token-under-loop': [
    [under([n('Loop'), token], wait), 't'],
    [under(n('Loop'), n('Selector', {}, under(token, wait), n('Wait'))), 't'],
    [under([token, n('Loop')], wait)],
    [under([n('Loop'), token, n('Cooldown')], wait)],
    [under([n('Loop'), token], n('Log'))],
    [under(n('Loop'), n('Sequence', {}, under(token, wait), n('Wait')))],
    [under([n('Repeater'), token], wait)],
  ],
  'overlapping-holds': [
    [n('p:Parallel', {}, holding(wait), n('Sequence', {}, holding(idle))), 'p'],
    [n('p:SimpleParallel', {}, holding(wait), holding(idle)), 'p'],
    [holding(n('Parallel', {}, holding(wait), idle))],
    [n('Sequence', {}, holding(wait), holding(idle))],
  ],
  'service-behind-its-gate': [
    [under(gate, served(update, idle)), 's'],
    [under(gate, n('Sequence', {}, served(script('sets.lua'), idle))), 's'],
    [served(update, n('Selector', {}, under(gate, idle), x))],
    [n('Selector', {}, under(gate, served(update, idle)), n('SetKey', { key: 'unset', value: 1 }))],
  ],
  'hook-never-called': [
    [served(script('local.lua'), idle), 's'],
    [served(script('entity.lua'), idle), 's'],
    [served(script('misspelt.lua'), idle), 's'],
    [served(script('both.lua'), idle)],
    [served(script('helper.lua'), idle)],
    [served(script('sets.lua'), idle)],
  ],
  'no-way-out': [
    [machine([{ from: 'w', on: 'E', to: 'x' }], wait, x), 'w'],
    [machine([{ from: 'w', after: 'success', to: 'x' }], under(when(), wait), x), 'w'],
    [machine([{ from: '*', after: 'any', to: 'x' }], under(when(), wait), x)],
    [
      machine(
        [{ from: 's', on: 'E', to: 'x' }],
        n('s:Sequence', {}, wait, n('SendEvent', { event: 'E' })),
        x,
      ),
    ],
  ],
};

describe.each(Object.entries(TRAPS))('%s', (code, cases) => {
  const warned = (tree) =>
    warnings(tree).flatMap((problem) => (problem.code === code ? problem.node : []));

  test.each(cases.map(([tree, ...nodes], i) => [i, nodes, tree]))(
    'tree %i warns on %j',
    (_, nodes, tree) => {
      expect(warned(tree)).toEqual(nodes);
    },
  );

  test('is silenced on its node', () => {
    const [tree, first, ...rest] = cases[0];
    const silenced = JSON.stringify(tree).replace(`"id":"${first}"`, `$&,"silence":["${code}"]`);
    expect(warned(JSON.parse(silenced))).toEqual(rest);
  });
});

test('a key that the rest of the project writes is not called unwritten', () => {
  expect(warnings(reads, (name) => name === 'unset')).toEqual([]);
});

test("a key that a team type's script clears is not called always set", () => {
  const asks = under(n('Blackboard', { key: 'k' }), idle);
  expect(warnings(asks).map(({ code }) => code)).toEqual(['always-set']);
  expect(warnings(served(n('Forget'), n('Sequence', {}, asks)))).toEqual([]);
});

test('a message calls a node type by its title', () => {
  const { sources, types } = project({ root: n('UtilitySelector') });
  const [{ message }] = checkTree('main.bt.json', sources, types, guides).problems;
  expect(message).toBe('This Utility Selector has no children, so it fails.');
});
