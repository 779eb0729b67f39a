import { WALL_THICKNESS, type SceneDocument } from '../../../runtime/arena/scene';
import type { Point } from '../../../runtime/document/tree';
import type { Palette } from './palette';

/** A context that is set to draw in metres, and the length of a pixel there. */
export interface Brush {
  readonly context: CanvasRenderingContext2D;
  readonly palette: Palette;
  readonly pixel: number;
}

const MIN_GRID_PIXELS = 18;

export function traceLine(context: CanvasPath, points: readonly Point[]): void {
  points.forEach(([x, y], index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
}

export function traceCircle(context: CanvasPath, [x, y]: Point, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Strokes what `trace` outlines. The width and the dashes are in pixels. */
export function stroke(
  { context, pixel }: Brush,
  style: { colour: string; width: number; dashes?: readonly number[] },
  trace: () => void,
): void {
  context.beginPath();
  trace();
  context.strokeStyle = style.colour;
  context.lineWidth = style.width * pixel;
  context.setLineDash((style.dashes ?? []).map((length) => length * pixel));
  context.stroke();
}

export function fill({ context }: Brush, colour: string | CanvasGradient, trace: () => void): void {
  context.beginPath();
  trace();
  context.fillStyle = colour;
  context.fill();
}

export function drawFloor(brush: Brush, [width, height]: Point): void {
  const { context, palette, pixel } = brush;
  const [right, bottom] = [width / 2, height / 2];
  const outline = () => context.roundRect(-right, -bottom, width, height, 6 * pixel);
  fill(brush, palette.floor, outline);
  const gap = 2 ** Math.max(0, Math.ceil(Math.log2(MIN_GRID_PIXELS * pixel)));
  stroke(brush, { colour: palette.grid, width: 1 }, () => {
    for (let x = -Math.floor(right / gap) * gap; x < right; x += gap) {
      context.moveTo(x, -bottom);
      context.lineTo(x, bottom);
    }
    for (let y = -Math.floor(bottom / gap) * gap; y < bottom; y += gap) {
      context.moveTo(-right, y);
      context.lineTo(right, y);
    }
  });
  stroke(brush, { colour: palette.edge, width: 1 }, outline);
}

export function drawRoutes(brush: Brush, { routes }: SceneDocument): void {
  const { context, palette, pixel } = brush;
  for (const { points, backAndForth } of routes) {
    stroke(brush, { colour: palette.route, width: 1, dashes: [2, 5] }, () => {
      traceLine(context, points);
      if (!backAndForth) context.closePath();
    });
    fill(brush, palette.route, () => points.forEach((at) => traceCircle(context, at, 2.5 * pixel)));
  }
}

export function drawWalls(brush: Brush, { walls }: SceneDocument): void {
  const width = Math.max(1.5, WALL_THICKNESS / brush.pixel);
  stroke(brush, { colour: brush.palette.wall, width }, () => {
    for (const { from, to } of walls) traceLine(brush.context, [from, to]);
  });
}
