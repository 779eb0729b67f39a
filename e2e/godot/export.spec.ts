import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { debianTemplate, findGodot } from '../../scripts/godot/find-godot';
import { editorPorts, environmentFor, importProject, runGodot } from '../../scripts/godot/run';
import { stageDemo, withCommand } from '../../scripts/godot/stage';
import { freePort } from '../debugger/link';

let folder: string;
test.beforeAll(() => (folder = fs.mkdtempSync(join(tmpdir(), 'espalier-godot-'))));
test.afterAll(() => fs.rmSync(folder, { recursive: true }));

test('the demo is exported with a fresh pack and no link, and plays', async () => {
  const godot = findGodot();
  const debian = debianTemplate(godot);
  const [project, out] = [join(folder, 'demo'), join(folder, 'out')];
  const game = join(out, 'squad.x86_64');
  stageDemo(project, await freePort(), ['debug', 'release']);
  fs.mkdirSync(out);
  if (debian) {
    const option = `custom_template/release="${debian.template}"\n`;
    fs.appendFileSync(join(project, 'export_presets.cfg'), option);
  }
  expect(await importProject(godot, project, withCommand(project))).not.toContain('ERROR');

  // An edit that nobody has baked.
  const keys = join(project, 'ai/keys/raider.keys.json');
  fs.writeFileSync(keys, fs.readFileSync(keys, 'utf8').replace('"damage": 10', '"damage": 17'));
  // The user's own Godot keeps its templates with its data.
  const XDG_DATA_HOME = process.env.XDG_DATA_HOME || join(homedir(), '.local/share');
  const env = { ...withCommand(project), ...(!debian && { XDG_DATA_HOME }) };
  const args = ['--export-release', 'Linux', game, ...(await editorPorts())];
  const exported = runGodot(godot, project, args, env);
  expect(exported.said).not.toMatch(/ERROR|WARNING/);
  expect(exported.status).toBe(0);

  const typesIn = (root) => fs.readFileSync(join(root, 'ai/game.nodes.json'), 'utf8');
  expect(typesIn(project), 'the scripts fit the shared types').toBe(typesIn('examples/squad'));
  const libraries = fs.readdirSync(out).filter((name) => name.endsWith('.so'));
  expect(libraries).toEqual(['espalier.linux.x86_64.release.so']);
  expect(fs.readFileSync(join(out, libraries[0])).includes('espalier-feed')).toBe(false);

  // With a broken tree, and a preset that leaves the scripts out, an export says both.
  const presets = join(project, 'export_presets.cfg');
  const scenesOnly = '"scenes"\nexport_files=PackedStringArray("res://field.tscn")';
  fs.writeFileSync(
    presets,
    fs.readFileSync(presets, 'utf8').replace('"all_resources"', scenesOnly),
  );
  fs.writeFileSync(keys, '{');
  const packing = ['--export-pack', 'Linux', join(folder, 'bad.pck'), ...(await editorPorts())];
  const { said } = runGodot(godot, project, packing, env);
  expect(said).toContain('ERROR: Espalier: The pack was not baked.');
  expect(said).toContain('ERROR: Espalier: The trees need res://nodes/strike.gd');
  fs.rmSync(project, { recursive: true });

  // Debian's template needs sid's loader. Under the game's name, that finds the game's files.
  const loader = join(out, 'squad');
  if (debian) fs.copyFileSync(join(debian.libraries, 'ld-linux-x86-64.so.2'), loader);
  const paths = debian && `${debian.libraries}:${debian.libraries}/pulseaudio`;
  const [program, ...start] = paths ? [loader, '--library-path', paths, game] : [game];
  const play = ['--headless', '--fixed-fps', '60', '--quit-after', '900'];
  const { status, stdout, stderr } = spawnSync(program, [...start, ...play], {
    cwd: folder,
    encoding: 'utf8',
    env: environmentFor(folder),
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/Brute \d hits the player for 17\./);
  expect(stdout).toMatch(/Skirmisher \d hits the player for 5\./);
});
