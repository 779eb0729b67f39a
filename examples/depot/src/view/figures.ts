// People and cases from above, facing along the x axis. All measures are in metres.
import type { Look } from '../level';
import { box, line, oval, type Canvas } from './brush';
import { COLOURS } from './measures';

const INK = '#070a10';
const SKIN = '#e8b994';
const JACKETS: Record<Look, string> = {
  Player: '#227d69',
  Rifleman: '#3d5a9a',
  Shotgunner: '#9c5522',
  Sniper: '#674a99',
};
/** From the body's middle to the muzzle. */
export const GUN_LENGTHS: Record<Look, number> = {
  Player: 0.95,
  Rifleman: 1.1,
  Shotgunner: 0.95,
  Sniper: 1.45,
};

function limb(c: Canvas, colour: string, ...points: [number, number][]): void {
  c.lineCap = c.lineJoin = 'round';
  line(c, INK, 0.28, ...points);
  line(c, colour, 0.19, ...points);
}

function head(c: Canvas, look: Look, x: number, colour: string): void {
  oval(c, INK, x, 0, 0.31);
  oval(c, colour, x, 0, 0.265);
  oval(c, '#ffffff45', x - 0.06, -0.08, 0.13, 0.09, -0.6);
  box(c, look === 'Player' ? '#eafff8' : '#141b2b', x + 0.15, -0.16, 0.1, 0.32, 0.05);
}

export function paintFigure(c: Canvas, look: Look): void {
  const [jacket, muzzle] = [JACKETS[look], GUN_LENGTHS[look]];
  const bore = look === 'Shotgunner' ? 0.17 : 0.1;
  box(c, INK, -0.53, -0.29, 0.4, 0.58, 0.13);
  box(c, '#465064', -0.49, -0.25, 0.35, 0.5, 0.1);
  limb(c, jacket, [0, -0.38], [0.36, -0.3], [0.66, 0.02]);
  limb(c, jacket, [0, 0.38], [0.24, 0.4], [0.42, 0.14]);
  oval(c, SKIN, 0.67, 0.02, 0.1);
  box(c, INK, 0.2, 0.04 - bore / 2, muzzle - 0.16, bore + 0.08, 0.04);
  box(c, '#b4bfd1', 0.24, 0.08 - bore / 2, muzzle - 0.24, bore, 0.02);
  box(c, '#4a5468', 0.24, 0, 0.45, 0.16, 0.03);
  oval(c, INK, -0.04, 0, 0.32, 0.55);
  oval(c, jacket, -0.04, 0, 0.275, 0.505);
  for (const side of [-1, 1]) oval(c, '#ffffff2b', -0.03, side * 0.37, 0.14, 0.1);
  head(c, look, 0.02, COLOURS[look]);
}

export function paintFallen(c: Canvas, look: Look): void {
  c.filter = 'saturate(0.45) brightness(0.7)';
  limb(c, '#39435a', [-0.2, -0.14], [-0.6, -0.3], [-0.95, -0.24]);
  limb(c, '#39435a', [-0.2, 0.14], [-0.95, 0.25]);
  limb(c, JACKETS[look], [0.25, -0.25], [0.4, -0.6], [0.75, -0.62]);
  limb(c, JACKETS[look], [0.25, 0.25], [0.05, 0.58], [-0.25, 0.62]);
  box(c, INK, -0.34, -0.34, 0.82, 0.68, 0.22);
  box(c, JACKETS[look], -0.3, -0.3, 0.74, 0.6, 0.18);
  head(c, look, 0.62, COLOURS[look]);
}

export function paintCase(c: Canvas): void {
  box(c, INK, -0.2, -0.46, 0.4, 0.24, 0.08);
  box(c, '#c99a2e', -0.15, -0.41, 0.3, 0.07, 0.03);
  box(c, INK, -0.49, -0.33, 0.98, 0.7, 0.12);
  box(c, '#ffcf52', -0.44, -0.28, 0.88, 0.6, 0.08);
  box(c, '#ffeaa8', -0.44, -0.28, 0.88, 0.16, 0.08);
  for (const x of [-0.29, 0.21]) box(c, '#8a6215', x, -0.28, 0.08, 0.6);
}
