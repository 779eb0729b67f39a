import { statSync } from 'node:fs';
import watcher, { type AsyncSubscription, type BackendType } from '@parcel/watcher';
import { pathFrom } from './scan';

const HIDDEN = ['**/.*/**/*', '**/node_modules/**', '.git', 'node_modules'];
/** The watcher would take a path with one of these for a pattern. */
const PATTERN_MARKS = /[*?!()[\]{}|\\]/;
/** Left to choose, the watcher would first try to run Watchman. */
const BACKENDS: Partial<Record<NodeJS.Platform, BackendType>> = {
  linux: 'inotify',
  darwin: 'fs-events',
  win32: 'windows',
};

export interface WatchListener {
  /** With no paths, anything may have changed. */
  onTouched(paths?: string[]): void;
  onError(error: unknown): void;
}

/** Reports the paths under a folder that may have changed, as hints. */
export class FolderWatch {
  private subscription: Promise<AsyncSubscription | void> = Promise.resolve();
  private watching?: { readonly inode: number; readonly except: readonly string[] };
  private isStopped = false;

  constructor(
    private readonly root: string,
    private readonly listener: WatchListener,
  ) {}

  /** Starts to watch. It starts afresh only if it would miss changes as it is. */
  watchAllBut(folders: readonly string[]): void {
    const inode = statSync(this.root, { throwIfNoEntry: false })?.ino;
    if (inode === undefined || this.isStopped) return void (this.watching = undefined);
    const needless = new Set(folders);
    if (this.watching?.inode === inode && this.watching.except.every((it) => needless.has(it)))
      return;
    const except = folders.filter((folder) => !PATTERN_MARKS.test(folder));
    this.watching = { inode, except };
    this.subscription = this.unsubscribe()
      .then(() => this.subscribe(except))
      .catch(this.listener.onError);
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.unsubscribe();
  }

  private async subscribe(except: readonly string[]): Promise<AsyncSubscription> {
    const { root, listener } = this;
    const started = await watcher.subscribe(
      root,
      (error, events = []) => {
        if (!error) return listener.onTouched(events.map(({ path }) => pathFrom(root, path)));
        // Events were dropped, and on some systems no more will come.
        this.watching = undefined;
        listener.onTouched();
      },
      { ignore: [...HIDDEN, ...except], backend: BACKENDS[process.platform] },
    );
    // Something may have changed while it was starting.
    listener.onTouched();
    return started;
  }

  private unsubscribe(): Promise<void> {
    return this.subscription.then((started) => started?.unsubscribe()).catch(() => {});
  }
}
