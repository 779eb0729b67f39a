import { capacityOf } from '../../../runtime/project/edit/links';
import { cardOf, childrenOf, findNode, placeOf } from '../../../runtime/project/edit/places';
import { topmost, type Place, type RowSlot } from '../../../runtime/project/edit/places';
import { hostFault } from '../../../runtime/project/edit/rows';
import { faceOf } from '../../../runtime/project/layout/face';
import type { DropPlace, DropPlan } from '../../tree-view/outline/drops';
import { detach } from './actions';
import type { Editor } from './editor';
import { moveBranches, moveFault, moveRowTo } from './restructure';

function nameOf({ tree, guides }: Editor, id: string): string {
  const node = findNode(tree, id);
  return node ? faceOf(guides, node).body.label : 'the Root';
}

/** What a drop in the outline would do with these nodes, or with this decorator or service. */
export function planDrop(editor: Editor, ids: readonly string[], place: DropPlace): DropPlan {
  const { tree, types } = editor;
  const held = placeOf(tree, ids[0]!);
  if (held && held.slot !== 'children' && place.kind !== 'loose') {
    return planRowDrop(editor, held, held.slot, place);
  }
  const tops = topmost(tree, ids).flatMap(({ node, slot }) => (slot === 'children' ? node.id : []));
  if (place.kind === 'loose') {
    if (tops.every((id) => placeOf(tree, id)!.parent === undefined))
      return { text: 'Drop it on a node, or between two.' };
    return { text: 'Unlink', drop: () => detach(editor, tops) };
  }

  let beside = place.kind === 'into' ? undefined : placeOf(tree, place.id);
  // Beside the child of a standing decorator is beside that decorator.
  while (beside?.parent && capacityOf(tree, types, beside.parent) === 1) {
    beside = placeOf(tree, beside.parent);
  }
  const parent = beside ? beside.parent : place.id;
  if (parent === undefined) return { text: 'Drop it on a node, or between two.' };
  const fault = moveFault(editor, tops, parent);
  if (fault) return { text: fault };
  const index = beside
    ? beside.index + (place.kind === 'after' ? 1 : 0)
    : childrenOf(tree, parent).length;
  const into = nameOf(editor, parent);
  const side = place.kind === 'after' ? 'After' : 'Before';
  return {
    text: beside ? `${side} ${nameOf(editor, beside.node.id)}, in ${into}` : `Into ${into}`,
    drop: () => moveBranches(editor, tops, { parent, index }),
  };
}

function planRowDrop(
  editor: Editor,
  { node }: Place,
  slot: RowSlot,
  { kind, id }: Exclude<DropPlace, { kind: 'loose' }>,
): DropPlan {
  const { tree, types } = editor;
  const host = cardOf(tree, id);
  const fault = hostFault(tree, types, host);
  if (fault) return { text: fault };
  const rows = findNode(tree, host)![slot] ?? [];
  const end = kind === 'into' ? rows.length : placeOf(tree, id)!.index + (kind === 'after' ? 1 : 0);
  const index = rows.slice(0, end).filter((row) => row !== node).length;
  const words = { into: 'Onto', before: 'Before', after: 'After' };
  return {
    text: `${words[kind]} ${nameOf(editor, id)}`,
    drop: () => moveRowTo(editor, node.id, slot, host, index),
  };
}
