import { expect, test } from 'vitest';
import { keys, n, served, under } from '../../testing/trees';
import { MAX_LOG_LINES } from '../record/log';
import { plainText } from '../protocol';
import { SURVEY_SIZE } from '../record/survey';
import { debug, named, runOf, sampleProject, sampleRun } from '../testing/debug';

function played(tree, steps, options) {
  const run = debug(runOf(tree, options));
  run.play(steps);
  return run;
}

test('branches that keep aborting each other are one finding', () => {
  const flip = n('UpdateKey', { key: 'near', expression: 'not near', interval: 0.3 });
  const near = n('Blackboard', { key: 'near', test: '==', value: true, aborts: 'both' });
  const root = served(
    flip,
    n('Selector', {}, under(near, named('Fight:Idle')), named('Chase:Idle')),
  );
  const run = played({ keys: keys({ near: 'bool' }), root }, 60, { agents: 2 });
  expect(run.findings()).toEqual([
    expect.stringMatching(/^flapping: Fight was aborted 8 times .* by “near is true”, over near\./),
  ]);
  expect(run.seen.insights.findings[0].agents).toEqual([0, 1]);
});

test('an agent that only fails is stuck, and so is a task that has never done anything else', () => {
  const refuses = under(n('Condition', { expression: 'false' }), n('Idle'));
  expect(played(refuses, 40).findings()).toEqual([
    expect.stringMatching(/^stuck: The agent did nothing but fail.* last resort was “false”\./),
  ]);
  const lost = n(
    'Selector',
    {},
    named('Go:MoveTo', { target: 'goal' }),
    n('Wait', { seconds: 0.3 }),
  );
  expect(played({ keys: keys({ goal: 'vec2' }), root: lost }, 60).findings()).toEqual([
    'stuck: Go has failed all 15 times that it ran, with goal unset.',
  ]);
});

test('a task that leaves a tree with nothing to run is one finding, with the key that it lacks', () => {
  expect(
    debug(sampleRun('trees/knight.bt.json'))
      .play(300)
      .insights.findings.map(({ sentence }) => plainText(sentence)),
  ).toEqual(['Charge has failed all 300 times that it ran, with foe unset.']);
});

test('a test that says no on every step is not stuck while something runs', () => {
  const tree = n('Priority', {}, n('Check', { expression: 'false' }), n('Idle'));
  expect(played(tree, 400).findings()).toEqual([]);
});

test('a branch behind an unguarded sibling that never lets it is never reached', () => {
  const behind = (first) =>
    played(named('Brain:Selector', {}, first, named('Flee:Idle')), 400).findings();
  expect(behind(named('Nap:Wait'))).toEqual([
    'unreached: Flee has never been reached: Nap comes before it in Brain, has no condition and has succeeded every time.',
  ]);
  expect(behind(named('Sit:Idle'))).toEqual([expect.stringContaining('has never failed')]);
  expect(behind(under(n('Condition', { expression: 'true' }), n('Idle')))).toEqual([]);
});

test('a task with a last resort behind it is no finding, whether it can run or not', () => {
  const rest = named('Rest:Idle');
  expect(played(n('Selector', {}, n('Patrol'), rest), 400).findings()).toEqual([]);
  const lost = n('Selector', {}, n('MoveTo', { target: 'goal' }), n('Wait', { seconds: 5 }));
  expect(played({ keys: keys({ goal: 'vec2' }), root: lost }, 400).findings()).toEqual([]);
});

const SAMPLES = [...sampleProject().filesOf('scene'), 'trees/guard.bt.json'];

test.each(SAMPLES)('there are no findings and no errors in the sample’s %s', (origin) => {
  const run = debug(sampleRun(origin));
  run.play(origin.includes('crowd') ? 400 : origin.includes('meadow') ? 2400 : 7200);
  expect(run.findings()).toEqual([]);
  expect(run.seen.log.filter(({ level }) => level === 'error')).toEqual([]);
  expect(run.seen.insights.surveyed).toBe(Math.min(SURVEY_SIZE, run.seen.roster.length));
});

test('the profile counts entries and time over all agents, once however often a step is replayed', () => {
  const tree = n('Sequence', {}, named('Nap:Wait', { seconds: 1 }), named('Sit:Idle'));
  const run = played(tree, 31, { agents: 4 });
  run.send({ type: 'seek', at: 2 });
  run.play(29);
  const rows = run.seen.insights.profile.map((it) => [
    it.title,
    it.entries,
    it.seconds,
    it.success,
  ]);
  expect(rows).toEqual([
    ['Sequence', 4, 12, 0],
    ['Nap', 4, 4, 4],
    ['Sit', 4, 8, 0],
  ]);
});

test('memory shows one template for all agents, and two blocks for each', () => {
  const { templates, pools } = played(n('Wait'), 1, { agents: 30 }).seen.memory;
  expect(templates).toEqual([expect.objectContaining({ agents: 30, nodes: 1 })]);
  expect(templates[0].templateBytes).toBeGreaterThan(templates[0].instanceBytes);
  expect(pools.reduce((sum, { used }) => sum + used, 0)).toBe(60);
});

test('the log names the node or the script line, counts repeats and stays bounded', () => {
  const scripts = { 'bad.lua': 'function OnStateUpdate()\n  error("Oops")\nend' };
  const tree = n(
    'Sequence',
    {},
    named('Hello:Log', { message: 'Hi' }),
    n('LuaTask', { script: 'bad.lua' }),
  );
  const run = played(tree, 1, { scripts, agents: 2 });
  run.send({ type: 'seek', at: 0 });
  expect(run.play(1).log).toMatchObject([
    { message: 'Hi', agent: { id: 0 }, source: { node: { node: 'Hello' } } },
    { level: 'error', count: 2, source: { script: 'bad.lua', line: 2 } },
    { message: 'Hi', agent: { id: 1 } },
  ]);
  expect(run.play(1500).log).toHaveLength(MAX_LOG_LINES);
});

test('the timeline has a bar for each task, lanes for parallel ones, and marks', () => {
  const steps = n(
    'Sequence',
    {},
    named('Nap:Wait'),
    n('SendEvent', { event: 'Up' }),
    named('Sit:Idle'),
  );
  const both = under(n('TimeLimit', { seconds: 2 }), n('Parallel', {}, named('Hum:Idle'), steps));
  const { timeline } = played(n('Selector', {}, both, named('End:Idle')), 25).seen;
  expect(timeline.bars.map((it) => [it.title, it.lane, it.from, it.to, it.status])).toEqual([
    ['Hum', 0, 1, 21, 'aborted'],
    ['End', 0, 21, 25, 'running'],
    ['Nap', 1, 1, 11, 'success'],
    ['Send Event', 1, 11, 11, 'success'],
    ['Sit', 1, 11, 21, 'aborted'],
  ]);
  expect(timeline.marks.map(({ text, moment }) => [text, moment.at])).toEqual([
    ['Event Up', 11],
    ['Parallel aborted', 21],
  ]);
});

test('the view follows into a subtree, with time left and timestamps', () => {
  const trees = { 'nap.bt.json': named('Nap:Wait', { seconds: 2 }) };
  const root = n(
    'Sequence',
    {},
    n('SendEvent', { event: 'Hit' }),
    named('Call:Subtree', { tree: 'nap.bt.json' }),
  );
  const timestamps = [
    { name: 'LastHit', setOn: 'Hit' },
    { name: 'LastMeal', setOn: 'Ate' },
  ];
  const run = played({ timestamps, root }, 6, { trees });
  expect(run.seen.agent).toMatchObject({
    current: { tree: 'nap.bt.json', node: 'Nap', calls: ['Call'] },
    scopes: [{ running: true }, { secondsLeft: [['Nap', 1.5]] }],
    timestamps: [{ age: expect.closeTo(0.5) }, { age: 'never' }],
    events: ['Ate', 'Hit'],
  });
  expect(run.statuses().Call).toBe('running');
});

test('a rewind sends no findings or profile again, and a new course does', () => {
  const run = played(n('Wait'), 50);
  const { insights } = run.seen;
  expect(run.send({ type: 'seek', at: 20 }).insights).toBe(insights);
  expect(run.send({ type: 'send', event: 'hello' }).insights.since).toBe(20);
});
