import { hasChildren, type Card } from '../../../runtime/project/layout/cards';
import { cardFor, type Scene } from '../../../runtime/project/layout/scene';
import { stackOf } from '../../../runtime/project/layout/stacks';

export type Direction = 'up' | 'down' | 'left' | 'right';

/**
 * Where an arrow key leads: to the parent, the first child, or the neighbour on the same level,
 * which beside the Root is a detached branch or a note. From a row, up and down go along the card.
 * In a stack they go along the stack, and left and right leave it.
 */
export function walk(scene: Scene, from: string, direction: Direction): string | undefined {
  const card = cardFor(scene, from);
  if (!card) return undefined;
  const stack = stackOf(scene.cards, card);
  if (direction === 'left' || direction === 'right') {
    const next = neighbourOf(scene, direction === 'left' ? stack[0]! : stack.at(-1)!, direction);
    return next && stackOf(scene.cards, next)[0]!.id;
  }
  const row = from === card.id ? undefined : walkRows(scene, from, direction);
  if (row !== undefined) return row;
  const place = stack.indexOf(card);
  if (direction === 'up') return (stack[place - 1] ?? scene.cards[card.parent])?.id;
  return hasChildren(card) ? scene.cards[card.index + 1]!.id : stack[place + 1]?.id;
}

/** The card of the same depth that runs before or after this one. */
export function neighbourOf(scene: Scene, card: Card, side: 'left' | 'right'): Card | undefined {
  const level = scene.shown.filter((other) => other.depth === card.depth);
  return level[level.indexOf(card) + (side === 'left' ? -1 : 1)];
}

/** The decorator, node or service above or below on the same card. */
export function walkRows(scene: Scene, from: string, direction: 'up' | 'down'): string | undefined {
  const parts = cardFor(scene, from)?.face.parts ?? [];
  return parts[parts.findIndex(({ id }) => id === from) + (direction === 'up' ? -1 : 1)]?.id;
}
