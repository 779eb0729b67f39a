import { join } from 'node:path';
import { app } from 'electron';
import type { Backup, DiskChanges, DiskFile, SyncScope } from '../ipc/contract';
import { Backups } from './backups';
import { messageOf } from './errors';
import { ProjectFolder } from './project-folder';
import type { CheckOut } from './read-only';
import { FolderWatch } from './watch';

export interface SessionListener {
  onTouched(scope: SyncScope): void;
  onError(message: string): void;
  readonly checkOut: CheckOut;
}

export const backupsOf = (root: string): Backups =>
  new Backups(join(app.getPath('userData'), 'backups'), root);

/** A project while a window has it open: its folder, the watch on it, and the backups of its unsaved work. */
export class ProjectSession {
  readonly folder: ProjectFolder;
  readonly backups: Backups;
  private readonly watch: FolderWatch;

  /** `earlier` is the same window's session, if the project has moved. */
  constructor(root: string, listener: SessionListener, earlier?: ProjectSession) {
    this.folder = new ProjectFolder(root, earlier?.folder, listener.checkOut);
    this.backups = backupsOf(root);
    this.watch = new FolderWatch(root, {
      onTouched: (paths) => {
        if (!paths) return listener.onTouched('all');
        void this.folder.notice(paths).then((isAny) => isAny && listener.onTouched('touched'));
      },
      onError: (error) =>
        listener.onError(
          `Changes on disk will show only when this window gains the focus. ${messageOf(error)}`,
        ),
    });
    this.folder.recover().then(
      (did) =>
        did &&
        listener.onError('A refactoring was cut short last time, so it has been taken back.'),
      (error) => listener.onError(messageOf(error)),
    );
  }

  load(first: readonly string[]): Promise<DiskChanges> {
    return this.watched(this.folder.load(first));
  }

  sync(scope: SyncScope): Promise<DiskChanges> {
    return this.watched(this.folder.sync(scope));
  }

  /** The backup takes the text first. A kill at any moment then leaves none that is older than the file. */
  async save(path: string, text: string, stamp: string | undefined): Promise<DiskFile | 'changed'> {
    // A backup that cannot be written is no reason not to save.
    await this.backups.update(path, text).catch(() => {});
    return this.folder.save(path, text, stamp);
  }

  /** The backups that hold something which is not on disk. The others are dropped. */
  async unsavedWork(): Promise<Backup[]> {
    const unsaved: Backup[] = [];
    for (const backup of await this.backups.list()) {
      const isSaved =
        !('typing' in backup && backup.typing) &&
        backup.text === (await this.folder.textOf(backup.path));
      if (isSaved) await this.backups.drop(backup.path);
      else unsaved.push(backup);
    }
    return unsaved;
  }

  end(): Promise<void> {
    return this.watch.stop();
  }

  /** Only a search can tell which folders need no watching. */
  private async watched(reading: Promise<DiskChanges>): Promise<DiskChanges> {
    const changes = await reading;
    this.watch.watchAllBut(this.folder.unwatched);
    return changes;
  }
}
