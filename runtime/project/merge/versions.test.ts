import { describe, expect, test } from 'vitest';
import { conflictsIn } from '../../document/conflicts';
import { withWrites, writesOf } from '../../document/event-writes';
import { changeLine, diffVersions } from '../diff/diff';
import { conflictWords, thirdValueWords } from '../diff/words';
import { outline } from '../edit/testing/outline';
import { setParams } from '../edit/update';
import { NAMES } from './testing/histories';
import { fileOf, mergerWith } from './testing/texts';

const { files, guides, read, merge, settled } = mergerWith(
  {
    type: 'Scan',
    kind: 'task',
    params: [
      { name: 'range', type: 'number', default: 8 },
      { name: 'origin', type: 'text', default: '' },
    ],
  },
  { type: 'Twice', kind: 'decorator', playsAs: { type: 'Repeater', params: { count: 2 } } },
);

const tree = (members) => fileOf('tree', members.type ? { root: members } : members);
const mergedAs = (format, ...versions) => merge(...versions.map((it) => fileOf(format, it)));
const merged = (...versions) => merge(...versions.map(tree));
const diff = (...versions) =>
  diffVersions(...versions.map((it) => read(tree(it))), guides).map(changeLine);
const clashes = (document) => conflictsIn(document).map(({ clash }) => clash);

/** A branch from an outline such as `top(a w(b c))`. */
function branch(text) {
  const open = [{ children: [] }];
  for (const token of text.match(/\w+\(?|\)/g)) {
    if (token === ')') open.pop();
    else {
      const node = token.endsWith('(')
        ? { id: token.slice(0, -1), type: 'Selector', children: [] }
        : { id: token, type: 'Idle' };
      open.at(-1).children.push(node);
      if (node.children) open.push(node);
    }
  }
  return open[0].children[0];
}
const mergedShapes = (...shapes) => merged(...shapes.map(branch));

test('sides of a conflict that would read the same are told apart by ids', () => {
  const sidesOf = (result) => {
    const { ours, theirs } = conflictWords(result, conflictsIn(result)[0], guides);
    return [ours, theirs];
  };
  expect(sidesOf(mergedShapes('r(a)', 'r(p(a))', 'r(q(a))'))).toEqual([
    'Under Selector [p]',
    'Under Selector [q]',
  ]);
  const orders = sidesOf(mergedShapes('r(a b c)', 'r(b a c)', 'r(a c b)'));
  expect(orders.map((words) => /\[.*/.exec(words)?.[0])).toEqual(['[b, a, c]', '[a, c, b]']);
});

test('a diff spells a long number as it was written', () => {
  const withGuid = (guid) => read(tree({ guid: 0 }).replace(/(?<="guid": ?)0/, guid));
  const versions = ['8926484042661614526', '8926484042661614527'].map(withGuid);
  expect(diffVersions(...versions, guides).map(changeLine)).toEqual([
    'Changed guid: 8926484042661614526 → 8926484042661614527',
  ]);
});

describe('order', () => {
  test.each([
    ['each side wraps another child', 'r(a b)', 'r(a p(b))', 'r(f(a) b)', 'r(f(a) p(b))'],
    [
      'one wraps a child that the other moves',
      'r(a b c)',
      'r(w(a) b c)',
      'r(b c a)',
      'r(b c w(a))',
    ],
    [
      'one wraps children that the other swaps',
      'r(a b c)',
      'r(w(a b) c)',
      'r(b a c)',
      'r(w(b a) c)',
    ],
    ['one unwraps and the other adds after it', 'r(w(a) b)', 'r(a b)', 'r(w(a) y b)', 'r(a y b)'],
    ['one replaces and the other adds before it', 'r(a b)', 'r(x b)', 'r(y a b)', 'r(y x b)'],
    ['each adds beside what the other removes', 'r(a b)', 'r(b y)', 'r(x a)', 'r(x y)'],
    [
      'one swaps at both ends and the other between',
      'r(a b c d e f)',
      'r(b a c d f e)',
      'r(a b d c e f)',
      'r(b a d c f e)',
    ],
  ])('merges cleanly, either way round, when %s', (_, base, one, other, expected) => {
    for (const result of [mergedShapes(base, one, other), mergedShapes(base, other, one)])
      expect([outline(result), clashes(result)]).toEqual([expected, []]);
  });

  test.each([
    [
      'one adds between two that the other swaps',
      'r(a b)',
      'r(b a)',
      'r(a y b)',
      'r(b a y)',
      'r(a y b)',
    ],
    [
      'one adds between two that the other wraps',
      'r(a b)',
      'r(w(a b))',
      'r(a y b)',
      'r(w(a b) y)',
      'r(y w(a b))',
    ],
    [
      'two moves carry nodes past each other',
      'r(a p(x) q(y) b)',
      'r(p(x) q(y a) b)',
      'r(a p(x b) q(y))',
      'r(p(x) q(y a) b)',
      'r(p(x b) q(y a))',
    ],
    [
      'one reorders a branch that the other removes',
      'r(s(a b) c)',
      'r(c)',
      'r(s(b a) c)',
      'r(c)',
      'r(s(b a) c)',
    ],
  ])('is a conflict when %s', (_, base, ours, theirs, ...expected) => {
    const result = mergedShapes(base, ours, theirs);
    expect(clashes(result)).toHaveLength(1);
    expect(['ours', 'theirs'].map((side) => outline(settled(result, side)))).toEqual(expected);
  });

  test('a transition follows both of its states into the wrappers that each side gave one', () => {
    const machine = (shape, from, to) => ({
      ...branch(shape),
      type: 'StateMachine',
      params: { transitions: [{ from, to, on: 'Go' }] },
    });
    expect(
      merged(
        machine('m(a b)', 'a', 'b'),
        machine('m(f(a) b)', 'f', 'b'),
        machine('m(a p(b))', 'a', 'p'),
      ),
    ).toEqual(read(tree(machine('m(f(a) p(b))', 'f', 'p'))).document);
  });

  test('a weight goes to the wrapper that the other side put in its place', () => {
    const weighted = branch('r(a b)');
    weighted.children[0].weight = 5;
    const [wrapper] = merged(branch('r(a b)'), branch('r(w(a) b)'), weighted).root.children;
    expect([wrapper.weight, wrapper.children[0].weight]).toEqual([5, undefined]);
  });
});

describe("an event's writes", () => {
  const event = (keys, more) => ({
    events: [
      withWrites(
        { name: 'Hit', ...more },
        [...keys].map((key) => [key, '1']),
      ),
    ],
  });
  const keysIn = ({ events }) =>
    writesOf(events[0])
      .map(([key]) => key)
      .join('');

  test('keep their new order when the other side changes something else', () => {
    const result = merged(event('ab1'), event('ab1', { comment: 'Note' }), event('b1a'));
    expect([keysIn(result), result.events[0].comment, clashes(result)]).toEqual([
      'b1a',
      'Note',
      [],
    ]);
  });

  test('clash when the sides order them differently, and settle either way', () => {
    const result = merged(event('ab1'), event('ba1'), event('a1b'));
    expect(conflictWords(result, conflictsIn(result)[0], guides).theirs).toBe(
      'a = 1, then 1 = 1, then b = 1',
    );
    expect(['ours', 'theirs'].map((side) => keysIn(settled(result, side)))).toEqual(['ba1', 'a1b']);
  });

  test('get back a write in its place, when one side removed it and the other changed it', () => {
    const result = merged(event('ab'), event('b'), {
      events: [{ name: 'Hit', set: { a: '2', b: '1' } }],
    });
    expect(writesOf(settled(result, 'theirs').events[0]).join(' ')).toBe('a,2 b,1');
  });

  test('are shown as reordered beside another change', () => {
    expect(diff(event('ab'), event('ba', { comment: 'Note' }))).toContain(
      'Changed event "Hit": in another order',
    );
  });
});

test.each([
  ['tree', 'keys', (name, it) => ({ name, type: 'int', value: it })],
  ['tree', 'events', (name, it) => ({ name, comment: `${it}` })],
  ['nodes', 'nodes', (type, it) => ({ type, kind: 'task', help: `${it}`, params: [] })],
  ['scene', 'entities', (name, it) => ({ name, position: [it, 0] })],
  ['scene', 'routes', (name, it) => ({ name, points: [[it, 0]] })],
])(
  'in a %s file, removing and changing one of the %s clashes whatever its name',
  (format, list, item) => {
    for (const name of NAMES) {
      const result = mergedAs(format, { [list]: [item(name, 1)] }, {}, { [list]: [item(name, 3)] });
      expect(conflictsIn(result).map(({ path }) => path)).toEqual([[list, name]]);
      expect([settled(result, 'ours')[list], settled(result, 'theirs')[list]]).toEqual([
        [],
        [item(name, 3)],
      ]);
    }
  },
);

test('a key or a parameter of any name shows in a diff', () => {
  const declaring = (value) => ({ keys: NAMES.map((name) => ({ name, type: 'int', value })) });
  expect(diff(declaring(1), declaring(2))).toEqual(
    NAMES.map((name) => `Changed key "${name}": value: 1 → 2`),
  );
  const scan = (origin) => ({ id: 'a', type: 'Scan', name: 'Look', params: { origin } });
  expect(diff(scan('eye'), scan('ear'))).toEqual(['Changed Scan "Look" [a]: origin "eye" → "ear"']);
});

test("starting values of any name merge, in a subtree's call and in a scene", () => {
  const values = (names) =>
    names.length > 0 ? Object.fromEntries(names.map((name) => [name, 1])) : undefined;
  const versions = [['x'], [], ['x', ...NAMES]].map(values);
  const call = merged(
    ...versions.map((values) => ({ id: 'a', type: 'Subtree', params: { values } })),
  );
  const scene = mergedAs(
    'scene',
    ...versions.map((values) => ({ entities: [{ name: 'keys', behaviourTree: { values } }] })),
  );
  for (const result of [call.root.params.values, scene.entities[0].behaviourTree.values])
    expect(Object.keys(result).sort()).toEqual(NAMES.toSorted());
});

test("neighbouring changes merge in place in a scenario's inputs, a choice's options and a project", () => {
  const inputs = (...events) => ({
    inputs: events.map((event) => ({ type: 'send', at: 1, entity: 'Guard', event })),
  });
  expect(mergedAs('scenario', inputs('a', 'b'), inputs('a', 'B'), inputs('A', 'b'))).toMatchObject(
    inputs('A', 'B'),
  );
  const choice = (...options) => ({
    nodes: [{ type: 'Pose', kind: 'task', params: [{ name: 'as', type: 'choice', options }] }],
  });
  expect(mergedAs('nodes', choice('a', 'b'), choice('a', 'B'), choice('A', 'b'))).toMatchObject(
    choice('A', 'B'),
  );
  expect(mergedAs('project', {}, { comment: 'Ours' }, { target: 'btcpp' })).toMatchObject({
    comment: 'Ours',
    target: 'btcpp',
  });
});

describe("a value for a team's parameter", () => {
  const node = (type, params, more) => ({ id: 'a', type, params, ...more });

  test.each([
    ['equals our default', 'Scan', { range: 8 }],
    ['equals our default for what it plays as', 'Twice', { count: 2 }],
  ])('is merged, shown in a diff and saved when it %s', (_, type, params) => {
    const result = merged(node(type), node(type, undefined, { name: 'Ours' }), node(type, params));
    expect(JSON.parse(files.write('tree', result)).root).toEqual(
      node(type, params, { name: 'Ours' }),
    );
    expect(diff(node(type), node(type, params))).toEqual([expect.stringMatching(/not set → \d$/)]);
  });

  test('clashes with another value, though it equals our default', () => {
    expect(
      clashes(merged(node('Scan'), node('Scan', { range: 9 }), node('Scan', { range: 8 }))),
    ).toEqual(['value']);
  });

  test('is read as written, since their version of the type may take other values', () => {
    const params = { range: '8', Origin: 1 };
    expect(read(tree(node('Scan', params))).document.root.params).toEqual(params);
  });
});

describe('with no ids', () => {
  const log = (message, more) => ({ type: 'Log', params: { message }, ...more });
  const sequence = (...children) => ({ type: 'Sequence', children });
  const [a, b, c] = ['a', 'b', 'c'].map((it) => log(it));
  const shown = (document) =>
    outline(document, ({ name, params }) => name ?? params?.message ?? '');
  const mergedLists = (...lists) => merged(...lists.map((list) => sequence(...list)));

  test('two names for one node clash, and it stays one node', () => {
    const result = mergedLists(
      [a, b],
      [log('a', { name: 'Mine' }), b],
      [log('a', { name: 'Theirs' }), b],
    );
    expect([shown(result), shown(settled(result, 'theirs'))]).toEqual(['(Mine b)', '(Theirs b)']);
  });

  test.each([
    ['each side removes another node', [a, b, c], [b, c], [a, c], '(c)'],
    ['both add the same node in front', [a], [c, a], [c, a], '(c a)'],
    [
      'one moves a node that the other names',
      [a, sequence(b)],
      [sequence(b, a)],
      [log('a', { name: 'N' }), sequence(b)],
      '((b N))',
    ],
    [
      'equal nodes differ by their neighbours',
      [a, b, a],
      [b, a],
      [a, b, log('a', { name: 'N' })],
      '(b N)',
    ],
  ])('a merge is clean when %s', (_, base, ours, theirs, expected) => {
    const result = mergedLists(base, ours, theirs);
    expect([shown(result), clashes(result)]).toEqual([expected, []]);
  });

  test.each([
    ['one removes a node that the other rewrites', [a, b], [b], [log('z', { name: 'N' }), b]],
    ['both rewrite one node', [a, b], [log('y', { name: 'M' }), b], [log('z', { name: 'N' }), b]],
    ['one removes a node that the other moves', [a, sequence(b)], [sequence(b)], [sequence(b, a)]],
    [
      'one removes one of two equal nodes, and the other changes one',
      [a, a],
      [a],
      [log('a', { name: 'N' }), a],
    ],
  ])('it is a conflict when %s', (_, base, ours, theirs) => {
    expect(clashes(mergedLists(base, ours, theirs))).not.toEqual([]);
    expect(clashes(mergedLists(base, theirs, ours))).not.toEqual([]);
  });

  test('an id that one side writes for a node is kept', () => {
    expect(
      mergedLists([a], [log('a', { name: 'N' })], [log('a', { id: 'hello' })]).root.children,
    ).toEqual([log('a', { id: 'hello', name: 'N' })]);
  });

  test('a note that either side removes is gone', () => {
    const notes = (...texts) => ({ notes: texts.map((text) => ({ text })) });
    expect(merged(notes('a', 'b', 'c'), notes('b', 'c'), notes('a', 'c')).notes).toMatchObject([
      { text: 'c' },
    ]);
  });

  test('two nodes that share an id stay two', () => {
    const [one, two] = ['a', 'b'].map((it) => log(it, { id: 'same' }));
    expect(shown(mergedLists([one, two], [one, two, c], [one, { ...two, name: 'N' }]))).toBe(
      '(a N c)',
    );
  });

  test('a diff names only the node that was put in front', () => {
    expect(diff(sequence(a, b), sequence(c, a, b))).toEqual([
      'Added Log "c" [root.0] to Sequence, at place 1',
    ]);
  });
});

describe('a conflict', () => {
  const wait = (seconds) => ({ id: 'a', type: 'Wait', params: { seconds } });
  const clash = merged(wait(2), wait(3), wait(4));

  test('can be settled for a third value', () => {
    const typed = setParams(clash, ['a'], { seconds: 7 });
    const words = [clash, typed].map((it) => thirdValueWords(it, conflictsIn(it)[0], guides));
    expect([words, settled(typed, 'current').root]).toEqual([[undefined, '7'], wait(7)]);
  });

  test('about a key that has since been removed settles to a file that can be read', () => {
    const result = merged(
      ...[1, 2, 3].map((value) => ({ keys: [{ name: 'hp', type: 'int', value }] })),
    );
    expect(settled({ ...result, keys: [] }, 'theirs').keys).toEqual([]);
  });

  test('in the base comes back only if the sides settled it differently', () => {
    const again = (ours, theirs) =>
      clashes(merge(JSON.stringify(clash), tree(wait(ours)), tree(wait(theirs))));
    expect([again(3, 4), again(4, 3), again(4, 4), again(3, 3)]).toEqual([
      ['value'],
      ['value'],
      [],
      [],
    ]);
  });
});
