import type { Refactoring } from '../../runtime/project/refactor/plan';
import { useDocuments } from '../shell/documents';
import { holdSaving } from '../shell/documents/saving';
import { plan, preview } from './preview';

/** A rename within one open file. */
export interface LocalRename {
  /** Of the button that chooses it over the project-wide one. With none, there is no such choice. */
  readonly label: string | undefined;
  rename(from: string, to: string): void;
  fault(to: string): string | undefined;
  /** Asked once it is chosen over the project-wide one. */
  confirm?: (to: string) => Promise<boolean>;
}

/**
 * A name that only its own file knows changes at once, as any edit does. Where other files are
 * concerned, that edit is taken back and the project-wide rename is shown in its place.
 */
export async function renameAsTyped(
  path: string,
  refactoring: Extract<Refactoring, { from: string }>,
  { label, rename, fault, confirm }: LocalRename,
): Promise<void> {
  const documents = useDocuments();
  const { from, to } = refactoring;
  const tab = documents.opened(path);
  if (!tab || from === to) return;
  // Asked first, so that the answer is about the project as it was. The edit does not wait for it.
  const asked = plan(refactoring);
  const before = tab.history.value;
  rename(from, to);
  const after = tab.history.value;
  const stands = asked.then((planned) => {
    const isLocal =
      !('refusal' in planned) &&
      planned.affected.length + planned.review.length + planned.unreadable.length === 0 &&
      [...planned.edits, ...planned.otherEdits].every((edit) => edit.path === path);
    if (isLocal || documents.opened(path) !== tab || tab.history.value === before) return true;
    if (tab.history.value === after) tab.history.undo();
    else rename(to, from);
    return false;
  });
  if (await holdSaving(stands)) return;

  async function renameAlone(typed: string): Promise<void> {
    if (!confirm || (await confirm(typed))) rename(from, typed);
  }
  const run = (typed: string) => void renameAlone(typed);
  await preview(refactoring, label === undefined ? undefined : { label, fault, run });
}
