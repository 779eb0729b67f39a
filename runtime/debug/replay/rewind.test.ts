import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replayOf } from '../../arena/scenarios/record';
import { keys, n, under } from '../../testing/trees';
import { readRun, writeRun } from '../play/run-file';
import { plainText } from '../protocol';
import { debug, MAIN, named, runOf, sampleRun, treeOf } from '../testing/debug';

const alarmed = n('Blackboard', { key: 'alarm', test: '==', value: true, aborts: 'both' });
const guard = (idle = 'Patrol') => ({
  keys: keys({ alarm: 'bool', health: ['float', 80] }),
  root: named('Brain:Selector', {}, under(alarmed, named('Fight:Idle')), named(`${idle}:Idle`)),
});
const reload = (tree) => ({ type: 'reload', changes: { trees: { [MAIN]: treeOf(tree) } } });
const view = ({ agent, why, picture, trees }) => ({ agent, why, frame: picture.frame, trees });
const tasks = ({ agent }) => agent.tasks.map(({ title }) => title);

test.each(['courtyard', 'meadow'])(
  'an agent of the %s that nobody watched is shown just as one that was watched all along',
  (scene) => {
    const run = sampleRun(`scenes/${scene}.scene.json`);
    const [watching, late] = [debug(run), debug(run)];
    const agent = watching.seen.roster.at(-1).id;
    watching.send({ type: 'watch', agent });
    const views = [1, 150, 333, 416].map((steps) => {
      watching.play(steps);
      return [watching.seen.status.at, view(watching.seen)];
    });
    late.play(1200);
    expect(late.seen.agent.id).not.toBe(agent);
    for (const [at, expected] of views.toReversed()) {
      expect(view(late.send({ type: 'seek', at, agent }))).toEqual(expected);
    }
    expect(views.at(-1)[1].agent.scopes[0].statuses.length).toBeGreaterThan(2);
  },
);

test('no amount of looking, stopping and rewinding changes a run', () => {
  const run = sampleRun('scenes/meadow.scene.json');
  const plain = debug(run).target;
  for (let step = 0; step < 400; step++) plain.step();
  const command = fc.oneof(
    fc.record({
      type: fc.constant('seek'),
      at: fc.nat(300),
      event: fc.option(fc.nat(3), { nil: undefined }),
    }),
    fc.record({ type: fc.constant('watch'), agent: fc.nat(5) }),
    fc.record({
      type: fc.constant('move'),
      by: fc.constantFrom('step', 'event'),
      direction: fc.constantFrom(1, -1),
    }),
  );
  fc.assert(
    fc.property(fc.array(command, { maxLength: 8 }), (commands) => {
      const session = debug(run);
      session.breakAt({ on: 'change', key: 'threat', condition: 'false' });
      session.play(300);
      for (const each of commands) session.send(each);
      session.send({ type: 'seek', at: 300 });
      expect(session.play(100).picture.frame.entities).toEqual(plain.arena.frame().entities);
    }),
    { numRuns: 5 },
  );
});

test('explaining calls no script', () => {
  let calls = 0;
  const scripts = { 'no.lua': 'function OnStateUpdate() return false end' };
  const gate = n('LuaCondition', { script: 'no.lua' });
  const tree = n('Selector', {}, under(gate, named('Fight:Idle')), named('Patrol:Idle'));
  const run = debug(runOf(tree, { scripts }), { onScript: () => calls++ });
  run.play(5);
  const before = calls;
  expect(run.whyNot('Fight')).toContain('refused at step 0');
  expect([before > 0, calls]).toEqual([true, before]);
});

test('stepping by event shows the tree between two events of one step, both ways', () => {
  const run = debug(runOf(guard()));
  run.play(50);
  run.set('alarm', true);
  run.play(200);
  run.send({ type: 'seek', at: 10 });
  const move = (direction) => (run.send({ type: 'move', by: 'event', direction }), run.event());
  expect(move(1)).toBe(
    'Patrol was aborted at this instant. For what follows, go to the end of step 50.',
  );
  expect(run.statuses()).toMatchObject({ Brain: 'path', Patrol: 'aborted' });
  expect(run.statuses().Fight).toBeUndefined();
  expect(move(1)).toBe('“alarm is true” passed, when alarm was true.');
  expect(move(1)).toBe('Fight was entered.');
  expect(run.seen.status).toMatchObject({ at: 51, end: 250 });
  expect([move(-1), move(-1), move(-1)].at(-1)).toBe('Patrol was entered.');
  expect([run.seen.status.at, run.key('alarm')]).toEqual([1, undefined]);
});

test('play from the past replays the edits, and a new edit there drops the rest', () => {
  const run = debug(runOf(guard()));
  run.play(10);
  run.set('alarm', true);
  run.play(10);
  expect(tasks(run.send({ type: 'seek', at: 5 }))).toEqual(['Patrol']);
  expect(tasks(run.play(10))).toEqual(['Fight']);
  run.send({ type: 'seek', at: 5 });
  expect(run.set('health', 1).status.end).toBe(5);
  expect(tasks(run.play(20))).toEqual(['Patrol']);
  expect(run.seen.why.aborts).toEqual([]);
});

test('a pause holds, though the resume before it was still waiting for a seek', () => {
  const run = debug(runOf(guard()));
  run.play(50);
  const { status } = run.send({ type: 'seek', at: 20 }, { type: 'resume' }, { type: 'pause' });
  expect(status).toMatchObject({ at: 20, playing: false });
});

test('an input that is refused says why and drops nothing', () => {
  const run = debug(runOf(guard()));
  run.play(10);
  run.send({ type: 'seek', at: 5 });
  expect(run.set('health', 'lots').refusal[0].message).toContain('"health"');
  expect(run.seen.status.end).toBe(10);
});

test('a forced task ends so at the next step', () => {
  const run = debug(runOf(guard()));
  run.play(2);
  run.send({ type: 'force', node: run.seen.agent.tasks[0].node, result: 'failure' });
  run.play(1);
  expect(run.statuses().Patrol).toBe('failure');
});

test('a reload keeps the blackboard, is undone by rewinding, and outlasts a branch', () => {
  const run = debug(runOf(guard()));
  run.set('health', 5);
  run.play(10);
  expect(run.send(reload(guard('Sleep'))).reload).toEqual([]);
  expect([tasks(run.play(5)), run.key('health')]).toEqual([['Sleep'], 5]);
  expect(tasks(run.send({ type: 'seek', at: 5 }))).toEqual(['Patrol']);
  expect(run.seen.trees[MAIN]).toEqual(treeOf(guard()));
  run.set('health', 6);
  expect(tasks(run.play(1))).toEqual(['Sleep']);
});

test('a broken edit leaves the old tree running, until it is mended', () => {
  const run = debug(runOf(guard()));
  run.play(3);
  expect(run.send(reload(n('Nonsense'))).reload[0].code).toBe('unknown-type');
  expect([tasks(run.play(3)), run.seen.why.aborts]).toEqual([['Patrol'], []]);
  expect(run.send(reload(guard('Sleep'))).reload).toEqual([]);
});

test('an agent exists only between its spawning and its removal', () => {
  const run = debug(runOf(guard()));
  const give = (input) => run.send({ type: 'input', input });
  run.play(40);
  const { id } = give({ type: 'spawn', position: [0, 0] }).roster.at(-1);
  run.send({ type: 'watch', agent: id });
  run.play(40);
  expect(give({ type: 'remove', entity: id }).roster).toHaveLength(1);
  run.play(40);
  expect(run.send({ type: 'seek', at: 60, agent: id }).agent.id).toBe(id);
  expect(run.whyNot('Patrol')).toBe('Patrol has been running since step 40.');
  expect(run.send({ type: 'seek', at: 20 }).agent).toBeNull();
  expect(give({ type: 'spawn', position: [1, 1] }).roster).toHaveLength(2);
  expect(tasks(run.play(2))).toEqual(['Patrol']);
});

test('a saved run opens on the same moment, with its own trees, edits and reloads', () => {
  const run = debug(runOf(guard(), { agents: 3 }));
  run.send({ type: 'watch', agent: 2 });
  run.play(7);
  run.send(reload(guard('Sleep')));
  run.play(7);
  run.set('alarm', true);
  run.play(7);
  run.send({ type: 'seek', at: 15, event: 0 }, { type: 'record' });
  const text = writeRun(run.send({ type: 'record' }).run);
  const opened = debug(readRun('a.run.json', text).document);
  expect(view(opened.seen)).toEqual(view(run.seen));
  expect(opened.seen.status).toMatchObject({ at: 15, end: 21, watched: 2 });
  expect(plainText(opened.seen.why.event)).toMatch(/^Sleep was aborted/);
});

test.each([
  [{ format: 'espalier-tree' }, 'This is not a saved run'],
  [{ version: 3 }, 'version 3'],
  [{ steps: -1 }, '"steps" cannot be -1'],
  [{ inputs: [{ at: 0, type: 'steer' }] }, 'is missing'],
  [{ scene: 5 }, 'This is not a scene'],
  [{ sources: { trees: { 'a.bt.json': {} } } }, 'This is not a tree'],
  [{ sources: { scripts: { 'a.lua': 1 } } }, 'not text'],
])('a saved run with %j is refused', (damage, message) => {
  const file = { ...JSON.parse(writeRun(runOf(guard()))), ...damage };
  const { document, problems } = readRun('a.run.json', JSON.stringify(file));
  expect(document).toBeUndefined();
  expect(problems[0].message).toContain(message);
});

test('a saved run that stands in its past has the log and the profile of all of it', () => {
  const say = (message) =>
    n('Sequence', {}, n('Log', { message }), n('Finish', { result: 'failure' }));
  const run = debug(runOf(say('Before')));
  run.play(7);
  run.send(reload(say('After')));
  run.play(50);
  run.send({ type: 'seek', at: 3 });
  const opened = debug(readRun('a.run.json', writeRun(run.send({ type: 'record' }).run)).document);
  const told = ({ log, timeline, insights: { profile, since } }) => ({
    log,
    timeline,
    profile,
    since,
  });
  expect(told(opened.seen)).toEqual(told(run.seen));
  expect(opened.seen.log.map(({ count }) => count)).toEqual([7, 50]);
});

test('a result from an earlier pass is shown for a second into the next, and no longer', () => {
  const run = debug(
    runOf(named('Day:Sequence', {}, named('Work:Wait', { seconds: 2 }), named('Rest:Finish'))),
  );
  run.play(25);
  expect(run.statuses()).toEqual({ Day: 'path', Work: 'running', Rest: 'success' });
  run.play(10);
  expect(run.statuses()).toEqual({ Day: 'path', Work: 'running' });
});

test('a scenario recorded from a run holds its live edits, with entities by name', () => {
  const run = debug(sampleRun('trees/guard.bt.json'));
  run.play(30);
  run.set('target', run.target.arena.find('Player'));
  run.send({ type: 'send', event: 'Hit' });
  expect(replayOf(run.send({ type: 'record' }).run).inputs).toEqual([
    { at: 0.5, type: 'set', entity: 'Agent 1', key: 'target', value: 'Player' },
    { at: 0.5, type: 'send', entity: 'Agent 1', event: 'Hit' },
  ]);
});

test('a condition or a Check that says no has refused, and only a task that gives up has failed', () => {
  const root = n(
    'Pick:Selector',
    {},
    under(n('Never:Condition', { expression: 'false' }), n('Guarded:Idle')),
    n('Ask:Check', { expression: 'false' }),
    n('Quit:Finish', { result: 'failure' }),
    n('Rest:Idle'),
  );
  const run = debug(runOf({ root }));
  run.play(1);
  expect(run.statuses()).toEqual({
    Pick: 'path',
    Never: 'refused',
    Ask: 'refused',
    Quit: 'failure',
    Rest: 'running',
  });
});
