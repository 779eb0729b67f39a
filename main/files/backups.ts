import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import type { Backup } from '../ipc/contract';
import { writeAtomically } from './atomic-write';
import { explained, unlessMissing } from './errors';
import { Queue } from './queue';

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 24);

/** One project's unsaved work, kept in the user's own folder. */
export class Backups {
  private readonly folder: string;
  private readonly queue = new Queue();

  constructor(allBackups: string, root: string) {
    this.folder = join(allBackups, digest(root));
  }

  put(backup: Backup): Promise<void> {
    return this.queue.add(() => this.write(backup));
  }

  /** Gives a file's backup this text, if it has one. */
  update(path: string, text: string): Promise<void> {
    return this.queue.add(async () => {
      const old = await fs.readFile(this.fileFor(path), 'utf8').catch(unlessMissing);
      if (old === undefined) return;
      const { stamp, base } = JSON.parse(old) as Backup;
      await this.write({ path, text, stamp, base });
    });
  }

  drop(path: string): Promise<void> {
    return this.queue.add(() => fs.rm(this.fileFor(path), { force: true }));
  }

  /** A backup that cannot be read is left where it is, and does not hide the others. */
  list(): Promise<Backup[]> {
    return this.queue.add(async () => {
      const backups: Backup[] = [];
      for (const name of (await fs.readdir(this.folder).catch(unlessMissing)) ?? []) {
        if (!name.endsWith('.json')) continue;
        const backup = await fs
          .readFile(join(this.folder, name), 'utf8')
          .then((text) => JSON.parse(text) as Partial<Backup> | null)
          .catch(() => null);
        const { path, text, stamp, base, typing } = backup ?? {};
        if (typeof path === 'string' && typeof text === 'string')
          backups.push({ path, text, stamp, base, typing });
      }
      return backups.sort((a, b) => a.path.localeCompare(b.path));
    });
  }

  /** Takes over the backups that were made while the project was in another folder. */
  async takeFrom(earlier: Backups): Promise<void> {
    for (const backup of await earlier.list()) {
      await this.put(backup);
      await earlier.drop(backup.path);
    }
  }

  private write(backup: Backup): Promise<void> {
    return explained(`back up the unsaved changes to "${backup.path}"`, async () => {
      await fs.mkdir(this.folder, { recursive: true });
      await writeAtomically(this.fileFor(backup.path), JSON.stringify(backup));
    });
  }

  private fileFor(path: string): string {
    return join(this.folder, `${digest(path)}.json`);
  }
}
