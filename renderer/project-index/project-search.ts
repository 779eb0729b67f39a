import type { TeamNode } from '../../runtime/document/node-types';
import { branchesOf, nodesOf, type TreeDocument, type TreeNode } from '../../runtime/document/tree';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';

export interface FoundTree {
  readonly path: string;
  readonly tree: TreeDocument;
}

/** The open trees, and the closed ones whose text holds a clue: the rest need not be read at all. */
export function treesWith(clues: readonly string[]): FoundTree[] {
  const [project, documents] = [useProject(), useDocuments()];
  return project.filesOf('tree').flatMap((path) => {
    const text = project.onDisk(path)?.text ?? '';
    const likely = documents.opened(path) || clues.some((clue) => text.includes(clue));
    const tree = likely ? documents.get('tree', path) : undefined;
    return tree ? { path, tree } : [];
  });
}

/** Those of the trees that have a node that fits, each with the id of the first. */
export function havingNode(trees: readonly FoundTree[], fits: (node: TreeNode) => boolean) {
  return trees.flatMap((found) => {
    for (const node of nodesOf(branchesOf(found.tree))) {
      if (fits(node)) return { ...found, node: node.id };
    }
    return [];
  });
}

/** The team's node types as they are written, from every file. */
export function teamNodes(): TeamNode[] {
  return useProject()
    .filesOf('nodeTypes')
    .flatMap((path) => useDocuments().get('nodeTypes', path)?.nodes ?? []);
}
