import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { PROJECT_FILE } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { bakeSettingOf, readProject, type BakeSetting } from '../../runtime/document/project-file';
import type { Thread } from '../../runtime/threads/thread';
import { SentFiles } from '../project-index/sent-files';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { startWorker } from '../workers/workers';
import type { BakeWorker } from './bake.worker';

/** How the pack's file stands against the saved files. */
export type Standing =
  | { readonly is: 'current' | 'behind' }
  | { readonly is: 'refused'; readonly errors: readonly Problem[] }
  | { readonly is: 'failed'; readonly reason: string };

/**
 * Keeps the pack that the project's `bake` setting names in step with the files on disk. Opening a project
 * only compares the two, so that a look at a stranger's project, or at an old commit, writes nothing.
 */
export const useBaking = defineStore('baking', () => {
  const project = useProject();
  /** While the settings cannot be read, the last that could be still say which pack is held up. */
  const setting = computed<BakeSetting | undefined>((last) => {
    const file = project.onDisk(PROJECT_FILE);
    const settings = file && readProject(PROJECT_FILE, file.text ?? '').document;
    return file && !settings ? last : bakeSettingOf(settings);
  });
  const standing = shallowRef<Standing>();
  /** When the pack's file was last written, if there is one. */
  const writtenAt = ref<number>();
  const isBusy = ref(false);

  let thread: Thread<BakeWorker> | undefined;
  const sent = new SentFiles('saved');
  let mayWrite = false;
  /** A pull changes files too, but only the user's own work may check the pack out. */
  let mayCheckOut = false;
  let hasWork = false;
  let working = Promise.resolve();

  function forgetWorker(): void {
    thread?.end();
    thread = undefined;
    sent.forget();
  }

  async function bakeOnce({ out, names = true }: BakeSetting): Promise<Standing> {
    const { call: worker } = (thread ??= startWorker<BakeWorker>(
      new Worker(new URL('./bake.worker.ts', import.meta.url), { type: 'module' }),
      { onFailure: forgetWorker },
    ));
    for (let changed; (changed = sent.take().files).size > 0;) await worker.set(changed);
    const baked = await worker.bake(names);
    if (Array.isArray(baked)) return { is: 'refused', errors: baked };
    const isAllowed = mayWrite && setting.value?.out === out;
    const may = !isAllowed ? 'compare' : mayCheckOut ? 'checkOut' : 'write';
    // A newer bake is waiting, of a save that this one has missed.
    mayCheckOut &&= hasWork;
    const state = await request('pack.update', out, baked, may);
    return { is: state === 'current' || state === 'written' ? 'current' : 'behind' };
  }

  async function work(): Promise<void> {
    while (hasWork && setting.value) {
      hasWork = false;
      const { value } = setting;
      standing.value = await bakeOnce(value).catch(({ message }: Error): Standing => ({
        is: 'failed',
        reason: message,
      }));
      // A path that cannot be used has no file, and the standing says why.
      writtenAt.value = await request('pack.writtenAt', value.out).catch(() => undefined);
    }
    if (!setting.value) {
      forgetWorker();
      standing.value = undefined;
    }
    isBusy.value = false;
  }

  function start(): void {
    hasWork = true;
    if (isBusy.value || !project.isLoaded) return;
    isBusy.value = true;
    working = work();
  }

  function bakeNow(): void {
    mayWrite = mayCheckOut = true;
    start();
  }

  watch(
    () => project.ownWrites,
    () => (mayCheckOut = true),
    { flush: 'sync' },
  );
  /** While a large project loads, files only arrive. One that differs from before has been saved. */
  watch(
    () => [project.isLoaded, project.files.map(project.onDisk)] as const,
    ([, files], [wasLoaded, before]) => {
      const present = new Set(files);
      mayWrite ||= wasLoaded || before.some((file) => !present.has(file));
      start();
    },
  );
  start();

  /** Resolves once `standing` tells of the files as they are. */
  async function settled(): Promise<void> {
    project.readRest();
    await project.loaded();
    start();
    await working;
  }

  return {
    setting,
    standing,
    writtenAt,
    isBusy,
    bakeNow,
    settled,
    /** Resolves once all that has been saved is baked, or cannot be. */
    finish: async () => void (mayWrite && setting.value && (await settled())),
  };
});
