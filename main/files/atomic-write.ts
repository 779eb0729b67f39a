import { randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { codeOf, unlessMissing } from './errors';
import { isReadOnly } from './read-only';

/** On Windows a virus scanner or an indexer holds a new file for a moment. */
const PASSING = new Set(['EPERM', 'EACCES', 'EBUSY']);
const ATTEMPTS = 8;
const ABANDONED_AFTER_MS = 60_000;

export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await fs.rename(from, to);
    } catch (error) {
      const passing = process.platform === 'win32' && PASSING.has(codeOf(error) ?? '');
      if (!passing || attempt === ATTEMPTS) throw error;
      await pause(10 * 2 ** attempt);
    }
  }
}

/** Whatever happens on the way, the file holds either all of its old bytes or all of the new. */
export async function writeAtomically(file: string, contents: string | Uint8Array): Promise<void> {
  const temporary = await stage(file, contents);
  try {
    await renamePatiently(temporary, file);
  } catch (error) {
    await discard(temporary);
    throw error;
  }
}

/** Writes a hidden file beside this one, ready to be renamed over it. Answers its path. */
export async function stage(file: string, contents: string | Uint8Array): Promise<string> {
  const existing = await fs.stat(file).catch(unlessMissing);
  // A rename would replace a read-only file, which is how some version control marks a lock.
  if (existing && isReadOnly(existing)) {
    throw Object.assign(new Error(`${file} is read-only.`), { code: 'EACCES' });
  }
  const temporary = join(dirname(file), `.espalier-${randomBytes(6).toString('hex')}.tmp`);
  try {
    const handle = await fs.open(temporary, 'wx');
    try {
      await handle.writeFile(contents);
      // Some file systems keep no modes.
      if (existing) await handle.chmod(existing.mode).catch(() => {});
      await handle.sync();
    } finally {
      await handle.close();
    }
    return temporary;
  } catch (error) {
    await discard(temporary);
    throw error;
  }
}

export function discard(temporary: string): Promise<void> {
  return fs.rm(temporary, { force: true }).catch(() => {});
}

/** Removes what a save left behind when the app was killed. A young one may still be in use. */
export async function removeIfAbandoned(file: string): Promise<void> {
  if (!/^\.espalier-[0-9a-f]{12}\.tmp$/.test(basename(file))) return;
  try {
    if (Date.now() - (await fs.lstat(file)).mtimeMs > ABANDONED_AFTER_MS) await fs.unlink(file);
  } catch {
    // It does no harm where it is.
  }
}
