// Writes the engines' archives into dist/, and says which this computer lacks the tools for.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { main } from '../setup/run.js';
import { ARCHIVES } from './archives';

await main(() => {
  mkdirSync('dist', { recursive: true });
  for (const { file, whyNot, make } of Object.values(ARCHIVES)) {
    const path = join('dist', file);
    rmSync(path, { force: true });
    const why = whyNot?.();
    if (!why) make(path);
    console.log(why ? `Left out ${file}. ${why}` : `Wrote ${path}`);
  }
});
