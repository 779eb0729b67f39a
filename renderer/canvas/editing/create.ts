import type { NodeKind } from '../../../runtime/document/signature';
import { ROOT_ID, type Point, type TreeDocument } from '../../../runtime/document/tree';
import { newNode } from '../../../runtime/project/edit/ids';
import {
  addNode,
  capacityOf,
  link,
  linkFault,
  wrapFault,
} from '../../../runtime/project/edit/links';
import {
  cardOf,
  childrenOf,
  placeOf,
  positionOf,
  topmost,
} from '../../../runtime/project/edit/places';
import { attach, hostFault, rowSlotOf } from '../../../runtime/project/edit/rows';
import { onlyGroups, wrapNodes } from '../../../runtime/project/edit/wrapping';
import { pinned, settled } from '../../../runtime/project/layout/arrange';
import { childCards, type Vector } from '../../../runtime/project/layout/cards';
import { faceOf } from '../../../runtime/project/layout/face';
import { movedClear } from '../../../runtime/project/layout/free-place';
import { cardFor } from '../../../runtime/project/layout/scene';
import { typeChoices, type TypeChoice } from '../../forms/node-menu/choices';
import { commitIfAgreed } from './consent';
import type { Editor } from './editor';
import { indexAt } from './move';

const DECORATORS: readonly NodeKind[] = ['condition', 'decorator'];
const PARENTS: readonly NodeKind[] = ['composite', ...DECORATORS];
const CARDS: readonly NodeKind[] = [...PARENTS, 'task'];
const ROWS: readonly NodeKind[] = [...DECORATORS, 'service'];

const CREATE = 'Create new node';

/** A place among the children of a node or the Root. */
export interface Opening {
  readonly parent: string;
  readonly index: number;
}

export function chooseType(editor: Editor, label: string, kinds: readonly NodeKind[], at?: Vector) {
  return editor.choose(label, typeChoices(editor.offered, kinds), at);
}

const nodeFor = (editor: Editor, { type, params }: TypeChoice) =>
  newNode(editor.tree, type, params);

/** The card of the last thing selected. */
function currentCard(editor: Editor): string | undefined {
  const id = editor.selection.at(-1);
  return id === undefined ? undefined : cardOf(editor.tree, id);
}

/** After the last child of the current card, if it has room for another. */
export function openingUnder(editor: Editor): Opening | undefined {
  const parent = currentCard(editor) ?? ROOT_ID;
  const index = childrenOf(editor.tree, parent).length;
  return index < capacityOf(editor.tree, editor.types, parent) ? { parent, index } : undefined;
}

/** Right after the current card, or after the standing decorators over it. */
export function openingBeside(editor: Editor): Opening | undefined {
  let place = placeOf(editor.tree, currentCard(editor) ?? ROOT_ID);
  while (place?.parent && capacityOf(editor.tree, editor.types, place.parent) === 1) {
    place = placeOf(editor.tree, place.parent);
  }
  return place?.parent ? { parent: place.parent, index: place.index + 1 } : undefined;
}

/** The selected cards that can carry rows. */
export function hostsOf(editor: Editor): string[] {
  const cards = new Set(editor.selection.map((id) => cardOf(editor.tree, id)));
  return [...cards].filter((id) => !hostFault(editor.tree, editor.types, id));
}

/** A node linked to nothing, at a point. */
export async function createAt(editor: Editor, at: Vector): Promise<void> {
  const choice = await chooseType(editor, CREATE, CARDS, at);
  if (!choice) return;
  addUnlinked(editor, choice, at);
}

function addUnlinked(editor: Editor, choice: TypeChoice, { x, y }: Vector): void {
  const node = nodeFor(editor, choice);
  const tree = addNode(pinned(editor.scene), node, [x, y]);
  editor.commit(`Add ${choice.title}`, movedClear(tree, editor.guides, [node.id]), [node.id]);
}

/** A node at the end of a link that was drawn from a pin into empty space. */
export async function createLinked(
  editor: Editor,
  id: string,
  pin: 'input' | 'output',
  at: Vector,
) {
  const choice = await chooseType(editor, CREATE, pin === 'output' ? CARDS : PARENTS, at);
  const card = cardFor(editor.scene, id);
  if (!choice || !card) return;
  const { scene, types, guides } = editor;
  const node = nodeFor(editor, choice);
  // Beside a fold the card is drawn away from where it is stored, and so will the new one be.
  const foldShift = scene.unfolded[card.index]!.x - card.x;
  const point: Point = [
    at.x + foldShift,
    pin === 'output' ? at.y : at.y - faceOf(guides, node).height,
  ];
  // Only sideways, so that it stays on the level at which the link ended.
  const tree = movedClear(
    addNode(pinned(scene), node, point),
    guides,
    [node.id],
    ['right', 'left'],
  );
  const [parent, child] = pin === 'output' ? [id, node.id] : [node.id, id];
  const fault = linkFault(tree, types, parent, child);
  if (fault) return editor.refuse(fault);
  const [x, y] = positionOf(tree, node.id)!;
  const index = indexAt(childCards(scene.cards, card), { x: x - foldShift, y });
  editor.commit(`Add ${choice.title}`, link(tree, types, parent, child, index), [node.id]);
}

/**
 * A node where the selection suggests: a row on the selected cards, a child or a sibling where there
 * is an opening, and otherwise a node on its own.
 */
export async function create(editor: Editor, opening: Opening | undefined): Promise<void> {
  const rows = hostsOf(editor).length > 0;
  if (!opening && !rows) return createAt(editor, editor.spot());
  const choice = await chooseType(editor, CREATE, rows ? [...CARDS, 'service'] : CARDS);
  if (!choice) return;
  if (rows && rowSlotOf(choice.kind)) return addRows(editor, choice);
  if (!opening) return addUnlinked(editor, choice, editor.spot());

  const { scene, types, guides } = editor;
  const node = nodeFor(editor, choice);
  const label = `Add ${choice.title}`;
  const tree = addNode(scene.tree, node);
  const fault = linkFault(tree, types, opening.parent, node.id);
  if (fault) return editor.refuse(fault);
  const linked = link(tree, types, opening.parent, node.id, opening.index);
  editor.commit(label, settled(scene, linked, guides), [node.id]);
}

export async function createRow(editor: Editor, kind: 'decorator' | 'service'): Promise<void> {
  const kinds = ROWS.filter((each) => (each === 'service') === (kind === 'service'));
  const choice = await chooseType(editor, `Add ${kind}`, kinds);
  if (choice) addRows(editor, choice);
}

function addRows(editor: Editor, choice: TypeChoice): void {
  let tree: TreeDocument = editor.tree;
  const ids = hostsOf(editor).map((host) => {
    const row = newNode(tree, choice.type, choice.params);
    tree = attach(tree, editor.types, host, row);
    return row.id;
  });
  editor.commit(`Add ${choice.title}`, settled(editor.scene, tree, editor.guides), ids);
}

/** A composite over these siblings, or a standing decorator over one node. */
export async function wrapIn(editor: Editor, ids: readonly string[], label: string, at?: Vector) {
  const fault = wrapFault(editor.tree, ids);
  if (fault) return editor.refuse(fault);
  const kinds = topmost(editor.tree, ids).length > 1 ? (['composite'] as const) : PARENTS;
  const choices = typeChoices(editor.offered, kinds).map((choice) =>
    onlyGroups(editor.tree, editor.types, ids, editor.types.get(choice.type))
      ? choice
      : { ...choice, help: `Changes how the selection runs. ${choice.help}` },
  );
  const choice = await editor.choose(label, choices, at);
  if (!choice) return;
  const wrapped = wrapNodes(editor.tree, editor.surroundings, ids, nodeFor(editor, choice));
  const tree = settled(editor.scene, wrapped.tree, editor.guides);
  await commitIfAgreed(editor, `Wrap in ${choice.title}`, { ...wrapped, tree });
}
