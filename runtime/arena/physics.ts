import { ALIVE, GUIDED, SOLID, TURNED, WALKED, WALKING } from './bodies';
import type { Field } from './field';
import { makeNoise } from './senses';
import { Disc, lengthOf } from './space/segment';
import { Errand, followRoute, turn, TURN_SPEED, UNDER_WAY } from './walking';

/** Keeps a heap of entities on one spot from costing the square of their number. */
const MOST_NEIGHBOURS = 48;
/** How much of a walker's push goes sideways, so that two who meet head on pass each other. */
const SIDESTEP = 0.6;
/** A walker that is pressed this deep into a body ahead, as a share of their radii, gains no ground. */
const SQUEEZE = 0.25;
const FOOTSTEP_SECONDS = 0.5;
/** A body moves in hops no longer than this, so that it cannot jump a wall. */
const HOP = 0.2;
const MOST_HOPS = 256;

const disc = new Disc();
const errand = new Errand();

/** Moves every entity by one step. The neighbours must have been rebuilt for it. */
export function moveBodies(field: Field): void {
  const { flags, kind } = field.bodies.columns;
  const { strollSpeed, footsteps } = field.byKind;
  const footfall = field.step % Math.ceil(FOOTSTEP_SECONDS / field.dt) === 0;
  for (let entity = 0; entity < field.bodies.count; entity++) {
    if (!(flags[entity]! & ALIVE)) continue;
    if (strollSpeed[kind[entity]!]! > 0 && !(flags[entity]! & GUIDED)) {
      errand.speed = strollSpeed[kind[entity]!]!;
      if (followRoute(field, entity, errand) !== UNDER_WAY) followRoute(field, entity, errand);
    }
    move(field, entity);
    const was = flags[entity]!;
    flags[entity] = (was & ~(WALKING | WALKED | TURNED)) | (was & WALKING ? WALKED : 0);
    if (footfall && footsteps[kind[entity]!]! > 0) stepLoudly(field, entity);
  }
}

function move(field: Field, entity: number): void {
  const { flags, x, y, vx, vy, radius, kind } = field.bodies.columns;
  const damping = field.byKind.damping[kind[entity]!]!;
  const { dt } = field;
  if ((flags[entity]! & (WALKED | WALKING)) === WALKED) vx[entity] = vy[entity] = 0;
  const moving = vx[entity] !== 0 || vy[entity] !== 0;
  // A script that drives its body turns it too, if it wants to.
  if (moving && flags[entity]! & (WALKING | GUIDED) && !(flags[entity]! & TURNED)) {
    errand.x = x[entity]! + vx[entity]!;
    errand.y = y[entity]! + vy[entity]!;
    errand.speed = TURN_SPEED;
    turn(field, entity, errand);
  }

  const solid = (flags[entity]! & SOLID) !== 0;
  disc.set(0, 0, radius[entity]!);
  if (solid && field.byKind.inverseMass[kind[entity]!]! > 0) separate(field, entity);
  const dx = vx[entity]! * dt + disc.x;
  const dy = vy[entity]! * dt + disc.y;
  if (dx === 0 && dy === 0) return;
  if (damping > 0 && !(flags[entity]! & (WALKING | GUIDED))) {
    vx[entity]! /= 1 + damping * dt;
    vy[entity]! /= 1 + damping * dt;
  }

  disc.x = x[entity]!;
  disc.y = y[entity]!;
  const hops = solid ? Math.ceil(lengthOf(dx, dy) / HOP) : 1;
  for (let hop = 0; hop < hops && hop < MOST_HOPS; hop++) {
    disc.x += dx / hops;
    disc.y += dy / hops;
    if (solid) field.walls.pushOut(disc);
  }
  x[entity] = disc.x;
  y[entity] = disc.y;
}

/**
 * Adds to `disc` the way that the entity must give to the bodies that it overlaps. A walker also
 * holds back behind them, or else a crowd's rear would crush its front.
 */
function separate(field: Field, entity: number): void {
  const { flags, x, y, vx, vy, radius, kind } = field.bodies.columns;
  const { cells, first, next } = field.neighbours;
  const ownX = x[entity]!;
  const ownY = y[entity]!;
  const inverseMass = field.byKind.inverseMass[kind[entity]!]!;
  const sidestep = flags[entity]! & WALKING ? SIDESTEP : 0;
  const reach = disc.radius + field.largestRadius;
  const left = cells.column(ownX - reach);
  const right = cells.column(ownX + reach);
  const bottom = cells.row(ownY + reach);
  let squeeze = 0;
  for (let row = cells.row(ownY - reach); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      let other = first[row * cells.columns + column]!;
      for (let met = 0; other >= 0 && met < MOST_NEIGHBOURS; other = next[other]!, met++) {
        let dx = ownX - x[other]!;
        let dy = ownY - y[other]!;
        const touching = disc.radius + radius[other]!;
        const squared = dx * dx + dy * dy;
        if (squared >= touching * touching || other === entity) continue;
        if (!(flags[other]! & SOLID)) continue;
        const overlap = touching - Math.sqrt(squared);
        if (squared < 1e-12) {
          // On the very same spot, each leaves in a direction of its own.
          dx = ((entity * 7) % 11) - 5.5;
          dy = ((entity * 5) % 13) - 6.5;
        }
        const share = inverseMass / (inverseMass + field.byKind.inverseMass[kind[other]!]!);
        const push = (overlap * share) / Math.sqrt(dx * dx + dy * dy);
        disc.x += (dx - dy * sidestep) * push;
        disc.y += (dy + dx * sidestep) * push;
        if (sidestep > 0 && dx * vx[entity]! + dy * vy[entity]! < 0) {
          squeeze = Math.max(squeeze, (2 * overlap * share) / (touching * SQUEEZE));
        }
      }
    }
  }
  const excess = Math.max(1, Math.sqrt(disc.x * disc.x + disc.y * disc.y) / disc.radius);
  const held = Math.min(1, squeeze) * field.dt;
  disc.x = disc.x / excess - vx[entity]! * held;
  disc.y = disc.y / excess - vy[entity]! * held;
}

function stepLoudly(field: Field, entity: number): void {
  const { x, y, vx, vy } = field.bodies.columns;
  if (lengthOf(vx[entity]!, vy[entity]!) < 0.5) return;
  makeNoise(field, entity, disc.set(x[entity]!, y[entity]!, field.kindOf(entity).footsteps));
}
