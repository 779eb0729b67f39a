import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { CheckOutSetting } from '../../main/ipc/contract';
import { fileName } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import { dismissToast, toast, toasts } from '../ui/toasts';
import { onHost, request } from './host';
import { useProject } from './project';

/** A check-out that is quicker than this needs no notice while it runs. */
const SLOW_MS = 400;

const named = (paths: readonly string[]) =>
  paths.length === 1 ? fileName(paths[0]!) : counted(paths.length, 'file');

/** The user's command that makes read-only files writable. The main process runs it ahead of any write. */
export const useCheckOut = defineStore('checkOut', () => {
  const project = useProject();
  const setting = shallowRef<CheckOutSetting>({});
  const isRunning = shallowRef(false);
  let waiting: ReturnType<typeof setTimeout> | undefined;
  let progress: number | undefined;

  onHost('checkOut.began', (paths) => {
    isRunning.value = true;
    waiting = setTimeout(() => {
      toast(`Checking out ${named(paths)}…`, { action: { label: 'Stop', run: stop }, stays: true });
      progress = toasts.value.at(-1)?.id;
    }, SLOW_MS);
  });
  onHost('checkOut.ended', (paths, output) => {
    isRunning.value = false;
    clearTimeout(waiting);
    if (progress !== undefined) dismissToast(progress);
    // The output may say that someone else has the file open too.
    if (output !== undefined) toast(`Checked out ${named(paths)}.\n${output}`);
    void project.sync().catch(() => {});
  });

  async function load(): Promise<void> {
    setting.value = await request('checkOut.setting');
  }
  // The command belongs to the project's folder, which may be found in a new place.
  watch(() => project.current?.root, load);

  function stop(): Promise<void> {
    return request('checkOut.stop');
  }

  return {
    command: computed(() => setting.value.command),
    /** The command that was last set, for any project. */
    latest: computed(() => setting.value.latest),
    isRunning: computed(() => isRunning.value),
    isDialogOpen: shallowRef(false),
    load,
    /** Throws if the command cannot be used. The user may yet decline it. */
    set: async (command: string) => void (setting.value = await request('checkOut.set', command)),
    stop,
  };
});
