import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findGodot } from '../../scripts/godot/find-godot';
import { environmentFor, importProject } from '../../scripts/godot/run';
import { espalier, stageDemo } from '../../scripts/godot/stage';
import { freePort, listen } from '../debugger/link';
import { card, openDebugger, press } from '../debugger/play';
import { expect, test, useApp } from '../harness/test';
import { enter, properties, select, textbox } from '../panels/project';

const AI = 'examples/squad/ai';
const paths = readdirSync(AI, { recursive: true, encoding: 'utf8' });
const files = Object.fromEntries(
  paths.filter((it) => it.endsWith('.json')).map((it) => [it, readFileSync(join(AI, it))]),
);

const app = useApp({ files, open: 'trees/raider.bt.json' });

let project: string;
let stopGame = () => {};
test.beforeAll(() => (project = mkdtempSync(join(tmpdir(), 'espalier-godot-'))));
test.afterAll(() => {
  stopGame();
  rmSync(project, { recursive: true, maxRetries: 10 });
});

test('the demo is explained, stopped at a breakpoint and tuned', async () => {
  const { page } = app();
  const [godot, port] = [findGodot(), await freePort()];
  stageDemo(project, port, ['debug']);
  espalier('bake', join(project, 'ai'));
  await importProject(godot, project);
  const window = await openDebugger(app());
  await listen(app(), port);

  const game = spawn(godot, ['--path', project, '--headless', '--max-fps', '30'], {
    env: environmentFor(project),
  });
  stopGame = () => game.kill();
  let said = '';
  for (const stream of [game.stdout, game.stderr]) stream.on('data', (text) => (said += text));

  await window
    .getByRole('listbox')
    .getByRole('option', { name: /^Brute 1/ })
    .click();
  await expect(window.getByRole('combobox', { name: 'Debug', exact: true })).toContainText('Squad');
  await expect(window.getByRole('region', { name: 'About the game' })).toBeHidden();

  await select(app(), 'Swing');
  await card(page, 'Swing').click({ button: 'right' });
  await page.getByRole('menuitemcheckbox', { name: 'Break on enter' }).click();
  await expect(window.getByText('At a breakpoint')).toBeVisible();
  await window.screenshot({ path: test.info().outputPath('breakpoint.png') });
  await app().command('Remove all breakpoints');

  // No blow can land at this range, and the script says why.
  await enter(textbox(properties(app()), 'Range'), '0.1');
  await expect(window.getByRole('note', { name: 'Last edit' })).toContainText(
    '5 agents carried on',
  );
  await press(window, 'Continue');
  await card(window, 'Swing').click({ position: { x: 40, y: 12 } });
  await expect(window.getByRole('group', { name: 'Why' })).toContainText(
    /the target was \d\.\d m away/,
  );
  await window.screenshot({ path: test.info().outputPath('explained.png') });
  expect(said).not.toMatch(/ERROR|WARNING/);
});
