import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { Baker } from '../bake/baker';
import { projectOf } from '../index/testing/project';

const SET = {
  keys: keys({ hp: ['int', 9], special: ['tree', 'b.bt.json'] }),
  presets: [{ name: 'Sniper', values: { special: 'b.bt.json' } }],
};
const FILES = {
  'a.keys.json': SET,
  'a.bt.json': { uses: ['a.keys.json'], root: n('c:Check', { expression: 'hp > 0' }) },
  'b.bt.json': { uses: ['a.keys.json'], root: n('Idle') },
};
const brief = (problems) =>
  problems.map(({ file, code, path }) => `${file} ${code} ${path.join('.')}`);

test("a change to a set reaches its trees, and the set's own fault is told once", () => {
  const project = projectOf(FILES);
  expect(project.problems()).toEqual([]);
  const events = [{ name: 'Hit', set: { hp: '1' } }];
  project.set('a.keys.json', { keys: keys({ hp: ['string', ''] }), events });
  expect(brief(project.problems()).sort()).toEqual([
    'a.bt.json expression params.expression',
    'a.keys.json expression events.0.set.hp',
  ]);
});

test('the check and the bake name each place that gives a tree key a missing tree', () => {
  const project = projectOf(FILES);
  const baker = new Baker(project.held);
  expect(baker.errors()).toEqual([]);
  project.set('b.bt.json', undefined);
  baker.forget('b.bt.json');
  const places = ['keys.1.value', 'presets.0.values.special'].map(
    (it) => `a.keys.json missing-tree ${it}`,
  );
  expect([brief(project.problems()), brief(baker.errors())]).toEqual([places, places]);
});

test('a set, and the tree in a tree key, can move', () => {
  const project = projectOf(FILES);
  project.refactor({ kind: 'move', from: 'a.keys.json', to: 'keys/a.keys.json' });
  project.refactor({ kind: 'move', from: 'b.bt.json', to: 'trees/b.bt.json' });
  expect(project.problems()).toEqual([]);
  expect(project.get('keys/a.keys.json').presets[0].values.special).toBe('trees/b.bt.json');
});

test("a scene's values are held to the keys of its tree's sets", () => {
  const values = { hp: 'full', special: 'gone.bt.json' };
  const entities = [{ name: 'A', position: [0, 0], behaviourTree: { tree: 'a.bt.json', values } }];
  const { problems } = projectOf({ ...FILES, 'a.scene.json': { entities } });
  expect(
    problems()
      .map(({ code }) => code)
      .sort(),
  ).toEqual(['missing-tree', 'wrong-value']);
});
