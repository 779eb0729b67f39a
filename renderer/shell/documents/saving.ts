import { fileName } from '../../../runtime/document/paths';
import { counted } from '../../../runtime/nodes/wording';
import { ask } from '../../ui/ask';
import { dismissToast, toastError, toasts } from '../../ui/toasts';
import { useDocuments } from '../documents';
import { useProject } from '../project';

/** Edits that have been made, and may yet be taken back for the designer to confirm. */
const provisional = new Set<Promise<boolean>>();

/** Makes saving and closing wait until it is known whether an edit stands. */
export function holdSaving(stands: Promise<boolean>): Promise<boolean> {
  const known = stands.catch(() => true).finally(() => provisional.delete(known));
  provisional.add(known);
  return stands;
}

/** Commits what is half typed. Answers false if some of it has to be confirmed first. */
async function takeTyping(): Promise<boolean> {
  useDocuments().flush();
  return (await Promise.all(provisional)).every(Boolean);
}

/** By path, the notice that says why its last save failed. */
const failures = new Map<string, string>();

function withdrawFailure(path: string): void {
  const shown = toasts.value.find(({ message }) => message === failures.get(path));
  if (shown) dismissToast(shown.id);
  failures.delete(path);
}

/** Takes down every notice of a failed save, once their common cause has been mended. */
export function withdrawFailures(): void {
  [...failures.keys()].forEach(withdrawFailure);
}

async function tellFailure(path: string, error: Error): Promise<void> {
  withdrawFailure(path);
  failures.set(path, error.message);
  toastError(error);
  // The cause may be that the project's folder has gone, of which not every system gives notice.
  await useProject()
    .sync('touched')
    .catch(() => {});
}

async function saveOne(path: string): Promise<boolean> {
  const documents = useDocuments();
  while (!(await documents.write(path))) {
    const answer = await ask({
      title: `Replace ${fileName(path)} on disk?`,
      message:
        'The file has changed on disk since you began editing. Saving replaces those changes.',
      choices: ['Replace'],
    });
    if (!answer) return false;
    documents.keepEdits(path);
  }
  return true;
}

/** Checks a file out ahead of its save. A failure is shown, as that of a save is. */
export async function checkOutNow(path: string): Promise<void> {
  await useProject()
    .checkOut([path])
    .then(
      () => withdrawFailure(path),
      (error: Error) => tellFailure(path, error),
    );
}

/** One run of the check-out command and one notice serve several files. Answers those that stay read-only. */
async function checkOutTogether(paths: readonly string[]): Promise<string[]> {
  const [project, documents] = [useProject(), useDocuments()];
  for (const path of paths) documents.opened(path)?.settle();
  const locked = paths.filter((path) => documents.isDirty(path) && project.isReadOnly(path));
  if (locked.length < 2) return [];
  try {
    await project.checkOut(locked);
    return [];
  } catch (cause) {
    const refused = locked.filter(project.isReadOnly);
    const message = `Could not save ${counted(refused.length, 'file')}. ${(cause as Error).message}`;
    refused.forEach(withdrawFailure);
    for (const path of refused) failures.set(path, message);
    toastError(refused.length > 0 ? message : cause);
    return refused;
  }
}

/** Saves these files, or all that are unsaved. Failures are shown. Answers whether all were saved. */
export async function save(paths?: readonly string[]): Promise<boolean> {
  const documents = useDocuments();
  await takeTyping();
  const wanted = paths ?? documents.unsaved;
  const refused = await checkOutTogether(wanted);
  let all = refused.length === 0;
  for (const path of wanted.filter((it) => !refused.includes(it))) {
    const isSaved = await saveOne(path).catch((error: Error) => tellFailure(path, error));
    if (isSaved) withdrawFailure(path);
    else all = false;
  }
  return all;
}

/** Asks what to do with any unsaved edits to these files. Answers whether they may now be closed. */
export async function mayClose(paths: readonly string[]): Promise<boolean> {
  const documents = useDocuments();
  if (!(await takeTyping())) return false;
  for (const path of paths) documents.opened(path)?.settle();
  const unsaved = paths.filter(documents.isDirty);
  const [first, second] = unsaved;
  if (first === undefined) return true;
  const answer = await ask({
    title: `Save changes to ${second ? `${unsaved.length} files` : fileName(first)}?`,
    message: 'Your changes will be lost if you don’t save them.',
    items: second ? unsaved : undefined,
    choices: ['Save', 'Don’t save'],
  });
  return answer === 'Save' ? save(unsaved) : answer !== undefined;
}
