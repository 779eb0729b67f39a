// What changes in each frame: the soldiers' views, noises, shots, blasts and speech. All measures are in metres.
import { world } from '../ai';
import { CAST, PLAYER, REACH } from '../level';
import { game, type Blow, type Body } from '../state';
import { ahead, bearing, between, type Point } from '../vectors';
import { cast } from '../walls';
import { box, fade, glow, line, oval, placed, ring, type Canvas } from './brush';
import { GUN_LENGTHS } from './figures';
import { FONT, METRE } from './measures';

const RAYS = 56;
const MOODS = { calm: '150 200 255', uneasy: '255 190 70', hostile: '255 80 70' };
const PAPER = '#f2f0e8';
const FIRE = '255 200 110';

function moodOf({ agent }: Body): keyof typeof MOODS {
  const alarm = world.get(agent, 'alarm');
  if (alarm === 'Combat') return 'hostile';
  const isUneasy = world.get(agent, 'meter') > 0.3 || world.isSet(agent, 'noise');
  return alarm === 'Search' || isUneasy ? 'uneasy' : 'calm';
}

/** Under the crates and the people. */
export function paintViews(c: Canvas): void {
  game.bodies.forEach((body, entity) => {
    if (body.health <= 0) return;
    if (entity === PLAYER) return glow(c, '70 230 180', 0.22, body.at, 2.2);
    const { cone, range } = CAST[entity]!;
    const rgb = MOODS[moodOf(body)];
    c.fillStyle = fade(c, rgb, 0.34, body.at, range * 1.2);
    c.beginPath();
    c.moveTo(...body.at);
    for (let i = 0; i <= RAYS; i++)
      c.lineTo(...cast(body.at, body.facing + cone * (i / RAYS - 0.5), range));
    c.fill();
  });
  for (const spot of game.cases) glow(c, FIRE, 0.42 + 0.12 * Math.sin(game.time * 3), spot, 1.8);
  for (const { at, radius, time } of game.noises) {
    const age = (game.time - time) / 0.7;
    if (age < 1)
      ring(c, `rgb(150 240 215 / ${0.3 * (1 - age)})`, 0.08, at, radius * Math.sqrt(age));
  }
  if (game.goal) ring(c, '#4fe0b0', 0.08, game.goal, 0.35);
  for (const body of game.bodies) paintFeet(c, body);
}

function paintFeet(c: Canvas, { at, facing, walked, health }: Body): void {
  if (health <= 0) return;
  oval(c, '#02050c70', at[0] + 0.14, at[1] + 0.2, 0.6);
  for (const side of [-1, 1]) {
    const hip = ahead(at, facing + Math.PI / 2, side * 0.22);
    oval(
      c,
      '#0a0d14',
      ...ahead(hip, facing, side * Math.sin(walked * 3) * 0.42),
      0.24,
      0.13,
      facing,
    );
  }
}

/** Over the crates and the people. */
export function paintAction(c: Canvas): void {
  c.lineCap = 'round';
  game.bodies.forEach((body, entity) => {
    paintAim(c, body, entity);
    if (entity !== PLAYER && body.health > 0) paintMeter(c, body);
  });
  c.globalCompositeOperation = 'lighter';
  for (const blow of game.blows) paintBlow(c, blow, game.time - blow.time);
  c.globalCompositeOperation = 'source-over';
  for (const body of game.bodies) paintSpeech(c, body);
}

function paintSpeech(c: Canvas, { at, health, speech }: Body): void {
  if (health <= 0 || !speech || speech.until <= game.time) return;
  placed(c, [at[0], Math.max(at[1] - 1.35, 0.4 - REACH[1])], 0, () => {
    // Text is laid out in pixels.
    c.scale(1 / METRE, 1 / METRE);
    Object.assign(c, { font: `600 15px ${FONT}`, textAlign: 'center', textBaseline: 'middle' });
    const width = c.measureText(speech.text).width + 20;
    placed(c, [0, 11], Math.PI / 4, () => box(c, PAPER, -5, -5, 10, 10, 2));
    box(c, PAPER, -width / 2, -13, width, 26, 13);
    c.fillStyle = '#141a26';
    c.fillText(speech.text, 0, 1);
  });
}

function muzzleOf(entity: number, from: Point, to: Point): Point {
  return ahead(from, bearing(from, to), GUN_LENGTHS[CAST[entity]!.look]);
}

function paintAim(c: Canvas, { at, aim }: Body, entity: number): void {
  if (aim?.weapon === 'gun') {
    const colour = `rgb(255 90 80 / ${0.1 + 0.55 * aim.progress})`;
    line(c, colour, 0.04, muzzleOf(entity, at, aim.at), aim.at);
  } else if (aim?.weapon === 'grenade') {
    const [x, y] = between(at, aim.at, aim.progress);
    const height = Math.sin(aim.progress * Math.PI) * 2;
    ring(c, '#ff5a50aa', 0.07, aim.at, 1.6, aim.progress);
    oval(c, '#00000070', x, y, 0.16);
    oval(c, '#070a10', x, y - height, 0.23);
    oval(c, '#b9d17a', x, y - height, 0.17);
  }
}

/** How near a soldier is to raising the alarm. */
function paintMeter(c: Canvas, body: Body): void {
  const meter = world.get(body.agent, 'meter');
  if (meter <= 0 || moodOf(body) === 'hostile') return;
  ring(c, '#ffffff20', 0.1, body.at, 0.85);
  ring(c, `rgb(${MOODS.uneasy})`, 0.1, body.at, 0.85, meter);
}

function paintBlow(c: Canvas, { weapon, by, victim, from, to, time }: Blow, age: number): void {
  const isBlast = weapon === 'grenade';
  const left = 1 - age / (isBlast ? 0.6 : 0.22);
  if (left <= 0) return;
  const rgb = by === PLAYER ? '130 255 215' : FIRE;
  if (weapon === 'gun') {
    const muzzle = muzzleOf(by, from, to);
    const tail = between(muzzle, to, (1 - left) ** 2);
    line(c, `rgb(${rgb} / ${left * 0.3})`, 0.24, tail, to);
    line(c, `rgb(255 250 230 / ${left})`, 0.06, tail, to);
    glow(c, rgb, left ** 2 * 0.8, muzzle, 1.6);
  }
  const size = isBlast ? 3 : victim === undefined ? 0.6 : 1;
  glow(c, isBlast ? '255 140 50' : rgb, left * (isBlast ? 1 : 0.5), to, size * 1.2);
  if (isBlast) ring(c, `rgb(${FIRE} / ${left})`, 0.15, to, size * (1 - left ** 2));
  for (let spark = 0; spark < 8; spark++) {
    const angle = time * 91 + spark * 2.4;
    const far = size * (1.15 - left) * (0.6 + (spark % 3) * 0.25);
    line(c, `rgb(${FIRE} / ${left})`, 0.05, ahead(to, angle, far * 0.7), ahead(to, angle, far));
  }
}
