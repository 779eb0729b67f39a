import { hasChildren } from '../../../runtime/project/layout/cards';
import { cardFor, type Scene } from '../../../runtime/project/layout/scene';

export type Direction = 'up' | 'down' | 'left' | 'right';

/**
 * Where an arrow key leads: to the parent, the first child, or the neighbour on the same level,
 * which beside the Root is a detached branch or a note. From a row, up and down go along the card.
 */
export function walk(scene: Scene, from: string, direction: Direction): string | undefined {
  const card = cardFor(scene, from);
  if (!card) return undefined;
  if (direction === 'left' || direction === 'right') {
    const level = scene.shown.filter((other) => other.depth === card.depth);
    return level[level.indexOf(card) + (direction === 'left' ? -1 : 1)]?.id;
  }
  const row = from === card.id ? undefined : walkRows(scene, from, direction);
  if (row !== undefined) return row;
  if (direction === 'up') return scene.cards[card.parent]?.id;
  return hasChildren(card) ? scene.cards[card.index + 1]!.id : undefined;
}

/** The decorator, node or service above or below on the same card. */
export function walkRows(scene: Scene, from: string, direction: 'up' | 'down'): string | undefined {
  const parts = cardFor(scene, from)?.face.parts ?? [];
  return parts[parts.findIndex(({ id }) => id === from) + (direction === 'up' ? -1 : 1)]?.id;
}
