import { ROOT_ID } from '../../../runtime/document/tree';
import { cardFor, type Scene } from '../../../runtime/project/layout/scene';
import { neighbourOf, walk, walkRows, type Direction } from '../geometry/walk';

const DIRECTIONS: Readonly<Record<string, Direction>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

/**
 * The selection after a key that moves it, or nothing for any other key. With Shift, left and right
 * extend the selection, and up and down step through a card's rows.
 */
export function selectionAfter(
  scene: Scene,
  selection: readonly string[],
  { key, shiftKey }: Pick<KeyboardEvent, 'key' | 'shiftKey'>,
): readonly string[] | undefined {
  if (key === 'Escape') return selection.length > 0 ? [] : undefined;
  if (key === 'Home') return [ROOT_ID];
  const direction = DIRECTIONS[key];
  if (!direction) return undefined;
  const from = selection.at(-1);
  if (from === undefined || !cardFor(scene, from)) return [ROOT_ID];
  if (!shiftKey) return [walk(scene, from, direction) ?? from];
  if (direction === 'up' || direction === 'down') return [walkRows(scene, from, direction) ?? from];
  const to = neighbourOf(scene, cardFor(scene, from)!, direction)?.id;
  if (to === undefined) return selection;
  return selection.at(-2) === to
    ? selection.slice(0, -1)
    : [...selection.filter((id) => id !== to), to];
}
