import { join } from 'node:path';
import { _electron } from '@playwright/test';
import { App, launch, ROOT } from '../../../e2e/harness/launch';
import { centreOf, fitted, scaleAt } from '../../../renderer/tree-view/geometry/camera';
import { childCards, type Card } from '../../../runtime/project/layout/cards';
import { electronFlags, findElectron } from '../../setup/electron.js';
import { aim, gesture, keyToPaint } from './in-page';
import type { Subject } from './trees';

const PATH = 'tree.bt.json';
const ZOOMS = [1, 0.4, 0.25, 0.1];
const FRAMES = 50;
const REPEATS = 5;
/** Long enough for the check of the project, which follows an edit, to be over. */
const REST_MS = 400;

export interface Sample {
  readonly name: string;
  readonly group: 'launch' | 'frame' | 'edit' | 'outline';
  readonly ms: number;
  /** The time for which the window's main thread was busy, which a frame rate's ceiling cannot hide. */
  readonly busyMs?: number;
}

export async function measureLaunch({ text }: Subject): Promise<Sample> {
  const app = new App({ files: { [PATH]: text } });
  try {
    const start = performance.now();
    // The harness's own start does more, and waits for more, than a user's does.
    app.electron = await _electron.launch({
      executablePath: findElectron(),
      args: [...electronFlags(), '--disable-gpu', ROOT, join(app.folder, PATH)],
      env: { ...process.env, ESPALIER_USER_DATA: join(app.home, 'user') },
    });
    const page = await app.electron.firstWindow();
    await page.waitForFunction(() => document.querySelector('.tree-card'));
    return { name: 'launch to first card', group: 'launch', ms: performance.now() - start };
  } finally {
    await app.close();
  }
}

/** Gives one sample at a time, and its window is idle in between, so that two can take turns. */
export async function* measureUse({ text, scene }: Subject): AsyncGenerator<Sample> {
  const app = await launch({ files: { [PATH]: text }, open: PATH });
  const { page } = app;
  try {
    const surface = page.getByRole('tree', { name: 'Tree canvas' });
    await surface.getByRole('treeitem', { name: 'Root' }).waitFor();
    await surface.press('Shift+F');
    // The TypeScript loader wraps named functions in a helper, which the window lacks.
    await page.evaluate('void (globalThis.__name = (it) => it)');
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () => {
      const { metrics } = await session.send('Performance.getMetrics');
      return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
    };
    const window = await app.electron.browserWindow(page);
    const raise = () => window.evaluate((it) => it.moveTop());
    await page.waitForTimeout(4 * REST_MS);

    const onCard = ({ x, y, face }: Card) => ({ x, y: y + face.body.top + face.body.height / 2 });
    // The lowest composites are where the cards lie thickest.
    const parents = scene.cards.filter((card) => childCards(scene.cards, card).length > 2);
    const lowest = parents.filter(
      ({ depth }) => depth === Math.max(...parents.map((it) => it.depth)),
    );
    const [top, crowded] = [scene.cards[1]!, lowest[lowest.length >> 1]!];
    const size = (await surface.boundingBox())!;
    const whole = fitted(scene.bounds, size).zoom;

    async function frames(name: string, kind: 'pan' | 'zoom' | 'drag', at: object, zoom: number) {
      await raise();
      await page.evaluate(aim, {
        ...centreOf(scene.bounds),
        ...at,
        ...scaleAt(zoom, scene.bounds, size),
      });
      const before = await busy();
      const ms = await page.evaluate(gesture, { kind, frames: FRAMES });
      return { name, group: 'frame', ms, busyMs: ((await busy()) - before) / FRAMES } as const;
    }
    for (const kind of ['pan', 'zoom', 'drag'] as const) {
      for (const zoom of ZOOMS)
        yield await frames(`${kind} at ${zoom * 100}%`, kind, onCard(crowded), zoom);
      yield await frames(
        `${kind} with all in view`,
        kind,
        kind === 'drag' ? onCard(top) : {},
        whole,
      );
    }
    yield await frames('drag the whole tree at 100%', 'drag', onCard(top), 1);

    await page.evaluate(aim, { ...onCard(scene.cards[crowded.index + 1]!), zoom: 0.8, zoomY: 0.8 });
    const edits = {
      disable: { key: '/', code: 'Slash', ctrlKey: true },
      duplicate: { key: 'd', ctrlKey: true },
      reorder: { key: 'ArrowRight', ctrlKey: true },
      delete: { key: 'Delete' },
    };
    const { x, y, width, height } = size;
    for (const [name, edit] of Object.entries(edits)) {
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        await page.mouse.click(x + width / 2 + (repeat % 2) * 20, y + height / 2);
        for (const [label, key] of [
          [name, edit],
          [`undo ${name}`, { key: 'z', ctrlKey: true }],
        ] as const) {
          await raise();
          await page.waitForTimeout(REST_MS / 2);
          const ms = await page.evaluate(keyToPaint, key);
          await page.waitForTimeout(REST_MS);
          yield { name: label, group: 'edit', ms };
        }
      }
    }
  } finally {
    await app.close();
  }
}
