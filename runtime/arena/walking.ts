import { TURNED, WALKED, WALKING } from './bodies';
import type { Field } from './field';
import { MAX_CORNERS } from './space/navigation';
import { Disc, lengthOf, Segment, type Spot } from './space/segment';

export const UNDER_WAY = 0;
export const ARRIVED = 1;
/** There is no way, or others have stood in it for too long. */
export const BLOCKED = 2;
export type Progress = typeof UNDER_WAY | typeof ARRIVED | typeof BLOCKED;

/** Where to walk, how fast, and how near is near enough. Reused like a `Segment`. */
export class Errand {
  x = 0.5;
  y = 0.5;
  speed = 0.5;
  within = 0.5;
}

/** How fast an entity turns of its own accord, in radians a second. */
export const TURN_SPEED = 10;

/** A goal that has moved this far gets a new path. */
const DRIFT = 1;
/** Progress is judged each time that a walker has tried to cover this distance. */
const STRETCH = 1.5;
const STALLS_TO_GIVE_UP = 4;
/** A walker that is held up this near to its goal has joined the crowd there. */
const CROWD = 2.5;
const ROUTE_POINT_RADIUS = 0.5;

const way = new Segment();
const footing = new Disc();

/**
 * Moves the entity on for this one step. It stops unless it is asked again, so an aborted task has
 * nothing to undo, and the task that takes over cannot be undone by it.
 */
export function walk(field: Field, entity: number, errand: Errand): Progress {
  const c = field.bodies.columns;
  const x = c.x[entity]!;
  const y = c.y[entity]!;
  const left = lengthOf(errand.x - x, errand.y - y);
  // The slack allows for positions being rounded to 32 bits.
  const isNear = left <= errand.within + 1e-3;
  if (isNear && (left < 0.5 || !field.walls.block(wayTo(field, entity, errand)))) return ARRIVED;
  if (!(left < Infinity)) return BLOCKED;

  const drift = lengthOf(errand.x - c.plannedX[entity]!, errand.y - c.plannedY[entity]!);
  let stale = (c.flags[entity]! & (WALKED | WALKING)) === 0 || !(drift <= DRIFT);
  if (stale) {
    c.stalls[entity] = 0;
    c.effort[entity] = 0;
  } else if (c.effort[entity]! >= STRETCH && isHeldUp(field, entity)) {
    stale = true;
    const isLastLeg = c.cornerCount[entity] === c.nextCorner[entity];
    if (isLastLeg && left <= errand.within + CROWD) return ARRIVED;
    if (c.stalls[entity]! >= STALLS_TO_GIVE_UP) {
      c.plannedX[entity] = NaN;
      return BLOCKED;
    }
  }
  if (c.effort[entity] === 0) {
    c.markX[entity] = x;
    c.markY[entity] = y;
  }
  if ((stale || c.nextCorner[entity] === MAX_CORNERS) && !plan(field, entity, errand))
    return BLOCKED;

  const stride = errand.speed * field.dt;
  const turning = c.nextCorner[entity]! < c.cornerCount[entity]!;
  const corner = (entity * MAX_CORNERS + c.nextCorner[entity]!) * 2;
  const dx = (turning ? c.corners[corner]! : errand.x) - x;
  const dy = (turning ? c.corners[corner + 1]! : errand.y) - y;
  const distance = lengthOf(dx, dy);
  if (turning && distance <= stride + c.radius[entity]! / 2) c.nextCorner[entity]!++;
  const pace = distance === 0 ? 0 : Math.min(errand.speed / distance, 1 / field.dt);
  c.vx[entity] = dx * pace;
  c.vy[entity] = dy * pace;
  c.goalX[entity] = errand.x;
  c.goalY[entity] = errand.y;
  c.effort[entity]! += stride;
  c.flags[entity]! |= WALKING;
  return UNDER_WAY;
}

/** Whether the entity can stand on a spot, and walk there. */
export function canReach(field: Field, entity: number, spot: Spot): boolean {
  const { x, y, radius } = field.bodies.columns;
  field.walls.pushOut(footing.set(spot.x, spot.y, radius[entity]!));
  if (footing.x !== spot.x || footing.y !== spot.y) return false;
  way.set(x[entity]!, y[entity]!, spot.x, spot.y, 0);
  return !field.walls.block(way) || field.navigationOf(entity).joins(way);
}

function wayTo(field: Field, entity: number, errand: Errand): Segment {
  way.ax = field.bodies.columns.x[entity]!;
  way.ay = field.bodies.columns.y[entity]!;
  way.bx = errand.x;
  way.by = errand.y;
  way.margin = 0;
  return way;
}

/** Judges the stretch that the walker has just tried to cover, and starts the next. */
function isHeldUp(field: Field, entity: number): boolean {
  const { x, y, markX, markY, effort, stalls } = field.bodies.columns;
  const covered = lengthOf(x[entity]! - markX[entity]!, y[entity]! - markY[entity]!);
  stalls[entity] = covered < effort[entity]! * 0.3 ? stalls[entity]! + 1 : 0;
  effort[entity] = 0;
  return stalls[entity] > 0;
}

/** False where there is no way. */
function plan(field: Field, entity: number, errand: Errand): boolean {
  const c = field.bodies.columns;
  const at = entity * MAX_CORNERS * 2;
  const count = field.navigationOf(entity).plan(wayTo(field, entity, errand), c.corners, at);
  if (count < 0) return false;
  c.cornerCount[entity] = count;
  c.nextCorner[entity] = 0;
  c.plannedX[entity] = errand.x;
  c.plannedY[entity] = errand.y;
  return true;
}

/**
 * Walks towards the next point of the entity's route, starting with the nearest, and on arriving
 * makes the following one next. The errand gives the speed.
 */
export function followRoute(field: Field, entity: number, errand: Errand): Progress {
  const { route } = field.kindOf(entity);
  if (!route) return BLOCKED;
  const { points } = route;
  const { x, y, waypoint } = field.bodies.columns;
  if (waypoint[entity]! < 0) {
    let least = Infinity;
    for (let i = 0; i < points.length; i++) {
      const distance = lengthOf(points[i]![0] - x[entity]!, points[i]![1] - y[entity]!);
      if (distance >= least) continue;
      least = distance;
      waypoint[entity] = i;
    }
  }
  const lap = route.backAndForth ? Math.max(1, points.length * 2 - 2) : points.length;
  const stop = waypoint[entity]!;
  const point = points[stop < points.length ? stop : lap - stop]!;
  errand.x = point[0];
  errand.y = point[1];
  errand.within = ROUTE_POINT_RADIUS;
  const progress = walk(field, entity, errand);
  if (progress !== UNDER_WAY) waypoint[entity] = (stop + 1) % lap;
  return progress;
}

/**
 * Turns the entity towards the errand's spot for this one step, at its speed in radians a second,
 * and answers whether it now faces it.
 */
export function turn(field: Field, entity: number, errand: Errand): boolean {
  const { x, y, faceX, faceY, flags } = field.bodies.columns;
  flags[entity]! |= TURNED;
  const distance = lengthOf(errand.x - x[entity]!, errand.y - y[entity]!);
  if (!(distance > 1e-6)) return true;
  const dx = (errand.x - x[entity]!) / distance;
  const dy = (errand.y - y[entity]!) / distance;
  const fx = faceX[entity]!;
  const fy = faceY[entity]!;
  // A rotation by the tangent of its half angle needs no sine; the cube brings it close to the angle.
  const half = Math.min(errand.speed * field.dt, Math.PI) / 2;
  const tangent = half + (half * half * half) / 3;
  const cosine = (1 - tangent * tangent) / (1 + tangent * tangent);
  if (half >= Math.PI / 2 || fx * dx + fy * dy >= cosine) {
    faceX[entity] = dx;
    faceY[entity] = dy;
    return true;
  }
  const sine = ((fx * dy - fy * dx < 0 ? -2 : 2) * tangent) / (1 + tangent * tangent);
  const length = lengthOf(fx, fy);
  faceX[entity] = (fx * cosine - fy * sine) / length;
  faceY[entity] = (fx * sine + fy * cosine) / length;
  return false;
}
