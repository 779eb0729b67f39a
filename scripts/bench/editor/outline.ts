import { launch } from '../../../e2e/harness/launch';
import type { Sample } from './measure';
import type { Subject } from './trees';

const PATH = 'tree.bt.json';
const FRAMES = 50;
const REPEATS = 5;
/** Long enough for the check of the project, which follows an edit, to be over. */
const REST_MS = 300;

const UNDO = { key: 'z', ctrlKey: true };
/** Each key, and the one that takes it back. */
const KEYS = {
  select: [{ key: 'ArrowDown' }, { key: 'ArrowUp' }],
  disable: [{ key: '/', code: 'Slash', ctrlKey: true }, UNDO],
  duplicate: [{ key: 'd', ctrlKey: true }, UNDO],
  reorder: [{ key: 'ArrowDown', ctrlKey: true }, UNDO],
  delete: [{ key: 'Delete' }, UNDO],
} as const;

// The next two run inside the window, so each must stand alone.

/** Scrolls, or drags the selected row, to and fro. Answers the mean time of a frame. */
async function gesture({ kind, frames }: { kind: 'scroll' | 'drag'; frames: number }) {
  const list = document.querySelector('.outline [role=tree]')!;
  const row = list.querySelector('[aria-selected=true]')!;
  const { left, top } = row.getBoundingClientRect();
  const send = (phase: string, dy: number) =>
    row.dispatchEvent(
      new PointerEvent(`pointer${phase}`, {
        clientX: left + 60,
        clientY: top + 10 + dy,
        bubbles: true,
      }),
    );
  const [from, before] = [list.scrollTop, list.parentElement!.innerHTML];
  if (kind === 'drag') send('down', 0);
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  let dy = 0;
  for (let frame = 0; frame < frames; frame++) {
    dy += Math.floor(frame / 15) % 2 ? -20 : 20;
    if (kind === 'drag') send('move', dy);
    else list.scrollTop = from + dy;
    await new Promise(requestAnimationFrame);
  }
  const elapsed = performance.now() - start;
  if (list.parentElement!.innerHTML === before) throw new Error(`The ${kind} changed nothing.`);
  list.dispatchEvent(new PointerEvent('pointercancel', { bubbles: true }));
  list.scrollTop = from;
  return elapsed / frames;
}

/** Presses a key. Answers the time until the frame that shows its effect is painted. */
async function keyToPaint(key: KeyboardEventInit): Promise<number> {
  const list = document.querySelector('.outline [role=tree]')!;
  const before = list.innerHTML;
  const start = performance.now();
  list.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true, cancelable: true }));
  await new Promise(requestAnimationFrame);
  // A message sent during a frame arrives once that frame has been painted.
  await new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(null);
  });
  const elapsed = performance.now() - start;
  if (list.innerHTML === before) throw new Error(`The key ${key.key} changed no row.`);
  return elapsed;
}

/** As `measureUse`, for the outline with every branch unfolded. */
export async function* measureOutline({ text }: Subject): AsyncGenerator<Sample> {
  const app = await launch({ files: { [PATH]: text }, open: PATH });
  const { page } = app;
  try {
    await page.getByRole('button', { name: 'Outline', exact: true }).click();
    const rows = page.getByRole('tree', { name: 'Tree outline' }).getByRole('treeitem');
    const [task, branch] = [
      rows.filter({ hasText: 'Wait' }).first(),
      rows.getByText('Plan 1', { exact: true }),
    ];
    // The TypeScript loader wraps named functions in a helper, which the window lacks.
    await page.evaluate('void (globalThis.__name = (it) => it)');
    const window = await app.electron.browserWindow(page);
    async function rest() {
      await window.evaluate((it) => it.moveTop());
      await page.waitForTimeout(REST_MS);
    }
    await page.waitForTimeout(4 * REST_MS);

    for (const kind of ['scroll', 'drag'] as const) {
      await rest();
      await task.getByText('Wait').click();
      const ms = await page.evaluate(gesture, { kind, frames: FRAMES });
      yield { name: `outline: ${kind}`, group: 'outline', ms };
    }
    const fold = [{ key: 'ArrowLeft' }, { key: 'ArrowRight' }] as const;
    for (const [name, [key, back]] of Object.entries({ fold, ...KEYS })) {
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        await rest();
        await (name === 'fold' ? branch : task.getByText('Wait')).click();
        for (const [label, each] of [
          [name, key],
          [`${name}, and back`, back],
        ] as const) {
          await rest();
          const ms = await page.evaluate(keyToPaint, each);
          yield { name: `outline: ${label}`, group: 'outline', ms };
        }
      }
    }
  } finally {
    await app.close();
  }
}
