// These run the built plug-in and library, as a game does: npm run build:cli && npm run build:lib
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer, createServerModuleRunner } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { espalier } from '../../out/cli/vite.js';
import { folderWith, treeFile } from '../cli/testing/command';

const GAME = `
import { createWorld } from 'espalier/pack';
import { hotReload, pack } from 'espalier/project';
let loudness;
pack.action('Bark', (_, { params }) => ((loudness = params.loudness), 'running'));
export const world = createWorld();
hotReload(world);
export const dog = world.spawn(pack.tree('dog.bt.json'));
export const bark = () => (world.step(1), loudness);`;

const dog = (loudness, type = 'Bark') => treeFile({ root: { type, params: { loudness } } });
const params = [{ name: 'loudness', type: 'number', min: 0 }];

function gameWith(tree) {
  const root = folderWith({
    'game.js': GAME,
    'main.js': "import { bark } from './game.js'; console.log(bark());",
    'ai/espalier.json': { format: 'espalier-project', version: 1 },
    'ai/dog.bt.json': tree,
    'ai/dog.nodes.json': {
      format: 'espalier-nodes',
      version: 1,
      nodes: ['Bark', 'Howl'].map((type) => ({ type, kind: 'task', params })),
    },
  });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(join(import.meta.dirname, '../..'), join(root, 'node_modules/espalier'), 'junction');
  const plugins = [espalier({ project: 'ai', types: 'ai.d.ts' })];
  return { root, plugins, configFile: false, logLevel: 'silent' };
}

const built = (config) =>
  build({ ...config, build: { write: false, rolldownOptions: { input: 'main.js' } } });

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Runs the game as a page would, and gathers what Vite would show in its overlay. */
async function serve(config) {
  const server = await createServer({ ...config, server: { middlewareMode: true, ws: false } });
  const { ssr } = server.environments;
  const runner = createServerModuleRunner(ssr, { hmr: { logger: false } });
  onTestFinished(() => runner.close().then(() => server.close()));
  const overlays = [];
  const send = ssr.hot.send;
  ssr.hot.send = (...message) => (
    message[0].err && overlays.push(message[0].err),
    send(...message)
  );
  await until(() => expect(server.watcher.getWatched()[join(config.root, 'ai')]).toHaveLength(3));
  const write = (path, tree) =>
    writeFileSync(join(config.root, 'ai', path), JSON.stringify(tree, null, 2));
  return { runner, overlays, write };
}

test('a build holds the pack, and nothing of hot reload', async () => {
  const [{ code }] = (await built(gameWith(dog(3)))).output;
  const printed = execFileSync(process.execPath, ['--input-type=module'], { input: code });
  expect(String(printed)).toBe('3\n');
  expect(code).not.toMatch(/espalier:(pack|hello|refused)/);
});

test('an error in the project fails a build, with its place', async () => {
  await expect(built(gameWith(dog(-1)))).rejects.toThrow(/dog\.bt\.json:7:7: error.*loudness/);
});

test('a running game takes each good save, and keeps its last good pack through the others', async () => {
  const config = gameWith(dog(3));
  const { runner, overlays, write } = await serve(config);
  const { bark } = await runner.import('/game.js');
  expect(bark()).toBe(3);
  write('dog.bt.json', dog(4));
  await until(() => expect(bark()).toBe(4));

  write('dog.bt.json', dog(-1));
  await until(() => expect(overlays.at(-1)?.loc).toMatchObject({ line: 7, column: 7 }));
  expect(overlays.at(-1).loc.file).toMatch(/dog\.bt\.json$/);
  expect(overlays.at(-1).frame).toContain('7 |       "loudness": -1\n  |       ^');
  expect(bark()).toBe(4);

  write('dog.bt.json', dog(5, 'Howl'));
  await until(() => expect(overlays.at(-1).message).toMatch(/refused.*\n.*no code.*"Howl"/));
  expect(bark()).toBe(4);

  write('dog.bt.json', dog(6));
  write('pup.bt.json', dog(1));
  const types = () => readFileSync(join(config.root, 'ai.d.ts'), 'utf8');
  await until(() => expect([bark(), types().includes('pup.bt.json')]).toEqual([6, true]));
  rmSync(join(config.root, 'ai/pup.bt.json'));
  await until(() => expect(types()).not.toContain('pup.bt.json'));
});

test("a change to the project's settings is noticed too", async () => {
  const { runner, overlays, write } = await serve(gameWith(dog(3)));
  await runner.import('/game.js');
  write('espalier.json', { format: 'espalier-project', version: 99 });
  await until(() => expect(overlays.at(-1)?.loc.file).toMatch(/espalier\.json$/));
});

test('a project that has never been sound stops the import, until it is mended', async () => {
  const { runner, write } = await serve(gameWith(dog(-1)));
  await expect(runner.import('/game.js')).rejects.toThrow(/dog\.bt\.json:7:7/);
  write('dog.bt.json', dog(2));
  await until(async () => expect((await runner.import('/game.js')).bark()).toBe(2));
});
