import {
  encloses,
  touches,
  type Box,
  type Card,
  type Vector,
} from '../../../runtime/project/layout/cards';
import type { Scene } from '../../../runtime/project/layout/scene';

export interface Scale {
  readonly zoom: number;
  /**
   * The zoom from top to bottom. It is `zoom` wherever cards are shown, but stops shrinking in the
   * overview, since a large tree is hundreds of times wider than it is tall and would be a line.
   */
  readonly zoomY: number;
}

/** A point of the tree is on screen at `point * (zoom, zoomY) + (x, y)`. */
export interface Camera extends Vector, Scale {}

export interface Size {
  readonly width: number;
  readonly height: number;
  /** What the minimap and the zoom buttons cover of the bottom right. */
  readonly corner?: Size;
}

export const MAX_ZOOM = 2;
export const ZOOM_STEP = 1.25;
/** Below this the tree is painted as an overview instead of as cards. */
export const CARD_ZOOM = 0.35;
/** Below this a card shows only its title, in larger letters. */
export const READABLE_ZOOM = 0.6;
export const OPENING_SCALE = { zoom: 0.8, zoomY: 0.8 };
export const MARGIN = 24;

export function toWorld(camera: Camera, { x, y }: Vector): Vector {
  return { x: (x - camera.x) / camera.zoom, y: (y - camera.y) / camera.zoomY };
}

export function toScreen(camera: Camera, { x, y }: Vector): Vector {
  return { x: x * camera.zoom + camera.x, y: y * camera.zoomY + camera.y };
}

export function viewOf(camera: Camera, size: Size): Box {
  const { x: left, y: top } = toWorld(camera, { x: 0, y: 0 });
  const { x: right, y: bottom } = toWorld(camera, { x: size.width, y: size.height });
  return { left, top, right, bottom };
}

export function centreOf(box: Box): Vector {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

export function centredOn({ x, y }: Vector, { zoom, zoomY }: Scale, size: Size): Camera {
  const [left, top] = [size.width / 2 - x * zoom, size.height / 2 - y * zoomY];
  return { x: Math.round(left), y: Math.round(top), zoom, zoomY };
}

const zoomToFit = (length: number, room: number) => Math.max(1, room - 2 * MARGIN) / length;

/** The scale at a zoom, for looking at what lies in `box`. */
export function scaleAt(zoom: number, box: Box, size: Size): Scale {
  const floor = Math.min(CARD_ZOOM, zoomToFit(box.bottom - box.top, size.height));
  return { zoom, zoomY: Math.max(zoom, floor) };
}

/** Whether one of these cards, or without any a box, lies under the minimap or the zoom buttons. */
export function isUnderCorner(camera: Camera, size: Size, what: Box | readonly Card[]): boolean {
  const { width, height, corner } = size;
  if (!corner) return false;
  const { x: left, y: top } = toWorld(camera, {
    x: width - corner.width,
    y: height - corner.height,
  });
  const covered = { ...viewOf(camera, size), left, top };
  if ('length' in what) return what.some((card) => touches(card, covered));
  return (
    what.right > left && what.bottom > top && what.left < covered.right && what.top < covered.bottom
  );
}

/**
 * Shows a box as large as it can be, in the middle or hanging from the top. It keeps clear of the
 * corner, unless `cards` says what is in the box and none of those would lie there.
 */
export function fitted(box: Box, size: Size, cards?: readonly Card[], hangs = false): Camera {
  const within = (room: Size): Camera => {
    const across = zoomToFit(box.right - box.left, room.width);
    const zoom = Math.min(1, across, zoomToFit(box.bottom - box.top, room.height));
    const camera = centredOn(centreOf(box), scaleAt(zoom, box, room), room);
    return hangs ? { ...camera, y: Math.round(MARGIN - box.top * camera.zoomY) } : camera;
  };
  const whole = within(size);
  if (!size.corner || !isUnderCorner(whole, size, cards ?? box)) return whole;
  // The margin may lie under the corner.
  const above = within({ ...size, height: size.height - size.corner.height + MARGIN / 2 });
  const beside = within({ ...size, width: size.width - size.corner.width + MARGIN / 2 });
  return beside.zoom > above.zoom ? beside : above;
}

/** Far enough out to see the whole tree with room around it. */
export function minZoomFor(scene: Scene, size: Size): number {
  return Math.min(0.1, fitted(scene.bounds, size).zoom / 2);
}

/** Zooms while the point `about`, on screen, stays still. */
export function zoomedTo(camera: Camera, { zoom, zoomY }: Scale, about: Vector): Camera {
  const { x, y } = toWorld(camera, about);
  return { x: about.x - x * zoom, y: about.y - y * zoomY, zoom, zoomY };
}

/** Shows a box at a zoom at which it can be read. */
export function reading(camera: Camera, box: Box, size: Size): Camera {
  if (camera.zoom >= CARD_ZOOM) return showing(camera, box, size);
  return centredOn(centreOf(box), OPENING_SCALE, size);
}

/** The furthest that a view zooms out by itself, to show the whole of the active path. */
const PATH_ZOOM = 0.45;

/** Shows the whole path if its titles can be read so, and otherwise its end. It never zooms in. */
export function attending(camera: Camera, path: Box, end: Box, size: Size): Camera {
  const whole = fitted(path, size);
  if (whole.zoom < Math.min(camera.zoom, PATH_ZOOM)) return showing(camera, end, size);
  if (whole.zoom < camera.zoom) return whole;
  const isSeen = encloses(viewOf(camera, size), path) && !isUnderCorner(camera, size, end);
  return isSeen ? camera : showing(centredOn(centreOf(path), camera, size), end, size);
}

/** Pans as little as brings a box into view and clear of the corner, or centres one that is far away. */
export function showing(camera: Camera, box: Box, size: Size): Camera {
  const from = toScreen(camera, { x: box.left, y: box.top });
  const to = toScreen(camera, { x: box.right, y: box.bottom });
  const nudge = (low: number, high: number, length: number) => {
    if (low >= 0 && high <= length) return 0;
    if (high < -length / 2 || low > 1.5 * length) return (length - low - high) / 2;
    return low < 0 ? 3 * MARGIN - low : length - 3 * MARGIN - high;
  };
  let dx = Math.round(nudge(from.x, to.x, size.width));
  let dy = Math.round(nudge(from.y, to.y, size.height));
  if (size.corner) {
    const across = Math.ceil(to.x + dx - (size.width - size.corner.width));
    const down = Math.ceil(to.y + dy - (size.height - size.corner.height));
    const fitsBeside = from.x + dx - across >= 0;
    if (across > 0 && down > 0) {
      if (fitsBeside && (across < down || from.y + dy - down < 0)) dx -= across;
      else dy -= down;
    }
  }
  return dx || dy ? { ...camera, x: camera.x + dx, y: camera.y + dy } : camera;
}

/** The camera moved down until a box clears the view's foot and its corner, or the box's top would leave. */
export function raising(camera: Camera, box: Box, size: Size): Camera {
  const from = toScreen(camera, { x: box.left, y: box.top });
  const to = toScreen(camera, { x: box.right, y: box.bottom });
  const { corner = { width: 0, height: 0 } } = size;
  const floor = size.height - (to.x > size.width - corner.width ? corner.height : 0);
  const rise = Math.floor(Math.min(to.y + MARGIN - floor, from.y - MARGIN));
  return to.y > floor && rise > 0 ? { ...camera, y: camera.y - rise } : camera;
}

/** Where a camera with one zoom for both axes has gone, as Vue Flow reports it. */
export type Viewport = Omit<Camera, 'zoomY'>;

/** The camera after a pan or a zoom of its viewport, with the same point held still. */
export function following(camera: Camera, to: Viewport, scale: Scale): Camera {
  const ratio = to.zoom / camera.zoom;
  if (ratio === 1) return { ...camera, x: to.x, y: to.y };
  if (camera.zoomY === camera.zoom && scale.zoomY === scale.zoom) return { ...to, ...scale };
  const still = (to.y - camera.y * ratio) / (1 - ratio);
  return { ...zoomedTo(camera, scale, { x: 0, y: still }), x: to.x };
}
