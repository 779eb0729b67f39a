import { describe, expect, test } from 'vitest';
import { plainText } from '../protocol';
import { MAIN, named } from '../testing/debug';
import { editor, sentry } from '../testing/game';

function linked(options) {
  const app = editor();
  const game = app.game(options);
  app.settle();
  return { app, ...game };
}

test('agents that share an entity are listed and watched apart, with their squads', () => {
  const { app, world, pack, frames } = linked({
    agents: 0,
    nameOf: (_, agent) => names.get(agent),
  });
  const names = new Map();
  for (const name of ['Legs', 'Turret']) names.set(world.spawn(pack.tree(MAIN), 7), name);
  world.setSquad(1, 'Tanks');
  world.set(1, 'alarm', true);
  frames(2);
  expect(app.settle().roster).toEqual([
    { id: 0, entity: 7, name: 'Legs', tree: MAIN },
    { id: 1, entity: 7, name: 'Turret', tree: MAIN, squad: 'Tanks' },
  ]);
  expect(app.attend({ agents: [0, 1] }).tasks).toEqual([
    [0, 'Rest'],
    [1, 'Flee'],
  ]);
  expect(app.send({ type: 'watch', agent: 1 }).agent.name).toBe('Turret');
  expect(app.task()).toBe('Flee');
});

test('an abort is explained, and the past can be looked through while the game is held', () => {
  const { app, world, link, frames } = linked();
  frames(5);
  world.set(0, 'alarm', true);
  frames(5);
  app.settle();
  expect(app.why()).toMatch(/^Rest was aborted because “alarm” became true: the game wrote alarm/);
  const { agent } = app.send({ type: 'seek', at: 3 });
  expect([app.task(), app.key('alarm'), link.held]).toEqual(['Rest', false, true]);
  expect(agent.scopes[0].secondsLeft).toEqual([['Rest', 0.8]]);
  expect(app.attend({ agents: [0] }).tasks).toEqual([[0, 'Rest']]);
  expect(app.send({ type: 'set', key: 'fear', value: 1 }).refusal[0].message).toMatch(/past/);
  app.send({ type: 'resume' });
  frames(1);
  expect(app.settle().status).toMatchObject({ at: 11, playing: true });
  expect(world.get(0, 'fear')).toBe(0);
});

test('keys are written, to one agent or to all, events sent and results forced', () => {
  const { app, world, frames } = linked({ agents: 3 });
  const fears = () => world.agents().map((agent) => world.get(agent, 'fear'));
  frames(1);
  app.send({ type: 'set', key: 'fear', value: 2 });
  expect(fears()).toEqual([2, 0, 0]);
  app.send({ type: 'set', key: 'fear', value: 5, all: true });
  expect(fears()).toEqual([5, 5, 5]);
  expect(app.send({ type: 'set', key: 'fear', value: 'x' }).refusal[0].message).toMatch(/fear/);
  app.send({ type: 'force', node: app.seen.agent.tasks[0].node, result: 'failure' });
  frames(1);
  expect(app.settle().timeline.bars[0]).toMatchObject({ title: 'Rest', status: 'failure' });
  frames(1);
  app.send({ type: 'send', event: 'Shot' });
  frames(1);
  app.settle();
  expect(app.why()).toContain('Shot');
});

test('a pause holds the AI, a step runs one, and Next event steps until there is one', () => {
  const { app, world, frames } = linked();
  frames(2);
  app.send({ type: 'pause' });
  frames(3);
  world.stepAgent(0, 5);
  expect([world.steps, app.task()]).toEqual([2, 'Rest']);
  app.send({ type: 'move', by: 'step', direction: 1 });
  frames(3);
  expect(app.settle().status).toMatchObject({ at: 3, playing: false });
  app.send({ type: 'move', by: 'event', direction: 1 });
  frames(20);
  app.settle();
  expect([world.steps, app.event()]).toEqual([11, 'Rest succeeded.']);
});

test('a held game is asked nothing over and over', () => {
  const { app, frames } = linked();
  frames(1);
  app.attend({ agents: [0] });
  app.send({ type: 'pause' });
  const { length } = app.games.recording().bytes;
  frames(10);
  expect(app.games.recording().bytes.length).toBe(length);
});

describe('a breakpoint', () => {
  test('that an unwatched agent hits holds the game, and is explained', () => {
    const { app, world, frames } = linked({ agents: 3 });
    frames(2);
    app.breakAt({ on: 'abort', node: 'Rest', condition: 'fear > 1' });
    frames(2);
    for (const agent of [1, 2]) world.set(agent, 'alarm', true);
    world.set(2, 'fear', 2);
    frames(5);
    expect(app.settle().status).toMatchObject({ at: 5, hit: 'b0', watched: 2, playing: false });
    expect(world.steps).toBe(5);
    expect(app.why()).toContain('the game wrote alarm, false → true');
    expect(app.event()).toMatch(/^Rest was aborted/);
    app.send({ type: 'resume' });
    frames(2);
    expect([world.steps, app.seen.breakpoints.b0.hits]).toEqual([7, 1]);
  });

  test('stops once for each agent that hit it in a step', () => {
    const { app, world, frames } = linked({ agents: 2 });
    app.breakAt({ on: 'enter', node: 'Rest' });
    frames(2);
    expect(app.send({ type: 'resume' }).status).toMatchObject({ at: 1, watched: 1, hit: 'b0' });
    app.send({ type: 'resume' });
    frames(2);
    expect(world.steps).toBe(3);
  });

  test('at the end of an agent that nobody watched says why it ended', () => {
    const { app, world, frames } = linked({ agents: 2 });
    app.breakAt({ on: 'abort', node: 'Rest' });
    frames(2);
    world.despawn(1);
    frames(4);
    expect(app.settle().status).toMatchObject({ hit: 'b0', watched: 1 });
    expect(app.why()).toContain('was aborted because the agent was removed');
  });

  test('with a condition hits on the first step of a game that waits, each time that it starts', () => {
    const app = editor();
    app.breakAt({ on: 'enter', node: 'Rest', condition: 'fear == 0' });
    for (let start = 0; start < 2; start++) {
      const { world, link, frames } = app.game({ wait: 5 });
      frames(10);
      expect([world.steps, app.settle().status.hit]).toEqual([1, 'b0']);
      link.close();
      app.settle();
    }
  });

  test('on a key does not move the view for what the game writes while it is held', () => {
    const { app, world, frames } = linked();
    app.breakAt({ on: 'change', key: 'fear' });
    frames(5, (frame) => world.set(0, 'fear', frame + 1));
    app.settle();
    expect([app.event(), app.key('fear')]).toEqual(['The game wrote fear, 0 → 1.', 1]);
  });
});

describe('with a past', () => {
  test('an agent that is picked later shows what it did before the editor came', () => {
    const app = editor();
    app.isListening = false;
    const { world, frames } = app.game({ agents: 2, past: 20 });
    frames(52);
    world.set(1, 'alarm', true);
    frames(20);
    app.isListening = true;
    app.settle(4000);
    app.send({ type: 'watch', agent: 1 });
    expect(app.why()).toContain('the game wrote alarm, false → true, at step 52');
    expect(app.seen.why.aborts[0].time).toBeCloseTo(5.3);
    const { agent, roster } = app.send({ type: 'seek', at: 50 });
    expect([app.task(), roster.length]).toEqual(['Rest', 2]);
    expect(agent.scopes[0].secondsLeft).toEqual([['Rest', 0.5]]);
  });

  test('what ran as the past began has its bars, though its entry is not on record', () => {
    const { app, world, pack, frames } = linked({ agents: 2, past: 20 });
    world.set(1, 'alarm', true);
    frames(5);
    world.load(world.save(), pack);
    frames(10, (frame) => world.set(1, 'fear', frame));
    const { bars, states } = app.send({ type: 'watch', agent: 1 }).timeline;
    for (const lane of [bars, states]) expect(lane).toMatchObject([{ title: 'Flee', to: 15 }]);
  });

  test('only the latest events are kept', () => {
    const { app, frames } = linked({ agents: 2, past: 10 });
    frames(150);
    const [gap] = app.send({ type: 'watch', agent: 1 }).timeline.gaps;
    expect(gap.to).toBeGreaterThan(70);
    expect(gap.to).toBeLessThan(130);
  });
});

test('a paused agent’s timer stands still while the world goes on', () => {
  const { app, world, frames } = linked();
  frames(3);
  world.pause(0);
  frames(30);
  expect(app.settle().agent.scopes[0].secondsLeft).toEqual([['Rest', 0.8]]);
});

test('a pause and an interval are told, also to an editor that comes later', () => {
  const app = editor();
  const { world, frames } = app.game({ agents: 2 });
  world.pause(1);
  app.settle();
  frames(3);
  const why = () => plainText(app.attend({ node: { tree: MAIN, node: 'Flee' } }).why.node);
  expect(why()).toMatch(/^Flee is not running/);
  frames(3, () => world.setInterval(0, 0.5));
  expect(why()).toMatch(/^The game gives this agent a turn only every 0.5 s. Flee is not/);
  world.pause(0);
  frames(3);
  expect(why()).toMatch(/^The game has paused this agent/);
  expect(app.seen.agent.pace).toBe('Paused');
  expect(app.attend({ agents: [0, 1] }).tasks).toEqual([
    [0, 'Paused: Rest'],
    [1, 'Paused'],
  ]);
  app.send({ type: 'seek', at: 2 });
  expect(why()).toMatch(/^Flee is not running/);
});

test('the time for which an agent is paused counts towards no finding', () => {
  const tree = sentry(900);
  delete tree.root.children[0].decorators[0].params.aborts;
  const app = editor({ [MAIN]: tree });
  const { world, frames } = app.game();
  const kinds = () => app.settle().insights.findings.map(({ kind }) => kind);
  app.settle();
  frames(2);
  world.set(0, 'alarm', true);
  frames(10);
  world.pause(0);
  frames(250);
  world.pause(0, false);
  frames(10);
  expect(kinds()).toEqual([]);
  frames(200);
  expect(kinds()).toHaveLength(1);
});

test('in a game that waits, a breakpoint hits on the first step after a load', () => {
  const { app, world, pack, frames } = linked({ wait: 5 });
  frames(8);
  world.set(0, 'alarm', true);
  const [save, steps] = [world.save(), world.steps];
  frames(3);
  app.breakAt({ on: 'enter', node: 'Flee' });
  world.load(save, pack);
  frames(10);
  expect([world.steps, app.settle().status.hit]).toEqual([steps + 1, 'b0']);
});

test('a refusal from before a tune is explained as it was', () => {
  const { app, frames } = linked();
  const why = () => plainText(app.attend({ node: { tree: MAIN, node: 'Flee' } }).why.node);
  frames(2);
  const before = why();
  app.edit(MAIN, sentry(9));
  expect(app.settle().agent.scopes[0].secondsLeft).toEqual([['Rest', 8.9]]);
  expect(why()).toBe(before);
});

test('findings and the profile come from a game', () => {
  const { app, world, frames } = linked();
  frames(40, (frame) => world.set(0, 'alarm', frame % 2 === 0));
  const { findings, profile } = app.settle().insights;
  expect(findings.map(({ kind, agents }) => [kind, agents])).toEqual([['flapping', [0]]]);
  expect(plainText(findings[0].sentence)).toContain('alarm');
  expect(profile.find(({ title }) => title === 'Flee').entries).toBe(20);
});

test('a finding names the agent that it is about, whatever that agent’s entity', () => {
  const token = { id: 'turn', type: 'Token', params: { tag: 'attack', count: 1 } };
  const attack = { ...named('Attack:Idle'), decorators: [token] };
  const app = editor({
    [MAIN]: named('Brain:Selector', {}, attack, named('Rest:Wait', { seconds: 1 })),
  });
  const names = ['Second', 'First'];
  const { world, pack, frames } = app.game({ agents: 0, nameOf: (entity) => names[entity] });
  for (const entity of [1, 0]) world.setSquad(world.spawn(pack.tree(MAIN), entity), 'Pair');
  app.settle();
  frames(170);
  const kept = app.settle().insights.findings.find(({ kind }) => kind === 'token');
  expect(kept.agents).toEqual([0]);
  expect(plainText(kept.sentence)).toMatch(/^First, running Attack, has held/);
});

test('a finding judges `self` as the agent’s entity', () => {
  const tree = sentry(900);
  tree.keys.push({ name: 'leader', type: 'entity' });
  tree.root.children[0].decorators[0].params = { expression: 'leader == self' };
  const app = editor({ [MAIN]: tree });
  const { world, pack, frames } = app.game({ agents: 0 });
  const agents = [1, 0].map((entity) => world.spawn(pack.tree(MAIN), entity));
  app.settle();
  frames(2);
  for (const agent of agents) world.set(agent, 'leader', 1);
  frames(220);
  expect(app.settle().insights.findings.map((it) => it.agents)).toEqual([[0]]);
});
