import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

function mayMakeLink() {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-'));
  try {
    symlinkSync('target', join(folder, 'link'), 'file');
    return true;
  } catch (error) {
    if (error.code === 'EPERM') return false;
    throw error;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** On Windows a link to a file takes an administrator or Developer Mode. A junction to a folder does not. */
export const canLinkFiles = mayMakeLink();
