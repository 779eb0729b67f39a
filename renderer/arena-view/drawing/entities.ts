import { ROW, type EntityDetail, type Frame } from '../../../runtime/arena/frame';
import { SHAPES, type Wall } from '../../../runtime/arena/scene';
import type { Point } from '../../../runtime/document/tree';
import { fill, stroke, traceCircle, traceLine, type Brush } from './ground';
import { positionAt } from './rows';
import { sightOutline } from './sight';

/** Below this radius in pixels an entity is a plain dot. */
const DETAILED_RADIUS = 3;
/** The opacity of an entity that has no health left. */
const DOWN_OPACITY = 0.35;
/** The share of a hit's life for which the line from its attacker shows. */
const SHOT_LIFE = 0.3;

/** For an entity of radius 1 that faces right. */
// prettier-ignore
const CORNERS: Partial<Record<string, readonly Point[]>> = {
  square: [[0.9, 0.9], [-0.9, 0.9], [-0.9, -0.9], [0.9, -0.9]],
  triangle: [[1.45, 0], [-1, 1.1], [-0.5, 0], [-1, -1.1]],
  diamond: [[1.25, 0], [0, 1.1], [-1.25, 0], [0, -1.1]],
};
// prettier-ignore
const NOSE: readonly Point[] = [[0.75, 0], [-0.05, 0.45], [-0.05, -0.45]];

const colourOf = (tint: number) => `#${tint.toString(16).padStart(6, '0')}`;

export function radiusAt({ entities }: Frame, row: number, least: number): number {
  return Math.max(entities[row + ROW.radius]!, least);
}

/** `colourAt` may give a row a colour in place of its own. */
export function drawBodies(
  brush: Brush,
  frame: Frame,
  rows: readonly number[],
  least: number,
  colourAt?: (row: number) => string | undefined,
): void {
  const { context, palette, pixel } = brush;
  const { entities } = frame;
  let tint: number | string = -1;
  for (const row of rows) {
    const [x, y] = positionAt(frame, row);
    const radius = radiusAt(frame, row, least);
    const isDown = entities[row + ROW.health] === 0;
    const alert = !isDown && entities[row + ROW.alert] === 1;
    context.globalAlpha = entities[row + ROW.opacity]! * (isDown ? DOWN_OPACITY : 1);
    if (radius < DETAILED_RADIUS * pixel) {
      // A crowd is mostly of one colour, and parsing a colour costs more than drawing a dot.
      const wanted = colourAt?.(row) ?? (alert ? palette.alert : entities[row + ROW.tint]!);
      if (wanted !== tint)
        context.fillStyle = typeof wanted === 'string' ? wanted : colourOf(wanted);
      tint = wanted;
      context.fillRect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
      continue;
    }
    tint = -1;
    const shape = SHAPES[entities[row + ROW.shape]!] ?? 'circle';
    const facing = entities[row + ROW.facing]!;
    const [cos, sin] = [Math.cos(facing) * radius, Math.sin(facing) * radius];
    const traceTurned = (corners: readonly Point[]) => {
      for (const [u, v] of corners) context.lineTo(x + u * cos - v * sin, y + u * sin + v * cos);
      context.closePath();
    };
    const corners = CORNERS[shape];
    const traceBody = () => (corners ? traceTurned(corners) : traceCircle(context, [x, y], radius));
    if (alert) stroke(brush, { colour: palette.alert, width: 3 }, traceBody);
    fill(brush, colourAt?.(row) ?? colourOf(entities[row + ROW.tint]!), traceBody);
    if (shape !== 'triangle') fill(brush, '#ffffffd9', () => traceTurned(NOSE));
    drawHealth(brush, [x, y - radius - 6 * pixel], entities[row + ROW.health]!);
  }
  context.globalAlpha = 1;
}

function drawHealth(brush: Brush, [x, y]: Point, share: number): void {
  if (share < 0 || share >= 1) return;
  const { context, palette, pixel } = brush;
  const bar = (length: number) => () =>
    context.roundRect(x - 11 * pixel, y, 22 * pixel * length, 3 * pixel, 1.5 * pixel);
  fill(brush, palette.edge, bar(1));
  fill(brush, share > 0.3 ? palette.healthy : palette.hurt, bar(share));
}

export function drawSight(
  brush: Brush,
  frame: Frame,
  row: number,
  walls: readonly Wall[],
  strong: boolean,
): void {
  const { context, palette } = brush;
  const { entities } = frame;
  const range = entities[row + ROW.sightRange]!;
  if (range <= 0 || entities[row + ROW.health] === 0) return;
  const eye = positionAt(frame, row);
  const facing = entities[row + ROW.facing]!;
  const halfAngle = entities[row + ROW.sightHalfAngle]!;
  const colour = entities[row + ROW.alert] ? palette.alert : colourOf(entities[row + ROW.tint]!);
  const glow = context.createRadialGradient(...eye, 0, ...eye, range);
  glow.addColorStop(0, colour + (strong ? '55' : '30'));
  glow.addColorStop(1, colour + (strong ? '14' : '08'));
  fill(brush, glow, () =>
    traceLine(context, sightOutline(eye, { facing, halfAngle, range }, walls)),
  );
}

export function drawPath(brush: Brush, from: Point, { path }: EntityDetail): void {
  const { context, palette, pixel } = brush;
  const end = path.at(-1);
  if (!end) return;
  const colour = `${palette.selection}b3`;
  stroke(brush, { colour, width: 1.5 }, () => traceLine(context, [from, ...path]));
  fill(brush, palette.selection, () => traceCircle(context, end, 3 * pixel));
}

export function drawTarget(brush: Brush, from: Point, { target }: EntityDetail): void {
  if (!target) return;
  const { context, palette, pixel } = brush;
  const colour = palette.alert;
  const radius = Math.max(0.75, 8 * pixel);
  stroke(brush, { colour, width: 1, dashes: [4, 4] }, () => traceLine(context, [from, target]));
  const quarter = (Math.PI * radius) / 2 / pixel;
  stroke(brush, { colour, width: 1.5, dashes: [quarter * 0.6, quarter * 0.4] }, () =>
    traceCircle(context, target, radius),
  );
}

export function drawEffects(brush: Brush, { effects }: Frame): void {
  const { context, palette } = brush;
  const colours = { noise: palette.quietText, broadcast: palette.alert, hit: palette.hurt };
  for (const { kind, position, from, radius, age } of effects) {
    context.globalAlpha = Math.max(0, 0.8 * (1 - age));
    const spread = radius * (1 - (1 - age) ** 2);
    stroke(brush, { colour: colours[kind], width: kind === 'hit' ? 2.5 : 1.5 }, () =>
      traceCircle(context, position, spread),
    );
    if (kind !== 'hit' || age > SHOT_LIFE) continue;
    stroke(brush, { colour: palette.hurt, width: 2 }, () => traceLine(context, [from, position]));
  }
  context.globalAlpha = 1;
}
