import { sameValue } from '../../runtime/document/same-value';
import type { TreeDocument } from '../../runtime/document/tree';
import { findNode } from '../../runtime/project/edit/places';
import type { ScoresEdit } from '../debug-client/link';
import { factorsAt, withFactors } from '../forms/scores/ranking';
import { useDocuments } from '../shell/documents';

/** Makes an edit that the debugger asks for. False if the file no longer has the factors that it showed. */
export function editScores({
  tree: path,
  place,
  before,
  after,
  label,
  mergeKey,
}: ScoresEdit): boolean {
  const documents = useDocuments();
  const tree = documents.get('tree', path);
  if (!tree || !findNode(tree, place.node) || !sameValue(factorsAt(tree, place), before))
    return false;
  documents.edit<TreeDocument>(path, label, (it) => withFactors(it, place, after), mergeKey);
  return true;
}
