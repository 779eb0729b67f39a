import type { Arrow } from './arrows';
import { bottomOf, childCards, inputOf, type Box, type Card, type Vector } from './cards';
import { FAN_RISE, LANE_HEIGHT, shortened, SPINE_GAP, textWidth } from './metrics';
import type { Scene } from './scene';

const CORNER = 10;

/** The corners of the link from a card's parent down to it. */
export function routeTo(scene: Scene, child: Card): Vector[] {
  const parent = scene.cards[child.parent]!;
  // Centring in whole units can leave a child a hair to one side, which is not worth a bend.
  const x = Math.abs(child.x - parent.x) <= 2 ? child.x : parent.x;
  const from = { x, y: bottomOf(parent) };
  if (!child.stacked) return routeBetween(from, child, parent.fanY);
  const input = inputOf(child);
  return [...routeBetween(from, { x: descentOf(child), y: input.y }, parent.fanY), input];
}

/** The x at which the link to a card comes down. */
export function descentOf(child: Card): number {
  return child.stacked ? child.x - child.face.width / 2 - SPINE_GAP : child.x;
}

export function routeBetween(from: Vector, to: Vector, fanY: number): Vector[] {
  const start = [from, { x: from.x, y: fanY }];
  const end = { x: to.x, y: to.y };
  if (to.y >= fanY) return [...start, { x: to.x, y: fanY }, end];
  // The child is above its parent, so the link goes round between them.
  const x = (from.x + to.x) / 2;
  const y = to.y - FAN_RISE / 2;
  return [...start, { x, y: fanY }, { x, y }, { x: to.x, y }, end];
}

/**
 * The cards whose link crosses the box. Of the links that only pass through on their way to
 * children further out, one for each parent and side is enough, since they lie on each other.
 */
export function linksIn(scene: Scene, box: Box, keep?: (child: Card) => boolean): Card[] {
  const found: Card[] = [];
  const passing = new Set<number>();
  for (const child of scene.shown) {
    const parent = scene.cards[child.parent];
    if (!parent) continue;
    const x = descentOf(child);
    const endX = child.stacked ? x + SPINE_GAP : x;
    if (Math.max(parent.x, endX) < box.left || Math.min(parent.x, x) > box.right) continue;
    const top = Math.min(bottomOf(parent), child.y - FAN_RISE);
    if (top > box.bottom || Math.max(parent.fanY, inputOf(child).y) < box.top) continue;
    if ((endX < box.left || x > box.right) && child.y >= parent.fanY && !keep?.(child)) {
      const side = 2 * parent.index + (x < box.left ? 0 : 1);
      if (passing.has(side)) continue;
      passing.add(side);
    }
    found.push(child);
  }
  return found;
}

/** An SVG path along right-angled corners, rounded. */
export function pathAlong(points: readonly Vector[]): string {
  const apart = (a: Vector, b: Vector) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const towards = (from: Vector, to: Vector, by: number) =>
    `${from.x + Math.sign(to.x - from.x) * by} ${from.y + Math.sign(to.y - from.y) * by}`;
  return points
    .map((point, i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${point.x} ${point.y}`;
      const radius = Math.min(CORNER, apart(before, point) / 2, apart(point, after) / 2);
      const [entry, exit] = [towards(point, before, radius), towards(point, after, radius)];
      return `L${entry}Q${point.x} ${point.y} ${exit}`;
    })
    .join('');
}

export function distanceToRoute(points: readonly Vector[], { x, y }: Vector): number {
  let nearest = Infinity;
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1]!, points[i]!];
    const dx = Math.max(Math.min(a.x, b.x) - x, 0, x - Math.max(a.x, b.x));
    const dy = Math.max(Math.min(a.y, b.y) - y, 0, y - Math.max(a.y, b.y));
    nearest = Math.min(nearest, Math.hypot(dx, dy));
  }
  return nearest;
}

export interface ArrowRoute {
  readonly arrow: Arrow;
  readonly machine: Card;
  readonly from: Card | undefined;
  readonly to: Card;
  readonly points: readonly Vector[];
  /** The whole trigger, and as much of it as fits. */
  readonly label: string;
  readonly text: string;
  readonly isCut: boolean;
  readonly labelBox: Box;
}

/** The transitions of the state machines whose lanes cross the box. */
export function arrowsIn(scene: Scene, box: Box): ArrowRoute[] {
  return scene.shown
    .filter((card) => card.face.lanes > 0 && !card.folded && card.fanY < box.bottom)
    .flatMap((machine) => {
      const states = childCards(scene.cards, machine);
      return machine.face.arrows.flatMap((arrow) => arrowRoute(machine, states, arrow) ?? []);
    })
    .filter(({ points, labelBox }) => {
      const xs = [labelBox.left, labelBox.right, ...points.map((point) => point.x)];
      return Math.max(...xs) > box.left && Math.min(...xs) < box.right;
    });
}

/** The route with nothing cut from its label, which may then reach over its neighbours. */
export function withWholeLabel(route: ArrowRoute): ArrowRoute {
  const text = labelOf(route.arrow);
  const { left, right } = route.labelBox;
  const growth = (textWidth(text, 11) - textWidth(route.text, 11)) / 2;
  const labelBox = { ...route.labelBox, left: left - growth, right: right + growth };
  return { ...route, text, isCut: false, labelBox };
}

function labelOf({ from, to, label }: Arrow): string {
  return from === undefined ? `any state, ${label}` : from === to ? `again, ${label}` : label;
}

function arrowRoute(machine: Card, states: readonly Card[], arrow: Arrow): ArrowRoute | undefined {
  const to = states[arrow.to];
  if (!to) return undefined;
  const from = states[arrow.from ?? -1];
  const other = from !== to ? from : undefined;
  const { lanes } = machine.face;
  const y = machine.fanY + (lanes - arrow.lane) * LANE_HEIGHT;
  // Higher lanes land nearer the middle of a card, so that they do not cross lower ones.
  const inset = 18 + (lanes - 1 - arrow.lane) * Math.min(12, 54 / lanes);
  const side = other && other.x > to.x ? -1 : 1;
  const endX = to.x - side * inset;
  const label = labelOf(arrow);
  const room = other ? Math.abs(other.x - to.x) - 2 * inset - 20 : 150;
  const text = shortened(label, 11, Math.max(60, room) - 12);
  const half = textWidth(text, 11) / 2 + 6;
  const startX = other ? other.x + side * inset : endX - 14 - half;
  const middle = other ? (startX + endX) / 2 : startX;
  const points = [
    ...(other ? [{ x: startX, y: other.y }] : []),
    { x: startX, y },
    { x: endX, y },
    { x: endX, y: to.y - 2 },
  ];
  const labelBox = { left: middle - half, right: middle + half, top: y - 9, bottom: y + 9 };
  return {
    arrow,
    machine,
    from,
    to,
    points,
    label: arrow.label,
    text,
    isCut: text !== label,
    labelBox,
  };
}
