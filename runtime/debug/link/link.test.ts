import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Engine } from '../../engine/world';
import { link } from '../../link-entry';
import { Pack } from '../../loaded-pack';
import { MAIN, named } from '../testing/debug';
import { editor, projectOf } from '../testing/game';
import { writeFrame } from '../wire/frames';

let warnings;
beforeEach(() => {
  warnings = [];
  vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
});
afterEach(() => vi.restoreAllMocks());

test('a game runs with no editor, links when one comes, and is let go when it vanishes', () => {
  const app = editor();
  app.isListening = false;
  const { world, link, frames } = app.game();
  frames(5);
  app.isListening = true;
  frames(15);
  expect([link.connected, app.settle().status.end]).toEqual([true, 20]);
  app.send({ type: 'pause' });
  app.isListening = false;
  app.wires()[0].close();
  frames(3);
  expect([link.connected, link.held, world.steps, world.tracing]).toEqual([
    false,
    false,
    23,
    false,
  ]);
  expect(warnings).toEqual([]);
});

test('the first step waits for an editor no longer than it was told to', () => {
  const app = editor();
  app.isListening = false;
  const { world, link, frames } = app.game({ wait: 1 });
  frames(10);
  expect([world.steps, link.held]).toEqual([0, true]);
  frames(2);
  expect([world.steps, link.held]).toEqual([2, false]);
});

test('a world that goes back in time opens a new feed', () => {
  const app = editor();
  const { world, frames } = app.game({ past: 10 });
  frames(5);
  const checkpoint = world.checkpoint();
  frames(30);
  world.restore(checkpoint);
  frames(10);
  expect(app.settle().status).toMatchObject({ start: 5, end: 15 });
  expect(app.view.entries.map(({ state, fault }) => fault ?? state)).toEqual(['ended', 'linked']);
});

test('a stalled editor stalls nothing and costs bounded memory, and then learns how things stand', () => {
  const app = editor();
  const { world, pack, frames } = app.game({ agents: 3 });
  frames(5);
  app.isStalled = true;
  const write = (frame) => world.set(0, 'note', `${frame}`.padEnd(50_000));
  frames(100, write);
  world.despawn(1);
  world.despawn(world.spawn(pack.tree(MAIN)));
  const newcomer = world.spawn(pack.tree(MAIN));
  world.setSquad(2, 'Rear');
  world.set(0, 'alarm', true);
  frames(5);
  expect([world.steps, world.tracing]).toEqual([110, false]);
  expect(app.wires()[0].unsent).toBeLessThan(1.5 * 1024 * 1024);
  expect(warnings).toEqual([expect.stringContaining('fallen behind')]);

  app.isStalled = false;
  const { roster, log } = app.settle();
  expect(roster.map(({ id, squad }) => squad ?? id)).toEqual([0, 'Rear', newcomer]);
  expect(app.task()).toBe('Flee');
  expect(app.view.shown.droppedSteps).toBeGreaterThan(80);
  expect(log.at(-1).message).toContain(`left ${app.view.shown.droppedSteps} steps untold`);
  app.send({ type: 'seek', at: 5 });
  expect(app.task()).toBe('Rest');
});

test('a crowd whose spawns alone pass the limit is not taken for a slow editor', () => {
  const app = editor();
  const { frames } = app.game({ agents: 30, nameOf: () => 'x'.repeat(50_000) });
  frames(1);
  app.isStalled = true;
  frames(5);
  expect(warnings).toEqual([]);
});

describe('a refusal reaches both sides', () => {
  test('of a bad command', () => {
    const app = editor();
    const { world, frames } = app.game();
    frames(3);
    app.wires()[0].arrive(writeFrame({ type: 'watch', agents: 'all' }));
    frames(3);
    expect(app.view.shown.fault).toMatch(/^The game refuses what the editor sent.*agents/);
    expect([warnings, world.steps]).toEqual([[`Espalier: ${app.view.shown.fault}`], 6]);
  });

  test('of a message that makes no sense', () => {
    const app = editor();
    const { frames } = app.game();
    frames(3);
    app.wires()[0].send(writeFrame({ type: 'step', step: 3, time: 9, rows: [['despawn', 44]] }));
    frames(3);
    expect(app.view.shown.fault).toMatch(/is refused. There is no agent 44/);
    expect(warnings).toEqual([`Espalier: The editor hung up. ${app.view.shown.fault}`]);
  });
});

test('a link changes nothing of a run, and a fault still reaches the console', () => {
  const nodes = [{ type: 'Trip', kind: 'task' }];
  const root = named(
    'All:RandomSelector',
    {},
    named('Fall:Trip'),
    named('Rest:Wait', { seconds: 0.3 }),
  );
  const files = { [MAIN]: root, 'a.nodes.json': { format: 'espalier-nodes', version: 1, nodes } };
  const errors = vi.spyOn(console, 'error').mockImplementation(() => {});
  const pack = new Pack(projectOf(files).pack()).action('Trip', () => {
    throw new Error('Ouch');
  });
  function traceOf(world, run) {
    const trace = [];
    world.on('trace', ({ agent, event, node }) => trace.push([agent, event, node?.id]));
    world.trace('all');
    run();
    return trace;
  }
  const app = editor(files);
  const nameOf = () => {
    throw new Error('No names');
  };
  const linked = app.game({ pack, agents: 2, past: 5, nameOf });
  app.settle();
  const withLink = traceOf(linked.world, () => linked.frames(30));
  expect(errors).toHaveBeenCalledOnce();
  expect(app.settle().log[0].message).toContain('Ouch');
  const alone = new Engine();
  for (let i = 0; i < 2; i++) alone.spawn(pack.tree(MAIN));
  const steps = () => Array.from({ length: 30 }, () => alone.step(0.1));
  expect(withLink).toEqual(traceOf(alone, steps));
});

test('disposing of a world closes its link', () => {
  const app = editor();
  const { world, frames } = app.game({ past: 5 });
  frames(3);
  world.dispose();
  app.settle();
  expect([app.names(), world.hooks, world.watcher]).toEqual([['Game: ended'], [], undefined]);
});

test('a wrong option is named', () => {
  expect(() => link(new Engine(), { port: '80' })).toThrow(/port is a number from 1 to 65535/);
  expect(() => link(new Engine(), { past: -1 })).toThrow(/past/);
  expect(() => link({})).toThrow(/not a world/);
});
