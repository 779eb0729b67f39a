// The yard's floor and crates, which are painted once. All measures are in metres.
import Phaser from 'phaser';
import { GATE, REACH, WALLS } from '../level';
import { bearing, distance, type Point } from '../vectors';
import { HALF_WALL } from '../walls';
import { box, glow, line, oval, placed, ring, type Canvas } from './brush';
import { FENCE, FONT, METRE } from './measures';

const [X, Y] = REACH;
const YELLOW = '#d9ae4a';
// prettier-ignore
const LAMPS: Point[] = [[-14, -Y], [-2, -Y], [11, -Y], [-14, Y], [-2, Y], [11, Y], [X, -9], [X, 9]];
const WOOD = ['#9a7145', '#85603b', '#a67d4d', '#8f6a40'];
const STEEL = ['#3f7480', '#a2523d', '#5c7052'];

const dice = new Phaser.Math.RandomDataGenerator(['depot']);
const anywhere = (): Point => [dice.realInRange(-X, X), dice.realInRange(-Y, Y)];

export function paintFloor(c: Canvas): void {
  paintConcrete(c);
  c.globalAlpha = 0.42;
  paintMarkings(c);
  c.globalAlpha = 1;
  paintWear(c);

  c.globalCompositeOperation = 'lighter';
  for (const lamp of LAMPS) {
    glow(c, '255 130 30', 0.2, lamp, 7.5);
    glow(c, '255 190 90', 0.3, lamp, 3.2);
  }
  glow(c, '70 120 190', 0.13, [3, 0], 16);
  glow(c, '60 230 170', 0.2, [-X, 0], 6);
  c.globalCompositeOperation = 'source-over';

  // The crates' shadows. A shadow's measures ignore the canvas's scale.
  c.save();
  Object.assign(c, { shadowColor: '#02050c', shadowBlur: METRE * 0.6 });
  Object.assign(c, { shadowOffsetX: METRE * 0.28, shadowOffsetY: METRE * 0.4 });
  eachWall(c, (length) => box(c, '#05080e', 0, -HALF_WALL, length, HALF_WALL * 2, 0.1));
  c.restore();
}

function paintConcrete(c: Canvas): void {
  box(c, '#131923', -X - 1, -Y - 1, X * 2 + 2, Y * 2 + 2);
  for (let x = -X; x < X; x += 4) {
    for (let y = -Y; y < Y; y += 4) {
      const shade = `hsl(${dice.between(213, 221)} 23% ${dice.realInRange(15, 17.2)}%)`;
      box(c, shade, x + 0.03, y + 0.03, 3.94, 3.94, 0.08);
      line(c, '#ffffff0a', 0.04, [x + 0.06, y + 3.9], [x + 0.06, y + 0.06], [x + 3.9, y + 0.06]);
    }
  }
}

function stencil(c: Canvas, text: string, colour: string, size: number, at: Point, angle = 0) {
  placed(c, at, angle, () => {
    c.scale(size / 100, size / 100);
    Object.assign(c, { font: `800 100px ${FONT}`, letterSpacing: '14px', fillStyle: colour });
    Object.assign(c, { textAlign: 'center', textBaseline: 'middle' });
    c.fillText(text, 0, 0);
  });
}

function hatch(c: Canvas, x: number, y: number, w: number, h: number): void {
  c.save();
  c.beginPath();
  c.rect(x, y, w, h);
  c.clip();
  for (let at = y - w; at < y + h + 1; at += 0.9)
    line(c, YELLOW, 0.3, [x - 0.3, at - 0.3], [x + w + 0.3, at + w + 0.3]);
  c.restore();
}

function paintMarkings(c: Canvas): void {
  // The yard in the middle, and the lanes north and south of it.
  c.strokeStyle = YELLOW;
  c.lineWidth = 0.12;
  c.beginPath();
  c.roundRect(0.6, -4.9, 10.8, 9.8, 0.8);
  c.stroke();
  for (const side of [-1, 1]) {
    c.setLineDash([1.3, 1]);
    line(c, '#8b98ad', 0.12, [-9, side * 11.3], [14, side * 11.3]);
    c.setLineDash([]);
    for (let bay = 0; bay <= 3; bay++) {
      const x = -19.2 + bay * 2.3;
      line(c, '#8b98ad', 0.09, [x, side * 9.6], [x, side * 13.4]);
      if (bay < 3)
        stencil(c, `${bay + (side < 0 ? 1 : 4)}`, '#66738a', 0.9, [x + 1.2, side * 12.4]);
    }
  }
  stencil(c, 'DEPOT', '#56647c', 1.5, [-3.4, 0], -Math.PI / 2);
  stencil(c, 'LOADING', YELLOW, 0.75, [18.2, 0], Math.PI / 2);
  hatch(c, 19, -4.5, 1, 9);
  line(c, YELLOW, 0.12, [X, -4.5], [15.5, -4.5]);
  line(c, YELLOW, 0.12, [X, 4.5], [15.5, 4.5]);

  c.globalAlpha = 0.6;
  stencil(c, 'EXIT', '#4fe0b0', 0.7, [GATE[0] + 0.2, -1.9]);
  for (const x of [-19.3, -18.6, -17.9])
    line(c, '#4fe0b0', 0.16, [x + 0.5, -0.7], [x, 0], [x + 0.5, 0.7]);
}

function paintWear(c: Canvas): void {
  for (let i = 0; i < 26; i++) glow(c, '4 7 13', 0.35, anywhere(), dice.realInRange(0.6, 2.6));
  for (let i = 0; i < 9000; i++)
    box(c, i % 2 ? '#ffffff0b' : '#0000002a', ...anywhere(), 0.05, 0.05);
  for (let i = 0; i < 16; i++) {
    let [x, y] = anywhere();
    const jag = (): Point => [(x += dice.realInRange(0, 0.45)), (y += dice.realInRange(-0.3, 0.4))];
    line(c, '#0a0e1699', 0.035, ...Array.from({ length: 6 }, jag));
  }
  // Tyre tracks, and drains.
  for (const radius of [8.6, 10]) ring(c, '#080c1330', 0.28, [X + 1, Y + 1], radius);
  // prettier-ignore
  for (const [x, y] of [[-6, -8], [4, 8.2], [16.5, 10.5], [-15.5, 6.5], [8.6, 0]] as const) {
    box(c, '#313c4e', x - 0.5, y - 0.35, 1, 0.7, 0.08);
    for (let i = -2; i <= 2; i++) box(c, '#0b0f17', x + i * 0.17 - 0.04, y - 0.24, 0.08, 0.48, 0.03);
  }
}

/** Draws each wall from its start along the x axis. Where two meet, the earlier has the corner. */
function eachWall(c: Canvas, draw: (length: number) => void): void {
  WALLS.forEach(([from, to], index) => {
    const taken = WALLS.slice(0, index).flat();
    const overhang = (end: Point) =>
      taken.some((it) => distance(it, end) === 0) ? -HALF_WALL : HALF_WALL;
    placed(c, from, bearing(from, to), () => {
      c.translate(-overhang(from), 0);
      draw(overhang(from) + distance(from, to) + overhang(to));
    });
  });
}

export function paintCrates(c: Canvas): void {
  eachWall(c, (length) => {
    const count = Math.max(1, Math.round(length / 1.35));
    for (let i = 0; i < count; i++) {
      const at: Point = [((i + 0.5) * length) / count, 0];
      placed(c, at, dice.realInRange(-0.03, 0.03), () => paintCrate(c, length / count - 0.04));
    }
  });
  paintFence(c);
}

function paintCrate(c: Canvas, length: number): void {
  const [x, y] = [length / 2, HALF_WALL + 0.03];
  const colour = dice.pick([...WOOD, ...STEEL]);
  box(c, '#080b11', -x - 0.03, -y - 0.03, length + 0.06, y * 2 + 0.06, 0.09);
  box(c, colour, -x, -y, length, y * 2, 0.06);
  box(c, '#10142445', -x + 0.12, -y + 0.12, length - 0.24, y * 2 - 0.24, 0.02);
  if (WOOD.includes(colour)) {
    for (const plank of [-0.13, 0.13])
      line(c, '#00000038', 0.025, [-x + 0.12, plank], [x - 0.12, plank]);
    const lean = dice.sign() * (y - 0.15);
    line(c, '#00000040', 0.19, [-x + 0.14, -lean], [x - 0.14, lean]);
    line(c, colour, 0.13, [-x + 0.12, -lean], [x - 0.12, lean]);
  } else {
    for (let rib = -x + 0.25; rib < x - 0.2; rib += 0.2)
      box(c, '#ffffff22', rib, -y + 0.17, 0.08, y * 2 - 0.34, 0.03);
  }
  line(c, '#ffffff38', 0.035, [-x + 0.03, y - 0.05], [-x + 0.03, -y + 0.03], [x - 0.05, -y + 0.03]);
}

function paintFence(c: Canvas): void {
  const [x, y] = [X + FENCE / 2, Y + FENCE / 2];
  c.strokeStyle = '#0b0f17';
  c.lineWidth = FENCE + 0.1;
  c.strokeRect(-x, -y, x * 2, y * 2);
  c.strokeStyle = '#39455a';
  c.lineWidth = 0.2;
  c.strokeRect(-x + 0.12, -y + 0.12, x * 2 - 0.24, y * 2 - 0.24);
  line(c, '#0b0f17', 0.3, [-x + 0.12, -1.4], [-x + 0.12, 1.4]);
  line(c, '#4fe0b0', 0.08, [-x + 0.12, -1.3], [-x + 0.12, 1.3]);
  for (const lamp of LAMPS) {
    oval(c, '#1b2230', ...lamp, 0.34);
    oval(c, '#ffe2ad', ...lamp, 0.19);
    glow(c, '255 200 120', 0.8, lamp, FENCE);
  }
}
