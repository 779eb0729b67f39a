import { loadJson, type Loaded } from './json/load';
import { MAX_NODES } from './limits';
import { branchesOf, nodesOf, ROOT_ID, type TreeDocument, type TreeNode } from './tree';
import { treeFormat } from './tree-format';

const FORMAT = treeFormat();

/**
 * Checks the shape of a parsed tree file and gives every node an id. Faults that the compiler
 * reports (parameters, unknown types, duplicate ids) load, so that the tree can be mended.
 */
export function loadTree(file: string, json: unknown): Loaded<TreeDocument> {
  const loaded = loadJson(file, json, FORMAT);
  if (!loaded.document) return loaded;
  const nodes = [...nodesOf(branchesOf(loaded.document))];
  if (nodes.length > MAX_NODES) {
    const message = `This tree has ${nodes.length} nodes, and the limit is ${MAX_NODES}.`;
    const remedy = 'Split it into smaller trees.';
    return { problems: [{ severity: 'error', code: 'too-many-nodes', file, message, remedy }] };
  }
  deriveIds(loaded.document, nodes);
  return loaded;
}

/** Names by position: `brain.2` is the third child of `brain`, `brain.d0` its first decorator. */
function deriveIds(tree: TreeDocument, inPreOrder: readonly TreeNode[]): void {
  const taken = new Set([ROOT_ID]);
  for (const { id } of [...inPreOrder, ...tree.notes]) taken.add(id);
  const clashes = new Map<string, number>();

  // The loader made these objects, and nobody else has seen them yet.
  function identify(item: { id: string }, place: string): void {
    if (item.id) return;
    let id = place;
    while (taken.has(id)) {
      const count = (clashes.get(place) ?? 1) + 1;
      clashes.set(place, count);
      id = `${place}_${count}`;
    }
    item.id = id;
    taken.add(id);
  }

  if (tree.root) identify(tree.root, 'root');
  tree.detached.forEach((branch, index) => identify(branch, `detached.${index}`));
  tree.notes.forEach((note, index) => identify(note, `note.${index}`));
  for (const { id, children, decorators, services } of inPreOrder) {
    children?.forEach((child, index) => identify(child, `${id}.${index}`));
    decorators?.forEach((decorator, index) => identify(decorator, `${id}.d${index}`));
    services?.forEach((service, index) => identify(service, `${id}.s${index}`));
  }
}
