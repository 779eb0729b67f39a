import type { NodeKind } from '../../../runtime/document/signature';
import { nodesOf, ROOT_ID, type TreeDocument } from '../../../runtime/document/tree';
import { duplicate, paste } from '../../../runtime/project/edit/clips';
import {
  capacityOf,
  deleteBranches,
  deleteNodes,
  link,
  linkFault,
  reorder,
  unlink,
} from '../../../runtime/project/edit/links';
import { addNote, newNote } from '../../../runtime/project/edit/notes';
import {
  childrenOf,
  findNode,
  kindOf,
  placeOf,
  positionOf,
  type Place,
} from '../../../runtime/project/edit/places';
import { moveRow, nodeToRow, rowSlotOf, rowToNode } from '../../../runtime/project/edit/rows';
import { inlineSubtree } from '../../../runtime/project/edit/subtrees';
import { changeType, interchangeable, setDetails } from '../../../runtime/project/edit/update';
import { heldStill, pinned, settled } from '../../../runtime/project/layout/arrange';
import type { Card, Vector } from '../../../runtime/project/layout/cards';
import { movedClear } from '../../../runtime/project/layout/free-place';
import { cardFor } from '../../../runtime/project/layout/scene';
import type { Choice } from '../../forms/node-menu/choices';
import { commitIfAgreed } from './consent';
import { chooseType, hostsOf, type Opening } from './create';
import type { Editor, OpenEditor } from './editor';
import { moveBranches } from './restructure';

const KINDS: readonly NodeKind[] = ['composite', 'task', 'condition', 'decorator', 'service'];

/** The selected nodes and rows: not the Root, nor notes. */
export function selectedPlaces({ tree, selection }: Editor): Place[] {
  return selection.flatMap((id) => placeOf(tree, id) ?? []);
}

/** The one node or row that is selected. */
export function onlyPlace(editor: Editor): Place | undefined {
  return editor.selection.length === 1 ? selectedPlaces(editor)[0] : undefined;
}

export function removable({ selection }: Editor): string[] {
  return selection.filter((id) => id !== ROOT_ID);
}

/** A folded card stands for its whole branch. The selection goes to a neighbour, for the keyboard. */
export function remove(
  editor: Editor,
  branches: boolean,
  label = 'Delete',
  selection = editor.selection,
): void {
  const { scene, types } = editor;
  if (editor.link !== undefined) return detach(editor, [editor.link]);
  const ids = selection.filter((id) => id !== ROOT_ID);
  if (ids.length === 0) return editor.refuse('The Root cannot be deleted.');
  const whole = ids.filter((id) => branches || (scene.indexes.has(id) && editor.isFolded(id)));
  const tree = deleteNodes(deleteBranches(scene.tree, whole), types, ids);
  const parent = placeOf(scene.tree, ids.at(-1)!)?.parent;
  const next = parent === ROOT_ID || (parent && findNode(tree, parent)) ? [parent] : [];
  editor.commit(label, heldStill(scene, tree), next);
}

export function detach(editor: Editor, ids: readonly string[]): void {
  editor.commit('Unlink', unlink(pinned(editor.scene), ids), ids);
}

export function duplicateSelection(editor: Editor): void {
  const { scene, types, guides } = editor;
  let added = duplicate(scene.tree, types, editor.selection);
  // A copy that is linked to nothing lies beside its original, which must then have a position.
  if (
    added.tree.detached.length > scene.tree.detached.length ||
    added.tree.notes !== scene.tree.notes
  ) {
    added = duplicate(pinned(scene), types, editor.selection);
    added = { ...added, tree: movedClear(added.tree, guides, added.ids) };
  }
  editor.commit('Duplicate', settled(scene, added.tree, guides), added.ids);
}

export function toggleDisabled(editor: Editor): void {
  const nodes = selectedPlaces(editor).map((place) => place.node);
  const disabled = nodes.some((node) => !node.disabled);
  editor.commit(
    disabled ? 'Disable' : 'Enable',
    setDetails(editor.tree, editor.selection, { disabled }),
  );
}

export async function retype(editor: Editor): Promise<void> {
  const { node, slot } = selectedPlaces(editor).at(-1)!;
  const own = kindOf(editor.types, node, slot);
  const kinds = KINDS.filter((kind) => interchangeable(kind, own));
  const choice = await chooseType(editor, 'Change type', kinds);
  if (!choice) return;
  const { scene, types, selection } = editor;
  const tree = changeType(scene.tree, types, selection, choice.type, choice.params);
  editor.commit(`Change to ${choice.title}`, heldStill(scene, tree));
}

export function canShift(editor: Editor, by: -1 | 1): boolean {
  const place = onlyPlace(editor);
  return !!place?.parent && !!findNode(editor.tree, place.parent)![place.slot]![place.index + by];
}

/** Trades places with the next sibling or row. */
export function shift(editor: Editor, by: -1 | 1): void {
  const { node, index, slot, parent } = onlyPlace(editor)!;
  const { scene, guides } = editor;
  const tree = reorder(scene.tree, node.id, index + by);
  if (slot !== 'children') return editor.commit('Reorder', tree);
  const pair = [node, childrenOf(tree, parent!)[index]!];
  const ids = Array.from(nodesOf(pair), ({ id }) => id);
  editor.commit('Reorder', settled(scene, tree, guides, ids));
}

export function stand(editor: Editor): void {
  const tree = rowToNode(editor.tree, editor.types, editor.selection[0]!);
  editor.commit('Turn into a node', settled(editor.scene, tree, editor.guides));
}

export function sit(editor: Editor): void {
  const tree = nodeToRow(editor.tree, editor.types, editor.selection[0]!);
  editor.commit('Turn into a row', settled(editor.scene, tree, editor.guides));
}

export async function inline(editor: Editor): Promise<void> {
  const result = inlineSubtree(editor.tree, editor.surroundings, editor.selection[0]!);
  if ('fault' in result) return editor.refuse(result.fault);
  const tree = settled(editor.scene, result.tree, editor.guides);
  await commitIfAgreed(editor, 'Inline subtree', { ...result, tree });
}

/** Rows go onto the selected card. Branches go into the opening, or without one lie on their own. */
export async function pasteClip(editor: Editor, clip: TreeDocument, opening?: Opening) {
  const { scene, types, guides, surroundings } = editor;
  const isRow = ({ id }: { id: string }) => {
    const node = findNode(clip, id)!;
    return !!rowSlotOf(kindOf(types, node)) && !node.children?.length;
  };
  const host = hostsOf(editor).at(-1);
  const onlyRows = !clip.root && clip.notes.length === 0 && clip.detached.every(isRow);
  if (host !== undefined && onlyRows) {
    const added = paste(scene.tree, surroundings, clip);
    const attached = added.ids.reduce((doc, id) => moveRow(doc, types, id, host), added.tree);
    return commitIfAgreed(editor, 'Paste', { ...added, tree: settled(scene, attached, guides) });
  }
  if (clip.detached.some((node) => kindOf(types, node) === 'service')) {
    return editor.refuse('Select a composite or a task to paste a service onto.');
  }
  if (!opening) {
    const { x, y } = editor.spot();
    const added = paste(pinned(scene), surroundings, clip, [x, y]);
    const tree = movedClear(added.tree, guides, added.ids);
    return commitIfAgreed(editor, 'Paste', { ...added, tree });
  }
  const added = paste(scene.tree, surroundings, clip);
  const room = capacityOf(scene.tree, types, opening.parent);
  const linked = added.ids
    .slice(0, room)
    .reduce((doc, id, i) => link(doc, types, opening.parent, id, opening.index + i), added.tree);
  return commitIfAgreed(editor, 'Paste', { ...added, tree: settled(scene, linked, guides) });
}

/** Where a new note can be typed without covering a card. */
export function spotForNote(editor: Editor): Vector {
  const { x, y } = editor.spot();
  const note = newNote(editor.tree, '');
  const tree = movedClear(addNote(pinned(editor.scene), note, [x, y]), editor.guides, [note.id]);
  const [freeX, freeY] = positionOf(tree, note.id)!;
  return { x: freeX, y: freeY };
}

interface CardChoice extends Choice {
  readonly id: string;
}

/** The parts of the cards that pass, each with the way down to it as its help. */
function cardChoices(editor: Editor, rows: boolean, keep: (card: Card) => boolean): CardChoice[] {
  const { cards } = editor.scene;
  const wayTo = (card: Card): string =>
    (card.parent < 0 ? '' : `${wayTo(cards[card.parent]!)} › `) + card.face.body.label;
  return cards.filter(keep).flatMap((card) =>
    (rows ? card.face.parts : [card.face.body]).map((part) => ({
      id: part.id,
      title: part.slot === 'body' ? part.label : part.title.text,
      aliases: [part.summary.text, part.comment.text, part.id].filter(Boolean),
      group: '',
      icon: part.icon,
      kind: editor.types.get(findNode(editor.tree, part.id)?.type ?? '')?.kind,
      get help() {
        return wayTo(card);
      },
    })),
  );
}

export async function findInTree(editor: OpenEditor): Promise<void> {
  const choices = cardChoices(editor, true, () => true);
  const choice = await editor.choose('Find node', choices);
  if (!choice) return;
  editor.select([choice.id]);
  editor.reveal(choice.id);
}

/** Linking without a pointer: the branch goes to its new parent, as the last child. */
export async function linkUnder(editor: Editor): Promise<void> {
  const id = editor.selection[0]!;
  const own = cardFor(editor.scene, id)!;
  const fits = (card: Card) =>
    (card.index < own.index || card.index >= own.end) &&
    card.index !== own.parent &&
    capacityOf(editor.tree, editor.types, card.id) > 0;
  const choice = await editor.choose('Link under', cardChoices(editor, false, fits));
  if (!choice) return;
  const fault = linkFault(editor.tree, editor.types, choice.id, id);
  if (fault) return editor.refuse(fault);
  moveBranches(editor, [id], { parent: choice.id, index: Infinity });
}
