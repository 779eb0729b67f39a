import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN } from '../../runtime/conformance/testing/case';
import { randomCase } from '../../runtime/conformance/testing/random-run';
import { playStep, spawned } from '../../runtime/conformance/testing/whole-trace';
import { editor, projectOf, sentry } from '../../runtime/debug/testing/game';
import { checkMessage } from '../../runtime/debug/wire/check-message';
import { FrameReader } from '../../runtime/debug/wire/frames';
import { record } from '../../runtime/link-entry';
import { Pack } from '../../runtime/pack-entry';
import { encode } from '../../runtime/pack/cbor';
import { buildProgram, runProgram } from './build';

/** A recording's rows, less what two runtimes may differ in: wording, nulls at the end, and the order of timers and keys. */
function rowsOf(bytes) {
  const rows = [];
  const byText = (a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);
  const byName = (a, b) => byText([a.name, a.role], [b.name, b.role]);
  const plain = (row) => {
    const [kind, agent, item] = row;
    if (kind === 'keyframe')
      return [
        kind,
        agent,
        { ...item, timers: item.timers.sort(byText), keys: item.keys.sort(byName) },
      ];
    if (kind === 'error' || kind === 'output') return row.slice(0, 3);
    return row.slice(0, row.findLastIndex((it) => it !== null) + 1);
  };
  new FrameReader(checkMessage, (message) => {
    if (message.type === 'tree') rows.push(message);
    if (message.type !== 'step') return;
    const isTimer = ([kind]) => kind === 'timer';
    const others = message.rows.filter((row) => !isTimer(row)).map(plain);
    rows.push(...others, message.rows.filter(isTimer).sort(byText), message.step, message.time);
  }).read(bytes);
  return rows;
}

test("a C++ game's recording has the rows of a JavaScript game's", () => {
  const jobs = Array.from({ length: 40 }, (_, seed) => {
    const { trees, ...run } = randomCase(seed);
    return { seed: 1, ...run, pack: packOf(trees), tree: MAIN, records: true };
  });
  runProgram(buildProgram('tools/conform.cpp'), jobs).forEach(({ recording }, seed) => {
    const job = jobs[seed];
    const world = spawned(new Pack(job.pack).tree(MAIN), job);
    world.on('error', () => {});
    const recorder = record(world);
    while (world.steps < job.steps) playStep(world, job);
    for (const agent of world.agents()) world.despawn(agent);
    expect(rowsOf(recording), `seed ${seed}`).toEqual(rowsOf(recorder.bytes()));
  });
});

/** Starts the C++ game, and hands its socket to the editor. */
async function linkedGame(app) {
  const program = buildProgram('tests/game.cpp');
  const server = createServer((socket) => {
    const id = app.games.link({ send: (bytes) => socket.write(bytes), hangUp: () => socket.end() });
    socket.on('data', (bytes) => app.games.hear(id, bytes)).on('error', () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'espalier-game-'));
  writeFileSync(join(folder, 'pack'), encode(projectOf({ [MAIN]: sentry() }).pack()));
  const game = spawn(program, [join(folder, 'pack'), String(server.address().port)]);
  onTestFinished(() => {
    game.kill();
    server.close();
    rmSync(folder, { recursive: true });
  });
}

test('the editor stops a C++ game at a breakpoint, explains it, and tunes a number', async () => {
  const app = editor();
  const until = (holds) => vi.waitFor(() => (app.settle(80), holds()), { timeout: 60_000 });
  app.breakAt({ on: 'enter', node: 'Rest' });
  await linkedGame(app);
  await until(() => expect(app.seen.status).toMatchObject({ playing: false, end: 1 }));
  await until(() => expect(app.task()).toBe('Rest'));
  expect(app.names()).toEqual(['Native: linked']);

  app.edit(MAIN, sentry(9));
  await until(() => expect(app.view.shown.lastEdit).toMatchObject({ tuned: 1, swapped: 0 }));

  app.breakAt({ on: 'enter', node: 'Flee', condition: 'alarm and fear == 0' });
  app.send({ type: 'send', event: 'Shot' }, { type: 'resume' });
  await until(() => expect(app.seen.status).toMatchObject({ playing: false, end: 2 }));
  await until(() => expect(app.task()).toBe('Flee'));
  expect(app.why()).toMatch(/alarm/);
});
