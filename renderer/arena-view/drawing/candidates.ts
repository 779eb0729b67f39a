import type { Frame } from '../../../runtime/arena/frame';
import type { CandidatesView } from '../../../runtime/debug/protocol';
import type { Point } from '../../../runtime/document/tree';
import { axesOf } from '../../../runtime/expression/values';
import { toScreen, type Camera } from './camera';
import { fill, stroke, traceCircle, traceLine } from './ground';
import { LABEL_FONT } from './labels';
import type { Palette } from './palette';
import { positionAt, rowOf } from './rows';

/** A place or an entity that an agent scored. */
export interface Candidate {
  readonly at: Point;
  readonly isEntity: boolean;
  readonly score: number;
  /** Its score as a share of the best one's. */
  readonly share: number;
  readonly best: boolean;
}

/** A choice stays on show for this many seconds. */
const LIFETIME = 3;
/** In pixels: the room that a score takes, and the radius of the ring round an entity. */
const SCORE_BOX = [28, 12] as const;
const ENTITY_RING = 14;

/** The items of recent choices that have a place in the frame, the highest score of each choice first. */
export function candidatesIn(choices: readonly CandidatesView[], frame: Frame): Candidate[] {
  return choices.flatMap(({ items, itemType, age }) => {
    const isEntity = itemType === 'entity';
    if (age >= LIFETIME || !(isEntity || axesOf(itemType))) return [];
    const top = Math.max(...items.map(({ score }) => score));
    const placed = items.flatMap(({ value, score, best }) => {
      const row = typeof value === 'number' ? rowOf(frame, value) : -1;
      const spot = isEntity ? undefined : (value as Point | undefined);
      const at = row >= 0 ? positionAt(frame, row) : spot;
      return at ? { at, isEntity, score, share: score / top || 0, best } : [];
    });
    return placed.sort((a, b) => b.score - a.score);
  });
}

/** Draws in pixels. A score that would cover an earlier one is left out. */
export function drawCandidates(
  context: CanvasRenderingContext2D,
  camera: Camera,
  palette: Palette,
  candidates: readonly Candidate[],
): void {
  const brush = { context, palette, pixel: 1 };
  const written: Point[] = [];
  context.save();
  context.font = LABEL_FONT;
  context.textBaseline = 'middle';
  for (const { at, isEntity, score, share, best } of candidates) {
    const [x, y] = toScreen(camera, at);
    const radius = isEntity ? ENTITY_RING : 2 + 3 * share;
    const colour = best ? palette.healthy : score > 0 ? palette.selection : palette.route;
    const circle = (extra: number) => () => traceCircle(context, [x, y], radius + extra);
    if (isEntity) stroke(brush, { colour, width: best ? 2 : 1 }, circle(0));
    else if (score > 0) fill(brush, colour, circle(0));
    else {
      for (const side of [-2.5, 2.5]) {
        const line: Point[] = [
          [x - 2.5, y - side],
          [x + 2.5, y + side],
        ];
        stroke(brush, { colour, width: 1.25 }, () => traceLine(context, line));
      }
    }
    if (best && !isEntity) stroke(brush, { colour, width: 1.5 }, circle(3));

    const left = x + radius + (best ? 6 : 3);
    const isCovered = written.some(
      ([u, v]) => Math.abs(u - left) < SCORE_BOX[0] && Math.abs(v - y) < SCORE_BOX[1],
    );
    if (score === 0 || isCovered) continue;
    written.push([left, y]);
    context.fillStyle = best ? palette.healthy : palette.quietText;
    context.fillText(score.toFixed(2), left, y);
  }
  context.restore();
}
