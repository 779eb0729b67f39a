import { stillFrame } from '../../runtime/arena/capture';
import { COMPONENT_NAMES, FLOOR_SIDE, settingsOf } from '../../runtime/arena/components';
import type { Frame } from '../../runtime/arena/frame';
import {
  componentOf,
  MAX_ENTITIES,
  type SceneDocument,
  type SceneEntity,
} from '../../runtime/arena/scene';
import { clamp } from '../../runtime/arena/space/segment';
import type { JsonObject } from '../../runtime/document/json/shape';
import type { Point } from '../../runtime/document/tree';
import { type Camera, toScreen } from '../arena-view/drawing/camera';
import { drawArena } from '../arena-view/drawing/draw-arena';
import { type Brush, fill, stroke, traceCircle, traceLine } from '../arena-view/drawing/ground';
import { drawLabels } from '../arena-view/drawing/labels';
import type { Palette } from '../arena-view/drawing/palette';
import { handlesOf } from './handles';
import { idOf, legsOf, type Part, pointsOf } from './parts';
import { openRoute, type Workbench } from './tools';

/** More copies than this would only slow a drag down. */
const MOST_PREVIEWED = MAX_ENTITIES / 20;

/** A scene as it will start. */
export interface Preview {
  readonly scene: SceneDocument;
  readonly frame: Frame;
  /** For each of the scene's entities, its id in the frame; -1 for a spawner. */
  readonly ids: readonly number[];
}

function inRange(entity: SceneEntity): SceneEntity {
  const components = COMPONENT_NAMES.filter((component) => entity[component]).map((component) => {
    const values: JsonObject = componentOf(entity, component);
    const numbers = settingsOf(component).flatMap(([name, setting]) => {
      if (setting.type !== 'number') return [];
      return [
        [name, clamp(values[name] as number, setting.min ?? 0, setting.max ?? Infinity)] as const,
      ];
    });
    return [component, { ...values, ...Object.fromEntries(numbers) }] as const;
  });
  return { ...entity, ...Object.fromEntries(components) };
}

/** Any scene has a preview, even one whose numbers are out of range. */
export function previewOf(scene: SceneDocument): Preview {
  const side = (metres: number) => clamp(metres, FLOOR_SIDE.min, FLOOR_SIDE.max);
  const most = MOST_PREVIEWED / scene.entities.filter((it) => it.spawner).length;
  const ids: number[] = [];
  let next = 0;
  const entities = scene.entities.map(inRange).map((entity) => {
    ids.push(entity.spawner ? -1 : next);
    const count = entity.spawner
      ? Math.floor(Math.min(componentOf(entity, 'spawner').count, most))
      : 1;
    next += count;
    return entity.spawner ? { ...entity, spawner: { ...entity.spawner, count } } : entity;
  });
  const shown = { ...scene, size: [side(scene.size[0]), side(scene.size[1])] as const, entities };
  return { scene: shown, frame: stillFrame(shown), ids };
}

/** `cursor` is where a drawing tool would put its next point. */
export function paintScene(
  context: CanvasRenderingContext2D,
  camera: Camera,
  palette: Palette,
  bench: Workbench,
  preview: Preview,
  cursor: Point | undefined,
): void {
  const { scene, selected } = bench;
  const names = new Map(preview.ids.map((id, index) => [id, scene.entities[index]!.name]));
  drawArena(context, camera, palette, preview, {
    sight: true,
    selected: selected.flatMap(({ list, index }) =>
      list === 'entities' ? preview.ids[index]! : [],
    ),
    label: (id) => (names.has(id) ? { text: names.get(id)! } : undefined),
  });

  const brush: Brush = { context, palette, pixel: 1 / camera.scale };
  context.save();
  context.translate(...toScreen(camera, [0, 0]));
  context.scale(camera.scale, camera.scale);
  context.lineCap = context.lineJoin = 'round';
  const ids = new Set(selected.map(idOf));
  paintSpawners(brush, scene, ids);
  for (const part of selected) paintPart(brush, scene, part, ids);
  paintHandles(brush, bench);
  paintDraft(brush, bench, cursor);
  context.restore();

  const near = (spot: Point, down: number): Point => {
    const [x, y] = toScreen(camera, spot);
    return [x, y + down];
  };
  const spawners = scene.entities
    .filter((it) => it.spawner)
    .map((it) => ({
      at: near(it.position, 10),
      text: it.name,
      aside: `× ${componentOf(it, 'spawner').count}`,
    }));
  // Above its first point, since a walker often starts there with its own name below.
  const routes = selected
    .flatMap(({ list, index }) => (list === 'routes' ? scene.routes[index]! : []))
    .flatMap(({ name, points: [first] }) => (first ? { at: near(first, -34), text: name } : []));
  drawLabels(context, palette, camera.width, [...routes, ...spawners]);
}

function paintSpawners(brush: Brush, scene: SceneDocument, selected: ReadonlySet<string>): void {
  const { context, palette } = brush;
  scene.entities.forEach((entity, index) => {
    if (!entity.spawner) return;
    const isSelected = selected.has(idOf({ list: 'entities', index }));
    const colour = isSelected ? palette.selection : palette.route;
    const radius = Math.abs(componentOf(entity, 'spawner').radius);
    stroke(brush, { colour, width: 1, dashes: [6, 4] }, () =>
      traceCircle(context, entity.position, radius),
    );
    paintGrip(brush, entity.position, isSelected);
  });
}

function paintPart(
  brush: Brush,
  scene: SceneDocument,
  part: Part,
  selected: ReadonlySet<string>,
): void {
  const { context, palette } = brush;
  const { list, index } = part;
  const outline = (line: Part, dashes?: number[]) =>
    stroke(brush, { colour: palette.selection, width: dashes ? 1 : 2, dashes }, () =>
      legsOf(scene, line).forEach((leg) => traceLine(context, leg)),
    );
  if (list === 'entities') {
    const route = scene.routes.findIndex(
      ({ name }) => name === scene.entities[index]!.patrolRoute?.route,
    );
    if (route >= 0) outline({ list: 'routes', index: route }, [2, 5]);
    return;
  }
  outline(part);
  pointsOf(scene, { list, index }).forEach((at, point) =>
    paintGrip(brush, at, selected.has(idOf({ list, index, point }))),
  );
}

function paintHandles(brush: Brush, { scene, selected, tool }: Workbench): void {
  if (tool !== 'select') return;
  const { context, palette, pixel } = brush;
  for (const handle of handlesOf(scene, selected, pixel)) {
    if (handle.is === 'leg') {
      fill(brush, palette.selection, () => traceCircle(context, handle.at, 3 * pixel));
      continue;
    }
    const [x, y] = scene.entities[handle.entity]!.position;
    // Only a stub of the line, since the rest would cross the entity's label.
    const from = [x + (handle.at[0] - x) * 0.75, y + (handle.at[1] - y) * 0.75] as const;
    stroke(brush, { colour: palette.selection, width: 1 }, () =>
      traceLine(context, [from, handle.at]),
    );
    paintGrip(brush, handle.at, false);
  }
}

function paintDraft(brush: Brush, bench: Workbench, cursor: Point | undefined): void {
  const { context, palette } = brush;
  if (bench.box) {
    const [[x, y], [right, bottom]] = bench.box;
    const trace = () => context.rect(x, y, right - x, bottom - y);
    fill(brush, `${palette.selection}1a`, trace);
    stroke(brush, { colour: palette.selection, width: 1 }, trace);
  }
  if (!cursor || bench.tool === 'select') return;
  const last = bench.tool === 'route' && bench.scene.routes[openRoute(bench) ?? -1]?.points.at(-1);
  if (last) {
    stroke(brush, { colour: palette.selection, width: 1, dashes: [4, 4] }, () =>
      traceLine(context, [last, cursor]),
    );
  }
  paintGrip(brush, cursor, false);
}

function paintGrip(brush: Brush, at: Point, filled: boolean): void {
  const { context, palette, pixel } = brush;
  const trace = () => traceCircle(context, at, 4.5 * pixel);
  fill(brush, filled ? palette.selection : palette.floor, trace);
  stroke(brush, { colour: palette.selection, width: 1.5 }, trace);
}
