import type { Refactoring } from '../../runtime/project/refactor/plan';
import { useDocuments } from '../shell/documents';
import { holdSaving } from '../shell/documents/saving';
import { plan, preview } from './preview';

/** Applies the refactoring, unless it concerns another file or breaks something. */
async function applyIfLocal(path: string, refactoring: Refactoring): Promise<boolean> {
  const documents = useDocuments();
  const before = documents.documentAt(path);
  const planned = await plan(refactoring);
  if (documents.documentAt(path) !== before) return applyIfLocal(path, refactoring);
  const tab = documents.opened(path);
  if (!tab || 'refusal' in planned) return false;
  const { title, edits, otherEdits, affected, review, unreadable } = planned;
  const isLocal = [...edits, ...otherEdits].every((edit) => edit.path === path);
  if (!isLocal || affected.length + review.length + unreadable.length > 0) return false;
  const after = edits[0] && tab.codec.read(edits[0].after, path).document;
  if (after) documents.edit(path, title, () => after);
  return !!after;
}

/** A refactoring that concerns only the open file at `path` is an edit like any other. Any other is shown first. */
export async function refactorFrom(path: string, refactoring: Refactoring): Promise<void> {
  if (!(await holdSaving(applyIfLocal(path, refactoring)))) await preview(refactoring);
}
