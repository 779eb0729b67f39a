import { afterEach, expect, test, vi } from 'vitest';
import { packOf } from '../../conformance/testing/bake-run';
import { Run } from '../../engine/run';
import { Engine } from '../../engine/world';
import { Library } from '../../library';
import { decode } from '../../pack/cbor';
import { keys, n, templateOf, under } from '../../testing/trees';
import { plainText } from '../protocol';
import { SURVEY_SIZE } from '../record/survey';
import { MAIN, named } from '../testing/debug';
import { GAME, link, reportsAt } from '../testing/link';
import { MAX_ROWS } from '../wire/messages';

afterEach(() => vi.restoreAllMocks());

const alarmed = n('gate:Blackboard', { key: 'alarm', test: '==', value: true, aborts: 'both' });
const GUARD = {
  keys: keys({ alarm: 'bool', health: ['float', 80], foe: 'entity' }),
  root: named('Brain:Selector', {}, under(alarmed, named('Fight:Idle')), named('Patrol:Idle')),
};

/** A game with agents on one tree, whose first is watched. */
function game(tree = GUARD, { agents = 1, host = GAME, trees, ...options } = {}) {
  const [world, template] = [new Engine(), templateOf(tree, { trees })];
  for (let i = 0; i < agents; i++) world.spawn(template);
  const linked = link(world, host, options);
  const { recording } = linked;
  linked.send({ type: 'watch', agents: [0] });
  const seen = (node, at = recording.end) =>
    reportsAt(recording, 0, { at }, { node: node && { tree: MAIN, node } });
  return {
    ...linked,
    world,
    template,
    seen,
    why: () => plainText(seen().why.aborts[0].sentence),
    messages: () => linked.told.map((frame) => decode(frame.subarray(4))),
    breakAt(breakpoint) {
      recording.breakpoints.set([{ id: 'b', tree: MAIN, ...breakpoint }]);
      linked.pump();
    },
  };
}

test('ages, time left and the profile go by the clock, whatever each step covered', () => {
  const fresh = n('Condition', { expression: 'since(LastHit) < 1', continuous: true });
  const { world, step, seen, why } = game({
    timestamps: [{ name: 'LastHit', setOn: 'Hit' }],
    root: n('Selector', {}, under(fresh, named('Flinch:Idle')), named('Nap:Wait', { seconds: 2 })),
  });
  world.send(0, 'Hit');
  step(0.01, 0.5, 0, 0.02, 0.84, 0.3, 0.45);
  expect(why()).toContain('LastHit was 1.37 s ago');
  const { agent, why: told, timeline, insights } = seen();
  expect(agent.scopes[0].secondsLeft).toEqual([['Nap', 1.3]]);
  expect(told.aborts[0].time).toBeCloseTo(1.37);
  expect(timeline.bars.map(({ seconds }) => seconds.toFixed(2))).toEqual(['1.36', '0.75']);
  expect(insights.profile.find(({ title }) => title === 'Nap').seconds).toBe(0.75);
});

test('an agent that a budget steps now and then is timed by its own clock', () => {
  const { world, feed, pump, seen } = game(named('Nap:Wait', { seconds: 5 }), { agents: 3 });
  for (let i = 0; i < 6; i++) {
    world.step(0.5, 1);
    feed.stepped();
  }
  pump();
  expect(seen().agent.scopes[0].secondsLeft).toEqual([['Nap', 3.5]]);
});

test.each([
  [({ world }) => world.abort(0), 'the game aborted the agent'],
  [({ world, template }) => world.swap(0, template), 'an edit was loaded'],
  [
    ({ world, template }) =>
      world.swap(0, { ...templateOf(GUARD), path: `other/${template.path}` }),
    'the game gave the agent another tree',
  ],
])('an abort by the host says why: %#', (act, reason) => {
  const played = game();
  played.step(0.1);
  act(played);
  played.step(0.1);
  expect(played.why()).toBe(`Brain, running Patrol, was aborted because ${reason}.`);
});

test('the game’s writes are told from the debugger’s, and entities have names', () => {
  const { world, step, send, why, seen } = game();
  step(0.1);
  world.set(0, 'alarm', true);
  send({ type: 'set', agent: 0, key: 'foe', value: 7 });
  step(0.1);
  expect(why()).toContain('the game wrote alarm, unset → true');
  expect(seen().agent.entities).toEqual([[7, 'Enemy 7']]);
  send({ type: 'set', agent: 0, key: 'alarm' });
  step(0.1);
  expect(why()).toContain('you wrote alarm, true → unset');
});

test('agents are listed by name while they exist, and one picked late is shown from its keyframe', () => {
  const { world, template, step, send, recording, seen } = game();
  step(0.1);
  const late = world.spawn(template, 40);
  step(0.1, 0.1);
  send({ type: 'watch', agents: [late] });
  world.despawn(0);
  step(0.1);
  const names = (at) => seen(undefined, at).roster.map(({ name }) => name);
  expect([1, 2, 4].map(names)).toEqual([['Enemy 0'], ['Enemy 0', 'Enemy 40'], ['Enemy 40']]);
  const { agent } = reportsAt(recording, late, { at: 4 });
  expect([agent.tasks[0].title, agent.keys[1].value]).toEqual(['Patrol', 80]);
  expect([reportsAt(recording, late, { at: 2 }).agent, seen().agent]).toEqual([null, null]);
});

test('a breakpoint holds the AI at its step’s end, until it is stepped or resumed', () => {
  const { world, step, send, recording, breakAt } = game(GUARD, { agents: 3 });
  breakAt({ on: 'enter', node: 'Patrol', condition: 'health < 50' });
  world.set(1, 'health', 10);
  step(0.1, 0.1, 0.1);
  expect([world.steps, recording.held]).toEqual([1, true]);
  expect(recording.hits).toEqual([
    { breakpoint: 'b', agent: 1, entity: 1, moment: { at: 1, event: 3 } },
  ]);
  send({ type: 'step' });
  step(0.1, 0.1);
  expect(world.steps).toBe(2);
  send({ type: 'resume' });
  step(0.1, 0.1);
  expect([world.steps, recording.held]).toEqual([4, false]);
});

test('a condition on a key that the game made is compiled once the game has met it', () => {
  const { world, step, recording, breakAt } = game();
  breakAt({ on: 'change', key: 'mood', condition: 'mood == "cross"' });
  for (const mood of ['calm', 'glum', 'cross']) {
    world.set(0, 'mood', mood);
    step(0.1);
  }
  expect(recording.hits.map(({ moment }) => moment.at)).toEqual([3]);
});

test('watching, a survey and a breakpoint leave a crowd on the fast path, and others unheard', () => {
  const { world, feed, step, breakAt } = game(GUARD, { agents: 300 });
  const sheep = templateOf(n('Wait', { seconds: 0.25 }));
  for (let i = 0; i < 700; i++) world.spawn(sheep);
  step(0.1);
  breakAt({ on: 'enter', node: 'Fight' });
  const [slow, heard] = [vi.spyOn(Run.prototype, 'moveTo'), vi.spyOn(feed, 'happened')];
  for (let i = 0; i < 3; i++) world.step(0.1);
  // The guards fill the survey, and the sheep, who have all just finished, have no node Fight.
  expect([slow.mock.calls.length, heard.mock.calls.length]).toEqual([0, 0]);
  world.set(299, 'alarm', true);
  expect(heard).toHaveBeenCalledTimes(1);
});

test('events, forced results and packs reach the game, and questions are answered', () => {
  const load = vi.fn(() => ({ tuned: 1, swapped: 0 }));
  const tree = n(
    'Sequence',
    {},
    n('WaitForEvent', { event: 'Go' }),
    named('Run:Idle'),
    named('Rest:Idle'),
  );
  const { step, send, recording } = game(tree, { host: { ...GAME, can: ['edit', 'load'], load } });
  const task = () => {
    step(0.1);
    send({ type: 'ask', for: 'tasks', agents: [0, 9] });
    return recording.tasks.get(0)[0].id;
  };
  task();
  send({ type: 'send', agent: 0, event: 'Go' });
  expect(task()).toBe('Run');
  send({ type: 'force', agent: 0, node: 2, result: 'success' });
  expect(task()).toBe('Rest');
  send({ type: 'load', bytes: Uint8Array.of(1, 2) });
  expect([load.mock.calls, recording.refusals]).toEqual([[[Uint8Array.of(1, 2)]], []]);
});

test.each([
  [{ type: 'set', agent: 0, key: 'health', value: 'lots' }, 'Key "health" (float) takes a number'],
  [{ type: 'send', agent: 5, event: 'Go' }, 'There is no agent 5'],
  [{ type: 'force', agent: 0, node: 99, result: 'failure' }, 'not running that task'],
  [{ type: 'load', bytes: new Uint8Array() }, 'The game does not take "load" commands.'],
  [{ type: 'start', version: 1, has: [] }, 'one "start" command'],
])('a command that cannot be carried out is refused with the reason: %j', (command, reason) => {
  const { send, recording } = game();
  send(command);
  expect(recording.refusals).toEqual([expect.stringContaining(reason)]);
});

test('a tree that the editor has is not sent, and a dynamic subtree is sent when first met', () => {
  const trees = { 'nap.bt.json': { root: named('Nap:Idle') } };
  const main = {
    keys: keys({ which: ['string', 'nap.bt.json'] }),
    root: n('DynamicSubtree', { key: 'which' }),
  };
  const { step, messages, seen } = game(main, {
    trees,
    packs: [packOf({ [MAIN]: main, ...trees })],
  });
  const types = () => messages().flatMap(({ type }) => (type === 'step' ? [] : type));
  expect(types()).toEqual(['hello', 'tree']);
  step(0.1);
  expect(types()).toEqual(['hello', 'tree', 'pack', 'tree']);
  expect(seen().agent.current).toMatchObject({ tree: 'nap.bt.json', node: 'Nap' });
});

test('a node of a subtree names its keys as that tree does, though only the pack is at hand', () => {
  const gate = n('Blackboard', { key: 'fuel', test: '<', value: 10 });
  const trees = { 'rest.bt.json': { keys: keys({ fuel: 'float' }), root: under(gate, n('Idle')) } };
  const root = n('Subtree', { tree: 'rest.bt.json', keys: { fuel: 'health' } });
  const { step, recording } = game({ keys: GUARD.keys, root }, { trees });
  step(0.1);
  expect(plainText(reportsAt(recording, 0, { at: 1, event: 0 }).why.event)).toBe(
    '“fuel < 10” refused, when health (fuel in rest) was 80. Nothing has written health.',
  );
});

test('a game’s own task is described, and gives its log lines', () => {
  const file = { format: 'espalier-tree', version: 1, root: n('a:Shout', { words: 'Halt' }) };
  const library = new Library().load(MAIN, file).action('Shout', (agent) => {
    agent.log('Halt!');
    return 'running';
  });
  const world = new Engine();
  world.spawn(library.compile(MAIN));
  const { step, recording } = link(world);
  step(0.25);
  expect(recording.log.lines).toMatchObject([
    { message: 'Halt!', time: 0.25, agent: { name: 'Enemy 0' }, source: { text: 'Shout' } },
  ]);
});

test('a step with more rows than a message takes comes as several', () => {
  const { recording, messages } = game(n('Idle'), { agents: MAX_ROWS + 5 });
  const [first, second] = messages().filter(({ type }) => type === 'step');
  expect([first.more, second.more, second.rows.length]).toEqual([true, undefined, 5]);
  expect([recording.population.living.size, recording.survey.size]).toEqual([
    MAX_ROWS + 5,
    SURVEY_SIZE,
  ]);
});

test('two feeds of one world each watch their own agents, and outlast each other', () => {
  const { world, feed, send } = game(n('Idle'), { agents: 2 });
  const other = link(world);
  send({ type: 'watch', agents: [0] });
  other.send({ type: 'watch', agents: [1] });
  feed.close();
  other.step(0.1);
  expect([...other.recording.records.keys()]).toEqual([1]);
  expect(other.recording.records.get(1).entries).toHaveLength(1);
});

test('a closed feed tells nothing more, and lets a held game go', () => {
  const { world, feed, send, step, told } = game();
  send({ type: 'pause' });
  feed.close();
  const before = told.length;
  step(0.1);
  expect([world.steps, world.tracing, told.length]).toEqual([1, false, before]);
});
