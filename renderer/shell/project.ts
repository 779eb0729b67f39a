import { defineStore } from 'pinia';
import { computed, shallowReactive, shallowRef, type ShallowRef } from 'vue';
import type { DiskChanges, DiskFile, ProjectName, SyncScope } from '../../main/ipc/contract';
import { fileKind, type FileKind } from '../../runtime/document/paths';
import { sameValue } from '../../runtime/document/same-value';
import { toastError } from '../ui/toasts';
import { request } from './host';
import { remembered } from './remembered';

const MOST_WAIT_MS = 200;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** The project as it is on disk. For what the user sees, unsaved edits included, ask `useDocuments`. */
export const useProject = defineStore('project', () => {
  const current = shallowRef<ProjectName>();
  const disk = shallowReactive(new Map<string, DiskFile>());
  const folders = shallowRef<readonly string[]>([]);
  const inner = shallowRef<readonly string[]>([]);
  const leftOut = shallowRef<readonly string[]>([]);
  const unread = shallowRef<ReadonlySet<string>>(new Set());
  const readOnly = shallowRef<ReadonlySet<string>>(new Set());
  const isGone = shallowRef(false);
  const ownWrites = shallowRef(0);
  const syncs = shallowRef(0);
  const files = computed<readonly string[]>(() => [...disk.keys()].sort(byName));
  const byKind = computed(() => Map.groupBy(files.value, fileKind));

  // One job at a time, so that an older view of the disk never lands on a newer one.
  let lastJob: Promise<unknown> = Promise.resolve();
  function inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = lastJob.then(job);
    lastJob = result.catch(() => {});
    return result;
  }

  async function pull(scope: SyncScope, alongside?: () => void): Promise<void> {
    const changes = await request('files.sync', scope);
    alongside?.();
    take(changes);
    isGone.value = changes.isGone ?? false;
    syncs.value++;
  }

  function take(changes: DiskChanges): void {
    for (const path of changes.removed) disk.delete(path);
    for (const file of changes.changed) disk.set(file.path, file);
    if (!sameValue(changes.folders, folders.value)) folders.value = changes.folders;
    if (!sameValue(changes.projects, inner.value)) inner.value = changes.projects;
    if (!sameValue(changes.leftOut, leftOut.value)) leftOut.value = changes.leftOut;
    if (!sameValue(changes.readOnly, [...readOnly.value]))
      readOnly.value = new Set(changes.readOnly);
    if (changes.unread.length + unread.value.size > 0) unread.value = new Set(changes.unread);
  }

  /** Reads these files and all that they name, ahead of the rest and even from a folder that is left out. */
  function fetch(paths: string[]): Promise<void> {
    return inTurn(async () => take(await request('files.load', paths)));
  }

  const isLoaded = shallowRef(false);
  let loading: Promise<void> = Promise.resolve();

  let readRest!: () => void;
  const mayReadRest = new Promise<void>((go) => (readRest = go));

  /** Resolves once these files and the node types are here. The rest of a large project follows `readRest`. */
  function load(first: string[]): Promise<unknown> {
    const begun = fetch(first);
    loading = (async () => {
      await begun;
      if (unread.value.size > 0) await mayReadRest;
      while (unread.value.size > 0) {
        // Whatever the user is doing comes first.
        await new Promise((go) => requestIdleCallback(go, { timeout: MOST_WAIT_MS }));
        await fetch([]);
      }
    })()
      .catch(toastError)
      .finally(() => (isLoaded.value = true));
    return begun.catch(() => {});
  }

  const waitingSyncs = new Map<SyncScope, Promise<void>>();
  function sync(scope: SyncScope = 'all'): Promise<void> {
    if (!waitingSyncs.has(scope)) {
      const job = inTurn(() => {
        waitingSyncs.delete(scope);
        return pull(scope);
      });
      waitingSyncs.set(scope, job);
    }
    return waitingSyncs.get(scope)!;
  }

  /** Goes on in the folder that `choose` answers, after the project's own has gone. Answers whether it did. */
  function moveTo(choose: () => Promise<ProjectName | undefined>): Promise<boolean> {
    return inTurn(async () => {
      const moved = await choose();
      if (!moved) return false;
      current.value = moved;
      await pull('all');
      return true;
    });
  }

  /**
   * Runs a job that changes the disk, and resolves once this store shows the outcome. `alongside`
   * runs in the same tick as that update, so that nothing sees one without the other.
   */
  function change(job: () => Promise<unknown>, alongside?: () => void): Promise<void> {
    return inTurn(async () => {
      await job();
      ownWrites.value++;
      await pull('all', alongside);
    });
  }

  return {
    current,
    /** Sorted paths. */
    files,
    folders,
    /** Folders that are projects of their own. */
    inner,
    /** Folders that were not searched: engines' caches, and those that git ignores. */
    leftOut,
    /** Files that are there, and have yet to be read. */
    unread,
    /** The project's folder has been moved or deleted. This store keeps what it last held. */
    isGone,
    /** Counts the times that this window has changed the disk. */
    ownWrites,
    /** Counts the times that this store has caught up with the disk. */
    syncs,
    moveTo,
    fetch,
    filesOf: (kind: FileKind): readonly string[] => byKind.value.get(kind) ?? [],
    onDisk: (path: string): DiskFile | undefined => disk.get(path),
    /** Records a file that this window has just written. */
    wrote(file: DiskFile): void {
      ownWrites.value++;
      disk.set(file.path, file);
    },
    isReadOnly: (path: string) => readOnly.value.has(path),
    /** Checks these files out, if they are read-only. Throws where that cannot be done. */
    checkOut: (paths: readonly string[]) =>
      inTurn(() => request('files.checkOut', paths).finally(() => pull('all'))),
    inTurn,
    load,
    /** Until then, a file that is not among `files` may yet come. */
    isLoaded: computed(() => isLoaded.value),
    /** Call it once the open file has been checked. Reading the other files sooner would slow that down. */
    readRest,
    loaded: () => loading,
    sync,
    change,
    /** Creates a file and its folders. Throws if the name is taken. */
    create: (path: string, text: string) => change(() => request('files.create', path, text)),
    /** As `remembered`, with one value for each project. */
    remembered: <T>(key: string, initial: T): ShallowRef<T> =>
      remembered(() => `${current.value?.root}\n${key}`, initial),
  };
});
