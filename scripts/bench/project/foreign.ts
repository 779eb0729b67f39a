// Typing in a project that lies in a game's folder, at rest and while another program writes there.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../../../e2e/harness/launch';
import { startTyping, typeUntil, whileOpen } from './driving';
import { filesOf, median, type Samples } from './files';

const TREES = 20;
const FOLDERS = 1000;
const FILES_A_FOLDER = 100;
const WRITE_EVERY_MS = 200;
const KEYS = 60;

/** No rule leaves these folders out, so the app searches and watches them all. */
function fill(root: string): void {
  for (let at = 0; at < FOLDERS; at++) {
    const folder = join(root, `art/${at % 25}/${at}`);
    mkdirSync(folder, { recursive: true });
    for (let file = 0; file < FILES_A_FOLDER; file++)
      writeFileSync(join(folder, `${file}.png`), '');
  }
}

export async function measureForeign(rounds: number): Promise<Samples> {
  const app = new App({ files: filesOf(TREES) });
  const [atRest, disturbed]: [number[][], number[][]] = [[], []];
  let written = 0;
  /** Every tenth goes into a new folder, which the explorer has to show. */
  function writeOne(): void {
    const folder = ++written % 10 === 0 ? `new-${written}` : `${written % 25}/${written % FOLDERS}`;
    app.write({ [`art/${folder}/new-${written}.png`]: 'picture' });
  }
  try {
    fill(app.folder);
    await whileOpen(app, 'scripts/task-0.lua', async () => {
      const { page } = app;
      const type = () => typeUntil(page, (keys) => keys === KEYS);
      await startTyping(page);
      // The first keys warm the editor up, and outlast the search that follows the start of the watch.
      await type();
      for (let round = 0; round < rounds; round++) {
        atRest.push(await type());
        const writer = setInterval(writeOne, WRITE_EVERY_MS);
        disturbed.push(await type().finally(() => clearInterval(writer)));
      }
      // Figures from an app that was not watching would prove nothing.
      app.write({ 'art/0/0/late.lua': 'not Lua' });
      await page.getByRole('tab', { name: `Problems ${TREES / 10 + 1}`, exact: true }).waitFor();
    });
  } finally {
    await app.close();
  }
  const mean = (waits: number[]) => waits.reduce((sum, it) => sum + it) / waits.length;
  const slowest = (waits: number[]) => Math.max(...waits);
  const row = (of: (waits: number[]) => number): Samples[string] => [
    atRest.map(of),
    disturbed.map(of),
  ];
  return {
    'a key beside foreign writes, median ms': row(median),
    'a key beside foreign writes, mean ms': row(mean),
    'a key beside foreign writes, slowest ms': row(slowest),
  };
}
