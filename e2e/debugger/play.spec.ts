import { expect, test, useApp } from '../harness/test';
import { enter, node, properties, textbox, tree } from '../panels/project';
import { arena, card, entity, expectStatus, pixelAt, positionOf, press, stop } from './play';

const STUCK = `function OnStateUpdate()
  string.find(string.rep("a", 60), string.rep("a*", 40) .. "b")
end`;

const app = useApp({
  sample: true,
  open: 'trees/guard.bt.json',
  files: {
    'still.bt.json': tree({ root: node('Nap', 'Wait', { seconds: 500 }) }),
    'broken.bt.json': tree({ root: node('Oops', 'Subtree', { tree: 'gone.bt.json' }) }),
    'stuck.bt.json': tree({ root: node('Hang', 'LuaTask', { script: 'stuck.lua' }) }),
    'stuck.lua': STUCK,
    'talk.bt.json': tree({ root: node('Talk', 'LuaTask', { script: 'talk.lua' }) }),
    'talk.lua': 'function OnStateUpdate()\n  error("Lost for words")\nend',
  },
});
test.afterEach(() => stop(app()));

test('Play runs the open tree beside it, and Pause, Step, Restart and Stop work', async () => {
  const { page } = app();
  await press(page, 'Step');
  await expect(arena(app()).getByRole('timer')).toHaveText('step 0, 0.02 s');
  await expectStatus(page, 'Patrol', 'Running');
  await press(page, 'Play');
  await expect.poll(() => positionOf(app(), 'Agent 1')).not.toEqual([-8, -5]);
  await expectStatus(page, 'Patrol', 'Aborted');
  await press(page, 'Pause');
  await expect(arena(app()).getByRole('status')).toHaveText('Paused');
  const step = Number(/\d+/.exec((await arena(app()).getByRole('timer').textContent())!));
  await page.keyboard.press('F10');
  await expect(arena(app()).getByRole('timer')).toContainText(`step ${step + 1},`);
  await press(page, 'Restart');
  await expect(arena(app()).getByRole('status')).toHaveText('Running');
  await stop(app());
  await expect(page.getByRole('img', { name: /Running|Aborted/ })).toHaveCount(0);
  await expect.poll(() => page.workers().filter((it) => it.url().includes('play'))).toEqual([]);
});

test('the Player is dragged and steered, and agents are spawned, watched and removed', async () => {
  const { page } = app();
  await app().open('still.bt.json');
  await press(page, 'Step');
  await page.mouse.move(...(await pixelAt(app(), await positionOf(app(), 'Player'))));
  await page.mouse.down();
  await page.mouse.move(...(await pixelAt(app(), [0, 4])), { steps: 3 });
  await page.mouse.up();
  await expect
    .poll(async () => (await positionOf(app(), 'Player')).map((it) => Math.round(it) + 0))
    .toEqual([0, 4]);
  await page.keyboard.press('F5');
  await page.keyboard.down('ArrowRight');
  await expect.poll(async () => (await positionOf(app(), 'Player'))[0]).toBeGreaterThan(1);
  await page.keyboard.up('ArrowRight');

  const spot = await pixelAt(app(), [-6, 3]);
  await page.mouse.click(...spot, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Spawn agent here' }).click();
  await expect(arena(app()).getByRole('listitem')).toHaveCount(3);
  await page.mouse.click(...spot);
  await expect(arena(app()).getByRole('listitem').first()).not.toContainText('Agent 1:');
  await page.mouse.click(...spot, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(arena(app()).getByRole('listitem')).toHaveCount(2);
});

test('an unsaved edit is played, a later one is reloaded, and a broken one is not', async () => {
  const { page } = app();
  await app().open('still.bt.json');
  await card(page, 'Nap').click();
  await enter(textbox(properties(app()), 'Name'), 'Doze');
  await press(page, 'Play');
  await expect(entity(app(), 'Agent 1')).toContainText('Doze');
  await enter(textbox(properties(app()), 'Name'), 'Sleep');
  await expect(entity(app(), 'Agent 1')).toContainText('Sleep');
  await app().save('still.bt.json');

  app().write({ 'still.bt.json': tree({ root: node('Nap', 'Nonsense') }) });
  await expect(arena(app()).getByRole('alert')).toContainText('no node type "Nonsense"');
  await expect(entity(app(), 'Agent 1')).toContainText('Sleep');
  app().write({ 'still.bt.json': tree({ root: node('Mended', 'Idle') }) });
  await expect(entity(app(), 'Agent 1')).toContainText('Mended');
  await expect(arena(app()).getByRole('alert')).toBeHidden();
});

test('a tree that does not compile leads to its problems', async () => {
  const { page } = app();
  await app().open('broken.bt.json');
  await press(page, 'Play');
  await expect(page.getByRole('region', { name: 'Notifications' })).toContainText(
    'an error to mend',
  );
  await expect(page.getByRole('tabpanel', { name: /Problems/ })).toContainText('gone.bt.json');
  await expect(card(page, 'Oops')).toHaveAttribute('aria-selected', 'true');
  await expect(arena(app())).toBeHidden();
});

test('a script’s error is in the Output, and leads to its line', async () => {
  const { page } = app();
  await app().open('talk.bt.json');
  await press(page, 'Play');
  await page.getByRole('tab', { name: /Output/ }).click();
  await expect(page.getByRole('list', { name: 'Log' })).toContainText('Lost for words');
  await stop(app());
  await press(page, 'talk.lua:2');
  await expect(page.locator('.cm-activeLine')).toContainText('Lost for words');
});

test('a stuck script is ended by Stop, or else by the watchdog, which names it', async () => {
  const { page } = app();
  await app().open('stuck.bt.json');
  await press(page, 'Play');
  await expect(arena(app())).toBeVisible();
  await stop(app());
  await press(page, 'Play');
  await expect(page.getByRole('alert').filter({ hasText: 'stuck.lua was stuck' })).toBeVisible();
  await expect(arena(app())).toBeHidden();
});

test('a scene plays beside the tree of its main agent, and Stop goes back to it', async () => {
  const { page } = app();
  await app().open('scenes/lair.scene.json');
  await press(page, 'Play');
  await expect(page.getByRole('img', { name: 'On the active path' }).first()).toBeVisible();
  await stop(app());
  await expect(page.getByRole('tabpanel', { name: 'lair.scene.json', exact: true })).toBeVisible();
});

test('the scene’s trees then play in it, ready to steer, until the default arena is chosen', async () => {
  const { page } = app();
  await app().open('trees/boss.bt.json');
  await press(page, 'Play');
  await expect(arena(app()).getByRole('application')).toBeFocused();
  await expect(entity(app(), 'Boss')).toBeAttached();
  await stop(app());

  await press(page, 'Play settings');
  await page.getByRole('combobox', { name: 'Trees play in' }).selectOption('The default arena');
  await page.keyboard.press('Escape');
  await press(page, 'Play');
  await expect(entity(app(), 'Agent 1')).toBeAttached();
});

test('a breakpoint that is hit opens the debugger', async () => {
  const { page } = app();
  await app().open('talk.bt.json');
  await card(page, 'Talk').click();
  await page.keyboard.press('F9');
  await press(page, 'Play');
  const window = await app().debuggerWindow();
  await expect(window.getByRole('timer')).toHaveText('step 0, 0.02 s');
  await expect(window.getByRole('status', { name: 'This event' })).toHaveText(
    'Talk (talk.lua) was entered.',
  );
});
