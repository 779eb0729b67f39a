import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test, useApp } from '../harness/test';
import { choose, enter, node, tree, violations } from '../panels/project';
import { card, entity, expectStatus, openDebugger, press, stop } from './play';

const when = (id: string, expression: string) => ({
  decorators: [{ id, type: 'Condition', params: { expression, aborts: 'both' } }],
});

const app = useApp({
  sample: true,
  open: 'trees/guard.bt.json',
  files: {
    'moody.bt.json': tree({
      keys: [{ name: 'health', type: 'float', value: 80 }],
      events: [{ name: 'Healed', set: { health: '100' } }],
      timestamps: [{ name: 'LastHealed', setOn: 'Healed' }],
      root: node('Brain', 'Selector', undefined, {
        children: [
          node('Flee', 'Idle', undefined, when('hurt', 'health < 30')),
          node('Duty', 'Subtree', { tree: 'duty.bt.json' }),
        ],
      }),
    }),
    'duty.bt.json': tree({
      root: node('Rounds', 'Sequence', undefined, {
        children: [node('Nap', 'Wait', { seconds: 900 }), node('Stand', 'Idle')],
      }),
    }),
    'talk.bt.json': tree({ root: node('Talk', 'LuaTask', { script: 'talk.lua' }) }),
    'talk.lua': 'function OnStateUpdate()\n  error("Lost for words")\nend',
    'deaf.bt.json': tree({
      keys: [{ name: 'count', type: 'int', value: 0 }],
      root: node('Brain', 'Selector', undefined, {
        services: [
          { id: 'up', type: 'UpdateKey', params: { key: 'count', expression: 'count + 1' } },
        ],
        children: [
          node('Act', 'Idle', undefined, {
            decorators: [
              {
                id: 'ready',
                type: 'Condition',
                params: { expression: 'count > 1', aborts: 'self' },
              },
            ],
          }),
          node('Rest', 'Idle'),
        ],
      }),
    }),
    'failing.bt.json': tree({ root: node('Give up', 'Finish', { result: 'failure' }) }),
  },
});

let window: Page;
const why = () => window.getByRole('group', { name: 'Why' });
const clock = () => window.getByRole('timer');
const tab = (name: string) => window.getByRole('tab', { name: new RegExp(`^${name}`) }).click();

test.beforeAll(async () => {
  window = await openDebugger(app());
});
test.afterEach(() => stop(app()));

test('a breakpoint set in the editor stops at the abort, which is explained and can be rewound', async () => {
  const { page } = app();
  await card(page, 'Patrol').click({ button: 'right' });
  await page.getByRole('menuitemcheckbox', { name: 'Break on abort' }).click();
  await press(window, 'Play');
  await expect(window.getByText('At a breakpoint')).toBeVisible();
  await expect(window.getByRole('option', { name: /Agent 1/, selected: true })).toBeVisible();
  await expect(why().getByRole('listitem')).toContainText(
    /Patrol was aborted because “target is set” became true: Sight wrote target, unset → Player, at step \d+\. Chase took over\./,
  );
  await expectStatus(window, 'Patrol', 'Aborted');
  await expect(card(window, 'Chase').getByRole('img', { name: 'Running' })).toBeHidden();
  await press(window, 'Next event');
  await press(window, 'Next event');
  await expectStatus(window, 'Chase', 'Running');
  await expectStatus(page, 'Chase', 'Running');
  expect(await violations({ page: window })).toEqual([]);

  await why().getByRole('link', { name: /^step/ }).click();
  await expect(why().getByRole('status')).toHaveText('Sight wrote target, unset → Player.');
  await press(window, 'Step back');
  await expect(window.getByRole('combobox', { name: 'target', exact: true })).toHaveValue('unset');
  await expectStatus(window, 'Patrol', 'Running');
  await window.getByRole('slider', { name: 'Moment of the run' }).press('Home');
  await expect(clock()).toHaveText('at the start');
  await expect(entity(app(), 'Agent 1')).toHaveText('Agent 1, at -8.0, -5.0');

  await tab('Breakpoints');
  await expect(window.getByRole('listitem', { name: 'Patrol on abort' })).toContainText('1 hit');
  await press(window, 'Remove');
});

test('keys are edited, events sent and results forced, and the view follows into a subtree', async () => {
  await app().open('moody.bt.json');
  await press(app().page, 'Play');
  await expectStatus(window, 'Nap', 'Running');
  await expect(card(window, 'Nap')).toContainText(/8\d\d\.\d s/);
  await press(window, 'Make Nap succeed');
  await expectStatus(window, 'Stand', 'Running');
  await expectStatus(window, 'Nap', 'Succeeded');

  await window.getByRole('navigation', { name: 'Subtrees' }).getByText('moody').click();
  await window.getByRole('tree').focus();
  for (let level = 0; level < 3; level++) await window.keyboard.press('ArrowDown');
  await expect(why().getByRole('note')).toContainText(
    '“health < 30” refused at step 0, when health was 80.',
  );
  await enter(window.getByRole('textbox', { name: 'health' }), '10');
  await expect(why().getByRole('listitem')).toContainText('you wrote health, 80 → 10');
  await press(window, 'Send Healed');
  await expect(window.getByRole('textbox', { name: 'health' })).toHaveValue('100');
  await expect(window.getByRole('group', { name: 'Timestamps' })).toContainText('s ago');
});

test('a conditional breakpoint on a key stops only when it holds', async () => {
  await app().open('moody.bt.json');
  await press(app().page, 'Play');
  await press(window, 'Break when health changes');
  await tab('Breakpoints');
  await enter(window.getByRole('textbox', { name: 'Condition' }), 'health <');
  await expect(window.getByRole('alert')).toBeVisible();
  await enter(window.getByRole('textbox', { name: 'Condition' }), 'health < 50');
  await enter(window.getByRole('textbox', { name: 'health' }), '60');
  await expect(window.getByTitle('you wrote health, 80 → 60')).toBeAttached();
  await expect(window.getByRole('button', { name: 'Pause' })).toBeVisible();
  await enter(window.getByRole('textbox', { name: 'health' }), '40');
  await expect(why().getByRole('status')).toHaveText('You wrote health, 60 → 40.');
  await press(window, 'Remove');
});

test('an agent that nobody watched has a past, and a saved run shows it without its files', async () => {
  const { page, home, folder } = app();
  await app().open('moody.bt.json');
  await press(page, 'Play settings');
  // A run may be kept as a scenario, whose seed cannot be negative.
  const seed = page.getByRole('textbox', { name: 'Seed' });
  await enter(seed, '-1');
  await expect(seed).toHaveAttribute('aria-invalid', 'true');
  await enter(seed, '1');
  await enter(page.getByRole('textbox', { name: 'Test agents' }), '40');
  await page.keyboard.press('Escape');
  await press(page, 'Play');
  await expect(clock()).toContainText(/step \d\d/);
  await press(window, 'Pause');
  await window.getByRole('searchbox', { name: 'Find an agent' }).fill('37');
  await window.getByRole('option', { name: /Agent 37/ }).click();
  await expect(window.getByRole('region', { name: 'Live tree' })).toContainText('Agent 37');
  await card(window, 'Nap').click();
  await expect(why().getByRole('note')).toHaveText('Nap has been running since step 0.');
  await enter(window.getByRole('textbox', { name: 'health' }), '5');
  await press(window, 'Step forward');
  await expect(why().getByRole('listitem')).toContainText('Flee took over');
  const [moment, told] = [
    await clock().textContent(),
    await why().getByRole('listitem').textContent(),
  ];

  await app().answerDialogs(join(home, 'odd.run.json'));
  await window.keyboard.press('ControlOrMeta+S');
  await expect(window.getByText('Saved the run as "odd.run.json"')).toBeVisible();
  await stop(app());
  rmSync(join(folder, 'duty.bt.json'));
  await window.keyboard.press('ControlOrMeta+O');
  await expect(clock()).toHaveText(moment!);
  await expect(why().getByRole('listitem')).toHaveText(told!);
  await expect(entity(app(), 'Agent 37')).toContainText('Flee');

  writeFileSync(join(home, 'odd.run.json'), '{ "format": "espalier-run", "version": 1');
  await window.keyboard.press('ControlOrMeta+O');
  await expect(window.getByRole('alert')).toContainText('odd.run.json:1:');
  await window.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
});

test('a saved run shows its own copy of a script, at the line that failed', async () => {
  const { page, home, folder } = app();
  await app().open('talk.bt.json');
  await press(page, 'Step');
  await expect(clock()).toHaveText('step 0, 0.02 s');
  await app().answerDialogs(join(home, 'talk.run.json'));
  await window.keyboard.press('ControlOrMeta+S');
  await expect(window.getByText('Saved the run as "talk.run.json"')).toBeVisible();
  await stop(app());
  rmSync(join(folder, 'talk.lua'));
  await window.keyboard.press('ControlOrMeta+O');
  await tab('Log');
  await press(window, 'talk.lua:2');
  await expect(window.getByRole('dialog').locator('.cm-activeLine')).toContainText(
    'Lost for words',
  );
  await press(window, 'Close');
});

test('findings, the heat map and memory tell of an agent that only fails', async () => {
  await app().open('failing.bt.json');
  await press(app().page, 'Play');
  await choose(window.getByRole('combobox', { name: 'Speed' }), '16');
  await tab('Findings');
  await expect(window.getByRole('list', { name: 'Findings' })).toContainText('Stuck failing');
  await window.getByRole('button', { name: /^See Agent 1/ }).click();
  await expect(clock()).toHaveText('step 180, 3.02 s');
  await expectStatus(window, 'Give up', 'Failed');
  await choose(window.getByRole('combobox', { name: 'Colour by' }), 'Heat: entries');
  await expect(card(window, 'Give up')).toContainText('×');
  await tab('Profile');
  await expect(window.getByRole('row', { name: /Give up/ })).toBeVisible();
  await tab('Memory');
  await expect(window.getByRole('row', { name: /failing\.bt\.json/ })).toContainText(' B');
});

test('a finding’s fix is applied and undone from its row, and a key’s link tells its history', async () => {
  await app().open('deaf.bt.json');
  await press(app().page, 'Play');
  await choose(window.getByRole('combobox', { name: 'Speed' }), '16');
  await tab('Findings');
  const findings = window.getByRole('list', { name: 'Findings' });
  await expect(findings).toContainText('does not abort lower priorities');
  await window.getByRole('searchbox', { name: 'Find an agent' }).clear();
  await findings.getByRole('link', { name: 'Act' }).click();
  await why().getByRole('link', { name: 'count', exact: true }).first().click();
  await expect(why().getByRole('note', { name: 'Selected key' })).toContainText(
    'Written by Update Key',
  );
  await expect(why().getByRole('list', { name: 'History of the key' })).toContainText('alike');
  await press(window, 'Abort lower priorities');
  await expect(window.getByRole('option', { name: 'Agent 1 Act' })).toBeVisible();
  await expect(findings).toBeHidden();
  await expect(app().page.getByRole('tab', { name: /deaf/ })).toHaveAccessibleName(/unsaved/i);
  await press(window, 'Undo');
  await expect(app().page.getByRole('tab', { name: /deaf/ })).not.toHaveAccessibleName(/unsaved/i);
});
