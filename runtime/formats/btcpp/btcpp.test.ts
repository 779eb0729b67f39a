import { describe, expect, test } from 'vitest';
import { faithful, imported, projectOf, sample, shapeOf } from '../testing/trip';

const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
const v4 = (body, more = '') =>
  `<root BTCPP_format="4" main_tree_to_execute="Main">${tree('Main', body)}${more}</root>`;
const v3 = (body, more = '') => v4(body, more).replace(' BTCPP_format="4"', '');
const play = (body, more?) => faithful(v4(body, more)).play();
const SLEEP = '<Sleep name="Nap" msec="200"/>';
const FAIL = '<AlwaysFailure name="Fail"/>';

test('Sequence resumes, and ReactiveSequence starts over', () => {
  expect(play(`<Sequence><A/>${SLEEP}</Sequence>`).steps(2)).toEqual(['A, Nap', '']);
  expect(play(`<ReactiveSequence><A/>${SLEEP}</ReactiveSequence>`).steps(2)).toEqual([
    'A, Nap',
    'A',
  ]);
});

test('Timeout counts milliseconds, and 0 is no limit', () => {
  const limited = (msec) =>
    play(`<Fallback><Timeout msec="${msec}">${SLEEP}</Timeout><Late/></Fallback>`).steps(3);
  expect(limited(100).slice(0, 2)).toEqual(['Nap', 'aborted Nap, Late']);
  expect(limited(0)).toEqual(['Nap', '', '']);
});

test('a Parallel fails once success is out of reach', () => {
  expect(
    play(
      `<Fallback><Parallel failure_count="2">${FAIL}${SLEEP}</Parallel><Lost/></Fallback>`,
    ).step(),
  ).toBe('Fail, Nap, aborted Nap, Lost');
  expect(
    play(`<Fallback><ParallelAll>${FAIL}${SLEEP}</ParallelAll><Lost/></Fallback>`).steps(3),
  ).toEqual(['Fail, Nap', '', 'Lost']);
});

test('a Parallel’s count still holds after a child is added', () => {
  const project = imported(v4('<Parallel success_count="2"><A/><B/></Parallel>'));
  project.edit((it) => it.root.children.push({ id: 'more', type: 'Finish' }));
  expect(project.tree().root.params.succeedOn).toBe(2);
  expect(project.text('btcpp')).toContain('<Parallel success_count="2">');
});

test('no cycles succeed and no attempts fail, without a tick', () => {
  const body =
    '<Sequence><Repeat num_cycles="0"><A/></Repeat><B/><RetryUntilSuccessful num_attempts="0"><C/></RetryUntilSuccessful><D/></Sequence>';
  for (const file of [v3, v4]) expect(faithful(file(body)).play().step()).toBe('B');
});

test('KeepRunningUntilFailure ends in failure', () => {
  expect(
    play(
      `<Fallback><KeepRunningUntilFailure>${FAIL}</KeepRunningUntilFailure><Next/></Fallback>`,
    ).step(),
  ).toBe('Fail, Next');
});

test('a skip moves on under a sequence and a fallback alike, through an Inverter too', () => {
  expect(play('<Sequence><A _skipIf="true"/><B/></Sequence>').step()).toBe('B');
  expect(play('<Fallback><A _skipIf="true"/><B/></Fallback>').step()).toBe('B');
  expect(play('<Sequence><Inverter><A _while="false"/></Inverter><B/></Sequence>').step()).toBe(
    'B',
  );
});

test('only _while is tested again', () => {
  const second = (attr) => {
    const { step } = play(`<Sequence><Sleep name="Nap" msec="900" ${attr}/><Next/></Sequence>`);
    step();
    return step({ stop: true });
  };
  expect(second('_while="!stop"')).toBe('aborted Nap, Next');
  expect(second('_skipIf="stop"')).toBe('');
});

test('scripts follow a result, forced or not, but never a skip', () => {
  const after = (writes) => {
    const { step, get } = play(
      '<A _failureIf="bad" _skipIf="skip" _onSuccess="n+=1" _onFailure="n+=10" _post="n*=2"/>',
    );
    step(writes);
    return get('n');
  };
  expect([after({ n: 0 }), after({ n: 0, bad: true }), after({ n: 0, skip: true })]).toEqual([
    2, 20, 0,
  ]);
});

test('scripts convert between numbers and truth, and choose with ?:', () => {
  const { step, get } = play(
    `<Sequence><Script code="n:=3; on:=true; word := n>2 ? 'big' : 'small'"/><ScriptCondition code="n && on==1 && 1<n<4"/><Yes/></Sequence>`,
  );
  expect(step()).toMatch(/Yes$/);
  expect(get('word')).toBe('big');
});

test('a script that cannot be said here is reported, and its node still plays and goes back', () => {
  const project = faithful(
    v4(`<Sequence><Script code="s:='a'..'b'"/>\n<A _while="x & 4"/></Sequence>`),
  );
  expect(project.said()).toContainEqual(
    expect.stringMatching(/^approximated 1: Script: code=.*do not join text/),
  );
  expect(project.said()).toContainEqual(
    expect.stringMatching(/^approximated 2: _while="x & 4" cannot be run/),
  );
  expect(project.play().step()).toBe('Script, A');
});

test('Switch picks again, takes the default for an unset key, and does not fall through', () => {
  const { step } = play(
    `<Switch2 variable="{n}" case_1="0" case_2="2"><Zero/><Precondition if="false" else="FAILURE"><Two/></Precondition>${SLEEP}</Switch2>`,
  );
  expect([step(), step({ n: 0 }), step({ n: 2 })]).toEqual(['Nap', 'aborted Nap, Zero', '']);
});

test.each([
  ['<IfThenElse><Ready/><Yes/><No/></IfThenElse>', 'Ready, Yes'],
  [`<IfThenElse>${FAIL}<Yes/></IfThenElse>`, 'Fail'],
  [`<WhileDoElse>${FAIL}<Yes/><No/></WhileDoElse>`, 'Fail, No'],
  ['<WhileDoElse><ScriptCondition name="Test" code="go"/><Yes/><No/></WhileDoElse>', 'No'],
  [`<Fallback><TryCatch><A/>${FAIL}<Tidy/></TryCatch><Next/></Fallback>`, 'A, Fail, Tidy, Next'],
  ['<Precondition if="go" else="RUNNING"><A/></Precondition>', 'WaitUntil'],
])('%s plays as %s', (body, trace) => expect(play(body).step()).toBe(trace));

test('RunOnce runs once, and is then skipped', () => {
  expect(play('<Sequence><RunOnce name="First"><A/></RunOnce><B/></Sequence>').steps(2)).toEqual([
    'A, SetKey, B',
    'B',
  ]);
});

test('a case that is another key does not match while both are unset', () => {
  const { step } = play(
    '<Switch2 variable="{a}" case_1="{b}" case_2="x"><Same/><X/><Other/></Switch2>',
  );
  expect([step(), step({ a: 'y', b: 'y' })]).toEqual(['Other', 'Same']);
});

test('enums tell each other apart, and do not go back as keys', () => {
  const project = faithful(
    v4(
      '<Sequence><Script code="color:=RED"/><Precondition if="color != BLUE" else="FAILURE"><Yes/></Precondition></Sequence>',
    ),
  );
  expect(project.play().step()).toBe('SetKey, Yes');
  expect(project.said()).toContainEqual(
    expect.stringMatching(/^approximated 1: RED looks like an enum/),
  );
});

test.each([
  `<ParallelAll><A _skipIf="x"/>${SLEEP}</ParallelAll>`,
  '<Inverter _post="n:=1"><A _while="x"/></Inverter>',
  '<Fallback><Sequence><Precondition if="x" else="SKIPPED"><A/></Precondition></Sequence><B/></Fallback>',
  `<WhileDoElse>${SLEEP}<A/></WhileDoElse>`,
  `<KeepRunningUntilFailure>${SLEEP}</KeepRunningUntilFailure>`,
])('%s may decide differently here, and the report says so', (body) =>
  expect(faithful(v4(body)).report.map(({ kind }) => kind)).toContain('approximated'),
);

test('Groot’s blank ports take their defaults', () => {
  const project = faithful(v4('<Parallel success_count="" failure_count=""><A/><B/></Parallel>'));
  expect(project.tree().root.type).toBe('Parallel');
});

test('a description is a comment, and goes back as a description', () => {
  const project = faithful(v4('<Sequence _description="Old"><A/></Sequence>'));
  expect(project.tree().root.comment).toBe('Old');
  expect(project.edit((it) => (it.root.comment = 'New')).text('btcpp')).toContain(
    '<Sequence _description="New">',
  );
});

test('a file’s comment and its tree’s each go back once, to their own places', () => {
  const project = imported(
    `<!-- File -->\n<root BTCPP_format="4">\n<!-- Tree -->\n${tree('M', '<A/>')}</root>`,
  );
  expect(project.tree().comment).toBe('File\n\nTree');
  project.edit((it) => (it.comment += ' of mine'));
  expect(project.text('btcpp')).toMatch(
    />\n<!-- File -->\n<root .*\n *<!-- Tree of mine -->\n *<BehaviorTree/,
  );
});

test('a second tree of one name, and a main tree that is nowhere, are reported', () => {
  const source = v4('<A/>', `\n${tree('Main', '<B/>')}`).replace('execute="Main', 'execute="Gone');
  expect(
    imported(source)
      .said()
      .filter((it) => !it.startsWith('stand-in')),
  ).toEqual([
    'unresolved 1: The main tree "Gone" was not found.',
    expect.stringMatching(/^approximated 2: This file has a second tree "Main"/),
  ]);
});

test('export warns of a key of ours that a script would read unset', () => {
  const keys = [
    { name: 'a', type: 'bool' },
    { name: 'b', type: 'bool', value: false },
    { name: 'c', type: 'bool' },
  ];
  const root = { type: 'SetKey', params: { key: 'c', expression: 'a or b' } };
  expect(projectOf({ 'a.bt.json': { keys, root } }).export('btcpp').problems).toMatchObject([
    { severity: 'warning', path: ['keys', 0] },
  ]);
});

test('export warns where a renamed key lives on in a script that is only kept', () => {
  const project = faithful(v4('<A _onHalted="busy:=false"/>'));
  expect(project.export('btcpp').problems).toEqual([]);
  project.edit((it) => (it.keys[0].name = 'engaged'));
  expect(project.export('btcpp').problems).toMatchObject([
    { message: expect.stringContaining('"busy"') },
  ]);
});

test('a BlackboardCheck mismatches on an unset key', () => {
  const { step } = faithful(
    v3(
      '<BlackboardCheckInt value_A="{n}" value_B="0" return_on_mismatch="FAILURE"><A/></BlackboardCheckInt>',
    ),
  ).play();
  expect([step(), step({ n: 0 })]).toEqual(['', 'A']);
});

describe('a subtree’s keys', () => {
  const after = (file, call, more = '') => {
    const inner = tree('Inner', '<SetBlackboard output_key="n" value="7"/>');
    const { step, get } = faithful(
      file(`<Sequence><SetBlackboard output_key="n" value="1"/>${call}</Sequence>`, inner + more),
    ).play();
    step();
    return get('n');
  };

  test.each([
    [v4, '<SubTree ID="Inner"/>', 1],
    [v4, '<SubTree ID="Inner" n="3"/>', 1],
    [v4, '<SubTree ID="Inner" n="{=}"/>', 7],
    [v4, '<SubTree ID="Inner" _autoremap="true"/>', 7],
    [v4, '<SubTree ID="Inner" _autoremap="1"/><SubTree ID="Inner"/>', 7],
    [v3, '<Inner/>', 1],
    [v3, '<SubTree ID="Inner" n="n"/>', 7],
    [v3, '<SubTree ID="Inner" __shared_blackboard="true"/>', 7],
    [v3, '<SubTreePlus ID="Inner" __autoremap="true"/>', 7],
  ])('%#: are private unless mapped or shared', (file, call, value) =>
    expect(after(file, call)).toBe(value),
  );

  test('stay private through a tree that shares them further down', () => {
    expect(
      after(
        v4,
        '<SubTree ID="Middle"/>',
        tree('Middle', '<SubTree ID="Inner" _autoremap="true"/>'),
      ),
    ).toBe(1);
  });

  test('take what the palette gives them where the call is silent', () => {
    const model =
      '<TreeNodesModel><SubTree ID="Inner"><output_port name="n" default="{n}"/></SubTree></TreeNodesModel>';
    expect(after(v4, '<SubTree ID="Inner"/>', model)).toBe(7);
    expect(after(v4, '<SubTree ID="Inner" n="3"/>', model)).toBe(1);
  });

  test('with @ are the root’s', () => {
    expect(after(v4, '<SubTree ID="Rooted"/>', tree('Rooted', '<Script code="@n:=5"/>'))).toBe(5);
  });
});

test('a palette becomes node types, and a team’s own Wait keeps its name', () => {
  const project = faithful(sample('porter.xml'));
  const { definitions } = project.files.catalogue();
  expect(definitions.get('Push').params).toMatchObject([
    { name: 'door', type: 'key', help: 'Which door' },
    { name: 'force', type: 'number', default: 1 },
  ]);
  expect(definitions.get('IsTired').kind).toBe('task');
  expect(definitions.get('btcpp.Wait').title).toBe('Wait');
  expect(project.tree().comment).toBe('Carries parcels between rooms.');
});

test('edits go back, and a group whose shape was changed goes back as its parts', () => {
  const project = imported(sample('porter.xml')).edit((_tree, node) => {
    node('time-limit-1').params.seconds = 2;
    node('Round').children[1].decorators[1].params.expression = 'trips < 2';
    node('Round').children.at(-1).children[1].children.push({ id: 'more', type: 'Finish' });
  });
  const text = project.text('btcpp');
  expect(text).toContain('<Timeout msec="2000">');
  expect(text).toContain('_skipIf="!(trips &lt; 2)"');
  expect(text).toMatch(
    /<Sequence>\s*<Sleep msec="100"\/>\s*<Beep _while="trips &lt; 3"\/>\s*<AlwaysSuccess\/>/,
  );
});

test('a skipping node that is moved under a fallback still means what it does here', () => {
  const project = imported(v4('<Sequence><A _skipIf="x"/><B/></Sequence>')).edit(
    (it) => (it.root.type = 'Selector'),
  );
  expect(project.play().step({ x: true })).toBe('');
  expect(imported(project.text('btcpp')).play().step({ x: true })).toBe('Check');
});

test('a palette that came earlier says what a tree’s keys and nodes are', () => {
  const model =
    '<Action ID="Go"><input_port name="speed" type="double"/></Action><Control ID="Ring"/>';
  const source = v4(
    `<Ring><Sequence><Go speed="{pace}"/><Script code="word:='a'"/><Go speed="{word}"/></Sequence></Ring>`,
  );
  const project = imported(`<root><TreeNodesModel>${model}</TreeNodesModel></root>`).import({
    source,
  });
  expect(project.written.map(({ path }) => path)).toEqual(['source.bt.json']);
  expect(project.errors()).toEqual([]);
  expect(project.nodes().find(({ type }) => type === 'Go').params).toEqual({
    speed: { key: 'pace' },
  });
  expect(shapeOf(project.text('btcpp'))).toEqual(shapeOf(source));
});

test.each(['one', 'many'])('two files of one name go back apart, as %s', (layout) => {
  const file = (id) =>
    `<root BTCPP_format="4">${tree(id, '<A/>')}${tree(`${id}Spare`, '<B/>')}</root>`;
  const sources = { 'old/nav.xml': file('Old'), 'new/nav.xml': file('New') };
  const project = imported(sources, Object.keys(sources));
  const back = (path) =>
    project.export('btcpp', layout, path).files.map(({ text }) => shapeOf(text));
  expect(['nav.bt.json', 'nav-2.bt.json'].flatMap(back)).toEqual(
    Object.values(sources).map(shapeOf),
  );
});

describe('a Groot project', () => {
  const include = (path) => `<include path="${path}"/>`;
  const root = (body) => `<root BTCPP_format="4">${body}</root>`;
  const sources = {
    'p.btproj': root(
      `${include('main.xml')}${include('lib/a.xml')}<TreeNodesModel><Action ID="Hop"><output_port name="to"/></Action></TreeNodesModel>`,
    ),
    'main.xml': root(
      include('lib/a.xml') + include('gone.xml') + tree('Main', '<SubTree ID="A"/>'),
    ),
    'lib/a.xml': root(include('../main.xml') + tree('A', '<Hop to="{spot}"/>')),
  };

  test('brings each file once, however many routes lead to it', () => {
    const project = imported(sources);
    expect(project.written.map(({ path }) => path)).toEqual([
      'main.bt.json',
      'a.bt.json',
      'p.nodes.json',
    ]);
    expect(project.said()).toContain(
      'unresolved 1: The included "gone.xml" was not found as an .xml file.',
    );
    expect(project.play().step()).toBe('Hop');
  });

  test('opens at the tree that calls the others, and no file gains an include', () => {
    const apart = {
      'p.btproj': `<!-- Ours -->\n${root(`${include('a.xml')}${include('z.xml')}<TreeNodesModel><SubTree ID="A"/><Action ID="Hop"/></TreeNodesModel>`)}`,
      'a.xml': root(tree('A', '<Hop/>')),
      'z.xml': root(tree('Z', '<SubTree ID="A"/>')),
    };
    const project = imported(apart);
    const files = [...project.export('btcpp', 'many').files, project.palette('p.nodes.json')];
    expect(files.map(({ path, text }) => [path, shapeOf(text)])).toEqual(
      ['z.xml', 'a.xml', 'p.btproj'].map((it) => [it, shapeOf(apart[it])]),
    );
    expect(files[2].text).toContain('<!-- Ours -->');
  });

  test('finds an include in the ROS package that it names', () => {
    const project = imported({
      'src/robot/trees/main.xml': root(
        `<include ros_pkg="arm" path="bt/grasp.xml"/>${tree('Main', '<SubTree ID="Grasp"/>')}`,
      ),
      'src/arm/bt/grasp.xml': root(tree('Grasp', '<Close/>')),
    });
    expect(project.play().step()).toBe('Close');
  });

  test('goes back as its files, or as one that holds the subtrees', () => {
    const project = imported(sources);
    const { files } = project.export('btcpp', 'many');
    expect(files.map(({ path, text }) => [path, shapeOf(text)])).toEqual(
      ['main.xml', 'lib/a.xml'].map((it) => [it, shapeOf(sources[it])]),
    );
    expect(imported(project.text('btcpp')).play().step()).toBe('Hop');
  });
});
