import type { Point } from '../../../runtime/document/tree';

/** Looks at `centre`, in metres, through a view of `width` by `height` CSS pixels. */
export interface Camera {
  readonly centre: Point;
  /** Pixels to a metre. */
  readonly scale: number;
  readonly width: number;
  readonly height: number;
}

const MIN_SCALE = 0.1;
const MAX_SCALE = 160;
const MARGIN = 16;
const LEAST_SPARE = 180;
const LEAST_CLOSE_SCALE = 22;

const clampScale = (scale: number) => Math.min(MAX_SCALE, Math.max(MIN_SCALE, scale));

/** Shows the whole of a floor of this size. */
export function fitCamera(size: Point, width: number, height: number): Camera {
  const scale = Math.min((width - 2 * MARGIN) / size[0], (height - 2 * MARGIN) / size[1]);
  return { centre: [0, 0], scale: clampScale(scale), width, height };
}

/** Fills the whole view with floor, which is cut off along its longer side. */
export function fillCamera(size: Point, width: number, height: number): Camera {
  const scale = Math.max((width - 2 * MARGIN) / size[0], (height - 2 * MARGIN) / size[1]);
  return { centre: [0, 0], scale: clampScale(scale), width, height };
}

/**
 * Where the whole floor leaves much of a view empty: the side on which there is room for a
 * close-up, the pixels that the floor needs in that direction, and a scale for the close-up.
 */
export function spareRoom(size: Point, width: number, height: number) {
  const { scale } = fitCamera(size, width, height);
  const [across, down] = [size[0] * scale + 2 * MARGIN, size[1] * scale + 2 * MARGIN];
  const side = height - down >= LEAST_SPARE ? 'below' : width - across >= LEAST_SPARE && 'right';
  if (!side) return undefined;
  const floor = Math.ceil(side === 'below' ? down : across);
  return { side, floor, closeScale: clampScale(Math.max(LEAST_CLOSE_SCALE, 2 * scale)) };
}

/** Puts a point as near to the middle as it can be with no more than a margin beyond the floor in view. */
export function centredOn(camera: Camera, point: Point, size: Point): Camera {
  const along = (axis: 0 | 1, pixels: number) => {
    const reach = Math.max(0, size[axis] / 2 - (pixels / 2 - MARGIN) / camera.scale);
    return Math.max(-reach, Math.min(reach, point[axis]));
  };
  return { ...camera, centre: [along(0, camera.width), along(1, camera.height)] };
}

export function toScreen({ centre, scale, width, height }: Camera, [x, y]: Point): Point {
  return [(x - centre[0]) * scale + width / 2, (y - centre[1]) * scale + height / 2];
}

export function toWorld({ centre, scale, width, height }: Camera, [x, y]: Point): Point {
  return [(x - width / 2) / scale + centre[0], (y - height / 2) / scale + centre[1]];
}

/** Moves the picture by this many pixels. */
export function panned(camera: Camera, dx: number, dy: number): Camera {
  const { centre, scale } = camera;
  return { ...camera, centre: [centre[0] - dx / scale, centre[1] - dy / scale] };
}

/** Zooms, keeping in place what is under this pixel. */
export function zoomed(camera: Camera, factor: number, pixel: Point): Camera {
  const scaled = { ...camera, scale: clampScale(camera.scale * factor) };
  const [x, y] = toScreen(scaled, toWorld(camera, pixel));
  return panned(scaled, pixel[0] - x, pixel[1] - y);
}
