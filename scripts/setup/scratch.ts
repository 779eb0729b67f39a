import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Does synchronous work in a new temporary folder, and then removes the folder. */
export function inScratchFolder<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
