import { nodesOf, ROOT_ID, type TreeDocument } from '../../../runtime/document/tree';
import { capacityOf, link, linkFault } from '../../../runtime/project/edit/links';
import { childrenOf, findNode, placeOf, topmost } from '../../../runtime/project/edit/places';
import type { RowSlot } from '../../../runtime/project/edit/places';
import { moveRow } from '../../../runtime/project/edit/rows';
import { heldStill, settled } from '../../../runtime/project/layout/arrange';
import type { Opening } from './create';
import type { Editor } from './editor';

/* Moves that name a place in the tree, and leave the positions on the canvas to follow. */

/** Why these branches cannot go under a parent without pushing out its child, as a sentence. */
export function moveFault({ tree, types }: Editor, ids: readonly string[], parent: string) {
  const fault = ids.map((id) => linkFault(tree, types, parent, id)).find(Boolean);
  const children = new Set([...childrenOf(tree, parent).map(({ id }) => id), ...ids]);
  if (fault || children.size <= capacityOf(tree, types, parent)) return fault;
  return `${parent === ROOT_ID ? 'The Root' : 'A decorator'} has only one child.`;
}

/** Puts branches, in their order, where the opening is now. */
export function moveBranches(editor: Editor, ids: readonly string[], opening: Opening): void {
  const { scene, types, guides } = editor;
  const { parent, index } = opening;
  const nodes = topmost(scene.tree, ids).map((place) => place.node);
  const before = childrenOf(scene.tree, parent);
  const next = before.slice(index).find((child) => !nodes.includes(child));
  const tree = nodes.reduce((doc: TreeDocument, { id }) => {
    const others = childrenOf(doc, parent).filter((child) => child.id !== id);
    return link(doc, types, parent, id, next && others.findIndex((it) => it.id === next.id));
  }, scene.tree);
  const after = childrenOf(tree, parent);
  if (after.length === before.length && after.every(({ id }, i) => id === before[i]!.id)) return;
  const moved = Array.from(nodesOf(nodes), ({ id }) => id);
  const label = nodes.every((node) => before.includes(node)) ? 'Reorder' : 'Link';
  editor.commit(label, settled(scene, tree, guides, moved));
}

/** Puts a decorator or service at an index among the others of its kind on a node. */
export function moveRowTo(editor: Editor, id: string, slot: RowSlot, host: string, index?: number) {
  const { scene, types, guides } = editor;
  const tree = moveRow(scene.tree, types, id, host, index);
  const kept = scene.indexes.has(id) ? heldStill(scene, tree) : settled(scene, tree, guides);
  editor.commit(slot === 'services' ? 'Move service' : 'Move decorator', kept, [id]);
}

/** At the end of the sibling before the selected nodes, or else just after their parent. */
export function levelOpening(editor: Editor, way: 'in' | 'out'): Opening | undefined {
  const { tree, selection } = editor;
  const places = selection.map((id) => placeOf(tree, id));
  const parent = places[0]?.parent;
  if (!parent || places.some((it) => it?.slot !== 'children' || it.parent !== parent)) return;
  const first = Math.min(...places.map((place) => place!.index));
  const [above, outer] = [findNode(tree, parent)!.children![first - 1], placeOf(tree, parent)!];
  const opening =
    way === 'in'
      ? above && { parent: above.id, index: above.children?.length ?? 0 }
      : outer.parent && { parent: outer.parent, index: outer.index + 1 };
  return opening && !moveFault(editor, selection, opening.parent) ? opening : undefined;
}
