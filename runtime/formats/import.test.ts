import { describe, expect, test } from 'vitest';
import { catalogueOf } from '../catalogue';
import { MAX_NODES } from '../document/limits';
import { paramGuide } from '../nodes/shared-params';
import { ProjectFiles } from '../project/check/project-files';
import { faceOf } from '../project/layout/face';
import { importFiles } from './import';
import { faithful, imported, projectOf, sample } from './testing/trip';

const btcpp = (body, more = '') =>
  `<root BTCPP_format="4"><BehaviorTree ID="Main">${body}</BehaviorTree>${more}</root>`;
const guidesOf = (project) => project.files.catalogue().guides;

describe('a second import', () => {
  const main = (msec) =>
    btcpp('<SubTree ID="Rest"/>', `<BehaviorTree ID="Rest"><Sleep msec="${msec}"/></BehaviorTree>`);
  const again = (project, sources, options) =>
    project.import(sources, undefined, options).written.map((it) => `${it.state} ${it.path}`);

  test('finds each earlier copy, wherever it was moved and however it was renamed', () => {
    const [first, second] = imported({ 'main.xml': main(1) }).written;
    const project = projectOf({ 'ai/boss.bt.json': first.text, 'lib/nap.bt.json': second.text });
    const options = { folder: 'trees', followCopies: true };
    expect(again(project, { 'main.xml': main(2) }, options)).toEqual([
      'replaces ai/boss.bt.json',
      'replaces lib/nap.bt.json',
    ]);
    expect(project.tree('ai/boss.bt.json').root.params.tree).toBe('lib/nap.bt.json');
  });

  test.each(['soldier.xml', 'porter.xml', 'warden.vxbt'])(
    'finds the copy of %s in another folder',
    (name) => {
      const sources = { [name]: sample(name) };
      const project = projectOf().import(sources, undefined, { folder: 'old' });
      const states = again(project, sources, { folder: 'new', followCopies: true });
      expect(states.filter((it) => !it.startsWith('unchanged old/'))).toEqual([]);
      expect(states).not.toEqual([]);
    },
  );

  test('does not take a tree of the same name from another file for a copy', () => {
    const project = imported({ 'a.xml': btcpp('<AlwaysSuccess/>') });
    const sources = { 'b.xml': btcpp('<AlwaysSuccess/>') };
    expect(again(project, sources, { followCopies: true })).toEqual(['new b.bt.json']);
  });
});

test('progress passes through every stage, and only grows', () => {
  const steps = [];
  const names = ['a.xml', 'b.xml', 'c.xml'];
  const disk = { read: () => btcpp('<AlwaysSuccess/>') };
  importFiles(names, disk, new ProjectFiles(catalogueOf), { folder: '' }, (it) => steps.push(it));
  const shares = steps.map(({ share }) => share);
  expect(shares).toEqual([...new Set(shares)].sort());
  expect(shares.at(-1)).toBeGreaterThan(0.8);
  expect(new Set(steps.map(({ doing }) => doing)).size).toBe(5);
});

test.each([
  [
    'nodes',
    btcpp(`<Sequence>${'<A _successIf="a"/>'.repeat(MAX_NODES / 4)}</Sequence>`),
    '100000 nodes',
  ],
  ['bytes', btcpp(`<!-- a${'\x01'.repeat(6_000_000)} --><AlwaysSuccess/>`), '32 MB'],
])(
  'a tree that would have too many %s to open is refused, and the others come in',
  (_, big, limit) => {
    const sources = { 'big.xml': big, 'small.xml': btcpp('<AlwaysSuccess/>') };
    const { problems, written } = projectOf().import(sources, Object.keys(sources));
    expect(problems).toMatchObject([{ file: 'big.xml', message: expect.stringContaining(limit) }]);
    expect(written.map(({ path }) => path)).toEqual(['small.bt.json']);
  },
);

test.each([
  '{ "version": "0.3.0", "root": "a", "nodes": {} }',
  '{ "title": "a < b" }',
  '[{ "name": "a" }]',
  '{ "version": 1, "nodes": [ }',
])('JSON of another tool is called JSON: %s', (text) => {
  const [{ message, remedy }] = projectOf().import({ 'a.json': text }).problems;
  expect(message + remedy).toContain('JSON');
});

describe('numbers that BehaviorTree.CPP compares with a tolerance', () => {
  const isReported = (script, node) =>
    imported(btcpp(`<Sequence><Script code="${script}"/>${node}</Sequence>`))
      .said()
      .some((it) => /^approximated.*for equal/.test(it));
  const check = (code) => `<ScriptCondition code="${code}"/>`;

  test.each([
    ['a := 0.1; a += 0.2', check('a == 0.3')],
    ['a := 0.7; a += 0.3', check('a != 1')],
    ['a := 1; b := 1; a := b; b := b / 3', check('a * 3 == 1')],
    ['a := 1', check('fromGame == 0')],
    ['a := 1', `<Measure out="{a}"/>${check('a == 2')}`],
    ['a := 0.5; isHalf := a == 0.5', ''],
    ['a := 0.5', '<AlwaysSuccess _failureIf="a == 0.5"/>'],
    ['a := 0.5', '<Switch2 variable="{a}" case_1="0.5" case_2="1"><A/><A/><A/></Switch2>'],
  ])('are reported: %s then %s', (script, node) => {
    expect(isReported(script, node)).toBe(true);
  });

  test.each([
    ['a := 1; a += 2', check('a == 3')],
    ['a := 0.5', check('a > 0.3')],
    ["a := 'x'", check("a == 'x'")],
    ['a := RED', check('a == 2')],
  ])('are not whole numbers, ranges or text: %s then %s', (script, node) => {
    expect(isReported(script, node)).toBe(false);
  });
});

describe('XML comments', () => {
  const commentsIn = (text) =>
    [...text.matchAll(/<!--([^]*?)-->/g)].map(([, it]) => it.replace(/^[ \t]+/gm, '').trim());
  const ROW = '\n<!-- ===== -->\n<!-- One.\n\nStill one. -->\n<!-- Two. -->\n';

  test.each([
    ['a node', btcpp(`${ROW}<AlwaysSuccess/>`)],
    ['a node, and one at the end of its line', btcpp(`${ROW}<AlwaysSuccess/> <!-- Three. -->\n`)],
    ['a file', ROW + btcpp('<AlwaysSuccess/>')],
    ['a tree', btcpp('<AlwaysSuccess/>').replace('<Beh', `${ROW}<Beh`)],
    ['a CRYENGINE node', `<BehaviorTree><Root>${ROW}<Halt/></Root></BehaviorTree>`],
    ['a CRYENGINE state', sample('banner-comment.xml')],
  ])('go back one by one, with their ruled lines, from before %s', (_, source) => {
    const project = faithful(source);
    expect(commentsIn(project.text(project.written[0].format))).toEqual(commentsIn(source));
  });

  test('stay apart when one is edited', () => {
    const project = faithful(btcpp('\n<!-- One. -->\n<!-- Two. -->\n<AlwaysSuccess/>'));
    project.edit(({ root }) => (root.comment = root.comment.replace('Two', 'Second')));
    expect(commentsIn(project.text('btcpp'))).toEqual(['One.', 'Second.']);
  });

  test('come in without the lines that they rule', () => {
    const comments = (source) =>
      imported(source)
        .nodes()
        .flatMap(({ comment }) => comment ?? []);
    expect(comments(sample('banner-comment.xml'))).toEqual([
      'Resting\n\nSits by the fire until something happens.',
    ]);
    expect(comments(btcpp('\n<!-- ##### Rest - a ==== b ##### -->\n<A/>'))).toEqual([
      'Rest - a ==== b',
    ]);
  });
});

test('a parameter called "name" is not labelled like the name of its node', () => {
  const stance = guidesOf(imported(sample('banner-comment.xml'))).get('Stance');
  expect(paramGuide(stance, 'name').title).toBe('Stance name');
});

test('a card keeps its title when a parameter starts with the same word', () => {
  const project = imported(btcpp('<Spin spin_dist="1.57"/>'));
  const { title, summary } = faceOf(guidesOf(project), project.tree().root).body;
  expect([title.text, summary.text]).toEqual(['Spin', 'spin dist 1.57']);
});
