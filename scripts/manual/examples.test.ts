// Runs every fenced block of the docs, against the built command and library: npm run build
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { espalier, folderWith, treeFile } from '../../main/cli/testing/command';
import { copy } from '../setup/copy.js';
import { docPaths, fenceOf, readMarkdown, ROOT } from './markdown';

const exec = promisify(execFile);
const read = (...path) => readFileSync(join(...path), 'utf8');
const { scripts } = JSON.parse(read(ROOT, 'package.json'));

/** A copy of the sample, in which `espalier/runtime` can be imported. */
async function game(files = {}) {
  const folder = folderWith(files);
  copy(join(ROOT, 'assets/sample'), folder);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/espalier'), 'junction');
  return folder;
}

function editGuard(folder, to, edit) {
  const guard = JSON.parse(read(folder, 'trees/guard.bt.json'));
  edit(guard, guard.root.children[1].children[1]);
  writeFileSync(join(folder, to), JSON.stringify(guard, null, 2));
}

/** What the reader is taken to have done before a command. */
const BEFORE = {
  'espalier check': (folder) =>
    editGuard(folder, 'trees/guard.bt.json', (_, wait) => (wait.params = { seconds: -1 })),
  'espalier diff trees/guard.bt.json new.bt.json': (folder) =>
    editGuard(folder, 'new.bt.json', (guard, wait) => {
      wait.params = { seconds: 2 };
      guard.root.children.splice(1, 0, guard.root.children.pop());
      guard.keys.push({ name: 'alert', type: 'bool' });
    }),
};

/** Nothing for a line that installs something or opens the app: e2e/ covers those. */
async function runLine(folder, line) {
  const call = line.replace(/\s+#.*/, '').replace(/^npx /, '');
  const [program, ...args] = (call.match(/"[^"]*"|\S+/g) ?? []).map((it) => it.replaceAll('"', ''));
  if (program === 'npm' && ['run', 'start', 'test'].includes(args[0]))
    expect(scripts).toHaveProperty([args.find((it) => it !== 'run' && !it.startsWith('-'))]);
  if (program === 'node')
    return { code: 0, out: (await exec(process.execPath, args, { cwd: ROOT })).stdout, err: '' };
  const { out: help } = await (usage ??= espalier(ROOT, '--help'));
  if (program !== 'espalier' || !help.includes(`\n  ${args[0]} `)) return undefined;
  if (args[0] === 'git-setup') await exec('git', ['init', '--quiet'], { cwd: folder });
  return espalier(
    folder,
    args.map((it) => (it.startsWith('examples/') ? join(ROOT, it) : it)),
  );
}
let usage;

const ENDINGS = { keys: 'keys', tree: 'bt', nodes: 'nodes', scene: 'scene', scenario: 'scenario' };

const RUNNERS = {
  /** Prints what its `// Prints:` comments say. */
  async js(code) {
    const folder = await game({ 'example.mjs': code });
    if (code.includes('game.pack'))
      await runLine(folder, 'espalier bake examples/corridor --out game.pack');
    const { stdout, stderr } = await exec(process.execPath, ['example.mjs'], { cwd: folder });
    const promised = code.match(/(?<=^\/\/ Prints: ).*\n/gm);
    expect({ stdout, stderr }).toEqual({ stdout: promised?.join(''), stderr: '' });
  },

  /** Plays as a task with no error. */
  async lua(code) {
    const root = { type: 'LuaTask', params: { script: 'example.lua' } };
    const folder = await game({ 'example.lua': code, 'example.bt.json': treeFile({ root }) });
    expect(await espalier(folder, 'run example.bt.json')).toMatchObject({ code: 0, err: '' });
  },

  /** Is a whole file with no problems, and passes if it is a scenario. */
  async json(code) {
    const kind = JSON.parse(code).format.replace('espalier-', '');
    const path = kind === 'project' ? 'espalier.json' : `example.${ENDINGS[kind]}.json`;
    const folder = await game();
    writeFileSync(join(folder, path), code);
    const { problems } = JSON.parse((await espalier(folder, `check ${path} --json`)).out);
    expect(problems).toEqual([]);
    if (kind === 'scenario') expect((await espalier(folder, `test ${path}`)).code).toBe(0);
  },

  /** Each line succeeds. */
  async sh(code) {
    const folder = await game();
    for (const line of code.trim().split('\n')) {
      const result = await runLine(folder, line);
      if (result) expect(result.code, `${line}\n${result.err}`).toBe(0);
    }
  },

  /** Each command prints what follows it, in which a line of `…` stands for any lines. */
  async console(code) {
    const folder = await game();
    for (const turn of code.split(/^\$ /m).slice(1)) {
      const [line, ...shown] = turn.trimEnd().split('\n');
      BEFORE[line]?.(folder);
      const { out, err } = await runLine(folder, line);
      if (!shown.includes('…')) expect(out + err).toBe(`${shown.join('\n')}\n`);
      else
        for (const part of shown.join('\n').split(/^…$/m)) expect(`\n${out}${err}`).toContain(part);
    }
  },
};

const BLOCKS = ['README.md', ...docPaths()].flatMap((path) =>
  readMarkdown(path)
    .tokens.filter(({ type, info }) => type === 'fence' && !['', 'text'].includes(info))
    .map((token) => ({ place: `${path}:${token.map[0] + 1}`, ...fenceOf(token) })),
);

/** The formatter breaks the lines of an indented block elsewhere than those of its file. */
const bare = (code) => code.replace(/,(?=\s*[)}\]])|\s/g, '');

test.each(BLOCKS)('the $language block at $place holds', async ({ language, quotes, code }) => {
  if (quotes) return expect(bare(read(ROOT, quotes))).toContain(bare(code));
  expect(RUNNERS, 'Quote a file that is tested, or add a runner').toHaveProperty(language);
  await RUNNERS[language](code);
});
