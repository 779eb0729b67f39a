import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keys, n, play } from '../../testing/trees';
import { linesOf, projectOf, sampleProject, sceneWith } from '../index/testing/project';

const call = (tree, params = {}) => n('Subtree', { tree, ...params });
const clear = n('ClearKey', { key: 'hp' });
const renameHp = (project, tree, to = 'life') =>
  project.refactor({ kind: 'rename', of: 'key', from: 'hp', to, tree });
const pathsOf = ({ edits }) => edits.map(({ path }) => path);

describe('a key', () => {
  const make = () =>
    projectOf({
      'top.bt.json': {
        keys: keys({ hp: 'float' }),
        root: n(
          'Sequence',
          {},
          call('between.bt.json'),
          call('mapped.bt.json', { keys: { hp: 'hp' } }),
          call('local.bt.json'),
          call('given.bt.json', { values: { hp: 1 } }),
        ),
      },
      'between.bt.json': call('shared.bt.json'),
      'shared.bt.json': n('Check', { expression: 'hp > 1 and "hp" != "x"' }),
      'mapped.bt.json': clear,
      'given.bt.json': clear,
      'local.bt.json': { keys: [{ name: 'hp', type: 'int', local: true }], root: clear },
      'stranger.bt.json': { keys: keys({ hp: 'int' }) },
      'top.scene.json': sceneWith('top.bt.json', { hp: 2 }, { health: { key: 'hp' } }),
      'stranger.scene.json': sceneWith('stranger.bt.json', { hp: 2 }),
      'top.scenario.json': {
        scene: 'top.scene.json',
        inputs: [{ at: 0, type: 'set', entity: 'Bot', key: 'hp', value: 1 }],
        expectations: [{ type: 'key', entity: 'Bot', key: 'hp', value: 1, to: 1 }],
        measures: [{ name: 'Left', type: 'final', entity: 'Bot', key: 'hp', to: 1 }],
      },
      'a.lua': 'Blackboard:GetFloat("hp")',
    });

  test('is renamed wherever it is the same key, from whichever tree, and scripts are listed', () => {
    const project = make();
    const plan = renameHp(project, 'shared.bt.json', '生 命');
    expect(pathsOf(plan)).toEqual([
      'shared.bt.json',
      'top.bt.json',
      'top.scenario.json',
      'top.scene.json',
    ]);
    expect(project.get('shared.bt.json').root.params.expression).toBe(
      '`生 命` > 1 and "hp" != "x"',
    );
    expect(project.get('top.bt.json').root.children[1].params.keys).toEqual({ hp: '生 命' });
    expect(project.texts()['top.scene.json'] + project.texts()['top.scenario.json']).not.toContain(
      'hp',
    );
    expect(linesOf(plan.review)).toEqual(['a.lua: Line 1: reads']);
    expect(renameHp(make(), 'top.bt.json', '生 命').edits).toEqual(plan.edits);
  });

  test.each([
    ['mapped.bt.json', 1, { keys: { life: 'hp' } }],
    ['given.bt.json', 3, { values: { life: 1 } }],
  ])("of %s changes only its side of the caller's entry", (tree, child, params) => {
    const project = make();
    expect(pathsOf(renameHp(project, tree))).toEqual([tree, 'top.bt.json']);
    expect(project.get('top.bt.json').root.children[child].params).toEqual({ tree, ...params });
    expect(project.get('top.bt.json').keys[0].name).toBe('hp');
  });

  test('follows a squad key to the other trees that have it as one', () => {
    const having = (squad) => ({ keys: [{ name: 'seen', type: 'bool', squad }] });
    const project = projectOf({
      'a.bt.json': having(true),
      'b.bt.json': having(true),
      'c.bt.json': having(false),
    });
    const plan = project.refactor({
      kind: 'rename',
      of: 'key',
      from: 'seen',
      to: 'met',
      tree: 'a.bt.json',
    });
    expect(plan.edits.map(({ path }) => path)).toEqual(['a.bt.json', 'b.bt.json']);
  });

  test('follows a Dynamic Subtree, a Broadcast, and the health that a scene mirrors by default', () => {
    const named = { keys: keys({ health: 'float' }) };
    const project = projectOf({
      'a.bt.json': {
        keys: keys({ health: 'float', next: ['string', 'b.bt.json'] }),
        root: n(
          'Sequence',
          {},
          n('DynamicSubtree', { key: 'next' }),
          n('Broadcast', { event: 'Help', keys: ['health'] }),
        ),
      },
      'b.bt.json': named,
      'c.bt.json': { ...named, events: [{ name: 'Help' }] },
      'deaf.bt.json': named,
      'a.scene.json': sceneWith('a.bt.json', {}, { health: {} }),
    });
    const plan = project.refactor({
      kind: 'rename',
      of: 'key',
      from: 'health',
      to: 'life',
      tree: 'c.bt.json',
    });
    expect(pathsOf(plan)).toEqual(['a.bt.json', 'b.bt.json', 'c.bt.json', 'a.scene.json']);
    expect(project.get('a.scene.json').entities[0].health).toEqual({ key: 'life' });
  });

  test('is refused a name that would join it to another key', () => {
    const project = make();
    project.set('local.bt.json', n('ClearKey', { key: 'life' }));
    expect(() => renameHp(project, 'shared.bt.json')).toThrow(
      'A subtree of top.bt.json already has',
    );
    project.set('shared.bt.json', n('Check', { expression: 'hp > life' }));
    expect(() => renameHp(project, 'top.bt.json')).toThrow(
      'shared.bt.json already has a key called "life"',
    );
    expect(() => renameHp(project, 'top.bt.json', '')).toThrow('needs a name');
  });

  test('leaves any nest of subtrees doing just what it did', () => {
    const name = fc.constantFrom('hp', 'mp');
    const wiring = fc.oneof(
      fc.constant({}),
      fc.tuple(name, name).map(([its, ours]) => ({ keys: { [its]: ours } })),
      name.map((its) => ({ values: { [its]: 50 } })),
    );
    const tree = fc.record({
      used: fc.subarray(['hp', 'mp']),
      local: fc.subarray(['hp', 'mp']),
      calls: fc.array(fc.tuple(fc.nat(2), wiring), { maxLength: 2 }),
    });
    const paths = ['main.bt.json', 'b.bt.json', 'c.bt.json', 'd.bt.json'];
    function valuesWritten(project) {
      const { 'main.bt.json': main, ...trees } = Object.fromEntries(project.held.all('tree'));
      const { step, events } = play(main, { trees });
      step();
      return events.filter(({ event }) => event === 'write').map(({ value }) => value);
    }
    let writes = 0;
    fc.assert(
      fc.property(fc.tuple(tree, tree, tree, tree), fc.nat(3), (specs, start) => {
        const files = specs.map(({ used, local, calls }, at) => ({
          keys: used.map((it) => ({ name: it, type: 'double', local: local.includes(it) })),
          root: n(
            'Sequence',
            {},
            n('Finish'),
            ...used.map((key) => n('SetKey', { key, expression: `${key} + 1` })),
            ...calls.flatMap(([skip, params]) =>
              paths[at + 1 + skip] ? call(paths[at + 1 + skip], params) : [],
            ),
          ),
        }));
        const project = projectOf(Object.fromEntries(paths.map((path, at) => [path, files[at]])));
        const before = valuesWritten(project);
        writes += before.length;
        renameHp(project, paths[start]);
        expect(project.get(paths[start]).keys.map((key) => key.name)).not.toContain('hp');
        expect(valuesWritten(project)).toEqual(before);
      }),
      { seed: 6, numRuns: 200 },
    );
    expect(writes).toBeGreaterThan(200);
  });
});

test('every key and event of the sample can be renamed with no problem, and back to the same bytes', () => {
  const project = sampleProject();
  const before = project.texts();
  for (const [tree, document] of project.held.all('tree')) {
    for (const of of ['key', 'event']) {
      for (const { name } of document[`${of}s`]) {
        const { review } = project.refactor({
          kind: 'rename',
          of,
          from: name,
          to: 'новое имя',
          tree,
        });
        if (review.length === 0) expect(project.problems(), `${tree} ${name}`).toEqual([]);
        project.refactor({ kind: 'rename', of, from: 'новое имя', to: name, tree });
      }
    }
  }
  expect(project.texts()).toEqual(before);
});

test('an event is renamed in every tree and scenario, and not into another', () => {
  const project = projectOf({
    'a.bt.json': {
      events: [{ name: 'Hit' }, { name: 'Taken' }],
      timestamps: [{ name: 'Last', setOn: 'Hit' }],
      root: n('StateMachine', { transitions: [{ from: '*', to: 's', on: 'Hit' }] }, n('s:Idle')),
    },
    'b.bt.json': n('Broadcast', { event: 'Hit' }),
    'a.scenario.json': {
      scene: 'a.bt.json',
      inputs: [{ at: 0, type: 'send', entity: 0, event: 'Hit' }],
    },
  });
  const rename = (to) => project.refactor({ kind: 'rename', of: 'event', from: 'Hit', to });
  expect(() => rename('Taken')).toThrow('already has an event called "Taken"');
  expect(linesOf(rename('Struck').edits)).toHaveLength(5);
  expect(Object.values(project.texts()).join()).not.toContain('Hit');
});

describe('a node type', () => {
  const make = () =>
    projectOf({
      'a.bt.json': n(
        's:Sequence',
        {},
        { ...n('w:Wait', { seconds: 2 }), name: 'Rest' },
        n('o:Old', { seconds: 3 }),
      ),
    });
  const replace = (project, from, to) => project.refactor({ kind: 'replaceType', from, to });

  test('is replaced, keeping ids and what fits, and naming what is lost', () => {
    const project = make();
    expect(linesOf(replace(project, 'Wait', 'Idle').edits)).toEqual([
      'a.bt.json: Rest: loses seconds',
    ]);
    replace(project, 'Old', 'Wait');
    expect(project.get('a.bt.json').root.children).toEqual([
      { id: 'w', type: 'Idle', name: 'Rest' },
      { id: 'o', type: 'Wait', params: { seconds: 3 } },
    ]);
    expect(linesOf(replace(project, 'Sequence', 'Idle').edits)).toEqual([
      'a.bt.json: Sequence: its children are detached',
    ]);
  });

  test("keeps a value that was the old type's default and is not the new one's", () => {
    const params = [{ name: 'seconds', type: 'number', default: 3 }];
    const project = projectOf({
      'a.bt.json': n('Wait'),
      'a.nodes.json': { nodes: [{ type: 'Nap', kind: 'task', params }] },
    });
    project.refactor({ kind: 'replaceType', from: 'Wait', to: 'Nap' });
    expect(JSON.parse(project.texts()['a.bt.json']).root.params).toEqual({ seconds: 1 });
  });

  test('is not replaced by one that cannot stand in its place', () => {
    expect(() => replace(make(), 'Wait', 'UpdateKey')).toThrow('a service cannot take its place');
    expect(replace(make(), 'Old', 'UpdateKey')).toMatchObject({
      edits: [],
      review: [{ path: 'a.bt.json' }],
    });
  });
});
