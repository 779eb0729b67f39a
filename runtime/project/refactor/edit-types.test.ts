import { expect, test } from 'vitest';
import { keys, n } from '../../testing/trees';
import { linesOf, projectOf, textOf } from '../index/testing/project';
import { renamedOptions } from './renamed-options';

const HOME = 'game.nodes.json';
const pose = { name: 'pose', type: 'choice', options: ['Idle', 'Walk'] };
const animate = { type: 'Animate', kind: 'task', params: [pose], script: 'animate.lua' };

const make = () =>
  projectOf({
    [HOME]: { nodes: [animate] },
    'a.bt.json': n('Sequence', {}, n('idle:Animate'), n('walk:Animate', { pose: 'Walk' })),
    'animate.lua': 'if Params.pose == "Walk" then end',
  });
const editing = (after, more = {}) => ({
  kind: 'editTypes',
  path: HOME,
  before: [animate],
  after,
  ...more,
});
const withPose = (members, more?) =>
  editing([{ ...animate, params: [{ ...pose, ...members }] }], more);
const posesIn = (tree) => tree.root.children.map(({ params }) => params?.pose);

test('an option added at the top leaves each node with the one that it showed', () => {
  const project = make();
  const plan = project.refactor(withPose({ options: ['Death', 'Idle', 'Walk'] }));
  expect(posesIn(project.get('a.bt.json'))).toEqual(['Idle', 'Walk']);
  expect([plan.affected, plan.review]).toEqual([[], []]);
});

test('nodes can follow a new default instead, and are then listed', () => {
  const plan = make().refactor(withPose({ default: 'Walk' }, { follow: true }));
  expect(plan.edits.map(({ path }) => path)).toEqual([HOME]);
  expect(plan.affected[0].hits).toMatchObject([{ node: 'idle', becomes: 'Walk' }]);
});

test('nodes follow a renamed option, and the script that names it is listed', () => {
  const project = make();
  const plan = project.refactor(withPose({ options: ['Idle', 'Stroll'] }));
  expect(posesIn(project.get('a.bt.json'))).toEqual([undefined, 'Stroll']);
  expect(linesOf(plan.review)).toEqual(['animate.lua: Line 1: mentions']);
});

test('a node whose option is removed keeps it as an error, and takes no other', () => {
  const project = make();
  const plan = project.refactor(withPose({ options: ['Walk'] }));
  expect(linesOf(plan.review)).toEqual(['a.bt.json: Animate: is not one of the options']);
  expect(project.problems()).toContainEqual(
    expect.objectContaining({ code: 'bad-param', node: 'idle' }),
  );
});

test('the saved version of an unsaved tree is kept as it was too', () => {
  const saved = textOf('a.bt.json', n('Sequence', {}, n('gone:Animate')));
  const plan = make().ask('plan', withPose({ default: 'Walk' }), new Map([['a.bt.json', saved]]));
  expect(posesIn(JSON.parse(plan.otherEdits[0].after))).toEqual(['Idle']);
});

test('any refactoring writes out a value whose default is not saved yet', () => {
  const project = make();
  project.set('a.bt.json', { keys: keys({ hp: 'int' }), root: n('Sequence', {}, n('Animate')) });
  const saved = textOf(HOME, { nodes: [{ ...animate, params: [{ ...pose, default: 'Walk' }] }] });
  const replacing = { kind: 'replaceText', query: { text: 'hp' }, to: 'life' };
  const [{ after }] = project.ask('plan', replacing, new Map([[HOME, saved]])).edits;
  expect(posesIn(JSON.parse(after))).toEqual(['Idle']);
});

test("a type that takes the place of the arena's lists that type's nodes", () => {
  const project = make();
  project.set('b.bt.json', n('MoveTo'));
  const plan = project.ask(
    'plan',
    editing([animate, { type: 'MoveTo', kind: 'task', params: [] }]),
  );
  expect(plan.affected.map(({ path }) => path)).toEqual(['b.bt.json']);
});

test.each([
  ['a b c', 'a x c', { b: 'x' }],
  ['a b c', 'x y c', { a: 'x', b: 'y' }],
  ['a b', 'b a', {}],
  ['a b', 'b x', {}],
  ['a b', 'x y b', {}],
  ['idle walk', 'Death Idle walks run', { idle: 'Idle', walk: 'walks' }],
])('from the options "%s" to "%s", %j are renamed', (before, after, renamed) => {
  expect(Object.fromEntries(renamedOptions(before.split(' '), after.split(' ')))).toEqual(renamed);
});
