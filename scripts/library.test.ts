import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../runtime/catalogue';
import { packOf } from '../runtime/conformance/testing/bake-run';

// These import the built package by its name, as a game does: npm run build:lib

const [, firstExample] = /```js\n(.*?)```/s.exec(readFileSync('docs/runtime.md', 'utf8'));

const printedBy = (code) =>
  execFileSync(process.execPath, ['--input-type=module'], { input: code }).toString();

async function bundle(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    platform: 'neutral',
    write: false,
    metafile: true,
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

const helpTexts = [...BUILT_IN.guides.values()].flatMap((guide) => [
  guide.help,
  ...Object.values(guide.params).map(({ help }) => help),
]);

test('a first tree runs in ten lines', () => {
  expect(
    firstExample.split('\n').filter((line) => line && !line.startsWith('//')).length,
  ).toBeLessThanOrEqual(10);
});

describe("a small game's bundle", () => {
  test('runs, and holds no help text, editor code, other library or Lua', async () => {
    const { text, inputs } = await bundle(firstExample);
    expect(printedBy(text)).toBe('Woof\n');
    expect(helpTexts.filter((help) => text.includes(help))).toEqual([]);
    expect(inputs.filter((path) => path !== '<stdin>' && !path.startsWith('out/lib/'))).toEqual([]);
    // One mark each of the trap warnings, the forgiving reader, zod, Vue and Lua.
    for (const mark of ['never-reached', 'allowTrailingComma', 'ZodError', '__v_', 'WebAssembly'])
      expect(text).not.toContain(mark);
    expect(text.length).toBeLessThan(195_000);
  });

  test('holds no help text with Lua either', async () => {
    const { text } = await bundle(
      "export * from 'espalier/runtime'; export * from 'espalier/lua';",
    );
    expect(text).toContain('WebAssembly');
    expect(helpTexts.filter((help) => text.includes(help))).toEqual([]);
  });
});

test('a game that loads a pack runs, and ships no compiler, expression parser or file reader', async () => {
  const bytes = packOf({ 'dog.bt.json': { root: { type: 'Log', params: { message: 'Woof' } } } });
  const { text } = await bundle(`
    import { createWorld, Pack } from 'espalier/pack';
    const world = createWorld();
    world.on('log', ({ message }) => console.log(message));
    world.spawn(new Pack(Uint8Array.of(${bytes})).tree('dog.bt.json'));
    world.step(1);`);
  expect(printedBy(text)).toBe('Woof\n');
  expect(helpTexts.filter((help) => text.includes(help))).toEqual([]);
  expect(text.length).toBeLessThan(135_000);
  // One mark each, which a game that compiles does ship.
  const compiling = (await bundle(firstExample)).text;
  for (const mark of [
    'undeclared-key',
    'There is no function',
    'A quote is never closed',
    'espalier-tree',
  ]) {
    expect([text.includes(mark), compiling.includes(mark)], mark).toEqual([false, true]);
  }
});

test("the schemas and the arena's descriptions can be found by the package's name", () => {
  const printed = printedBy(`
    import { createRequire } from 'node:module';
    const require = createRequire(process.cwd() + '/');
    console.log(require('espalier/schemas/tree.schema.json').type, require('espalier/arena.nodes.json').format);`);
  expect(printed).toBe('object espalier-nodes\n');
});

// Every line of these is a promise to games. Add to them with `vitest -u`, and take nothing away.
test.each(['runtime', 'pack', 'lua'])('the types of espalier/%s are the promised ones', (entry) =>
  expect(readFileSync(`out/lib/${entry}.d.ts`, 'utf8')).toMatchFileSnapshot(
    `fixtures/${entry}.d.ts.txt`,
  ),
);
