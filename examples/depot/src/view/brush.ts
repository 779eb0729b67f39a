// Shapes for a 2D canvas, in whatever units it has been scaled to.
import type { Point } from '../vectors';

export type Canvas = CanvasRenderingContext2D;

export function box(c: Canvas, fill: string, x: number, y: number, w: number, h: number, r = 0) {
  c.fillStyle = fill;
  c.beginPath();
  c.roundRect(x, y, w, h, r);
  c.fill();
}

export function oval(c: Canvas, fill: string, x: number, y: number, rx: number, ry = rx, turn = 0) {
  c.fillStyle = fill;
  c.beginPath();
  c.ellipse(x, y, rx, ry, turn, 0, Math.PI * 2);
  c.fill();
}

export function line(c: Canvas, colour: string, width: number, ...points: Point[]): void {
  c.strokeStyle = colour;
  c.lineWidth = width;
  c.beginPath();
  for (const point of points) c.lineTo(...point);
  c.stroke();
}

export function ring(
  c: Canvas,
  colour: string,
  width: number,
  at: Point,
  radius: number,
  share = 1,
) {
  c.strokeStyle = colour;
  c.lineWidth = width;
  c.beginPath();
  c.arc(...at, radius, -Math.PI / 2, Math.PI * (2 * share - 0.5));
  c.stroke();
}

/** A light that fades outwards. `rgb` is three numbers with spaces between them. */
export function fade(c: Canvas, rgb: string, strength: number, at: Point, radius: number) {
  const gradient = c.createRadialGradient(...at, 0, ...at, radius);
  gradient.addColorStop(0, `rgb(${rgb} / ${strength})`);
  gradient.addColorStop(0.45, `rgb(${rgb} / ${strength * 0.4})`);
  gradient.addColorStop(1, `rgb(${rgb} / 0)`);
  return gradient;
}

export function glow(c: Canvas, rgb: string, strength: number, at: Point, radius: number): void {
  c.fillStyle = fade(c, rgb, strength, at, radius);
  c.fillRect(at[0] - radius, at[1] - radius, radius * 2, radius * 2);
}

/** Draws with the origin at a point, turned by an angle, and then puts the canvas back as it was. */
export function placed(c: Canvas, at: Point, angle: number, draw: () => void): void {
  c.save();
  c.translate(...at);
  c.rotate(angle);
  draw();
  c.restore();
}
