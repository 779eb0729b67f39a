import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSquad as startCpp } from '../../scripts/cpp/squad';
import { whyNoCpp } from '../../scripts/cpp/tools.js';
import { whyNoDotnet } from '../../scripts/csharp/sdk.js';
import { startSquad as startCSharp } from '../../scripts/csharp/squad';
import { SQUAD } from '../../scripts/examples/projects';
import type { SquadGame, SquadState } from '../../scripts/examples/squad';
import type { App } from '../harness/launch';
import { expect, test, useApp } from '../harness/test';
import { enter, properties, select, textbox } from '../panels/project';
import { freePort, listen } from './link';
import { card, expectStatus, openDebugger, press } from './play';

const GAMES = [
  { language: 'C++', start: startCpp, whyNot: whyNoCpp() },
  { language: 'C#', start: startCSharp, whyNot: whyNoDotnet() },
];

const files = Object.fromEntries(
  readdirSync(join(SQUAD, 'ai'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.json'))
    .map((path) => [path, readFileSync(join(SQUAD, 'ai', path))]),
);

for (const { language, start, whyNot } of GAMES) {
  test.describe(`the example game in ${language}`, () => {
    test.skip(whyNot !== undefined, whyNot);
    const app = useApp({ open: 'trees/raider.bt.json', files });

    test('is explained from before the app listened, stopped at a breakpoint, and tuned', async () => {
      // With a cold cache this compiles the library.
      test.slow();
      const port = await freePort();
      await debug(app(), start(port), port);
    });
  });
}

async function debug(app: App, game: SquadGame, port: number) {
  const { page } = app;
  const answered = (holds: (state: SquadState) => boolean, word: 'poll' | 'step') =>
    expect.poll(async () => holds(await game.ask(word)), { intervals: [10] }).toBe(true);
  // The game hears the app while it stands still, as in a menu.
  const polling = setInterval(() => game.ask('poll').catch(() => {}), 20);
  try {
    await game.until(({ raiders }) => raiders[2]!.task === 'Throw');
    const window = await openDebugger(app);
    await listen(app, port);
    await window
      .getByRole('listbox')
      .getByRole('option', { name: /^Skirmisher 1/ })
      .click();
    await expectStatus(window, 'Throw', 'Running');
    await expect(window.getByRole('group', { name: 'Why' })).toContainText(
      /Wait for a turn was aborted because .*token/,
    );

    await select(app, 'Swing');
    await enter(textbox(properties(app), 'Seconds'), '2.5');
    await expect(window.getByRole('note', { name: 'Last edit' })).toContainText(
      '5 agents carried on',
    );

    await card(page, 'Swing').click({ button: 'right' });
    await page.getByRole('menuitemcheckbox', { name: 'Break on enter' }).click();
    // Commands arrive in order, so a game that has paused has the breakpoint.
    await press(window, 'Pause');
    await answered(({ held }) => held, 'poll');
    await press(window, 'Continue');
    await answered(({ held }) => !held, 'poll');
    const stopped = await game.until(({ held }) => held);
    const striker = stopped.raiders.findIndex(({ task }) => task === 'Swing');
    expect(stopped.raiders[striker]!.windUp).toBe(2.5);
    await expect(window.getByText('At a breakpoint')).toBeVisible();
    await expect(window.getByRole('group', { name: 'Watched agent' })).toContainText(
      ['Brute 1', 'Brute 2', 'Skirmisher 1', 'Skirmisher 2', 'Skirmisher 3'][striker]!,
    );
    expect((await game.ask('step')).time).toBe(stopped.time);
    await press(window, 'Continue');
    await answered(({ time }) => time > stopped.time, 'step');
  } finally {
    clearInterval(polling);
    game.end();
  }
}
