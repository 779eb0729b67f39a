import type { Wall } from '../../../runtime/arena/scene';
import type { Point } from '../../../runtime/document/tree';

const RAYS_PER_RADIAN = 24;
/** Rays pass this closely on both sides of a wall's end, which keeps its shadow's edge sharp. */
const GRAZE = 1e-4;

/** The outline of what can be seen from `eye`: its cone, less what walls hide. */
export function sightOutline(
  eye: Point,
  cone: { facing: number; halfAngle: number; range: number },
  walls: readonly Wall[],
): Point[] {
  const { facing, halfAngle, range } = cone;
  const near = walls.filter((wall) => mayReach(wall, eye, range));
  const count = Math.max(1, Math.ceil(2 * halfAngle * RAYS_PER_RADIAN));
  const turns = Array.from({ length: count + 1 }, (_, ray) => ((2 * ray) / count - 1) * halfAngle);
  for (const [x, y] of near.flatMap(({ from, to }) => [from, to])) {
    const angle = Math.atan2(y - eye[1], x - eye[0]) - facing;
    const turn = Math.atan2(Math.sin(angle), Math.cos(angle));
    if (Math.abs(turn) < halfAngle) turns.push(turn - GRAZE, turn + GRAZE);
  }
  const rim = turns
    .sort((a, b) => a - b)
    .map((turn): Point => {
      const [dx, dy] = [Math.cos(facing + turn), Math.sin(facing + turn)];
      const length = near.reduce((least, wall) => Math.min(least, hit(eye, dx, dy, wall)), range);
      return [eye[0] + dx * length, eye[1] + dy * length];
    });
  return [eye, ...rim];
}

function mayReach({ from, to }: Wall, eye: Point, range: number): boolean {
  return ([0, 1] as const).every(
    (axis) =>
      Math.min(from[axis], to[axis]) < eye[axis] + range &&
      Math.max(from[axis], to[axis]) > eye[axis] - range,
  );
}

/** How far a ray goes before it meets the wall. */
function hit(eye: Point, dx: number, dy: number, { from, to }: Wall): number {
  const [wallX, wallY] = [to[0] - from[0], to[1] - from[1]];
  const [startX, startY] = [from[0] - eye[0], from[1] - eye[1]];
  const cross = dx * wallY - dy * wallX;
  const distance = (startX * wallY - startY * wallX) / cross;
  const along = (startX * dy - startY * dx) / cross;
  return distance >= 0 && along >= 0 && along <= 1 ? distance : Infinity;
}
