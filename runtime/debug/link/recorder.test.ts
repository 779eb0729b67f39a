import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Engine } from '../../engine/world';
import { record } from '../../link-entry';
import { Pack } from '../../loaded-pack';
import { partsOf } from '../games/parts';
import { MAIN } from '../testing/debug';
import { editor, projectOf, sentry } from '../testing/game';
import { FeedRecorder } from './recorder';

function game() {
  const tree = new Pack(projectOf({ [MAIN]: sentry(2) }).pack()).tree(MAIN);
  const world = new Engine();
  const steps = (count) => Array.from({ length: count }, () => world.step(0.1));
  return { world, spawn: () => world.spawn(tree), steps };
}

/** Of two agents, the second of which comes late and is alarmed. */
function recorded(options) {
  const { world, spawn, steps } = game();
  spawn();
  const recorder = record(world, options);
  steps(5);
  const late = spawn();
  steps(5);
  world.set(late, 'alarm', true);
  steps(5);
  return recorder.bytes();
}

function opened(bytes) {
  const app = editor({});
  app.games.open('bug', bytes);
  app.settle();
  return app;
}

test('a recording opens outside its project, with its trees, explanations and profile', () => {
  const app = opened(recorded());
  expect(app.view.shown).toMatchObject({ state: 'recording', foreign: [MAIN], can: [] });
  const { trees, insights, memory } = app.send({ type: 'watch', agent: 1 });
  expect(app.why()).toMatch(/^Rest was aborted because “alarm” became true: the game wrote/);
  expect(trees[MAIN].root.children[1]).toMatchObject({ id: 'Rest', params: { seconds: 2 } });
  expect([insights.surveyed, memory.templates[0].tree]).toEqual([2, MAIN]);
  expect(app.send({ type: 'seek', at: 8 }).agent.scopes[0].secondsLeft).toEqual([['Rest', 1.8]]);
  expect(app.send({ type: 'send', event: 'Shot' }).refusal[0].message).toMatch(/no changes/);
});

test('a game chooses whose events are recorded, and the others are only listed', () => {
  const app = opened(recorded({ agents: (_, agent) => agent === 1 }));
  expect([app.seen.roster.length, app.seen.agent.id]).toEqual([2, 1]);
  expect(app.send({ type: 'watch', agent: 0 }).agent).toBeNull();
});

test('a file has each step as soon as it has run', () => {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'run.espalier-recording');
  const bytes = recorded({ file });
  expect(new Uint8Array(readFileSync(file))).toEqual(bytes);
});

test('a file that was cut short or damaged shows what comes before that, and any other is refused', () => {
  const bytes = recorded();
  const cut = opened(bytes.subarray(0, -5));
  expect(cut.seen.status.end).toBe(14);
  expect(cut.view.shown.fault).toContain('cut short');
  expect(opened(bytes).view.shown.fault).toBeUndefined();
  const damaged = opened(bytes.with(-20, 0xff));
  expect([damaged.seen.status.end, damaged.view.shown.fault]).toEqual([
    14,
    expect.stringMatching(/^Message \d+ is refused/),
  ]);
  expect(() => opened(new TextEncoder().encode('{"format":1}'))).toThrow(/"bug".*not a recording/);
  const version = bytes.findIndex(
    (_, at) => String.fromCharCode(...bytes.subarray(at - 7, at)) === 'version',
  );
  expect(() => opened(bytes.with(version, 2))).toThrow(/version 2 of the feed.*Update the editor/);
});

test('each return in time begins a part, and the last is shown', () => {
  const { world, spawn, steps } = game();
  const recorder = record(world);
  spawn();
  const checkpoint = world.checkpoint();
  steps(9);
  world.restore(checkpoint);
  steps(4);
  const app = opened(recorder.bytes());
  expect(app.names()).toEqual(['bug, part 1 of 2: recording', 'bug, part 2 of 2: recording']);
  expect(app.seen.status.end).toBe(4);
  app.games.show(app.view.entries[0].id);
  expect(app.settle().status.end).toBe(9);
});

test('a long game keeps its latest parts, and nothing after a stop', () => {
  const { world, spawn, steps } = game();
  spawn();
  const recorder = new FeedRecorder(world, {}, 5000);
  steps(2000);
  recorder.stop();
  steps(5);
  expect([partsOf(recorder.bytes()).length, world.tracing]).toEqual([2, false]);
  expect(opened(recorder.bytes()).seen.status.end).toBe(2000);
});

test('a game records while it is linked, and the app saves a linked game’s feed', () => {
  const app = editor();
  const { world, frames } = app.game();
  const recorder = record(world);
  frames(5);
  app.send({ type: 'pause' }, { type: 'send', event: 'Shot' });
  frames(3);
  app.send({ type: 'resume' });
  frames(2);
  app.settle();
  for (const bytes of [recorder.bytes(), app.games.recording().bytes]) {
    const again = opened(bytes);
    expect([again.seen.status.end, again.task()]).toEqual([7, 'Flee']);
    expect(again.why()).toContain('Shot');
  }
});
