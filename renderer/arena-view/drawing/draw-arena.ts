import { ROW, type Frame } from '../../../runtime/arena/frame';
import type { SceneDocument } from '../../../runtime/arena/scene';
import { toScreen, type Camera } from './camera';
import { drawCandidates, type Candidate } from './candidates';
import { drawBodies, drawEffects, drawPath, drawSight, drawTarget, radiusAt } from './entities';
import { drawFloor, drawRoutes, drawWalls, stroke, traceCircle, type Brush } from './ground';
import { drawLabels, type Label } from './labels';
import type { Palette } from './palette';
import { positionAt, rowOf, rowsInView } from './rows';

export interface DrawOptions {
  /** Entity ids. They get a ring, and keep their sight cone and label in a crowd. */
  readonly selected?: readonly number[];
  readonly sight?: boolean;
  readonly paths?: boolean;
  readonly targets?: boolean;
  readonly candidates?: readonly Candidate[];
  readonly label?: (entity: number) => Pick<Label, 'text' | 'aside'> | undefined;
}

/** With more entities in view than this, cones and labels for all would hide the picture. */
export const CROWD = 24;

/** However far out the view is, an entity has this radius in pixels: in a crowd, and among a few. */
const DOT_RADIUS = 1.5;
const FIGURE_RADIUS = 5;

/** Paints one moment. The context draws in CSS pixels before and after. */
export function drawArena(
  context: CanvasRenderingContext2D,
  camera: Camera,
  palette: Palette,
  { scene, frame }: { scene: SceneDocument; frame: Frame },
  options: DrawOptions = {},
): void {
  const brush: Brush = { context, palette, pixel: 1 / camera.scale };
  const rows = rowsInView(frame, camera, 1);
  const least = (rows.length > CROWD ? DOT_RADIUS : FIGURE_RADIUS) * brush.pixel;
  const selected = (options.selected ?? []).map((id) => rowOf(frame, id)).filter((row) => row >= 0);
  const featured = new Set([...selected, ...(rows.length > CROWD ? [] : rows)]);

  context.clearRect(0, 0, camera.width, camera.height);
  context.save();
  context.translate(...toScreen(camera, [0, 0]));
  context.scale(camera.scale, camera.scale);
  context.lineCap = context.lineJoin = 'round';
  drawFloor(brush, scene.size);
  drawRoutes(brush, scene);
  if (options.sight) {
    context.save();
    context.beginPath();
    context.rect(-scene.size[0] / 2, -scene.size[1] / 2, ...scene.size);
    context.clip();
    for (const row of featured) drawSight(brush, frame, row, scene.walls, selected.includes(row));
    context.restore();
  }
  drawWalls(brush, scene);
  for (const detail of frame.details) {
    const row = rowOf(frame, detail.entity);
    if (!featured.has(row)) continue;
    if (options.paths) drawPath(brush, positionAt(frame, row), detail);
    if (options.targets) drawTarget(brush, positionAt(frame, row), detail);
  }
  drawEffects(brush, frame);
  drawBodies(brush, frame, rows, least);
  stroke(brush, { colour: palette.selection, width: 1.5 }, () => {
    for (const row of selected) {
      const radius = radiusAt(frame, row, least) + 4 * brush.pixel;
      traceCircle(context, positionAt(frame, row), radius);
    }
  });
  context.restore();

  if (options.candidates) drawCandidates(context, camera, palette, options.candidates);
  const player = rowOf(frame, frame.player);
  if (player >= 0) featured.add(player);
  const inView = new Set(rows);
  const beside = (row: number, side: 1 | -1): Label['at'] => {
    const [x, y] = toScreen(camera, positionAt(frame, row));
    return [x, y + side * (radiusAt(frame, row, least) * camera.scale + 7)];
  };
  const speech = frame.speech.flatMap(({ entity, text }) => {
    const row = rowOf(frame, entity);
    return inView.has(row) ? [{ at: beside(row, -1), text, speech: true }] : [];
  });
  const names = [...featured].flatMap((row) => {
    const words = inView.has(row) && options.label?.(frame.entities[row + ROW.id]!);
    const [below, above] = [beside(row, 1), beside(row, -1)];
    return words ? [{ ...words, at: below, rise: below[1] - above[1] }] : [];
  });
  const figures = [...featured].map((row) => toScreen(camera, positionAt(frame, row)));
  drawLabels(context, palette, camera.width, [...speech.slice(0, CROWD), ...names], figures);
}
