import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { looksLikePack } from '../../runtime/pack/file';
import type { PackState } from '../ipc/contract';
import { writeAtomically } from './atomic-write';
import { unlessMissing } from './errors';

/** How a file compares with the pack that it should hold. */
export async function packStateOf(file: string, pack: Uint8Array): Promise<PackState> {
  const present = await fs.readFile(file).catch(unlessMissing);
  if (!present?.length) return 'missing';
  if (present.equals(pack)) return 'current';
  return looksLikePack(present) ? 'stale' : 'foreign';
}

/** Leaves a file that is up to date untouched, so that a game or a build that watches it is not woken. */
export async function savePack(file: string, pack: Uint8Array): Promise<PackState> {
  if ((await packStateOf(file, pack)) === 'current') return 'current';
  await fs.mkdir(dirname(file), { recursive: true });
  // Through a link, and not over it.
  await writeAtomically((await fs.realpath(file).catch(unlessMissing)) ?? file, pack);
  return 'written';
}
