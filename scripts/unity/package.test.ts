import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test as always, expect } from 'vitest';
import { espalier, folderWith } from '../../main/cli/testing/command';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { runOn } from '../conform/run-on';
import { buildWithoutLink, programCall } from '../csharp/build';
import { compile, library, sourcesIn, TEST_RUNNER } from '../csharp/compile';
import { test } from '../csharp/testing';
import { metaFaults, PACKAGE, writeMetas } from './metas.js';

const SAMPLE = join(PACKAGE, 'Samples~/Chase');
const read = (...path) => readFileSync(join(...path), 'utf8');
const json = (...path) => JSON.parse(read(...path));

always('every file and folder of the package has its .meta', () => {
  expect(metaFaults(PACKAGE), 'Run node scripts/unity/metas.js').toEqual([]);
});

always('a .meta that is missing, orphaned, copied or for another importer is found', () => {
  const folder = folderWith({ 'A/a.cs': '', 'A/b.cs': '', 'c.md': '', 'd.cs': '', 'e.cs': '' });
  writeMetas(folder);
  const kept = read(folder, 'd.cs.meta').replace(/guid: \w+/, `guid: ${'1'.repeat(32)}`);
  writeFileSync(join(folder, 'd.cs.meta'), kept);
  rmSync(join(folder, 'A.meta'));
  rmSync(join(folder, 'e.cs'));
  copyFileSync(join(folder, 'A/a.cs.meta'), join(folder, 'A/b.cs.meta'));
  copyFileSync(join(folder, 'e.cs.meta'), join(folder, 'c.md.meta'));
  expect(metaFaults(folder)).toEqual([
    'A has no .meta',
    'A/b.cs has the guid of A/a.cs',
    'c.md.meta does not fit its file',
    'e.cs.meta has no file',
  ]);
  writeMetas(folder);
  expect(metaFaults(folder)).toEqual(['A/b.cs has the guid of A/a.cs']);
  expect(read(folder, 'd.cs.meta')).toBe(kept);
});

always(
  "the package has the project's version and licence, and its sample's pack is fresh",
  async () => {
    const { version, samples } = json(PACKAGE, 'package.json');
    expect(version).toBe(json('package.json').version);
    expect(read(PACKAGE, 'LICENSE.md')).toBe(read('LICENSE'));
    expect(await espalier(join(PACKAGE, samples[0].path), 'bake --check')).toMatchObject({
      code: 0,
      err: '',
    });
  },
);

const standIn = (name, references = []) =>
  compile(name, { sources: [resolve(`scripts/unity/stand-ins/${name}.cs`)], references });

/** Compiles a folder as its asmdef says, against those assemblies that it names and these of Unity's. */
function assembly(asmdef, known, unitys, define) {
  const { name, references } = json(PACKAGE, asmdef);
  return compile(name, {
    sources: sourcesIn(join(PACKAGE, asmdef, '..')),
    references: [...references.map((it) => known[it]), ...unitys],
    flags: define ? [`-define:${define}`] : [],
  });
}

function runtimeLayer(core, define?) {
  const known = { [json(PACKAGE, 'Runtime/Core/Espalier.asmdef').name]: core };
  return assembly('Runtime/Espalier.Unity.asmdef', known, [standIn('UnityEngine')], define);
}

test('a development build compiles with the link, and a release without', () => {
  const links = (dll) => readFileSync(dll).includes('LinkOptions');
  expect(links(runtimeLayer(library(), 'DEVELOPMENT_BUILD'))).toBe(true);
  expect(links(runtimeLayer(buildWithoutLink()))).toBe(false);
});

const guard = (seconds) => ({
  version: 2,
  keys: [
    { name: 'prey', type: 'entity' },
    { name: 'post', type: 'vec2', value: [3, 4] },
    { name: 'away', type: 'double' },
    { name: 'sees', type: 'bool' },
  ],
  presets: [{ name: 'Far', values: { post: [30, 40] } }],
  root: {
    type: 'Sequence',
    children: [
      { type: 'SetKey', params: { key: 'away', expression: 'distance(self, post)' } },
      { type: 'SetKey', params: { key: 'sees', expression: 'visible(self, post)' } },
      { id: 'wait', type: 'Wait', params: { seconds } },
      { type: 'EmitSignal', params: { signal: 'Waited' } },
      { type: 'Work' },
    ],
  },
});

test("the components, the importer and the sample work with stand-ins for Unity's editor", () => {
  const engine = standIn('UnityEngine');
  const unitys = [engine, standIn('UnityEditor', [engine])];
  const layers = { Espalier: library(), 'Espalier.Unity': runtimeLayer(library(), 'UNITY_EDITOR') };
  const editor = assembly('Editor/Espalier.Unity.Editor.asmdef', layers, unitys, 'UNITY_EDITOR');
  const program = compile('LayerTests', {
    sources: [resolve('scripts/unity/LayerTests.cs'), ...sourcesIn(SAMPLE), ...TEST_RUNNER],
    references: [...Object.values(layers), editor, ...unitys],
    flags: ['-nullable:enable'],
    isProgram: true,
  });
  const nodes = { format: 'espalier-nodes', version: 1, nodes: [{ type: 'Work', kind: 'task' }] };
  const packWith = (tree) => packOf({ 'main.bt.json': tree, 'game.nodes.json': nodes });
  const results = runOn(programCall(program), {
    guard: packWith(guard(1)),
    tuned: packWith(guard(2)),
    chase: new Uint8Array(readFileSync(join(SAMPLE, 'chase.pack'))),
    folder: new TextEncoder().encode(folderWith({})),
  });
  expect(results).toEqual({ failures: [], count: 12, nodes: read(SAMPLE, 'game.nodes.json') });
});
