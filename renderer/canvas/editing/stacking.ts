import {
  bottomOf,
  childCards,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import { CARD_WIDTH, LEVEL_GAP } from '../../../runtime/project/layout/metrics';
import { fanOut, type Scene } from '../../../runtime/project/layout/scene';
import {
  columnsOf,
  isStackable,
  markStacks,
  restack,
} from '../../../runtime/project/layout/stacks';
import { withCards } from './move';

/** A task stacks under a lone sibling only if it is brought this near to that one's middle. */
const LONE_REACH = 32;

export interface Stacking {
  /** The cards once the task is in the stack, and its new neighbours have made room. */
  readonly scene: Scene;
  /** Whether the task is still in the stack that it came from. */
  readonly stays: boolean;
}

/** What dropping a task with its top at `at` would do, if that is in or under a stack of its siblings. */
export function stackedAt(scene: Scene, held: Card, at: Vector): Stacking | undefined {
  const parent = scene.cards[held.parent];
  if (!parent?.face.stacks || held.order === 0 || !isStackable(held)) return undefined;
  const cards = [...scene.cards];
  const own = (card: Card) => (cards[card.index] = { ...card });
  const columns = columnsOf(parent, childCards(scene.cards, parent).map(own));
  const task = cards[held.index]!;

  const target = columns.find((column) => {
    const [first, last] = [column[0]!, column.at(-1)!];
    const [across, isLone] = [Math.abs(first.x - at.x), column.length === 1];
    if (at.y > bottomOf(last) + LEVEL_GAP) return false;
    if (!isLone) return across < CARD_WIDTH / 2 && at.y > first.y - task.face.height;
    return (
      first !== task &&
      isStackable(first) &&
      across < LONE_REACH &&
      at.y > bottomOf(first) - LONE_REACH / 2
    );
  });
  if (!target) return undefined;

  const source = columns.find((column) => column.includes(task))!;
  // The task passes a card when its leading edge crosses the middle of that card.
  const isAbove = (card: Card) => {
    const comesDown = source === target && card.y > task.y;
    return card.y + card.face.height / 2 < at.y + (comesDown ? task.face.height : 0);
  };
  const place = target.filter((card) => card !== task && isAbove(card)).length;
  const corners = [source, target].map((column) => ({ column, x: column[0]!.x, y: column[0]!.y }));
  source.splice(source.indexOf(task), 1);
  target.splice(place, 0, task);
  for (const { column, x, y } of corners) restack(column, x, y);

  const children = columns.flat();
  children.forEach((child, index) => (child.order = index + 1));
  markStacks(parent, children);
  fanOut(cards, own(parent));
  return { scene: withCards(scene, cards), stays: source === target };
}
