import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { packOf } from '../../runtime/conformance/testing/bake-run';
import { findGodot } from '../../scripts/godot/find-godot';
import { editorPorts, importProject, runGodot } from '../../scripts/godot/run';
import { espalier, stageTests, withCommand, writeFiles } from '../../scripts/godot/stage';
import { counting } from '../../scripts/godot/test-trees';

// Runs the suites in engines/godot/tests. Each test goes on with the project as the last left it.
test.describe.configure({ mode: 'serial' });

let godot: string;
let project: string;

function expectToPass(suites: string[], args: string[] = []): void {
  const paths = suites.map((name) => `res://suites/${name}.gd`);
  const all = [...args, '-s', 'run.gd', '--', ...paths];
  const { status, said } = runGodot(godot, project, all, withCommand(project));
  expect(said.match(/^FAIL.*/gm), said).toBeNull();
  expect(said).toMatch(/^(\d+) of \1 tests pass/m);
  expect(status, said).toBe(0);
  console.log(said.match(/^ok .*/gm)!.join('\n'));
}

test.beforeAll(async () => {
  godot = findGodot();
  project = mkdtempSync(join(tmpdir(), 'espalier-godot-'));
  stageTests(project);
  expect(await importProject(godot, project, withCommand(project))).not.toContain('ERROR');
});
test.afterAll(() => rmSync(project, { recursive: true }));

test('in the editor, it keeps the node types and the pack fresh, and warns', async () => {
  expectToPass(['editor'], ['--editor', ...(await editorPorts())]);
  const written = ['godot', 'designer'].map((name) => join(project, `ai/${name}.nodes.json`));
  for (const file of written) espalier('fmt', '--check', file);
});

test('in a game, scripts, keys and worlds do as the add-on says', () => {
  const types = JSON.parse(readFileSync(join(project, 'ai/godot.nodes.json'), 'utf8'));
  const pack = (tree) => packOf({ 'count.bt.json': tree, 'godot.nodes.json': types });
  writeFiles(project, {
    'tuned.pack': pack(counting({ up_to: 9 })),
    'reshaped.pack': pack(counting({}, (root) => ({ type: 'Sequence', children: [root] }))),
  });
  const { params } = types.nodes.find(({ type }) => type === 'Count');
  params.splice(1, 1, { name: 'up_to', type: 'bool' }, { name: 'haste', type: 'bool' });
  writeFiles(project, { 'unfit.pack': pack(counting()) });
  expectToPass(['scripts', 'keys', 'pooling', 'worlds'], ['--fixed-fps', '60']);
});

test('two scripts with one class name are named', async () => {
  copyFileSync(join(project, 'nodes/watch.gd'), join(project, 'nodes/watch_copy.gd'));
  expectToPass(['twins'], ['--editor', ...(await editorPorts())]);
});

test('broken scripts are named', async () => {
  writeFiles(project, {
    'more/unwritten.gd': 'class_name Unwritten\nextends EspalierTask\n\nfunc _tick(:\n',
    'more/mute.gd': 'class_name Mute\nextends EspalierTask\nfunc tick() -> void:\n\tpass\n',
    'more/doze.gd': 'class_name Doze\nextends Wander\nconst TYPE = "Nap"\n',
    'more/far.gd': 'class_name Far\nextends Wander\n@export var limit := INF\n',
    'more/paint.gd':
      'class_name Paint\nextends EspalierService\n@export var tint := Color.RED\n' +
      'func _serve(_elapsed: float) -> void:\n\tpass\n',
  });
  await importProject(godot, project);
  expectToPass(['broken']);
});

test('a missing native library is named', () => {
  rmSync(join(project, 'addons/espalier/bin'), { recursive: true });
  expectToPass(['no_library']);
});
