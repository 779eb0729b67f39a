import { REACH, type Look } from '../level';
import type { Point } from '../vectors';

/** In pixels. */
export const METRE = 32;
/** The metres beyond the yard that the fence takes. */
export const FENCE = 0.6;
export const WIDTH = Math.round((REACH[0] + FENCE) * 2 * METRE);
export const HEIGHT = Math.round((REACH[1] + FENCE) * 2 * METRE);

export const FONT = '"Inter Variable", system-ui, sans-serif';

export const COLOURS: Record<Look, string> = {
  Player: '#4fe0b0',
  Rifleman: '#7ea6f5',
  Shotgunner: '#f59a4e',
  Sniper: '#c398f7',
};

export const toPixels = ([x, y]: Point): Point => [WIDTH / 2 + x * METRE, HEIGHT / 2 + y * METRE];

export const toMetres = (x: number, y: number): Point => [
  (x - WIDTH / 2) / METRE,
  (y - HEIGHT / 2) / METRE,
];
