import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { WebSocket } from 'ws';
import { writeFrame } from '../../runtime/debug/wire/frames';
import { createWorld, Library } from '../../runtime/index';
import { link, record, type LinkOptions } from '../../runtime/link-entry';
import { expect, test, useApp } from '../harness/test';
import { choose, enter, node, properties, select, textbox } from '../panels/project';
import { tree, violations } from '../panels/project';
import { freePort, linkDialog, listen, switchOn } from './link';
import { card, expectStatus, openDebugger, press } from './play';

const sentry = (seconds: number) =>
  tree({
    keys: [{ name: 'health', type: 'float', value: 80 }],
    root: node('Brain', 'Selector', undefined, {
      children: [
        node('Flee', 'Idle', undefined, {
          decorators: [
            {
              id: 'hurt',
              type: 'Condition',
              params: { expression: 'health < 30', aborts: 'both' },
            },
          ],
        }),
        node('Nap', 'Wait', { seconds }),
      ],
    }),
  });

const app = useApp({ open: 'sentry.bt.json', files: { 'sentry.bt.json': sentry(900) } });

let window: Page;
let port: number;
const endings: (() => void)[] = [];
const notes = () => window.getByRole('region', { name: 'About the game' });
const aborts = () => window.getByRole('group', { name: 'Why' }).getByRole('listitem');
const source = () => window.getByRole('combobox', { name: 'Debug', exact: true });
const button = (name: string) => window.getByRole('button', { name, exact: true });

function worldOf(path: string, seconds: number) {
  const template = new Library().load(path, sentry(seconds)).compile(path);
  const world = createWorld();
  for (let i = 0; i < 2; i++) world.spawn(template);
  return world;
}

/** A game in this process, which dials by TCP. */
function startGame(options: LinkOptions, seconds = 900) {
  const world = worldOf('sentry.bt.json', seconds);
  const linked = link(world, { port, nameOf: (entity) => ['Ada', 'Bo'][entity], ...options });
  const loop = setInterval(() => world.step(0.05), 50);
  const end = () => (clearInterval(loop), linked.close());
  endings.push(end);
  return { world, linked, end };
}

test.beforeAll(async () => {
  port = await freePort();
  window = await openDebugger(app());
});
test.afterEach(() => endings.splice(0).forEach((end) => end()));

test('a taken port, a page that is not local and a newer game each get a clear refusal', async () => {
  const status = linkDialog(app()).getByRole('status');
  const other = createServer().listen(0, '127.0.0.1');
  endings.push(() => other.close());
  await once(other, 'listening');
  const taken = (other.address() as AddressInfo).port;
  await switchOn(app(), taken);
  await expect(status).toContainText(`Port ${taken} is taken`);
  await switchOn(app(), port);
  await expect(status).toHaveText(`Waiting for a game on port ${port}.`);
  await choose(linkDialog(app()).getByRole('combobox', { name: 'The game is in' }), 'C++');
  await expect(linkDialog(app())).toContainText(`options.port = ${port};`);
  expect(await violations(app())).toEqual([]);

  const url = `ws://127.0.0.1:${port}`;
  await once(new WebSocket(url, { origin: 'https://example.com' }), 'error');
  await expect(status).toContainText('A page from https://example.com was turned away');
  const page = new WebSocket(url, { origin: 'http://localhost:5173' });
  await once(page, 'open');
  const about = { host: 'game', name: 'Sequel', can: [], trees: [], dt: 1 } as const;
  page.send(writeFrame({ type: 'hello', format: 'espalier-feed', version: 2, ...about }));
  expect(String((await once(page, 'message'))[0])).toContain('Update the editor');
  await expect(status).toContainText('The game speaks version 2 of the feed');
  await press(app().page, 'Close');
});

test('a game that started first is debugged and tuned, and its breakpoint outlasts a restart', async () => {
  const { page } = app();
  const game = startGame({ name: 'Camp' });
  await listen(app(), port);
  await window.getByRole('option', { name: /^Bo/ }).click();
  await expect(window.getByRole('group', { name: 'Watched agent' })).toHaveText('Bo');
  await expectStatus(window, 'Nap', 'Running');
  await expectStatus(page, 'Nap', 'Running');
  for (const absent of [button('Restart'), window.getByRole('combobox', { name: 'Speed' })]) {
    await expect(absent).toBeHidden();
  }

  await window.getByRole('group', { name: 'key health' }).hover();
  await press(window, 'Pin health');
  await press(window, 'Stop plotting health');

  await select(app(), 'Nap');
  await enter(textbox(properties(app()), 'Time'), '500');
  await expect(window.getByRole('note', { name: 'Last edit' })).toContainText(
    '2 agents carried on',
  );
  await expect(card(window, 'Nap')).toContainText(/4\d\d\.\d s/);

  await enter(window.getByRole('textbox', { name: 'health' }), '10');
  await expect(aborts()).toContainText('you wrote health, 80 → 10');
  expect(game.world.get(1, 'health')).toBe(10);

  await card(page, 'Nap').click({ button: 'right' });
  await page.getByRole('menuitemcheckbox', { name: 'Break on enter' }).click();
  game.end();
  await expect(notes()).toContainText('Camp has gone');
  const again = startGame({ name: 'Camp', wait: 600 });
  await expect(window.getByText('At a breakpoint')).toBeVisible();
  await expect(window.getByRole('timer')).toHaveText('step 0, 0.05 s');
  await expect(window.getByRole('option', { name: /^Bo/, selected: true })).toBeVisible();
  expect(again.linked.held).toBe(true);

  await expect(notes()).toContainText('Camp runs another version of sentry.bt.json');
  await expect(card(window, 'Nap')).toContainText('900');
  expect(await violations({ page: window })).toEqual([]);
  await press(window, 'Send the project’s version');
  await expect(card(window, 'Nap')).toContainText('500');
  await expect(notes()).toBeHidden();
  await app().command('Remove all breakpoints');
  await app().command('Undo');
  await expect(card(window, 'Nap')).toContainText('900');
  await press(window, 'Continue');
  await expect.poll(() => again.linked.held).toBe(false);
});

test('the debugger goes between two games and the arena, and saves a game’s recording', async () => {
  await listen(app(), port);
  const server = startGame({ name: 'Server', past: 50 });
  await expect(source()).toContainText('Server');
  server.world.set(1, 'health', 5);
  const client = startGame({ name: 'Client', nameOf: (entity) => `Ghost ${entity}` });
  await choose(source(), 'Client');
  await expect(window.getByRole('option', { name: /^Ghost 1/ })).toBeVisible();
  await press(window, 'Pause');
  await expect.poll(() => [server.linked.held, client.linked.held]).toEqual([false, true]);
  await choose(source(), 'Arena');
  await expect(button('Restart')).toBeVisible();
  await choose(source(), 'Server');
  await window.getByRole('option', { name: /^Bo/ }).click();
  await expectStatus(window, 'Flee', 'Running');

  await app().answerDialogs(join(app().home, 'server.espalier-recording'));
  await app().command('Save the game’s recording', window);
  await expect(window.getByText('Saved the recording')).toBeVisible();
  await app().command('Open a game’s recording', window);
  await expect(window).toHaveTitle(/server.espalier-recording/);
  await expect(window.getByRole('option', { name: /^Bo/ })).toContainText('Flee');
});

test('a recording from another project opens with its trees, and can only be looked at', async () => {
  const world = worldOf('lookout.bt.json', 7);
  const recorder = record(world);
  for (let step = 0; step < 20; step++) {
    if (step === 10) world.set(0, 'health', 20);
    world.step(0.1);
  }
  const file = join(app().home, 'bug.espalier-recording');
  writeFileSync(file, recorder.bytes());
  await app().answerDialogs(file);
  await app().command('Open a game’s recording');
  await expect(notes()).toContainText('lookout.bt.json, which this project lacks');
  await expect(aborts()).toContainText('the game wrote health, 80 → 20');
  await expect(window.getByRole('group', { name: 'key health' })).toContainText('20');
  await expect(window.getByRole('textbox', { name: 'health' })).toBeHidden();
  await window.getByRole('slider', { name: 'Moment of the run' }).press('Home');
  await press(window, 'Step forward');
  await expectStatus(window, 'Nap', 'Running');
  await press(window, 'Close this recording');
  await expect(window).not.toHaveTitle(/recording/);

  writeFileSync(file, 'Not a recording');
  await app().command('Open a game’s recording');
  await expect(app().page.getByText('cannot be opened. It is not a recording.')).toBeVisible();
});
