// One step of the game: the player, then the soldiers, then what came of it.
import { debug, spawn, world } from './ai';
import { bodyOf, makeNoise, othersNear, stride, walk } from './bodies';
import { passTime } from './clock';
import { CASES, CAST, GATE, PLAYER } from './level';
import { announce, game, newState, type Blow } from './state';
import { ahead, bearing, distance, type Point } from './vectors';
import { BODY_RADIUS, cast, fitted, nearestOn } from './walls';

export const STEP = 1 / 60;

const SPEED = { run: 5, sneak: 2.4, lostPerCase: 0.6 };
const FOOTSTEP = { every: 2.2, radius: 5 };
const GUN = { damage: 26, range: 16, rest: 0.28, noise: 14 };
/** How long blows and noises are kept, for the soldiers' ears and for the picture. */
const MEMORY = 1.5;

export interface Controls {
  /** Each of its numbers is -1, 0 or 1. */
  readonly move: Point;
  readonly aim: Point;
  readonly sneaks: boolean;
  readonly fires: boolean;
}

export function newGame(): void {
  for (const agent of world.agents()) world.despawn(agent);
  Object.assign(game, newState());
  game.bodies.forEach((body, entity) => {
    body.agent = spawn(entity);
    world.set(body.agent, 'health', body.health);
  });
}

export function step(controls: Controls): void {
  // While the debugger holds the AI, the yard stands still with it.
  const known = game.blows.length;
  if (!debug?.held) {
    passTime(STEP);
    if (game.outcome === 'open') play(controls);
  }
  world.step(STEP);
  game.blows.slice(known).forEach(land);
  for (const body of game.bodies) body.health = world.get(body.agent, 'health');
  if (debug?.held) return;

  if (bodyOf(PLAYER).health <= 0) game.outcome = 'lost';
  jostle();
  game.blows = game.blows.filter(({ time }) => game.time - time < MEMORY);
  game.noises = game.noises.filter(({ time }) => game.time - time < MEMORY);
}

function play({ move, aim, sneaks, fires }: Controls): void {
  const me = bodyOf(PLAYER);
  const carried = CASES.length - game.cases.length;
  const speed = sneaks ? SPEED.sneak : SPEED.run - carried * SPEED.lostPerCase;
  const footsteps = Math.floor(me.walked / FOOTSTEP.every);
  if (move[0] || move[1]) {
    game.goal = null;
    stride(me, bearing([0, 0], move), speed * STEP);
  } else if (game.goal && walk(me, game.goal, speed, 0.1, STEP) !== 'walking') game.goal = null;
  if (!sneaks && Math.floor(me.walked / FOOTSTEP.every) > footsteps)
    makeNoise(PLAYER, FOOTSTEP.radius);
  if (!game.goal || fires) me.facing = bearing(me.at, aim);
  if (fires && game.time >= game.nextShot) shoot();

  game.cases = game.cases.filter((spot) => distance(spot, me.at) > 1);
  if (game.cases.length === 0 && distance(GATE, me.at) < 1.8) {
    game.outcome = 'won';
    world.set(me.agent, 'threat', 0);
  }
}

function shoot(): void {
  const { at: from, facing, agent } = bodyOf(PLAYER);
  const end = cast(from, facing, GUN.range);
  const victim = othersNear(PLAYER, from, '').find((other) => {
    const { at } = bodyOf(other);
    return distance(at, nearestOn([from, end], at)) < BODY_RADIUS * 1.3;
  });
  const to = victim === undefined ? end : ahead(from, facing, distance(from, bodyOf(victim).at));
  const { time } = game;
  game.blows.push({ weapon: 'gun', by: PLAYER, victim, damage: GUN.damage, from, to, time });
  game.nextShot = time + GUN.rest;
  makeNoise(PLAYER, GUN.noise);
  // Soldiers spend their grenades only on an intruder who has fired.
  world.set(agent, 'threat', 1);
}

function land({ by, victim, damage }: Blow): void {
  if (victim === undefined || game.outcome === 'won') return;
  const { agent } = bodyOf(victim);
  const left = Math.max(0, world.get(agent, 'health') - damage);
  world.set(agent, 'health', left);
  if (victim === PLAYER) announce(`${CAST[by]!.name} hit you for ${Math.round(damage)}.`);
  else world.send(agent, 'Hit');
  if (victim !== PLAYER && left === 0) announce(`${CAST[victim]!.name} is down.`);
}

/** Bodies that overlap drift apart. */
function jostle(): void {
  const standing = game.bodies.filter(({ health }) => health > 0);
  for (const body of standing) {
    for (const other of standing) {
      const overlap = BODY_RADIUS * 2 - distance(body.at, other.at);
      if (other === body || overlap <= 0) continue;
      body.at = fitted(ahead(body.at, bearing(other.at, body.at), overlap * 0.05));
    }
  }
}
