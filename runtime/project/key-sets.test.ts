import { describe, expect, test } from 'vitest';
import { conflictsIn } from '../document/conflicts';
import { seenBy } from '../document/seen';
import { emptyTree } from '../document/tree';
import { changeLine, diffVersions } from './diff/diff';
import { conflictWords } from './diff/words';
import { copy, paste } from './edit/clips';
import { renameCaveats } from './edit/rename-caveats';
import { extractSubtree, inlineSubtree, sharingSet } from './edit/subtrees';
import { fixesFor } from './fixes/fixes';
import { linesOf, projectOf, textOf } from './index/testing/project';
import { rename } from './keys/rename';
import { fileOf, mergerWith } from './merge/testing/texts';

const [SET, TREE, SUB] = ['cast.keys.json', 'guard.bt.json', 'fight.bt.json'];
const [SCENE, SCENARIO] = ['yard.scene.json', 'yard.scenario.json'];
const ALERT = { name: 'Alert', options: ['Calm', 'Wary', 'Combat'] };

const node = (id, type, params) => ({ id, name: id, type, params });
const check = (id, expression) => node(id, 'Check', { expression });
const all = (...children) => ({ id: 'top', type: 'Sequence', children });
const int = (name, more) => ({ name, type: 'int', value: 1, ...more });

const CAST = {
  [SET]: {
    enums: [ALERT],
    keys: [
      { name: 'alert', type: 'enum', of: 'Alert' },
      { name: 'seen', type: 'list', of: 'Alert', value: ['Combat'] },
      { name: 'word', type: 'string', value: 'Combat' },
      int('ammo'),
    ],
    presets: [{ name: 'Hard', values: { alert: 'Combat', ammo: { times: 2 } } }],
    events: [{ name: 'Hit', set: { alert: 'Alert.Combat' } }],
  },
  [TREE]: {
    uses: [SET],
    values: { ammo: 6 },
    root: all(
      check('armed', 'ammo > 0 and alert < Alert.Combat'),
      node('pick', 'PickBest', { list: 'seen', into: 'alert', where: 'ammo > 0' }),
      node('call', 'Subtree', { tree: SUB, values: { seen: ['Combat'] } }),
    ),
  },
  [SUB]: {
    uses: [SET],
    root: {
      ...all(
        node('rouse', 'SetKey', { key: 'alert', value: 'Combat' }),
        node('say', 'SetKey', { key: 'word', value: 'Combat' }),
      ),
      decorators: [node('turn', 'Token', { tag: 'attack' })],
    },
  },
  [SCENE]: {
    entities: [
      {
        name: 'Bot',
        position: [0, 0],
        behaviourTree: { tree: TREE, squad: 'Red', presets: ['Hard'], values: { alert: 'Combat' } },
      },
    ],
  },
  [SCENARIO]: {
    scene: SCENE,
    presets: ['Hard'],
    expectations: [
      { type: 'key', entity: 'Bot', key: 'alert', test: '==', value: 'Combat', to: 1 },
    ],
  },
};

const castWith = (more = {}) => projectOf({ ...CAST, ...more });
const renaming = (of, from, to, more) => ({ kind: 'rename', of, from, to, tree: SET, ...more });
const pathsOf = (files) => files.map(({ path }) => path);
const errorsIn = (project) => project.problems().filter(({ severity }) => severity === 'error');

describe('usages and renames', () => {
  test('an option is found where a key of its enum is given it, and not in other text', () => {
    const project = castWith({ 'bark.lua': 'if a == "Combat" then end' });
    const named = { of: 'option', name: 'Combat', enum: 'Alert', tree: TREE };
    expect(linesOf(project.ask('usages', named).files)).toEqual([
      `${SUB}: rouse: writes`,
      `${TREE}: armed: reads`,
      `${TREE}: call: writes`,
      'bark.lua: Line 1: mentions',
      `${SET}: Enum Alert: declares`,
      `${SET}: Preset Hard: writes`,
      `${SET}: Key seen: writes`,
      `${SET}: Event Hit: reads`,
      `${SCENARIO}: Expectation 1: reads`,
      `${SCENE}: Bot: writes`,
    ]);
    const { review } = project.refactor(renaming('option', 'Combat', 'At war', { enum: 'Alert' }));
    expect(linesOf(review)).toEqual(['bark.lua: Line 1: mentions']);
    expect(project.get(SET).events[0].set.alert).toBe('Alert.`At war`');
    expect(project.get(SUB).root.children.map((it) => it.params.value)).toEqual([
      'At war',
      'Combat',
    ]);
    expect(errorsIn(project)).toEqual([]);
  });

  test('search finds a preset in the scenes and scenarios that use it', () => {
    const paths = (query) => pathsOf(castWith().ask('search', query).files);
    expect(paths({ text: 'har' })).toEqual([SET, SCENARIO, SCENE]);
    expect(paths({ text: 'har', field: 'comments' })).toEqual([]);
  });

  test("a team's enum and list parameters follow the enum's new name, and an option's", () => {
    const params = [
      { name: 'mood', type: 'enum', of: 'Alert', default: 'Combat' },
      { name: 'when', type: 'list', of: 'Alert' },
    ];
    const project = castWith({
      'game.nodes.json': { nodes: [{ type: 'Pose', kind: 'task', params }] },
      'pose.bt.json': { uses: [SET], root: node('pose', 'Pose', { when: ['Calm', 'Combat'] }) },
    });
    project.refactor(renaming('option', 'Combat', 'War', { enum: 'Alert' }));
    project.refactor(renaming('enum', 'Alert', 'Mood'));
    expect(project.get('game.nodes.json').nodes[0].params).toMatchObject([
      { of: 'Mood', default: 'War' },
      { of: 'Mood' },
    ]);
    expect(project.get('pose.bt.json').root.params).toEqual({ when: ['Calm', 'War'] });
    expect(errorsIn(project)).toEqual([]);
  });

  test.each([
    ['key', 'alert', [SUB, TREE, SET, SCENARIO, SCENE]],
    ['key', 'ammo', [TREE, SET]],
    ['enum', 'Alert', [TREE, SET]],
    ['event', 'Hit', [SET]],
    ['preset', 'Hard', [SET, SCENARIO, SCENE]],
    ['token', 'attack', [SUB]],
    ['squad', 'Red', [SCENE]],
  ])('the %s %s is renamed in every file that has it', (of, from, paths) => {
    const project = castWith();
    expect(pathsOf(project.refactor(renaming(of, from, 'other', { tree: TREE })).edits)).toEqual(
      paths,
    );
    expect(errorsIn(project)).toEqual([]);
    expect(project.ask('usages', { of, name: from }).files).toEqual([]);
  });

  test('a copy of an enum is renamed with it, and one with other options is not', () => {
    const own = (options) => ({ enums: [{ name: 'Alert', options }] });
    const project = castWith({ 'a.bt.json': own(ALERT.options), 'b.bt.json': own(['Calm']) });
    const { edits } = project.refactor(renaming('option', 'Calm', 'x', { enum: 'Alert' }));
    expect(pathsOf(edits)).toEqual(['a.bt.json', SET]);
  });

  test('a tag that a team’s type fixes is renamed too', () => {
    const nodes = [
      { type: 'Turn', kind: 'decorator', playsAs: { type: 'Token', params: { tag: 'attack' } } },
    ];
    const root = { ...node('wait', 'Idle'), decorators: [node('turn', 'Turn')] };
    const project = castWith({ 'team.nodes.json': { nodes }, 'a.bt.json': root });
    project.refactor(renaming('token', 'attack', 'strike'));
    expect(project.get('team.nodes.json').nodes[0].playsAs.params.tag).toBe('strike');
    expect(project.ask('usages', { of: 'token', name: 'attack' }).files).toEqual([]);
    expect(errorsIn(project)).toEqual([]);
  });

  test.each([
    ['a squad key', { keys: [int('hp', { squad: true })] }, /squad key called "mana"/],
    [
      'a key that keyOf reads',
      { keys: [int('hp')], root: check('c', 'keyOf(self, hp) > 0') },
      /"mana"/,
    ],
  ])('%s is one key in trees that never meet', (_, tree, refusal) => {
    const squad = tree.keys[0].squad;
    const project = projectOf({
      'a.bt.json': tree,
      'b.bt.json': { keys: tree.keys },
      'c.bt.json': { keys: [int('mana', { squad })] },
    });
    const from = (to) => renaming('key', 'hp', to, { tree: 'b.bt.json' });
    expect(project.ask('plan', from('mana')).refusal).toMatch(refusal);
    expect(renameCaveats(project.get('a.bt.json'), 'key', 'hp', 'x', project.around)).toHaveLength(
      1,
    );
    expect(pathsOf(project.refactor(from('health')).edits)).toEqual(['a.bt.json', 'b.bt.json']);
  });

  test('a set’s event reaches the key of a caller that maps it away', () => {
    const root = node('call', 'Subtree', { tree: SUB, keys: { alert: 'mood' } });
    const keys = ['alert', 'mood'].map((name) => ({ name, type: 'enum', of: 'Alert' }));
    const project = castWith({ 'a.bt.json': { enums: [ALERT], keys, root } });
    project.refactor(renaming('key', 'alert', 'state'));
    expect(project.get('a.bt.json').keys.map(({ name }) => name)).toEqual(['state', 'mood']);
  });

  test('a name that a tree inherits is taken', () => {
    const project = castWith({ 'a.bt.json': { uses: [SET], keys: [int('own')] } });
    expect(project.ask('plan', renaming('key', 'own', 'ammo', { tree: 'a.bt.json' })).refusal).toBe(
      `${SET}, which a.bt.json uses, already has a key called "ammo".`,
    );
    const tree = project.get('a.bt.json');
    expect(rename(tree, 'key', 'own', 'ammo', project.around)).toBe(tree);
  });

  test('a key that would become a list’s item, or hide an enum, says so', () => {
    const broken = (to) => linesOf(castWith().ask('plan', renaming('key', 'ammo', to)).affected);
    expect(broken('item')).toEqual([`${TREE}: pick: would mean the list’s item`]);
    expect(broken('Alert')).toContain(`${TREE}: armed: error`);
    expect(broken('rounds')).toEqual([]);
  });

  test('removing an option lists what names it, and what an unset key would read as', () => {
    const project = castWith();
    const removal = (option) => ({ kind: 'removeOption', enum: 'Alert', option, tree: TREE });
    expect(pathsOf(project.ask('plan', removal('Combat')).affected)).toEqual([
      SUB,
      TREE,
      SET,
      SCENARIO,
      SCENE,
    ]);
    expect(project.ask('plan', removal('Calm')).affected[0].hits).toMatchObject([
      { label: 'Key alert', parts: ['Unset, it would read as Wary.'] },
    ]);
    expect(project.refactor(removal('Wary')).affected).toEqual([]);
    expect(project.get(SET).enums[0].options).toEqual(['Calm', 'Combat']);
  });

  test('retyping a set’s key converts its values wherever it is inherited, and lists what breaks', () => {
    const project = castWith();
    const retyping = (name, type, of) => ({ kind: 'retypeKey', file: SET, name, type, of });
    const { affected } = project.refactor(retyping('alert', 'list', 'Alert'));
    expect([
      project.get(SET).presets[0].values.alert,
      project.get(SUB).root.children[0].params.value,
      project.get(SCENE).entities[0].behaviourTree.values.alert,
      project.get(SCENARIO).expectations[0].value,
    ]).toEqual(Array(4).fill(['Combat']));
    expect(linesOf(affected)).toContain(`${TREE}: armed: error`);
    expect(linesOf(project.refactor(retyping('ammo', 'string')).edits)).toEqual([
      `${TREE}: Starting values: value of ammo`,
      `${SET}: Key ammo: type`,
      `${SET}: Key ammo: starting value`,
    ]);
    expect(project.get(TREE).values).toEqual({ ammo: '6' });
  });

  test('the graph and a move follow a set', () => {
    const project = castWith();
    project.refactor({ kind: 'move', from: SET, to: 'keys/cast.keys.json' });
    expect(project.ask('graph').find(({ path }) => path === SUB).uses).toEqual([
      'keys/cast.keys.json',
    ]);
  });

  test('a replacement reaches sets, and says which scenes would keep the old name', () => {
    const project = castWith();
    expect(linesOf(project.ask('search', { text: 'wary' }).files)).toEqual([
      `${SET}: Enum Alert: option`,
    ]);
    const replacing = (text, to) => ({ kind: 'replaceText', query: { text, matchCase: true }, to });
    expect(project.refactor(replacing('ammo', 'rounds')).affected).toEqual([]);
    expect(errorsIn(project)).toEqual([]);
    expect(pathsOf(project.ask('plan', replacing('Hard', 'Cruel')).affected)).toEqual([
      SCENARIO,
      SCENE,
    ]);
    expect(project.ask('plan', replacing('Wary', 'Calm')).edits).toEqual([]);
  });
});

describe('moving keys to a set', () => {
  const mood = { name: 'mood', type: 'enum', of: 'Alert' };
  const moving = (keys, to = 'new.keys.json') => ({
    kind: 'moveToSet',
    file: 'a.bt.json',
    keys,
    to,
  });
  const calling = (theirs, more) =>
    castWith({
      'a.bt.json': {
        enums: [ALERT],
        keys: [int('hp'), mood, int('kept')],
        root: node('call', 'Subtree', { tree: 'b.bt.json' }),
      },
      'b.bt.json': { keys: [theirs], root: check('c', 'hp > 0') },
      ...more,
    });

  test('takes their enums along, and a tree that shares one inherits it with its own start', () => {
    const project = calling(int('hp', { value: 5, comment: 'Hit points' }));
    const { creates, affected, review } = project.refactor(moving(['hp', 'mood']));
    expect([creates, affected]).toEqual(['new.keys.json', []]);
    expect(linesOf(review)).toEqual(['b.bt.json: Key hp: loses its comment']);
    expect(project.get(creates)).toMatchObject({ enums: [ALERT], keys: [int('hp'), mood] });
    expect(project.get('a.bt.json')).toMatchObject({ uses: [creates], keys: [int('kept')] });
    expect(project.get('b.bt.json')).toMatchObject({
      uses: [creates],
      keys: [],
      values: { hp: 5 },
    });
    expect(errorsIn(project)).toEqual([]);
  });

  test('leaves a tree that could not use the set', () => {
    const { edits, review } = calling(int('hp', { type: 'float' })).refactor(moving(['hp']));
    expect(pathsOf(edits)).toEqual(['a.bt.json', 'new.keys.json']);
    expect(review[0].hits[0].parts).toEqual(['Its key "hp" is float, but int in new.keys.json.']);
  });

  test('is refused where a user of the set has the name for something else', () => {
    const project = calling(int('hp'), {
      'c.bt.json': { uses: [SET], keys: [{ name: 'hp', type: 'bool' }] },
    });
    expect(project.ask('plan', moving(['hp'], SET)).refusal).toMatch(/^c.bt.json could not use/);
  });

  test('says what else the set would bring', () => {
    const root = check('c', 'ammo > 0');
    const project = castWith({ 'a.bt.json': { keys: [int('hp'), int('ammo')], root } });
    expect(project.ask('plan', moving(['hp'], SET)).affected[0].hits[0].parts).toEqual([
      'The preset "Hard" would have another effect on "ammo".',
    ]);
  });
});

describe('extract, inline and paste', () => {
  const { around, get } = castWith();

  test('a subtree uses the sets that it needs, and a new one for the tree’s own keys', () => {
    const keys = [int('hp'), int('mine', { local: true }), int('kept')];
    const tree = { ...get(TREE), keys, root: all(check('c', 'hp + mine + ammo > 0')) };
    const made = sharingSet(extractSubtree(tree, around, 'c', 'c.bt.json'), around, 'c.keys.json');
    expect(made.set.keys).toEqual([int('hp')]);
    expect(made.tree).toMatchObject({ uses: [SET, 'c.keys.json'], keys: keys.slice(1) });
    expect(made.subtree).toMatchObject({ uses: [SET, 'c.keys.json'], keys: [int('mine')] });
    const inheriting = extractSubtree(get(TREE), around, 'armed', 'c.bt.json');
    expect(inheriting.subtree).toMatchObject({ uses: [SET], keys: [], events: [] });
    expect(sharingSet(inheriting, around, 'c.keys.json')).toBeUndefined();
  });

  test('an inline says that the subtree’s presets would begin to count', () => {
    const tree = { ...emptyTree(), root: node('call', 'Subtree', { tree: SUB }) };
    const made = inlineSubtree(tree, around, 'call');
    expect(made.tree).toMatchObject({ uses: [SET], keys: [] });
    expect(made.caveats).toEqual([expect.stringMatching(/^The preset "Hard" would have another/)]);
  });

  test('a paste brings a set, or copies from it where that would clash', () => {
    const clip = copy(get(TREE), around, ['armed']);
    const host = (more) => ({ ...emptyTree(), root: all(), ...more });
    expect(paste(host(), around, clip).tree).toMatchObject({
      uses: [SET],
      keys: [],
      values: { ammo: 6 },
    });
    const { tree } = paste(host({ enums: [{ name: 'Alert', options: ['On'] }] }), around, clip);
    expect(tree.detached[0].params.expression).toBe('ammo > 0 and alert < Alert2.Combat');
    expect(tree.keys).toMatchObject([{ name: 'alert', of: 'Alert2' }, int('ammo', { value: 6 })]);
    expect(seenBy(tree, around.keySetAt).problems).toEqual([]);
    expect(paste(host(), { ...around, keySetAt: () => undefined }, clip).caveats[0]).toMatch(
      /does not have/,
    );
  });
});

test.each([
  ['undeclared-key', { root: check('c', 'ammo > 0') }, 'Use cast.keys.json, which has “ammo”'],
  ['undeclared-key', { uses: [SET], root: check('c', 'amo > 0') }, 'Change to “ammo”'],
  ['missing-key-set', { uses: ['keys/cast.keys.json'] }, `Change to ${SET}`],
  [
    'duplicate-key',
    { uses: [SET], keys: [int('ammo', { value: 3 })] },
    'Inherit from cast.keys.json instead',
  ],
  ['duplicate-event', { uses: [SET], events: [{ name: 'Hit' }] }, 'Remove the second declaration'],
  ['unknown-key', { uses: [SET], values: { amo: 2 } }, 'Change to “ammo”'],
  [
    'unknown-key',
    { keys: [int('hp')], values: { hp: 2 } },
    'Give the value where the key is declared',
  ],
  [
    'missing-enum',
    { keys: [{ name: 'k', type: 'enum', of: 'Alert' }] },
    'Use cast.keys.json, which has “Alert”',
  ],
  ['key-value', { uses: [SET], values: { alert: 'combat' } }, 'Change to “Combat”'],
  ['empty-range', { keys: [int('hp', { min: 2, max: 0 })] }, 'Swap min and max'],
  ['local-key', { keys: [int('hp', { local: true })] }, 'Make it shared', 'a.keys.json'],
  ['key-set-cycle', { uses: ['a.keys.json'] }, 'Stop using it here', 'a.keys.json'],
  [
    'undeclared-key',
    { events: [{ name: 'E', set: { k: '1' } }] },
    'Declare key “k”',
    'a.keys.json',
  ],
  ['unknown-preset', { scene: SCENE, presets: ['hard'] }, 'Change to “Hard”', 'a.scenario.json'],
])('%s in %j is mended by “%s”', (code, contents, title, path = 'a.bt.json') => {
  const user = { uses: path.includes('.keys') ? [path] : [], root: node('idle', 'Idle') };
  const project = castWith({ [path]: contents, 'user.bt.json': user });
  const found = () => project.problems().find((it) => it.file === path && it.code === code);
  const context = {
    signatures: project.around.signatures,
    paths: project.held.paths(),
    documentAt: project.get,
  };
  const [fix] = fixesFor(found(), context);
  expect(fix.title).toBe(title);
  project.set(path, textOf(path, fix.change(project.get(path))));
  expect(found()).toBeUndefined();
});

describe('diff and merge', () => {
  const { merge, read, guides, settled } = mergerWith();
  const { around } = castWith();
  const base = CAST[SET];
  const setWith = (members) => fileOf('keys', { ...base, ...members });
  const hard = (values) => ({
    presets: [{ name: 'Hard', values: { ...base.presets[0].values, ...values } }],
  });
  const options = (...list) => ({ enums: [{ name: 'Alert', options: list }] });
  const merged = (ours, theirs) => merge(setWith({}), setWith(ours), setWith(theirs));

  test('a diff names the enum, the preset and the key', () => {
    const after = {
      ...hard({ ammo: 3 }),
      ...options(...ALERT.options, 'Dead'),
      uses: ['b.keys.json'],
    };
    expect(diffVersions(read(setWith({})), read(setWith(after)), guides).map(changeLine)).toEqual([
      'Added key set "b.keys.json"',
      'Added option "Dead" to enum "Alert"',
      'Changed preset "Hard": ammo: { times: 2 } → 3',
    ]);
  });

  test('values of one preset, and options of one enum, merge one by one', () => {
    const result = merged(
      { ...hard({ word: 'a' }), ...options('Asleep', ...ALERT.options) },
      { ...hard({ ammo: 3 }), ...options(...ALERT.options, 'Dead') },
    );
    expect(result.conflicts).toBeUndefined();
    expect(result.presets[0].values).toEqual({ alert: 'Combat', ammo: 3, word: 'a' });
    expect(result.enums[0].options).toEqual(['Asleep', 'Calm', 'Wary', 'Combat', 'Dead']);
  });

  test('a list is one value', () => {
    const starting = (value) => ({ keys: base.keys.with(1, { ...base.keys[1], value }) });
    const result = merged(starting(['Calm', 'Combat']), starting(['Combat', 'Wary']));
    expect(conflictsIn(result).map((it) => conflictWords(result, it, guides).subject)).toEqual([
      'key "seen": value',
    ]);
    expect(settled(result, 'theirs').keys[1].value).toEqual(['Combat', 'Wary']);
  });

  test('a new preset follows a key that the other side renamed, and keeps one that it removed', () => {
    const easy = { presets: [...base.presets, { name: 'Easy', values: { ammo: 9, word: '' } }] };
    const renamed = rename(read(setWith({})).document, 'key', 'ammo', 'rounds', around);
    expect(merged(renamed, easy).presets[1].values).toEqual({ rounds: 9, word: '' });
    expect(conflictsIn(merged({ keys: base.keys.toSpliced(2, 1) }, easy))).toMatchObject([
      { path: ['keys', 'word'] },
    ]);
  });
});
