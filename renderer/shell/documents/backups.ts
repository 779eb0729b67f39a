import { watch } from 'vue';
import type { Backup, HalfTyped } from '../../../main/ipc/contract';
import { sameValue } from '../../../runtime/document/same-value';
import { ask } from '../../ui/ask';
import { drafts } from '../../ui/drafts';
import { toastError } from '../../ui/toasts';
import { useDocuments } from '../documents';
import { request } from '../host';
import { useProject } from '../project';
import { useTabs } from '../tabs';
import { halfTyped, retype } from './half-typed';

/** Counted from the first change and not the last, so that steady typing is backed up too. */
const DELAY_MS = 400;
/** Past this many characters, writing the canonical text would be felt between keys. */
const MOST_TO_SETTLE = 100_000;

/** Keeps a backup of each unsaved document, and of what is half typed into its forms. */
export function keepBackups(): { offer(): Promise<void>; dropAll(): Promise<void> } {
  const documents = useDocuments();
  const backedUp = new Map<string, { value: unknown; typing?: HalfTyped } | undefined>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function now(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const jobs: Promise<void>[] = [];
    const typed = halfTyped();
    for (const path of new Set([...documents.unsaved, ...(typed ? [typed.path] : [])])) {
      const tab = documents.opened(path)!;
      const [{ value }, last] = [tab.history, backedUp.get(path)];
      const typing = typed?.path === path ? typed.typing : undefined;
      if (last && last.value === value && sameValue(last.typing, typing)) continue;
      const backup = tab.backup(path);
      if (backup.text.length < MOST_TO_SETTLE) tab.settle();
      if (!tab.dirty.value && !typing) continue;
      backedUp.set(path, { value, typing });
      jobs.push(request('backups.put', { ...backup, typing }));
    }
    for (const path of backedUp.keys()) {
      if (documents.isDirty(path) || path === typed?.path) continue;
      backedUp.delete(path);
      jobs.push(request('backups.drop', path));
    }
    await Promise.all(jobs).catch(toastError);
  }

  const stop = watch(
    () => [
      ...documents.unsaved.map((path) => documents.opened(path)?.history.value),
      ...drafts().map((draft) => draft.text()),
    ],
    () => {
      // A backup that outlived a save would be offered back after a crash.
      const isSpent = (path: string) =>
        !documents.isDirty(path) && !(backedUp.get(path)?.typing && drafts().length > 0);
      if ([...backedUp.keys()].some(isSpent)) void now();
      else timer ??= setTimeout(now, DELAY_MS);
    },
  );

  async function restore(backups: readonly Backup[]): Promise<void> {
    // A backup that holds only typing must not bring back an older version of its file.
    const hasEdits = ({ path, text, base }: Backup) => text !== base || !useProject().onDisk(path);
    backups.filter(hasEdits).forEach(documents.restore);
    const typed = backups.find(({ typing }) => typing);
    if (typed) await retype(typed);
    else useTabs().open(backups[0]!.path);
  }

  /** Offers back what an earlier session left unsaved. */
  async function offer(): Promise<void> {
    const backups = await request('backups.list');
    const paths = backups.map(({ path }) => path);
    if (paths.length === 0) return;
    const answer = await ask({
      title: 'Restore unsaved work?',
      message: 'Espalier closed before these changes were saved. Restoring writes nothing to disk.',
      items: paths,
      choices: ['Restore', 'Discard'],
      noCancel: true,
    });
    // Only a plain "Discard" loses work.
    if (answer !== 'Discard') await restore(backups);
    for (const path of paths) backedUp.set(path, undefined);
    await now();
  }

  /** For the last moment of the page, once the user has saved or given up every edit. */
  async function dropAll(): Promise<void> {
    stop();
    clearTimeout(timer);
    await Promise.allSettled([...backedUp.keys()].map((path) => request('backups.drop', path)));
  }

  return { offer, dropAll };
}
