// How soon the open tree shows its problems and plays.
import type { App } from '../../../e2e/harness/launch';
import { whileOpen } from './driving';
import { textOf, treeOf, type Samples } from './files';
import { bySize } from './in-app';

const OPEN = 'open.bt.json';

/** It calls nine trees from the end of the project, and reads one key that it does not declare. */
function openTree(size: number): string {
  return textOf(treeOf(size - 10)).replace('"key": "health"', '"key": "unheard"');
}

function measure(app: App): Promise<Record<string, number>> {
  return whileOpen(app, OPEN, async (sinceLaunch) => {
    const { page } = app;
    await page.waitForFunction(() => document.querySelector('.tree-card'));
    await page.keyboard.press('ControlOrMeta+Shift+M');
    await page.waitForFunction(() =>
      document.querySelector('#problem-0')?.textContent.includes('"unheard"'),
    );
    const problems = sinceLaunch();
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    // Before the first step the clock holds no number.
    await page.waitForFunction(() =>
      /\d/.test(document.querySelector('[role=timer]')?.textContent ?? ''),
    );
    return {
      "launch to the open tree's problems, ms": problems,
      'launch to the open tree in play, ms': sinceLaunch(),
    };
  });
}

export function measureReady(rounds: number): Promise<Samples> {
  return bySize(rounds, measure, (size) => ({ [OPEN]: openTree(size) }));
}
