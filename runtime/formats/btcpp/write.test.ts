import { describe, expect, test } from 'vitest';
import { keys, n, under } from '../../testing/trees';
import { MAIN, TEAM_TYPES, teamFile } from '../testing/random-project';
import { faithful, imported, projectOf } from '../testing/trip';

const KEYS = keys({
  on: ['bool', true],
  ammo: ['int', 5],
  fuel: ['double', 10],
  heat: ['float', 0.5],
  word: ['string', 'x'],
});

/** The trees' elements on one line, and each problem as its severity, node and message. */
function exported(main, others = {}, types = TEAM_TYPES) {
  const { files, problems } = projectOf({
    [MAIN]: main.type ? { keys: KEYS, root: main } : main,
    'team.nodes.json': teamFile(types),
    ...others,
  }).export('btcpp');
  const said = problems.map(({ severity, node, message }) => `${severity} ${node}: ${message}`);
  const xml = files[0]?.text.replace(/\n */g, '').replaceAll('&amp;', '&');
  return { xml: xml?.replaceAll('&lt;', '<').replaceAll('&gt;', '>'), said };
}

/** Holds that the export has no problem, and answers its elements. */
function sound(...args: Parameters<typeof exported>) {
  const { xml, said } = exported(...args);
  expect(said).toEqual([]);
  return xml;
}

const matching = (...patterns: RegExp[]) => patterns.map((it) => expect.stringMatching(it));
const when = (expression, node) => under(n('Condition', { expression }), node);
const call = (params = {}) => n('call:Subtree', { tree: 'b.bt.json', ...params });
const callee = (root, declared = KEYS) => ({ 'b.bt.json': { keys: declared, root } });

describe('numbers', () => {
  test.each([
    [{ key: 'fuel', value: 3 }, 'fuel := 3.0'],
    [{ key: 'fuel', expression: 'ammo' }, 'fuel := ammo * 1.0'],
    [{ key: 'fuel', value: { key: 'ammo' } }, 'fuel := ammo * 1.0'],
    [{ key: 'fuel', expression: 'fuel - 0.25' }, 'fuel := fuel - 0.25'],
    [{ key: 'fuel', expression: 'fuel * 1e19' }, 'fuel := fuel * 10000000000000000000.0'],
    [{ key: 'ammo', expression: 'ammo / 2' }, 'ammo := ~~(ammo / 2)'],
    [{ key: 'ammo', expression: 'fuel' }, 'ammo := ~~fuel'],
    [{ key: 'ammo', expression: 'ammo * 2 - 1' }, 'ammo := ammo * 2 - 1'],
    [{ key: 'ammo', value: -2.5 }, 'ammo := -2'],
  ])('%j keeps its key’s type, as %s', (params, code) =>
    expect(sound(n('SetKey', params))).toContain(`<Script code="${code}"/>`),
  );

  test.each([n('x:Wait', { seconds: 1e7 }), under(n('x:TimeLimit', { seconds: 1e7 }), n('Idle'))])(
    'a time that no port takes is shortened, with a warning',
    (root) => {
      const { xml, said } = exported(root);
      expect(xml).toContain('msec="4294967295"');
      expect(said).toEqual(matching(/^warning x: .*49.7 days/));
    },
  );

  test.each([
    ['Loop', 'count'],
    ['UntilSuccess', 'attempts'],
  ])('a %s with a count that no port takes is refused', (type, param) => {
    const said = (count) => exported(under(n(`x:${type}`, { [param]: count }), n('Idle'))).said;
    expect(said(2 ** 31 - 1)).toEqual([]);
    expect(said(2 ** 31)).toEqual(matching(/^error x: .*count above/));
  });

  test('a real starts as a real, though its value is whole', () =>
    expect(sound(n('Idle'))).toContain('ammo := 5; fuel := 10.0;'));

  test.each([
    ['fuel == 0.3', 'fuel >= 0.3 && fuel <= 0.3'],
    ['fuel != 0', 'fuel < 0 || fuel > 0'],
    ['ammo == 3', 'ammo == 3'],
    ['ammo == 0.5', 'ammo == 0.5'],
    ['ammo == 1e-7', 'ammo >= 1e-7 && ammo <= 1e-7'],
    ['heat == 0', 'heat >= 0 && heat <= 0'],
    ['heat != 0.1', 'heat < 0.1 || heat > 0.10000000149011612'],
    ['heat > 0.5', 'heat > 0.5'],
    ['0.1 < heat', 'heat > 0.10000000149011612'],
    ['heat == 100.1', 'heat >= 100.0999984741211 && heat <= 100.1'],
  ])('%s decides alike as %s', (expression, code) =>
    expect(sound(n('Check', { expression }))).toContain(`code="${code}"`),
  );

  test.each([
    ['ammo / fuel > 1', /^warning x: If this divides by 0/],
    ['heat * 10 > 7', /^warning x: "heat" is rounded to 32 bits/],
    ['spot == spot', /^error x: .*vectors such as "spot"/],
    ['word == "who\'s"', /^error x: .*apostrophe/],
  ])('%s is not exported in silence', (expression, problem) => {
    const declared = [...KEYS, { name: 'spot', type: 'vec2', value: [1, 2] }];
    expect(exported({ keys: declared, root: n('x:Check', { expression }) }).said).toEqual(
      matching(problem),
    );
  });
});

describe('keys', () => {
  test('text with an apostrophe goes by port, in place of any entry that a script made', () =>
    expect(sound(n('SetKey', { key: 'word', value: "who's there" }))).toContain(
      `<UnsetBlackboard key="word"/><SetBlackboard output_key="word" value="who's there"/>`,
    ));

  test('a vector is written by a script, as it starts', () =>
    expect(
      sound({
        keys: keys({ spot: ['vec2', [0, 0]] }),
        root: n('SetKey', { key: 'spot', value: [1, 2] }),
      }),
    ).toContain(`<Script code="spot := '1;2'"/>`));

  test('a key is cleared to its zero where a script reads it, and unset where none does', () => {
    const clear = n('x:ClearKey', { key: 'ammo' });
    expect(sound(clear)).toContain('<UnsetBlackboard key="ammo"/>');
    const check = n('Check', { expression: 'ammo == 0' });
    for (const { xml, said } of [
      exported(n('Sequence', {}, clear, check)),
      exported(n('Sequence', {}, clear, call()), callee(check)),
      exported(call(), callee(clear)),
    ]) {
      expect(xml).toContain('<Script code="ammo := 0"/>');
      expect(said).toEqual(matching(/^warning x: .*writes 0/));
    }
  });

  const check = n('Check', { expression: 'count == 0' });

  test('a local key that a script reads starts at its zero', () =>
    expect(sound(call(), callee(check, [{ name: 'count', type: 'int', local: true }]))).toContain(
      '<BehaviorTree ID="b"><Sequence><RunOnce><Script code="count := 0"/>',
    ));

  test('a local key that one call gives is started by the other calls', () => {
    const root = n('Sequence', {}, call({ values: { count: 1 } }), { ...call(), id: 'other' });
    const xml = sound(root, callee(check, [{ name: 'count', type: 'int', value: 7, local: true }]));
    expect(xml).toContain('<SubTree ID="b" count="1"/><SubTree ID="b" count="7"/>');
    expect(xml).not.toContain('count :=');
  });

  test('a shared key that only a subtree declares starts once, in the top tree', () => {
    const xml = sound({ root: call() }, callee(check, keys({ count: ['int', 2] })));
    expect(xml).toContain('<BehaviorTree ID="main"><Sequence><RunOnce><Script code="count := 2"/>');
    expect(xml).toContain('<BehaviorTree ID="b"><ScriptCondition');
  });

  test('a key that a subtree reads without declaring it is shared, and warned of if unset', () => {
    const { xml, said } = exported({ root: call() }, callee(check, []));
    expect(xml).toContain('<SubTree ID="b" _autoremap="true"/>');
    expect(said).toEqual(matching(/^warning call: .*reads "count" before/));
  });

  test('a call gives a bool as 1 or 0, and a real as a real', () =>
    expect(sound(call({ values: { on: false, fuel: 2, ammo: 3 } }), callee(n('Idle')))).toContain(
      'on="0" fuel="2.0" ammo="3"',
    ));

  test.each([
    [{ values: { word: '12' } }, KEYS, /^warning call: .*for a number or a key/],
    [{}, keys({ ammo: 'double' }), /^warning call: "ammo" is int here and double/],
    [{}, keys({ _mine: 'int' }), /^error call: .*key called "_mine"/],
  ])('a call with %j of a tree with %j is not exported in silence', (params, declared, problem) =>
    expect(exported(call(params), callee(n('Idle'), declared)).said).toEqual(matching(problem)),
  );
});

describe('a file loads', () => {
  test.each([
    ['night watch', 'night_watch'],
    ['guard.v2', 'guard_v2'],
    ['Sleep', 'SleepTree'],
    ['root', 'rootTree'],
    ['Ok', 'OkTree'],
  ])('with a tree called %s', (stem, id) => {
    const xml = sound(call({ tree: `${stem}.bt.json` }), {
      [`${stem}.bt.json`]: { root: n('Ok') },
    });
    expect(xml).toContain(`<SubTree ID="${id}"/>`);
    expect(xml).toContain(`<BehaviorTree ID="${id}">`);
  });

  test('with an empty tree', () =>
    expect(sound({})).toContain('The tree is empty. --><AlwaysFailure/>'));

  test('with calls whose names could be those that the engine makes', () => {
    const calls = ['', '', 'a/b', 'b::2'].map((name, i) => ({ ...call(), id: `c${i}`, name }));
    const names = sound(n('Sequence', {}, ...calls), callee(n('Idle'))).match(/name=".*?"/g);
    expect(names).toEqual(['name="a-b"', 'name="b-2"']);
  });

  test('with calls of one name', () => {
    const calls = ['Go', 'Go 2', 'Go'].map((name, i) => ({ ...call(), id: `c${i}`, name }));
    const names = sound(n('Sequence', {}, ...calls), callee(n('Idle'))).match(/name="Go.*?"/g);
    expect(new Set(names).size).toBe(3);
  });

  test('with a dot in a team type’s name, under a Reactive Sequence too', () =>
    expect(sound(n('ReactiveSequence', {}, n('odd.Ok')))).toContain(
      '<ReactiveSequence><Sequence><Action ID="odd.Ok"/></Sequence>',
    ));

  test.each([200, 5_000])('or a Switch of %i cases is refused if they nest too deeply', (count) => {
    const cases = Array.from({ length: count }, () => when('on', n('Idle')));
    const { said } = exported(under(Array(60).fill(n('Inverter')), n('Switch', {}, ...cases)));
    expect(said).toEqual(matching(/^error .*more than 256/));
  });
});

describe('a team’s node', () => {
  const using = (name, value = 'wave') =>
    exported(n('x:Play', { [name]: value }), {}, [
      { type: 'Play', kind: 'task', params: [{ name, type: 'text' }] },
    ]).said;

  test.each(['name', 'ID', '_skipIf', 'a.b', '#tag'])('cannot have a parameter called %s', (name) =>
    expect(using(name)).toContainEqual(expect.stringMatching(`^error x: .*called "${name}"`)),
  );

  test('is warned of for text in braces', () =>
    expect(using('line', '{hi}')).toEqual(matching(/^warning x: .*name of a key/)));

  test('that is an inverted, continuous condition is tested beside its branch', () =>
    expect(
      sound(under(n('CanSee', { key: 'on', invert: true, continuous: true }), n('Ever'))),
    ).toContain(
      '<ReactiveSequence><Inverter><CanSee key="{on}"><AlwaysSuccess/></CanSee></Inverter><Ever/>',
    ));
});

test('a condition is a Precondition only over a branch that cannot be halted', () => {
  expect(sound(when('on', n('Finish')))).toContain('<Precondition if="on" else="FAILURE">');
  expect(sound(when('on', n('Ever')))).toContain('<Sequence><ScriptCondition code="on"/><Ever/>');
});

test('a Time Limit of no time never enters its branch, and a Wait of some time takes some', () => {
  expect(sound(under(n('TimeLimit', { seconds: 0 }), n('Ok')))).toContain(
    '<Sequence><AlwaysFailure/><Ok/>',
  );
  expect(sound(n('Wait', { seconds: 0.0004 }))).toContain('<Sleep msec="1"/>');
});

test('a tree that stops is run once', () =>
  expect(sound({ whenFinished: 'stop', root: n('Ok') })).toContain(
    '<RunOnce then_skip="false"><Ok/>',
  ));

describe('a Switch', () => {
  const cases = (...tests) => n('Switch', {}, ...tests.map((it) => when(it, n('Ok'))), n('No'));

  test('picks by a team’s condition, and keeps the cases after it', () =>
    expect(sound(n('Switch', {}, under(n('CanSee', { key: 'on' }), n('Ok')), n('No')))).toContain(
      '<WhileDoElse><CanSee key="{on}"><AlwaysSuccess/></CanSee><Ok/><No/></WhileDoElse>',
    ));

  test('keeps the cases after one that always holds', () =>
    expect(sound(n('Switch', {}, n('Ok'), n('No')))).toContain(
      '<WhileDoElse><AlwaysSuccess/><Ok/><No/>',
    ));

  test('goes by value only for plain text', () => {
    expect(sound(cases('word == "x"', 'word == "y"'))).toContain('<Switch2 variable="{word}"');
    for (const tests of [
      ['on == true', 'on == false'],
      ['ammo == 1', 'ammo == 2'],
      ['word == "1"', 'word == "1.0"'],
    ])
      expect(sound(cases(...tests))).not.toContain('Switch2');
  });

  test('tests a condition under a loop on each pass too', () => {
    const child = under([n('Loop'), n('Condition', { expression: 'on' })], n('Finish'));
    expect(sound(n('Switch', {}, child))).toContain(
      '<ScriptCondition code="on"/><KeepRunningUntilFailure><Precondition if="on"',
    );
  });

  test('warns that a called tree’s conditions do not pick', () =>
    expect(exported(n('Switch', {}, call(), n('No')), callee(when('on', n('Ok')))).said).toEqual(
      matching(/^warning call: .*conditions at the top of b.bt.json/),
    ));
});

describe('a loop', () => {
  const check = n('Check', { expression: 'on' });

  test.each([
    ['UntilSuccess', check, '<Inverter><KeepRunningUntilFailure><Inverter><ScriptCondition'],
    [
      'UntilSuccess',
      n('Sequence', {}, n('Wait'), n('Ok')),
      '<RetryUntilSuccessful num_attempts="-1">',
    ],
    ['Loop', check, '<KeepRunningUntilFailure><ScriptCondition'],
    ['Loop', n('Wait'), '<Repeat num_cycles="-1"><Sleep'],
    ['UntilFailure', n('Wait'), '<ForceSuccess><Repeat num_cycles="-1"><Sleep'],
  ])('%#: %s goes round when it does here', (type, branch, xml) =>
    expect(sound(under(n(type), branch))).toContain(xml),
  );

  test('over a task that may or may not take time never hangs, and warns that it may lag', () => {
    const { xml, said } = exported(under(n('x:UntilSuccess'), n('No')));
    expect(xml).toContain('<KeepRunningUntilFailure>');
    expect(said).toEqual(matching(/^warning x: .*on the next tick/));
  });

  test.each([
    [3, check, /share one tickOnce/],
    [{ key: 'ammo' }, n('Wait'), /at 0 runs no pass/],
  ])('with the count %j warns of what differs', (count, branch, problem) =>
    expect(exported(under(n('Loop', { count }), branch)).said).toEqual(matching(problem)),
  );
});

test.each([
  [{ succeedOn: 'any' }, ['No', 'Ok'], [/^warning x: .*may fail where it succeeds here/]],
  [{}, ['No', 'Ever'], [/^warning x: .*miss their tick in the last step\.$/]],
  [
    { succeedOn: 3 },
    ['Idle', 'Ok'],
    [/^error x: .*more children than it has/, /no longer succeed/],
  ],
  [{ succeedOn: 'any' }, ['Idle', 'Ok'], []],
  [{ failOn: 'all' }, ['No', 'Ok'], []],
])('a Parallel with %j over %j is reported only if it may differ', (params, types, problems) =>
  expect(exported(n('x:Parallel', params, ...types.map((type) => n(type)))).said).toEqual(
    matching(...problems),
  ),
);

describe('an imported tree', () => {
  const source = `<root BTCPP_format="4"><BehaviorTree ID="M"><ReactiveFallback>
    <Precondition if="n == 1" else="FAILURE"><A/></Precondition>
    <RetryUntilSuccessful num_attempts="-1"><Script code="n := 3"/></RetryUntilSuccessful>
    <Parallel success_count="1" failure_count="1"><A/><B/></Parallel><Sequence/>
  </ReactiveFallback></BehaviorTree></root>`;

  test('goes back with its quirks, and no warning of them', () =>
    expect(faithful(source).export('btcpp').problems).toEqual([]));

  test('has what is added to it written soundly', () => {
    const project = imported(source).edit((tree) =>
      tree.root.children.push(
        under(n('if:Condition', { expression: 'n > 2' }), n('new:Idle')),
        n('set:SetKey', { key: 'n', value: 4 }),
      ),
    );
    const text = project.text('btcpp');
    expect(text.match(/<Precondition/g)).toHaveLength(1);
    expect(text).toContain('<ScriptCondition code="n &gt; 2"/>');
    expect(text).toContain('n := 4.0');
  });

  test('warns of a fraction for a key that its own script makes whole', () => {
    const project = imported(source).edit((tree) =>
      tree.root.children.push(n('set:SetKey', { key: 'n', expression: 'n - 0.25' })),
    );
    expect(project.export('btcpp').problems).toMatchObject([{ severity: 'warning', node: 'set' }]);
  });

  test('whose quirks were never marked goes back the same', () => {
    const project = imported(source);
    const before = project.text('btcpp');
    project.edit((tree) => delete tree.origin['btcpp.quirks']);
    expect(project.export('btcpp')).toEqual({
      files: [expect.objectContaining({ text: before })],
      problems: [],
    });
  });
});
