// Typing while the whole project is checked and indexed.
import { App, type Files } from '../../../e2e/harness/launch';
import { GIVE_UP_MS, startTyping, typeUntil, whileOpen } from './driving';
import { filesOf, median, pathOf, record, SIZES, type Samples } from './files';

const KEYS_AT_REST = 30;
const EDITS = 6;

async function measureTyping(app: App, size: number, sinceLaunch: () => number) {
  const { page } = app;
  const badge = (more: number) =>
    page.getByRole('tab', { name: `Problems ${size / 10 + more}`, exact: true });
  await app.open('scripts/task-0.lua');
  await startTyping(page);

  const checking = await typeUntil(page, (keys) => keys > 0 && badge(0).isVisible());
  const checked = sinceLaunch();
  // The index is built right after the first check, so this fault shows only once it is.
  await page.keyboard.press('?');
  const indexing = await typeUntil(page, () => badge(1).isVisible());
  const atRest = await typeUntil(page, (keys) => keys === KEYS_AT_REST);

  const edits: number[] = [];
  for (let at = 0; at < EDITS; at++) {
    await page.keyboard.press('Shift+Home');
    const pressed = performance.now();
    await page.keyboard.press(at % 2 === 0 ? 'Space' : '?');
    while (!(await badge(at % 2).isVisible())) {
      if (performance.now() - pressed > GIVE_UP_MS) throw new Error('An edit went unnoticed.');
    }
    edits.push(performance.now() - pressed);
  }
  const keys = [...checking, ...indexing];
  return {
    'launch to all problems, ms': checked,
    'a key while indexing, median ms': median(keys),
    'a key while indexing, slowest ms': Math.max(...keys),
    'a key at rest, median ms': median(atRest),
    'a key at rest, slowest ms': Math.max(...atRest),
    'an edit to its problem on show, ms': median(edits),
  };
}

function measure(app: App, size: number): Promise<Record<string, number>> {
  return whileOpen(app, pathOf(0), async (sinceLaunch) => {
    const { page } = app;
    // Usable is more than drawn: a click on a card must bring up its properties.
    await page.waitForFunction(() => document.querySelector('.tree-card'));
    await page.getByRole('treeitem', { name: 'Selector', exact: true }).click();
    await page.getByRole('region', { name: 'Properties' }).waitFor();
    const usable = { 'launch to a usable window, ms': sinceLaunch() };
    return { ...usable, ...(await measureTyping(app, size, sinceLaunch)) };
  });
}

/** Measures one launch after another, on a project of each size. */
export async function bySize(
  rounds: number,
  measure: (app: App, size: number) => Promise<Record<string, number>>,
  moreFiles?: (size: number) => Files,
): Promise<Samples> {
  const apps = SIZES.map(
    (size) => [new App({ files: { ...filesOf(size), ...moreFiles?.(size) } }), size] as const,
  );
  const samples: Samples = {};
  try {
    // The first launch fills the system's caches, and the rest take turns, so that both meet the same load.
    await measure(...apps[0]!);
    for (let round = 0; round < rounds; round++) {
      for (const [app, size] of apps) record(samples, size, await measure(app, size));
    }
  } finally {
    for (const [app] of apps) await app.close();
  }
  return samples;
}

export const measureApp = (rounds: number) => bySize(rounds, measure);
