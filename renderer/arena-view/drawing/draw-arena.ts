import { ROW, type Frame } from '../../../runtime/arena/frame';
import type { SceneDocument } from '../../../runtime/arena/scene';
import { toScreen, type Camera } from './camera';
import { drawCandidates, type Candidate } from './candidates';
import { drawBodies, drawEffects, drawPath, drawSight, drawTarget, radiusAt } from './entities';
import { drawFloor, drawRoutes, drawWalls, stroke, traceCircle, type Brush } from './ground';
import { drawLabels, LABEL_HEIGHT, type Label } from './labels';
import type { Palette } from './palette';
import { GaugePainter, type Gauge } from './pins';
import { positionAt, rowOf, rowsInView } from './rows';

export interface DrawOptions {
  /** Entity ids. They get a ring, and keep their sight cone and label in a crowd. */
  readonly selected?: readonly number[];
  readonly sight?: boolean;
  readonly paths?: boolean;
  readonly targets?: boolean;
  readonly candidates?: readonly Candidate[];
  readonly gauges?: readonly Gauge[];
  readonly label?: (entity: number) => Words | undefined;
}

interface Words extends Pick<Label, 'text' | 'aside'> {
  /** The pinned keys that are shown as text. */
  readonly pinned?: readonly { readonly name: string; readonly text: string }[];
}

/** With more entities in view than this, cones and labels for all would hide the picture. */
export const CROWD = 24;
/** The same for the plates of pinned keys. */
const MOST_PLATES = 60;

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
  const gauges = new GaugePainter(options.gauges ?? [], palette);
  const isPlated = rows.length <= MOST_PLATES;
  drawBodies(brush, frame, rows, least, isPlated ? undefined : (row) => gauges.tintAt(row));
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
  // What stands over an entity is stacked: its gauges, its pinned texts, and then its speech.
  const stacked = new Map<number, number>();
  const over = (row: number, height = 0): Label['at'] => {
    const [x, y] = beside(row, -1);
    stacked.set(row, (stacked.get(row) ?? 0) + height);
    return [x, y - stacked.get(row)!];
  };
  if (options.gauges?.length) {
    for (const row of isPlated ? rows : selected) over(row, gauges.draw(context, row, over(row)));
  }
  const captioned = [...featured].flatMap((row) => {
    const words = inView.has(row) && options.label?.(frame.entities[row + ROW.id]!);
    if (!words) return [];
    const { text, aside, pinned = [] } = words;
    const pins = pinned.toReversed().map((pin): Label => {
      return { lead: pin.name, text: pin.text, at: over(row, LABEL_HEIGHT + 1) };
    });
    const below = beside(row, 1);
    // Above a tall stack, a name would seem to be another's.
    const rise = pins.length > 0 ? undefined : below[1] - over(row)[1];
    return [{ name: { text, aside, at: below, rise }, pins }];
  });
  const speech = frame.speech.flatMap(({ entity, text }) => {
    const row = rowOf(frame, entity);
    return inView.has(row) ? [{ at: over(row), text, speech: true }] : [];
  });
  // A key was pinned to be seen, so only the first name comes before those.
  const [first = [], ...names] = captioned.map(({ name }) => [name]);
  const labels = [first, ...captioned.map(({ pins }) => pins), ...names].flat();
  const figures = [...featured].map((row) => toScreen(camera, positionAt(frame, row)));
  drawLabels(context, palette, camera.width, [...speech.slice(0, CROWD), ...labels], figures);
}
