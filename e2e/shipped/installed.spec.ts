import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { repositoryIn } from '../../main/git/testing/repository';
import { findElectron } from '../../scripts/setup/electron.js';
import { ROOT } from '../harness/launch';
import { attachTo, succeed } from './outside';

const GAME = `
import { createWorld, Library, type World } from 'espalier/runtime';
import { addLua, luaNodes } from 'espalier/lua';
declare const console: { log(value: unknown): void };

const library = new Library()
  .use(luaNodes)
  .load('greet.lua', 'function OnStateUpdate() print("hello") return NodeStatus.Success end')
  .load('a.bt.json', {
    format: 'espalier-tree',
    version: 1,
    root: { type: 'LuaTask', params: { script: 'greet.lua' } },
  });
const world: World = createWorld();
addLua(world, library);
world.on('log', (entry) => console.log(entry.message));
world.spawn(library.compile('a.bt.json'));
world.step(0.1);

interface Ammo { left: number }
new Library().action<Ammo>('Fire', { state: { left: 6 }, tick: (_, { state }) => (state.left-- > 0 ? 'running' : 'failure') });

// @ts-expect-error The types are there, and are not all any.
export const wrong = () => world.step('soon');
`;

const VITE_GAME = {
  'vite.config.mjs': `import { espalier } from 'espalier/vite';
    export default { plugins: [espalier({ project: 'game' })], build: { ssr: 'main.mjs' } };`,
  'main.mjs': `import { pack } from 'espalier/project';
    console.log(String(pack.trees.includes('trees/guard.bt.json')));`,
};

/** Prints each entry of `exports` that cannot be loaded, or whose types are missing. */
const EVERY_ENTRY = `
import { existsSync } from 'node:fs';
import manifest from 'espalier/package.json' with { type: 'json' };

for (const [path, { types }] of Object.entries(manifest.exports)) {
  const name = path.replace('.', 'espalier').replace('*', 'tree.schema.json');
  if (types && !existsSync('node_modules/espalier/' + types)) console.log(types);
  // Only the plug-in can supply the project.
  if (name === 'espalier/project') continue;
  const loaded = await import(name, types ? {} : { with: { type: 'json' } });
  if (Object.keys(loaded).length === 0) console.log(name);
}
`;

const NOT_IN_GIT = ['.git', 'node_modules', 'out', 'dist', 'test-results'];

const SOURCES = {
  "npm pack's tarball"(home) {
    succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', home], { cwd: ROOT });
    return join(
      home,
      fs.readdirSync(home).find((name) => name.endsWith('.tgz')),
    );
  },
  'a git URL'(home) {
    const copy = join(home, 'repository');
    const filter = (path) => !NOT_IN_GIT.includes(relative(ROOT, path));
    fs.cpSync(ROOT, copy, { recursive: true, filter });
    repositoryIn(copy).commit();
    return `git+${pathToFileURL(copy)}`;
  },
};

/** A folder whose Electron is the real one, with a debugging port. */
function watchedElectron(home) {
  const script = `#!/bin/sh\nexec '${findElectron()}' --remote-debugging-port=0 "$@"\n`;
  fs.writeFileSync(join(home, 'electron'), script, { mode: 0o755 });
  return home;
}

for (const [source, make] of Object.entries(SOURCES)) {
  test(`installed from ${source}, the command, every entry point, the plug-in and the app all work`, async () => {
    test.setTimeout(400_000);
    const home = fs.mkdtempSync(join(tmpdir(), 'espalier-'));
    const cwd = join(home, 'empty');
    fs.mkdirSync(cwd);
    // `npm test` hands its own settings down, and a user's shell has none of them.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(
        ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
      ),
    );
    const run = (program, ...args) => succeed(program, args, { cwd, env });
    let app;
    try {
      run(
        'npm',
        'install',
        '--prefix',
        cwd,
        '--prefer-offline',
        '--no-audit',
        '--no-fund',
        make(home),
      );
      run('npx', '--no', 'espalier', 'init', 'game', '--sample');
      expect(run('npx', '--no', 'espalier', 'test', 'game')).toMatch(/[1-9]\d* passed, 0 failed/);

      fs.writeFileSync(join(cwd, 'game.mts'), GAME);
      const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
      run('node', tsc, '--strict', '--module', 'nodenext', '--lib', 'es2022', 'game.mts');
      expect(run('node', 'game.mjs')).toBe('hello\n');

      fs.writeFileSync(join(cwd, 'entries.mjs'), EVERY_ENTRY);
      expect(run('node', 'entries.mjs')).toBe('');

      for (const [name, text] of Object.entries(VITE_GAME)) fs.writeFileSync(join(cwd, name), text);
      run('node', join(ROOT, 'node_modules/vite/bin/vite.js'), 'build');
      expect(run('node', 'dist/main.mjs')).toBe('true\n');

      env.ELECTRON_OVERRIDE_DIST_PATH = watchedElectron(home);
      env.ESPALIER_USER_DATA = join(home, 'user');
      app = await attachTo('npx', ['--no', 'espalier', 'game'], { cwd, env });
      const page = await app.window('editor');
      await expect(page.getByRole('treeitem', { name: /^guard/ }).first()).toBeVisible();
      expect(app.errors).toEqual([]);
    } finally {
      await app?.kill();
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    }
  });
}
