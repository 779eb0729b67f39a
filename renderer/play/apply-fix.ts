import type { FindingFix } from '../../runtime/debug/protocol';
import { fileName } from '../../runtime/document/paths';
import type { TreeDocument } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import { setParams } from '../../runtime/project/edit/update';
import type { Outcome } from '../debug-client/link';
import { useDocuments } from '../shell/documents';

/** By path: the document as the latest fix left it. */
const fixed = new Map<string, TreeDocument | undefined>();

/** Makes a finding's fix as an unsaved edit, which play then loads as it does any other. */
export function applyFix({ title, node: { tree: path, node }, params }: FindingFix): Outcome {
  const documents = useDocuments();
  const tree = documents.get('tree', path);
  if (!tree || !findNode(tree, node)) return { refusal: `That node is no longer in ${path}.` };
  documents.edit<TreeDocument>(path, title, (before) => setParams(before, [node], params));
  fixed.set(path, documents.get('tree', path));
  return { path, done: `${title}: done. Save ${fileName(path)} to keep it.` };
}

/** Takes back the latest fix to a file, unless that would take back a later edit instead. */
export function undoFix(path: string): boolean {
  const documents = useDocuments();
  const isLatest = fixed.has(path) && fixed.get(path) === documents.get('tree', path);
  if (isLatest) documents.undo(path);
  fixed.delete(path);
  return isLatest;
}
