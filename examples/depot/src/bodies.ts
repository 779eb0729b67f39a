// What a body can do, be it the player's or a soldier's.
import { CAST } from './level';
import { game, type Body } from './state';
import { ahead, bearing, clamp, distance, turnBetween, type Point } from './vectors';
import { fitted, isClear, nextStop } from './walls';

/** In radians a second. */
const TURN_SPEED = 7;

export const bodyOf = (entity: number) => game.bodies[entity]!;

export function turn(body: Body, to: Point, dt: number): void {
  body.facing += clamp(turnBetween(body.facing, bearing(body.at, to)), TURN_SPEED * dt);
}

export function stride(body: Body, angle: number, metres: number): void {
  body.at = fitted(ahead(body.at, angle, metres));
  body.walked += metres;
}

/** Goes one step's way round the walls. */
export function walk(body: Body, to: Point, speed: number, within: number, dt: number) {
  const gap = distance(body.at, fitted(to));
  if (gap <= Math.max(within, 0.05) && isClear(body.at, fitted(to))) return 'there';
  const stop = nextStop(body.at, to);
  if (!stop) return 'blocked';
  turn(body, stop, dt);
  stride(body, bearing(body.at, stop), Math.min(speed * dt, distance(body.at, stop)));
  return 'walking';
}

export function sees(entity: number, other: number): boolean {
  const [{ at, facing }, there, { cone, range }] = [
    bodyOf(entity),
    bodyOf(other).at,
    CAST[entity]!,
  ];
  const isAhead = Math.abs(turnBetween(facing, bearing(at, there))) <= cone / 2;
  return isAhead && distance(at, there) <= range && isClear(at, there);
}

/** Those who still stand and have one of these names or teams, nearest first. Empty text means all. */
export function othersNear(entity: number, spot: Point, names: string): number[] {
  const wanted = names.split(',').map((name) => name.trim());
  const gap = (other: number) => distance(spot, bodyOf(other).at);
  return CAST.flatMap(({ name, team }, other) => {
    const isWanted = names === '' || wanted.includes(name) || wanted.includes(team);
    return isWanted && other !== entity && bodyOf(other).health > 0 ? other : [];
  }).sort((a, b) => gap(a) - gap(b));
}

export function makeNoise(by: number, radius: number): void {
  game.noises.push({ by, at: bodyOf(by).at, radius, time: game.time });
}
