// Lines of sight, collisions and ways round the walls.
import { REACH, WALLS } from './level';
import { ahead, bearing, between, clamp, distance, type Point } from './vectors';

export const HALF_WALL = 0.45;
export const BODY_RADIUS = 0.45;
/** How near a body's middle comes to a wall's. */
const ROOM = HALF_WALL + BODY_RADIUS;

export function nearestOn([a, b]: readonly [Point, Point], [x, y]: Point): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const share = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return between(a, b, Math.max(0, Math.min(1, share)));
}

const gapTo = (line: readonly [Point, Point], spot: Point) => distance(spot, nearestOn(line, spot));

/** The points that lie this far off a wall's ends, diagonally, in order round it. */
function cornersOf([a, b]: readonly [Point, Point], metres: number): Point[] {
  return [a, a, b, b].map((end, i) =>
    ahead(end, bearing(b, a) + ((i - 0.5) * Math.PI) / 2, metres),
  );
}

/** The four sides of each row of crates. */
const SIDES = WALLS.flatMap((wall) => {
  const corners = cornersOf(wall, HALF_WALL * Math.SQRT2);
  return corners.map((corner, i) => [corner, corners[(i + 1) % 4]!] as const);
});

/** The share of the way from one point to another at which a wall first blocks it, or 1. */
function clearShare(from: Point, to: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  let nearest = 1;
  for (const [a, b] of SIDES) {
    const [wx, wy, ox, oy] = [b[0] - a[0], b[1] - a[1], a[0] - from[0], a[1] - from[1]];
    const cross = dx * wy - dy * wx;
    const [share, along] = [(ox * wy - oy * wx) / cross, (ox * dy - oy * dx) / cross];
    if (share >= 0 && share < nearest && along >= 0 && along <= 1) nearest = share;
  }
  return nearest;
}

export const isClear = (from: Point, to: Point) => clearShare(from, to) === 1;

/** Where a ray ends. */
export function cast(from: Point, angle: number, metres: number): Point {
  return ahead(from, angle, metres * clearShare(from, ahead(from, angle, metres)));
}

/** The nearest place where a body fits. */
export function fitted(spot: Point): Point {
  for (const wall of WALLS) {
    const near = nearestOn(wall, spot);
    if (distance(near, spot) < ROOM) spot = ahead(near, bearing(near, spot), ROOM);
  }
  return [clamp(spot[0], REACH[0] - BODY_RADIUS), clamp(spot[1], REACH[1] - BODY_RADIUS)];
}

export const hasRoom = (spot: Point) => distance(spot, fitted(spot)) < 0.01;

function canWalk(from: Point, to: Point): boolean {
  const isWide = (end: Point) => gapTo([from, to], end) > ROOM - 0.1;
  return isClear(from, to) && WALLS.every((ends) => ends.every(isWide));
}

/** Every shortest way bends only at these, which stand off the walls' ends. */
const CORNERS = WALLS.flatMap((wall) => cornersOf(wall, ROOM * 1.5)).filter(hasRoom);

const legsFrom = (spot: Point) =>
  CORNERS.map((corner) => (canWalk(spot, corner) ? distance(spot, corner) : Infinity));

/** The length of the shortest way between each two corners. */
const WAYS = CORNERS.map(legsFrom);
WAYS.forEach((via, k) => {
  for (const from of WAYS)
    via.forEach((rest, j) => (from[j] = Math.min(from[j]!, from[k]! + rest)));
});

/** Where to head for next, or nothing if there is no way. It keeps no route, so none needs saving. */
export function nextStop(from: Point, goal: Point): Point | undefined {
  const to = fitted(goal);
  if (canWalk(from, to)) return to;
  const lastLegs = legsFrom(to);
  const ways = CORNERS.map((corner, i) => {
    const rest = WAYS[i]!.reduce((least, way, j) => Math.min(least, way + lastLegs[j]!), Infinity);
    return { corner, length: distance(from, corner) + rest };
  });
  return ways
    .filter(({ corner, length }) => length < Infinity && distance(from, corner) > 0.1)
    .sort((a, b) => a.length - b.length)
    .find(({ corner }) => canWalk(from, corner))?.corner;
}
