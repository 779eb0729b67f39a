// The panels edit a key set as they would a tree that has no nodes.
import type { Declaring, KeySetDocument } from '../../runtime/document/key-set';
import { fileKind } from '../../runtime/document/paths';
import { emptyTree, type TreeDocument } from '../../runtime/document/tree';
import { patched } from '../../runtime/project/edit/rewrite';
import { useDocuments } from '../shell/documents';

const MEMBERS = ['uses', 'enums', 'keys', 'values', 'presets', 'events', 'timestamps'] as const;

const declarationsIn = (document: Declaring) =>
  Object.fromEntries(MEMBERS.map((member) => [member, document[member]])) as Partial<Declaring>;

const asTree = (set: KeySetDocument) => patched<TreeDocument>(emptyTree(), declarationsIn(set));

export const declareAlike = (a: Declaring, b: Declaring) =>
  MEMBERS.every((member) => a[member] === b[member]);

export function treeOrSetAt(path: string): TreeDocument | undefined {
  const documents = useDocuments();
  const set = documents.get('keySet', path);
  return set ? asTree(set) : documents.get('tree', path);
}

export function editTreeOrSet(
  path: string,
  label: string,
  change: (tree: TreeDocument) => TreeDocument,
): void {
  const documents = useDocuments();
  if (fileKind(path) === 'tree') return documents.edit(path, label, change);
  documents.edit<KeySetDocument>(path, label, (set) =>
    patched<KeySetDocument>(set, declarationsIn(change(asTree(set)))),
  );
}
