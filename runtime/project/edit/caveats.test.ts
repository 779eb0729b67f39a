import { describe, expect, test } from 'vitest';
import { keys, n, play, under } from '../../testing/trees';
import { projectOf, sceneWith } from '../index/testing/project';
import { copy, paste } from './clips';
import { findNode } from './places';
import { renameCaveats } from './rename-caveats';
import { extractSubtree, inlineSubtree } from './subtrees';
import { treeOf, types } from './testing/documents';
import { wrapNodes } from './wrapping';

const around = (files = {}) => ({
  signatures: types,
  treeAt: (path) => files[path],
  scriptAt: (path) => files[path],
});
const call = (tree, params = {}) => n('call:Subtree', { tree, ...params });
const hit = (set) => [{ name: 'Hit', set }];

test('an extracted branch follows later edits to its caller’s events and timestamps', () => {
  const whole = treeOf({
    keys: keys({ hurt: 'int' }),
    events: hit({ hurt: '1' }),
    timestamps: [{ name: 'LastHit', setOn: 'Hit' }],
    root: n(
      'Sequence',
      {},
      n('SendEvent', { event: 'Hit' }),
      n('test:Check', { expression: 'hurt == 2 and since(LastHit) < 1' }),
    ),
  });
  const { tree, subtree } = extractSubtree(whole, around(), 'test', 'test.bt.json');
  const run = play({ ...tree, events: hit({ hurt: '2' }) }, { trees: { 'test.bt.json': subtree } });
  expect(run.step()).toMatch(/success \S*test/);
});

describe('a subtree with a private float and an event’s write', () => {
  const inner = treeOf({
    keys: [{ name: 'n', type: 'float', value: 1.5, local: true }, ...keys({ seen: 'bool' })],
    events: hit({ seen: 'true' }),
    root: n('top:Check', { expression: 'seen and n > 1' }),
  });
  const outer = (members) =>
    treeOf({
      keys: keys({ n: ['int', 1] }),
      events: hit(),
      root: call('inner.bt.json'),
      ...members,
    });
  const files = around({ 'inner.bt.json': inner });
  const inlined = (tree) => inlineSubtree(tree, files, 'call');
  const pasted = (tree) => paste(tree, files, copy(inner, files, ['top']));

  test.each([inlined, pasted])('keeps both, unasked (%#)', (edit) => {
    const { tree, ids, caveats } = edit(outer());
    expect(caveats).toEqual([]);
    expect(tree.events).toEqual(hit({ seen: 'true' }));
    expect(tree.keys).toContainEqual({ name: 'n2', type: 'float', value: 1.5, local: true });
    expect(findNode(tree, ids[0]).params.expression).toBe('seen and n2 > 1');
  });

  test('says so where the event writes the same key in another way', () => {
    const tree = outer({ events: hit({ seen: 'false' }) });
    expect(inlined(tree).caveats).toEqual([
      'The event "Hit" would set "seen" once, and not twice.',
    ]);
    expect(pasted(tree).caveats).toEqual([
      'For the pasted nodes: The event "Hit" would set "seen" in another way.',
    ]);
  });

  test('says so where a pasted key would start from another value', () => {
    expect(pasted(outer({ keys: keys({ seen: ['bool', true] }) })).caveats).toEqual([
      'For the pasted nodes: The key "seen" would start as true, and not unset.',
    ]);
  });
});

describe('the trees that call the edited one', () => {
  const inner = treeOf({
    keys: keys({ n: 'int' }),
    events: hit({ n: 'n + 1' }),
    root: n('a:Idle'),
  });
  const counting = call('inner.bt.json', { keys: { n: 'hits' } });
  const outer = treeOf({ keys: keys({ hits: ['int', 0] }), root: counting });
  const main = n('Sequence', {}, { ...counting, id: 'first' }, call('outer.bt.json'));
  const files = { 'inner.bt.json': inner, 'outer.bt.json': outer };
  const saidOf = ({ joined }, callers) =>
    projectOf({ ...files, ...callers }).ask('caveatsElsewhere', 'outer.bt.json', { joined });

  test('are named where a write that they made once would be made twice', () => {
    const made = inlineSubtree(outer, around(files), 'call');
    const change = 'The event "Hit" would set "hits" twice, and not once.';
    expect(made.caveats).toEqual([]);
    expect(saidOf(made, { 'main.bt.json': call('outer.bt.json') })).toEqual([]);
    expect(saidOf(made, { 'main.bt.json': main })).toEqual([
      `For the calling tree main.bt.json: ${change}`,
    ]);
    expect(saidOf(made, { 'main.bt.json': main, 'top.bt.json': call('main.bt.json') })).toEqual([
      `For the calling trees main.bt.json and 1 more: ${change}`,
    ]);
  });

  test('are named where their mapping would take hold of a private key', () => {
    const own = treeOf({ keys: [{ name: 'n', type: 'int', local: true }], root: n('Idle') });
    const plain = treeOf(call('inner.bt.json'));
    const made = inlineSubtree(plain, around({ 'inner.bt.json': own }), 'call');
    const mapping = call('outer.bt.json', { keys: { n: 'ammo' } });
    expect(saidOf(made, { 'inner.bt.json': own, 'main.bt.json': mapping })).toEqual([
      'For the calling tree main.bt.json: The key "n" would no longer be private.',
    ]);
  });

  test('are named where a pasted event would write a key of theirs', () => {
    const look = n('look:Check', { expression: 'seen' });
    const source = treeOf({
      keys: keys({ seen: 'bool' }),
      events: hit({ seen: 'true' }),
      root: look,
    });
    const made = paste(outer, around(files), source);
    expect(made.caveats).toEqual([]);
    expect(
      saidOf(made, { 'main.bt.json': n('Sequence', {}, look, call('outer.bt.json')) }),
    ).toEqual(['For the calling tree main.bt.json: The event "Hit" would also set "seen".']);
  });
});

describe('a scenario', () => {
  const inner = treeOf(n('aim:Idle'));
  const main = treeOf(n('top:Sequence', {}, n('rest:Idle'), call('inner.bt.json')));
  const files = around({ 'inner.bt.json': inner });
  const never = (node, tree) => ({ type: 'neverRuns', entity: 'Bot', node, tree, to: 1 });
  const expectations = [
    never('rest'),
    never('aim', 'inner.bt.json'),
    never('top', 'inner.bt.json'),
  ];
  const project = projectOf({
    'main.bt.json': main,
    'inner.bt.json': inner,
    'a.scene.json': sceneWith('main.bt.json'),
    'a.scenario.json': { scene: 'a.scene.json', expectations },
    'b.scene.json': sceneWith('inner.bt.json'),
    'b.scenario.json': { scene: 'b.scene.json', expectations },
  });
  const saidOf = (edit) => project.ask('caveatsElsewhere', 'main.bt.json', edit);

  test('is named where a node that it expects would be extracted', () => {
    expect(saidOf(extractSubtree(main, files, 'top', 'new.bt.json'))).toEqual([
      'a.scenario.json names the node "rest", which would move to new.bt.json.',
    ]);
    expect(saidOf(extractSubtree(main, files, 'call', 'new.bt.json'))).toEqual([]);
  });

  test('is named where an inline would leave it watching a tree that no longer runs', () => {
    expect(saidOf(inlineSubtree(main, files, 'call'))).toEqual([
      'a.scenario.json names the node "aim", and would not see its copy here.',
    ]);
  });
});

describe('a script', () => {
  const inner = treeOf({ keys: keys({ go: 'bool' }), root: n('LuaTask', { script: 'a.lua' }) });
  const caller = treeOf(call('inner.bt.json', { keys: { go: 'alarm' } }));
  const saidWith = (script) => {
    const files = around({ 'inner.bt.json': inner, 'a.lua': script });
    const { caveats } = inlineSubtree(caller, files, 'call');
    expect(renameCaveats(inner, 'key', 'go', 'alarm', files)).toEqual(caveats);
    return caveats;
  };

  test.each([
    [
      'Blackboard:GetBool("go")',
      'The key "go" would be called "alarm", but a.lua would still use "go".',
    ],
    [
      'Blackboard:GetBool("g" .. x)',
      'a.lua, which works out the names of keys, may use a key by its old name: "go" becomes "alarm".',
    ],
    [
      undefined,
      'a.lua, which cannot be read, may use a key by its old name: "go" becomes "alarm".',
    ],
  ])('is named where it would keep a key’s old name: %s', (script, caveat) => {
    expect(saidWith(script)).toEqual([caveat]);
  });

  test('is not named for a comment, or for another entity’s key', () => {
    expect(saidWith('-- Blackboard:GetBool("go")')).toEqual([]);
    expect(saidWith('other:GetBehaviourTreeComponent():GetBlackboard():GetBool("go")')).toEqual([]);
  });

  test('that is missing makes a pasted node bring every key', () => {
    const { tree } = paste(treeOf(n('Idle')), around(), inner);
    expect(tree.keys).toEqual(inner.keys);
  });
});

describe('wrapping', () => {
  const observer = {
    ...n('d:Blackboard', { key: 'hurt', aborts: 'lowerPriority' }),
    name: 'Hurt?',
  };
  const tree = treeOf(n('Selector', {}, under(observer, n('a:Idle')), n('b:Idle'), n('c:Idle')));
  const wrapped = (...ids) => wrapNodes(tree, around(), ids, { id: 'w', type: 'Selector' });

  test('one node moves its observer up, where it interrupts as before', () => {
    const { tree: after, caveats } = wrapped('a');
    expect([findNode(after, 'w').decorators, caveats]).toEqual([[observer], []]);
  });

  test('a top node keeps its observer on top, and names other decorators only if the tree is called', () => {
    const over = (row) =>
      wrapNodes(treeOf(under(row, n('a:Idle'))), around(), ['a'], { id: 'w', type: 'Selector' });
    expect(over(observer).tree.root.decorators).toEqual([observer]);
    const saidAmong = (files) =>
      projectOf(files).ask('caveatsElsewhere', 'inner.bt.json', over(n('Cooldown')));
    expect(saidAmong({})).toEqual([]);
    expect(saidAmong({ 'main.bt.json': call('inner.bt.json') })).toEqual([
      'The Cooldown would act under the Selector, and no longer on the node that calls this tree.',
    ]);
  });

  test('several says what an observer would no longer reach', () => {
    expect(wrapped('a', 'b').caveats).toEqual([
      '"Hurt?" would no longer interrupt the nodes to the right of the Selector.',
    ]);
    expect(wrapped('b', 'c').caveats).toEqual([]);
  });
});
