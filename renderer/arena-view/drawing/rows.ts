import { ROW, ROW_LENGTH, type Frame } from '../../../runtime/arena/frame';
import type { Point } from '../../../runtime/document/tree';
import { toWorld, type Camera } from './camera';

const GRAB_PIXELS = 6;

/** Where this entity's row starts in `frame.entities`; -1 when it is gone. */
export function rowOf({ entities }: Frame, entity: number): number {
  let [low, high] = [0, entities.length / ROW_LENGTH - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    const id = entities[middle * ROW_LENGTH + ROW.id]!;
    if (id === entity) return middle * ROW_LENGTH;
    if (id < entity) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

export function positionAt({ entities }: Frame, row: number): Point {
  return [entities[row + ROW.x]!, entities[row + ROW.y]!];
}

/** The rows of the entities within `margin` metres of the view. */
export function rowsInView({ entities }: Frame, camera: Camera, margin: number): number[] {
  const [left, top] = toWorld(camera, [0, 0]);
  const [right, bottom] = toWorld(camera, [camera.width, camera.height]);
  const rows = [];
  for (let row = 0; row < entities.length; row += ROW_LENGTH) {
    const [x, y] = [entities[row + ROW.x]!, entities[row + ROW.y]!];
    const reach = margin + entities[row + ROW.radius]!;
    if (x > left - reach && x < right + reach && y > top - reach && y < bottom + reach) {
      rows.push(row);
    }
  }
  return rows;
}

/** The id of the entity nearest to this pixel, if it is near enough to be meant. */
export function entityAt(frame: Frame, camera: Camera, pixel: Point): number | undefined {
  const { entities } = frame;
  const [x, y] = toWorld(camera, pixel);
  let nearest: number | undefined;
  let least = GRAB_PIXELS / camera.scale;
  for (let row = 0; row < entities.length; row += ROW_LENGTH) {
    const distance = Math.hypot(entities[row + ROW.x]! - x, entities[row + ROW.y]! - y);
    const gap = distance - entities[row + ROW.radius]!;
    if (gap <= least) [nearest, least] = [entities[row + ROW.id], gap];
  }
  return nearest;
}
