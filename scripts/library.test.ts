import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../runtime/catalogue';
import { bundle, packGame, printedBy } from './bench/runtime/bundle';

// These import the built package by its name, as a game does: npm run build

const [, firstExample] = /```js\n(.*?)```/s.exec(readFileSync('docs/runtime.md', 'utf8'));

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
    expect(text.length).toBeLessThan(200_000);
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
  const { text, gzipBytes } = await packGame();
  expect(helpTexts.filter((help) => text.includes(help))).toEqual([]);
  expect(gzipBytes).toBeLessThan(50_000);
  // A mark of how a designer's typing is read.
  expect(text).not.toContain('can be read two ways');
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

test('only a game that checks or describes its code ships the means to', async () => {
  const marks = /unused-code|previous text/g;
  const using = (names) => bundle(`export { ${names} } from 'espalier/pack';`);
  expect((await using('createWorld, Pack')).text.match(marks)).toBeNull();
  const { text } = await using('createWorld, Pack, checkNeeds, describeCode');
  expect(text.match(marks)).toHaveLength(2);
  expect(text).not.toContain('undeclared-key');
});

/** Declarations by name, less what promises nothing: comments, private members and their order. */
function promisedIn(path) {
  const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const print = (it) => printer.printNode(ts.EmitHint.Unspecified, it, file);
  return file.statements
    .map((it) => [it.name?.text ?? '', print(it).replace(/^ +private .*\n/gm, '')])
    .sort()
    .map(([, text]) => `${text}\n`)
    .join('');
}

const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports);

// Every line of these is a promise to games. Add to them with `vitest -u`, and take nothing away.
test.each(entries.flatMap(([name, { types }]) => (types ? [[name.slice(2), types]] : [])))(
  'the types of espalier/%s are the promised ones',
  (entry, types) => expect(promisedIn(types)).toMatchFileSnapshot(`fixtures/${entry}.d.ts.txt`),
);
