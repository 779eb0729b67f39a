import { link, linkFault, wrapFault } from '../../../runtime/project/edit/links';
import { findNode, isDecorator, type RowSlot } from '../../../runtime/project/edit/places';
import { forgetPositions, rewrite } from '../../../runtime/project/edit/rewrite';
import { hostFault } from '../../../runtime/project/edit/rows';
import { wrapNodes } from '../../../runtime/project/edit/wrapping';
import { isArranged, pinned, settled } from '../../../runtime/project/layout/arrange';
import {
  bottomOf,
  boxOf,
  childCards,
  hasChildren,
  inputOf,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import type { Part } from '../../../runtime/project/layout/face';
import { FAN_RISE } from '../../../runtime/project/layout/metrics';
import { pathAlong, routeBetween } from '../../../runtime/project/layout/routes';
import { hitAt, linkNear, type Hit } from '../../tree-view/geometry/hit';
import type { Cues } from '../../tree-view/view/cues';
import type { Drag } from '../../tree-view/view/drag';
import { createLinked } from './create';
import { commitIfAgreed } from './consent';
import type { Editor } from './editor';
import { indexAt, moved, snapped, topCards, withMoves, withOrder } from './move';
import { moveRowTo } from './restructure';
import { stackedAt, type Stacking } from './stacking';

/** What a drop at some point would do: it is shown during the drag, and done at the end. */
interface Plan {
  readonly cues: Cues;
  drop?(): void;
}

const LINK_DROP_REACH = 18;

/** The drag that starts from a card, a row or a pin. */
export function grab(editor: Editor, hit: Hit, from: Vector): Drag | undefined {
  let plan: (at: Vector) => Plan;
  if (hit.kind === 'input' || hit.kind === 'output') {
    plan = (at) => planLink(editor, hit.card, hit.kind as 'input' | 'output', at);
  } else if (hit.kind !== 'part') return undefined;
  else if (hit.part.slot === 'body') plan = (at) => planMove(editor, hit.card, from, at);
  else plan = (at) => planRowMove(editor, hit.part, hit.part.slot as RowSlot, at);
  return {
    move: (at) => editor.show(plan(at).cues),
    drop: (at) => plan(at).drop?.(),
    end: () => editor.show(undefined),
  };
}

function cardAt(editor: Editor, at: Vector, pins = false): Card | undefined {
  const hit = hitAt(editor.scene, at, editor.zoom, pins);
  const isCard = hit.kind !== 'nothing' && hit.kind !== 'link' && hit.card.face.kind !== 'note';
  return isCard ? hit.card : undefined;
}

function refusal(editor: Editor, card: Card, text: string, at: Vector, line?: string): Plan {
  return {
    cues: { line, target: { id: card.id, answer: 'refuses' }, hint: { text, at } },
    drop: () => editor.refuse(text),
  };
}

function planMove(editor: Editor, held: Card, from: Vector, at: Vector): Plan {
  const { scene, types } = editor;
  // The selection may not have caught up with the press that chose this card.
  const tops = topCards(scene, editor.selection.includes(held.id) ? editor.selection : [held.id]);
  const by = snapped(scene, held, { x: at.x - from.x, y: at.y - from.y }, editor.zoom);
  const alone = tops.length === 1 && tops[0]!.id === held.id;
  const stacking = alone && stackedAt(scene, held, { x: held.x + by.x, y: held.y + by.y });
  if (stacking) return planStacking(editor, held, stacking);
  const preview = moved(scene, tops, by);

  const loose = tops.length === 1 && held.node && held.parent < 0 && !hasChildren(held);
  if (loose && held.face.kind !== 'task') {
    const host = cardAt(editor, at);
    const slot = held.face.kind === 'service' ? 'services' : 'decorators';
    const attaches =
      host && held.face.kind !== 'composite' && !hostFault(scene.tree, types, host.id);
    const into = attaches
      ? planAttach(editor, held.id, slot, host, at)
      : !host && held.face.kind !== 'service' && planInsert(editor, held.id, at);
    if (into) return { ...into, cues: { ...into.cues, scene: preview } };
  }
  return {
    cues: { scene: preview },
    drop() {
      if (by.x || by.y) editor.commit('Move', withMoves(preview, tops));
    },
  };
}

function planStacking(editor: Editor, held: Card, { scene, stays }: Stacking): Plan {
  return {
    cues: { scene },
    drop() {
      if (stays && scene.cards[held.index]!.order === held.order) return;
      // A tree that has no layout needs none for a new order within a stack.
      const keepsNone = stays && !isArranged(scene);
      editor.commit(
        'Move',
        keepsNone ? withOrder(scene, scene.tree, [held]) : withMoves(scene, [held]),
      );
    },
  };
}

/** A childless decorator or composite, or a decorator row, over a link. */
function planInsert(editor: Editor, id: string, at: Vector): Plan | undefined {
  const { scene, guides } = editor;
  const child = linkNear(scene, at, LINK_DROP_REACH);
  if (!child || wrapFault(scene.tree, [child.id])) return undefined;
  return {
    cues: { link: child.id, hint: { text: `Insert above ${child.face.body.label}`, at } },
    drop() {
      const node = findNode(scene.tree, id)!;
      const without = rewrite(scene.tree, [id], () => undefined);
      const { surroundings } = editor;
      const inserted = wrapNodes(forgetPositions(without, [id]), surroundings, [child.id], node);
      const tree = settled(scene, inserted.tree, guides);
      void commitIfAgreed(editor, 'Insert in link', { ...inserted, tree });
    },
  };
}

function planRowMove(editor: Editor, row: Part, slot: RowSlot, at: Vector): Plan {
  const { tree, types } = editor;
  const host = cardAt(editor, at);
  if (host) {
    const fault = hostFault(tree, types, host.id);
    return fault ? refusal(editor, host, fault, at) : planAttach(editor, row.id, slot, host, at);
  }
  const stands = slot === 'decorators' && isDecorator(types, findNode(tree, row.id)!);
  const text = `Drop “${row.label}” on a node${stands ? ' or a link' : ''}`;
  return (stands && planInsert(editor, row.id, at)) || { cues: { hint: { text, at } } };
}

function planAttach(editor: Editor, id: string, slot: RowSlot, host: Card, at: Vector): Plan {
  const rows = host.face.parts.filter((part) => part.slot === slot);
  const above = rows.filter(({ top, height }) => host.y + top + height / 2 < at.y);
  const { body } = host.face;
  const start = host.y + (slot === 'decorators' ? 0 : body.top + body.height);
  const y = above.reduce((sum, row) => sum + row.height, start);
  const { left, right } = boxOf(host);
  return {
    cues: { target: { id: host.id, answer: 'accepts' }, line: `M${left} ${y}H${right}` },
    drop() {
      const index = above.filter((row) => row.id !== id).length;
      moveRowTo(editor, id, slot, host.id, index);
    },
  };
}

function planLink(editor: Editor, card: Card, pin: 'input' | 'output', at: Vector): Plan {
  const { scene, types } = editor;
  const outputOf = (parent: Card) => ({ x: parent.x, y: bottomOf(parent) });
  const wire = (from: Vector, to: Vector) =>
    pathAlong(routeBetween(from, to, Math.max(from.y + FAN_RISE / 2, to.y - FAN_RISE)));
  const loose = pin === 'output' ? wire(outputOf(card), at) : wire(at, inputOf(card));

  const other = cardAt(editor, at, true);
  if (other === card) return { cues: { line: loose } };
  if (!other)
    return { cues: { line: loose }, drop: () => void createLinked(editor, card.id, pin, at) };

  const [parent, child] = pin === 'output' ? [card, other] : [other, card];
  const fault = linkFault(scene.tree, types, parent.id, child.id);
  if (fault) return refusal(editor, other, fault, at, loose);
  return {
    cues: { line: wire(outputOf(parent), child), target: { id: other.id, answer: 'accepts' } },
    drop() {
      if (child.parent === parent.index) return;
      const index = indexAt(childCards(scene.cards, parent), child);
      editor.commit('Link', link(pinned(scene), types, parent.id, child.id, index));
    },
  };
}
