import { expect, test } from 'vitest';
import { keys, n, served, under } from '../../testing/trees';
import { projectOf, sceneWith } from '../index/testing/project';
import { fixesFor, fixesForNode } from './fixes';

const SILENCE = 'Silence on this node';
const hp = { keys: keys({ health: ['float', 1] }) };
const tree = (root, members = hp) => ({ 'a.bt.json': { ...members, root } });
const call = (path, params = {}) => n('Subtree', { tree: path, ...params });
const others = { 'ai/flee.bt.json': { ...hp, root: n('Idle') }, 'ai/look.lua': '' };
const observer = n('Blackboard', { key: 'health', test: '>', value: 0, aborts: 'both' });

function fixesIn(project, code) {
  const problem = project.problems().find((it) => it.code === code);
  const { held } = project;
  return fixesFor(problem, {
    signatures: held.catalogue().types,
    paths: held.paths(),
    documentAt: project.get,
  });
}

// prettier-ignore
test.each([
  ['undeclared-key', tree(n('Check', { expression: 'helth > 1' })), ['Change to “health”', 'Declare key “helth”', SILENCE]],
  ['undeclared-key', tree(call('ai/flee.bt.json', { keys: { helth: 'health' } })), ['Change to “health”', 'Declare “helth” in flee.bt.json', 'Remove “helth” from here', SILENCE]],
  ['undeclared-key', { 'a.scene.json': sceneWith('ai/flee.bt.json', { speed: 2 }) }, ['Declare “speed” in flee.bt.json', 'Remove “speed” from here']],
  ['never-written', tree(n('Check', { expression: 'ammo > 0' }), { keys: keys({ ammo: 'int' }) }), ['Start “ammo” as 0', SILENCE]],
  ['missing-tree', tree(call('AI/Flee.bt.json')), ['Change to ai/flee.bt.json']],
  ['missing-tree', tree(call('old/flee.bt.json')), ['Change to ai/flee.bt.json', 'Create old/flee.bt.json']],
  ['missing-tree', { 'a.scene.json': sceneWith('ai/flea.bt.json') }, ['Change to ai/flee.bt.json', 'Create ai/flea.bt.json']],
  ['missing-script', tree(n('LuaTask', { script: 'look' })), ['Change to ai/look.lua']],
  ['missing-script', { 'a.nodes.json': { nodes: [{ type: 'X', kind: 'service', script: 'x.lua' }] } }, ['Create x.lua']],
  ['replaces-arena-node', { 'a.nodes.json': { nodes: [{ type: 'Patrol', kind: 'task' }] } }, ["Play as the arena's Patrol"]],
  ['missing-scene', { 'a.scenario.json': { scene: 'flee.bt.json' } }, ['Change to ai/flee.bt.json', 'Create flee.bt.json']],
  ['unknown-type', tree(n('Wiat')), ['Change to Wait']],
  ['unknown-param', tree(n('Wait', { secnds: 2 })), ['Change to “seconds”', 'Remove “secnds”', SILENCE]],
  ['misspelt-member', tree({ ...n('Idle'), coment: 'x' }), ['Change to “comment”', 'Remove “coment”']],
  ['abort-mode', tree(under(observer, n('Idle'))), ['Set aborts to self', 'Set aborts to none']],
  ['observer-without-key', tree(under(n('Condition', { expression: '1 > 0', aborts: 'self' }), n('Idle'))), ['Make it continuous instead', 'Set aborts to none']],
  ['observer-not-continuous', tree(under(n('Condition', { expression: 'since(T) > health', aborts: 'self' }), n('Idle')), { ...hp, timestamps: [{ name: 'T', setOn: 'E' }] }), ['Make it continuous', SILENCE]],
  ['cooldown-blocks-take-over', tree(n('Selector', {}, under([observer, n('Cooldown')], n('Wait')), n('Idle'))), ['Let it abort lower priorities', SILENCE]],
  ['abort-mode', tree(under(n('Token', { tag: 't', aborts: 'lowerPriority' }), n('Idle'))), ['Set aborts to none']],
  ['token-under-loop', tree(under([n('Loop'), n('Token', { tag: 't' })], n('Wait'))), ['Add a Cooldown', SILENCE]],
  ['guard-checked-once', tree(n('Sequence', {}, n('Check', { expression: 'health > 0' }), n('Wait'))), ['Change the parent to a Reactive Sequence', SILENCE]],
  ['timed-under-reactive', tree(n('ReactiveSequence', {}, n('Wait'), n('Idle'))), ['Change the parent to a Sequence', SILENCE]],
  ['service-behind-its-gate', tree(n('Selector', {}, served(n('UpdateKey', { key: 'on', expression: 'true' }), under(n('Blackboard', { key: 'on' }), n('Idle')))), { keys: keys({ on: 'bool' }) }), ['Move the service to the parent', SILENCE]],
  ['duplicate-id', tree(n('Sequence', {}, n('x:Wait'), n('x:Wait'))), ['Give each node its own id']],
  ['duplicate-key', tree(n('Idle'), { keys: [...hp.keys, ...hp.keys] }), ['Remove the second declaration']],
  ['mapped-and-valued', tree(call('ai/flee.bt.json', { keys: { health: 'health' }, values: { health: 1 } })), ['Remove the value']],
  ['missing-state', tree(n('StateMachine', { transitions: [{ from: 's', to: 'gone', on: 'E' }] }, n('s:Idle'))), ['Remove the transition']],
])('each fix for %s (case %#) ends the problem and brings no error', (code, files, titles) => {
  expect(fixesIn(projectOf({ ...others, ...files }), code).map(({ title }) => title)).toEqual(titles);
  for (const at of titles.keys()) {
    const project = projectOf({ ...others, ...files });
    const { path, change, create, title } = fixesIn(project, code)[at];
    project.set(path, create ? (create.role ? '' : {}) : JSON.stringify(change(project.get(path))));
    expect(project.problems().filter((it) => it.code === code || it.severity === 'error'), title).toEqual([]);
  }
});

test('a declared key takes the type that its use suggests, and a new script its role', () => {
  const project = projectOf(
    tree(served(n('LuaService', { script: 's.lua' }), n('Wait', { seconds: { key: 'pause' } }))),
  );
  expect(fixesIn(project, 'undeclared-key')[0].change(project.get('a.bt.json')).keys[1]).toEqual({
    name: 'pause',
    type: 'float',
  });
  expect(fixesIn(project, 'missing-script')[0].create).toEqual({ role: 'service' });
});

test('a path in the wrong letter case is reported as that, and an unreadable file is not offered anew', () => {
  const project = projectOf({ ...others, ...tree(call('ai/Flee.bt.json')) });
  expect(project.problems()[0].message).toBe(
    `The path "ai/Flee.bt.json" differs from the file's name only in letter case.`,
  );
  expect(
    fixesIn(projectOf({ 'b.bt.json': '{', ...tree(call('b.bt.json')) }), 'missing-tree'),
  ).toEqual([]);
});

test("a node's fixes list every mend first, and then one way to silence its warnings", () => {
  const project = projectOf(tree(n('c:Check', { expression: 'helth > 1', colour: 'red' })));
  const context = {
    signatures: project.held.catalogue().types,
    paths: [],
    documentAt: project.get,
  };
  const problems = project.problems();
  const fixes = fixesForNode([...problems, { ...problems[0], severity: 'error' }], context);
  expect(fixes.map(({ title }) => title).toSorted()).toEqual([
    'Change to “health”',
    'Declare key “helth”',
    'Remove “colour”',
    'Silence 2 warnings on this node',
  ]);
  project.set('a.bt.json', JSON.stringify(fixes.at(-1).change(project.get('a.bt.json'))));
  expect(project.get('a.bt.json').root.silence).toHaveLength(2);
});
