import { fileKind } from '../../runtime/document/paths';
import { sameValue } from '../../runtime/document/same-value';
import { withDefaults, type Signatures } from '../../runtime/document/signature';
import { branchesOf, nodesOf, type TreeDocument } from '../../runtime/document/tree';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';

function valuesIn(tree: TreeDocument, types: Signatures) {
  return [...nodesOf(branchesOf(tree))].map(({ type, params = {} }) =>
    types.has(type) ? withDefaults(types.get(type)!, params) : params,
  );
}

/**
 * Saving leaves out a value that equals a built-in's default, while the tab still holds it. Once a team's type
 * takes that built-in's name the two may disagree, so a saved tree is read again and shows what its file means.
 */
export function rereadTrees(types: Signatures): void {
  const [project, documents] = [useProject(), useDocuments()];
  for (const path of documents.paths) {
    if (fileKind(path) !== 'tree' || documents.isDirty(path)) continue;
    if (project.onDisk(path)?.stamp !== documents.opened(path)!.base.value.stamp) continue;
    const [shown, saved] = [documents.get('tree', path), documents.saved('tree', path)];
    if (!shown || !saved || shown === saved) continue;
    if (!sameValue(valuesIn(shown, types), valuesIn(saved, types))) documents.reload(path);
  }
}
