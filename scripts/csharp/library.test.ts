import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { BUILT_IN } from '../../runtime/catalogue';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { MAIN } from '../../runtime/conformance/testing/case';
import { randomCase } from '../../runtime/conformance/testing/random-run';
import { editor, projectOf, sentry } from '../../runtime/debug/testing/game';
import { readNodeTypes, writeNodeTypes } from '../../runtime/document/node-types-file';
import { encode } from '../../runtime/pack/cbor';
import { ENGINES, play } from '../conform/engines';
import { apiPacks } from '../conform/testing/api-packs';
import { expectFrozenRun } from '../conform/testing/frozen';
import { whyNoCpp } from '../cpp/tools.js';
import { buildWithoutLink, packLibrary, runTool, toolCall } from './build';
import { whyNoDotnet } from './sdk.js';
import { test } from './testing';

// All in one file, so that two workers do not make the same build side by side.

function conform(...args) {
  const said = execFileSync(process.execPath, ['scripts/conform.js', 'csharp', ...args]);
  expect(String(said)).toMatch(/^(\d+) of \1 /m);
}

const CASES = 'runtime/conformance/cases';

for (const [what, args] of Object.entries({
  'the cases': [...readdirSync(CASES).map((file) => join(CASES, file)), '--random', '200'],
  saves: ['--saves', '--random', '25', '--from', '200'],
  'reloads, and with tracing off': ['--changes', '--random', '12', '--from', '400'],
  recordings: ['--recordings', '--random', '15'],
})) {
  test(`the C# runtime conforms in ${what}`, () => conform(...args));
}

test(
  'a save goes round all three runtimes, both ways',
  () => conform('--round', 'cpp', '--random', '12', '--from', '500'),
  () => whyNoDotnet() ?? whyNoCpp(),
);

test('the frozen pack and save go on alike in C#', () => expectFrozenRun(ENGINES.csharp));

test("the C# library's API does as its comments say", () => {
  const { failures, count, nodes, ...feeds } = runTool('api', apiPacks());
  expect(failures).toEqual([]);
  expect(count).toBeGreaterThan(20);

  const { document, problems } = readNodeTypes('game.nodes.json', nodes, BUILT_IN.types);
  expect(problems).toEqual([]);
  expect(nodes, 'as espalier fmt has it').toBe(writeNodeTypes(document, BUILT_IN.types));
  expect(document.nodes.find(({ type }) => type === 'Reload').params).toEqual([
    { name: 'rounds', type: 'int', min: 1, default: 6 },
    { name: 'into', type: 'key', access: 'write', accepts: ['int', 'float', 'double'] },
  ]);

  expect(Object.keys(feeds)).toHaveLength(3);
  for (const [name, bytes] of Object.entries(feeds)) {
    const app = editor();
    app.games.hear(app.games.link({ send() {}, hangUp() {} }), bytes);
    app.settle();
    expect(app.names(), name).toEqual(['Game: linked']);
  }
});

test('damaged packs, saves and commands are refused or run, and never crash a game', () => {
  const subjects = Array.from({ length: 12 }, (_, seed) => {
    const { trees, ...run } = randomCase(seed);
    const job = { seed, ...run, pack: packOf(trees), tree: MAIN, steps: 5, saves: true };
    return { pack: job.pack, save: play(job).save };
  });
  const expression = { source: 'f < 1', code: [['load', 0], ['number', 1], ['less']] };
  const forms = [{ types: ['float'], expression }];
  const condition = { keys: [{ name: 'f', role: 'key' }], forms };
  const commands = [
    { type: 'start', version: 1, has: [] },
    { type: 'watch', agents: [0] },
    { type: 'survey', agents: [0, 1] },
    { type: 'breakpoints', breakpoints: [{ id: 'b', on: 'change', key: 'f', condition }] },
    { type: 'set', agent: 0, key: 'f', value: 0.5, all: true },
    { type: 'send', agent: 0, event: 'Hit' },
    { type: 'force', agent: 0, node: 2, result: 'failure' },
    { type: 'ask', for: 'tasks', agents: [0] },
    { type: 'resume' },
  ];
  const rounds = Number(process.env.DAMAGE_ROUNDS ?? 360);
  const { outcomes, thrown } = runTool('damage', { subjects, commands, rounds });
  expect(thrown).toEqual([]);
  expect(Object.values(outcomes).filter((count) => count > 5)).toHaveLength(6);
});

/** Starts the C# game, and hands its socket to the editor. */
async function linkedGame(app) {
  const server = createServer((socket) => {
    const id = app.games.link({ send: (bytes) => socket.write(bytes), hangUp: () => socket.end() });
    socket.on('data', (bytes) => app.games.hear(id, bytes)).on('error', () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'espalier-game-'));
  writeFileSync(join(folder, 'pack'), encode(projectOf({ [MAIN]: sentry() }).pack()));
  const game = spawn(...toolCall('game', join(folder, 'pack'), String(server.address().port)));
  onTestFinished(() => {
    game.kill();
    server.close();
    rmSync(folder, { recursive: true });
  });
}

test('over TCP, the editor stops a C# game at a breakpoint, explains it, and tunes a number', async () => {
  const app = editor();
  const until = (holds) => vi.waitFor(() => (app.settle(80), holds()), { timeout: 120_000 });
  app.breakAt({ on: 'enter', node: 'Rest' });
  await linkedGame(app);
  await until(() => expect(app.seen.status).toMatchObject({ playing: false, end: 1 }));
  await until(() => expect(app.task()).toBe('Rest'));
  expect(app.names()).toEqual(['Managed: linked']);

  app.edit(MAIN, sentry(9));
  await until(() => expect(app.view.shown.lastEdit).toMatchObject({ tuned: 1, swapped: 0 }));

  app.breakAt({ on: 'enter', node: 'Flee', condition: 'alarm and fear == 0' });
  app.send({ type: 'send', event: 'Shot' }, { type: 'resume' });
  await until(() => expect(app.seen.status).toMatchObject({ playing: false, end: 2 }));
  await until(() => expect(app.task()).toBe('Flee'));
  expect(app.why()).toMatch(/alarm/);
});

const speaksTheFeed = (library) =>
  readFileSync(library).includes(Buffer.from('espalier-feed', 'utf16le'));

test('the library is formatted, passes the analyzers, and packs for NuGet', () => {
  const folder = packLibrary();
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const nupkg = readFileSync(join(folder, `package/release/Espalier.${version}.nupkg`));
  expect(nupkg.includes('lib/netstandard2.1/Espalier.dll')).toBe(true);
  expect(speaksTheFeed(join(folder, 'bin/Espalier/release/Espalier.dll'))).toBe(true);
});

test('with no settings and no defines, as in a release from Unity, it compiles and holds no link', () => {
  expect(speaksTheFeed(buildWithoutLink())).toBe(false);
});
