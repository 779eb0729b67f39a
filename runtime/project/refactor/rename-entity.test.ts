import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { linesOf, projectOf, sampleProject } from '../index/testing/project';

const agent = (name, more = {}, values = {}) => ({
  name,
  position: [0, 0],
  behaviourTree: { tree: 'a.bt.json', values },
  ...more,
});
const runs = (entity) => ({ type: 'running', entity, node: 'x', to: 1 });
const rename = (from, to) => ({ kind: 'renameEntity', scene: 'a.scene.json', from, to });
const make = (entities, scenario, more = {}) =>
  projectOf({
    'a.bt.json': {
      keys: keys({ friend: 'entity', word: 'string' }),
      root: n('Subtree', { tree: 'sub.bt.json' }),
    },
    'sub.bt.json': { keys: keys({ foe: 'entity' }) },
    'a.scene.json': { entities },
    'a.scenario.json': { scene: 'a.scene.json', ...scenario },
    ...more,
  });

test('an entity is renamed in the values and the scenarios of its own scene', () => {
  const project = make(
    [agent('Guard'), agent('Cook', {}, { friend: 'Guard', foe: 'Guard', word: 'Guard' })],
    {
      inputs: [
        { at: 0, type: 'spawn', like: 'Guard', position: [0, 0] },
        { at: 1, type: 'set', entity: 'Guard 1', key: 'friend', value: 'Guard' },
        { at: 1, type: 'remove', entity: 0 },
      ],
      expectations: [
        runs('Guard'),
        { type: 'key', entity: 'Cook', key: 'foe', value: 'Guard', to: 1 },
        { ...runs('Cook'), type: 'before', later: { entity: 'Guard', node: 'x' } },
      ],
      measures: [{ ...runs('Guard'), type: 'count', name: 'Guard' }],
    },
    {
      'b.scene.json': { entities: [agent('Guard')] },
      'b.scenario.json': { scene: 'b.scene.json', expectations: [runs('Guard')] },
    },
  );
  const plan = project.refactor(rename('Guard', 'Warden'));
  expect(plan.edits.map(({ path }) => path)).toEqual(['a.scenario.json', 'a.scene.json']);
  expect(project.get('a.scene.json').entities).toMatchObject([
    { name: 'Warden' },
    { behaviourTree: { values: { friend: 'Warden', foe: 'Warden', word: 'Guard' } } },
  ]);
  expect(project.get('a.scenario.json')).toMatchObject({
    inputs: [{ like: 'Warden' }, { entity: 'Warden 1', value: 'Warden' }, { entity: 0 }],
    expectations: [
      { entity: 'Warden' },
      { entity: 'Cook', value: 'Warden' },
      { later: { entity: 'Warden' } },
    ],
    measures: [{ entity: 'Warden', name: 'Guard' }],
  });
  expect(linesOf(plan.review)).toEqual(['a.scene.json: Cook: text in word']);
});

test.each([
  ['Hare', 'Doe', ['Doe', 'Doe 1', 'Hare 2', 'Doe 2']],
  ['Hare', 'Fox', ['Fox', 'Fox 2', 'Hare 2', 'Fox 3']],
  ['Hare 2', 'Buck', ['Hare', 'Hare 1', 'Buck', 'Hare 2']],
])('when %s becomes %s, a numbered name still means the same copy', (from, to, wanted) => {
  const project = make([agent('Hare', { spawner: {} }), agent('Hare 2'), agent('Fox 1')], {
    expectations: ['Hare', 'Hare 1', 'Hare 2', 'Hare 3'].map(runs),
  });
  project.refactor(rename(from, to));
  expect(project.get('a.scenario.json').expectations.map((it) => it.entity)).toEqual(wanted);
});

test('an expectation that may mean a team is left for review', () => {
  const project = make([agent('Red', { spawner: {} }), agent('Cook', { team: 'Red' })], {
    expectations: [runs('Red')],
  });
  const { review } = project.refactor(rename('Red', 'Blue'));
  expect(linesOf(review)).toEqual(['a.scenario.json: Expectation 1: is also a team']);
  expect(project.get('a.scenario.json').expectations[0].entity).toBe('Red');
});

test('the trees and scripts that the scene runs are listed, and no others', () => {
  const find = 'CurrentScene:FindEntity("Player")';
  const project = make([agent('Player', { luaScript: { script: 'a.lua' } })], undefined, {
    'sub.bt.json': { ...n('Broadcast', { to: 'Cook, Player' }), services: [n('Sight')] },
    'far.bt.json': n('Broadcast', { to: 'Player' }),
    'a.lua': find,
    'far.lua': find,
  });
  const plan = project.refactor(rename('Player', 'Hero'));
  expect(plan.edits.map(({ path }) => path)).toEqual(['a.scene.json']);
  expect(linesOf(plan.review)).toEqual([
    'sub.bt.json: Broadcast: mentions',
    'sub.bt.json: Sight: mentions',
    'a.lua: Line 1: mentions',
  ]);
});

test('a name that is taken or missing is refused', () => {
  const refusal = (...names) =>
    make([agent('A'), agent('B')]).ask('plan', rename(...names)).refusal;
  expect(refusal('A', 'B')).toMatch(/already has an entity called "B"/);
  expect(refusal('C', 'D')).toMatch(/has no entity called "C"/);
});

test('every entity of the sample can be renamed, and no problem comes of it', () => {
  const project = sampleProject();
  let followed = 0;
  for (const [scene, { entities }] of project.held.all('scene')) {
    for (const { name } of entities) {
      const plan = project.refactor({ ...rename(name, `New ${name}`), scene });
      followed += plan.edits.length - 1;
    }
  }
  expect(followed).toBeGreaterThan(4);
  expect(project.problems()).toEqual([]);
});
