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
/** The pause before watching again doubles with each failure in a row, since every start costs a search. */
const RETRY_MS = { first: 100, longest: 300_000 };
/** The user is told after this many failures in a row. Fewer may be a passing overflow of events. */
const TELL_AT_FAILURE = 4;

export interface WatchListener {
  /** With no paths, anything may have changed. */
  onTouched(paths?: string[]): void;
  onError(error: unknown): void;
}

/** Reports the paths under a folder that may have changed, as hints. */
export class FolderWatch {
  private subscription: Promise<AsyncSubscription | void> = Promise.resolve();
  private watching?: { readonly inode: bigint; readonly except: readonly string[] };
  private isStopped = false;
  private failures = 0;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly root: string,
    private readonly listener: WatchListener,
    private readonly platform = process.platform,
  ) {}

  /** Starts to watch. It starts afresh only if it would miss changes as it is. */
  watchAllBut(folders: readonly string[]): void {
    const inode = statSync(this.root, { bigint: true, throwIfNoEntry: false })?.ino;
    if (inode === undefined || this.isStopped) return void (this.watching = undefined);
    const needless = new Set(folders);
    if (this.watching?.inode === inode && this.watching.except.every((it) => needless.has(it)))
      return;
    const except = folders.filter((folder) => !PATTERN_MARKS.test(folder));
    this.watching = { inode, except };
    this.restart();
  }

  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.retry);
    return this.unsubscribe();
  }

  private restart(): void {
    clearTimeout(this.retry);
    if (!this.watching || this.isStopped) return;
    const { except } = this.watching;
    this.subscription = this.unsubscribe()
      .then(() => this.subscribe(except))
      .catch((error) => this.failed(error));
  }

  /** Events were lost, and on Windows no more will come. */
  private failed(error: unknown): void {
    if (this.isStopped) return;
    const pause = Math.min(RETRY_MS.first * 2 ** this.failures, RETRY_MS.longest);
    if (++this.failures === TELL_AT_FAILURE) this.listener.onError(error);
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.restart(), pause);
  }

  private async subscribe(except: readonly string[]): Promise<AsyncSubscription> {
    const { root, listener } = this;
    const started = await watcher.subscribe(
      root,
      (error, events = []) => {
        if (error) return this.failed(error);
        this.failures = 0;
        listener.onTouched(events.map(({ path }) => pathFrom(root, path)));
      },
      { ignore: [...HIDDEN, ...except], backend: BACKENDS[this.platform] },
    );
    // Something may have changed while it was starting.
    listener.onTouched();
    return started;
  }

  private unsubscribe(): Promise<void> {
    return this.subscription.then((started) => started?.unsubscribe()).catch(() => {});
  }
}
