import { describe, expect, test } from 'vitest';
import { ARENA } from '../../arena/nodes/list';
import { BUILT_IN, catalogueOf } from '../../catalogue';
import { loadNodeTypes } from '../../document/node-types';
import { compile, keys, n, play, served, under } from '../../testing/trees';
import { idle } from '../tasks/idle';
import { summarise } from '../wording';
import { arenaPlay } from './in-arena';
import { teamTypes } from './types';

function filesOf(nodes) {
  const { document } = loadNodeTypes('', { format: 'espalier-nodes', version: 1, nodes });
  return new Map([['team.nodes.json', document]]);
}

const team = (nodes, implementations?) =>
  teamTypes(filesOf(nodes), BUILT_IN.types, { arena: arenaPlay(ARENA), ...implementations });
const using = (nodes, implementations?) => ({
  types: [...team(nodes, implementations).types.values()],
});
const errorsOf = (tree, options) =>
  compile(tree, options).problems.flatMap((it) => (it.severity === 'error' ? it.code : []));

describe('a stand-in', () => {
  test.each([
    [undefined, ['enter a, success a', 'enter a, success a', 'enter a, success a']],
    [{ result: 'failure', seconds: 0.2 }, ['enter a', '', 'failure a']],
    [{ result: 'running' }, ['enter a', '', '']],
  ])('task plays %j', (standIn, steps) => {
    const options = using([{ type: 'Shoot', kind: 'task', standIn }]);
    expect(play(n('a:Shoot'), options).steps(3)).toEqual(steps);
  });

  test('condition answers its result, and takes what all conditions take', () => {
    const options = using([{ type: 'Armed', kind: 'condition', standIn: { result: 'failure' } }]);
    const guarded = (id, invert) => under(n('Armed', { invert }), n(`${id}:Idle`));
    const tree = n('Selector', {}, guarded('a', false), guarded('b', true));
    expect(play(tree, options).step()).toBe('enter b');
  });

  test('service runs on its interval', () => {
    const tree = served(n('s:Scan', { interval: 0.2 }), n('a:Idle'));
    const { steps } = play(tree, using([{ type: 'Scan', kind: 'service' }]));
    expect(steps(3)).toEqual(['service s, enter a', '', 'service s']);
  });
});

describe('an implementation', () => {
  const params = [
    { name: 'rounds', type: 'int', default: 3, min: 1 },
    { name: 'fired', type: 'key', access: 'write', accepts: ['int'] },
  ];
  const shoot = [{ type: 'Shoot', kind: 'task', params, script: 'shoot.lua' }];
  const tree = (given) => ({ keys: keys({ n: 'int', s: 'string' }), root: n('a:Shoot', given) });
  const scripted = (signature) => ({ ...idle, ...signature });

  test("in the game's code comes first, and gets the typed parameters", () => {
    const tick = (agent, node) => (agent.set(node.params.fired, node.params.rounds), 'success');
    const code = new Map([['Shoot', { kind: 'task', code: { tick } }]]);
    const { step, get } = play(tree({ fired: 'n' }), using(shoot, { code, scripted }));
    expect([step(), get('n')]).toEqual(['enter a, success a', 3]);
  });

  test('in a script comes before the stand-in, and is never passed over in silence', () => {
    expect(play(tree({ fired: 'n' }), using(shoot, { scripted })).step()).toBe('enter a');
    expect(errorsOf(tree({ fired: 'n' }), using(shoot))).toEqual(['unusable-type']);
  });

  test('has its parameters and key ports checked', () => {
    const options = using(shoot, { scripted });
    expect(errorsOf(tree({ rounds: 1.5, fired: 's' }), options)).toEqual(['bad-param', 'key-type']);
    expect(errorsOf(tree({}), options)).toEqual(['missing-param']);
  });
});

describe('playing as a built-in', () => {
  const children = [n('a:Finish', { result: 'failure' }), n('b:Idle')];

  test.each([
    [undefined, 'enter a, failure a'],
    [{ type: 'Selector' }, 'enter a, failure a, enter b'],
    [{ type: 'Parallel', params: { failOn: 'all' } }, 'enter a, failure a, enter b'],
    [{ type: 'Parallel' }, 'enter a, failure a, enter b, aborted b'],
  ])('a composite plays as %j', (playsAs, lines) => {
    const options = using([{ type: 'Recover', kind: 'composite', playsAs }]);
    expect(play(n('Recover', {}, ...children), options).step()).toBe(lines);
  });

  test.each([
    [undefined, {}, 0],
    [{ type: 'Loop', params: { count: 2 } }, {}, 1],
    [{ type: 'Loop', params: { count: 2 } }, { count: 3 }, 2],
  ])('a decorator plays as %j with %j', (playsAs, given, lastStep) => {
    const tree = n('Sequence', {}, under(n('Again', given), n('a:Finish')), n('b:Idle'));
    const { steps } = play(tree, using([{ type: 'Again', kind: 'decorator', playsAs }]));
    expect(steps(4).findIndex((lines) => lines.includes('enter b'))).toBe(lastStep);
  });
});

test.each([
  [{ type: 'Wait' }, 'duplicate-type type'],
  [{ type: 'Twin' }, 'duplicate-type type'],
  [{ type: ' ' }, 'missing-name type'],
  [{ standIn: { seconds: -1 } }, 'stand-in standIn.seconds'],
  [{ kind: 'condition', standIn: { result: 'running' } }, 'stand-in standIn.result'],
  [{ kind: 'composite', playsAs: { type: 'Loop' } }, 'plays-as playsAs.type'],
  [{ playsAs: { type: 'Wait' } }, 'unused-member playsAs'],
  [{ params: [{ name: 'a', type: 'int', default: 0.5 }] }, 'bad-default params.0.default'],
  [{ params: [{ name: 'a', type: 'int', min: 2, max: 1 }] }, 'empty-range params.0.min'],
  [{ params: [{ name: 'a', type: 'choice' }] }, 'no-options params.0.options'],
  [{ params: [0, 1].map(() => ({ name: 'a', type: 'bool' })) }, 'duplicate-param params.1.name'],
  [
    { kind: 'service', params: [{ name: 'interval', type: 'int' }] },
    'reserved-param params.0.name',
  ],
])('the definition %j is at fault', (members, fault) => {
  const { problems } = team([
    { type: 'Twin', kind: 'task' },
    { type: 'Mine', kind: 'task', ...members },
  ]);
  expect(problems.map(({ code, path }) => `${code} ${path.slice(2).join('.')}`)).toEqual([fault]);
});

test('a tree that uses a faulty type is refused', () => {
  const options = using([{ type: 'Shoot', kind: 'task', standIn: { seconds: -1 } }]);
  expect(errorsOf(n('Shoot'), options)).toEqual(['unusable-type']);
});

test('a type gets its words from its names', () => {
  const params = [
    { name: 'from', type: 'key' },
    { name: 'maxRange', type: 'number', default: 8, unit: 'm' },
    { name: 'crouch', type: 'bool' },
  ];
  const { guides } = catalogueOf(filesOf([{ type: 'TakeCover', kind: 'task', params }]));
  const guide = guides.get('TakeCover');
  expect([guide.title, guide.params.maxRange.title]).toEqual(['Take Cover', 'Max range']);
  expect(summarise(guide, { from: 'enemy' })).toBe('from enemy, max range 8 m');
});

test("a team's type takes the place of the arena's of the same name", () => {
  const { types, guides, problems } = catalogueOf(filesOf([{ type: 'MoveTo', kind: 'task' }]));
  expect(BUILT_IN.types.get('MoveTo').params).not.toEqual({});
  expect([types.get('MoveTo').params, guides.get('MoveTo').group, problems]).toEqual([
    {},
    'Team',
    [expect.objectContaining({ code: 'replaces-arena-node' })],
  ]);
});
