import { HEARD } from './bodies';
import type { Field } from './field';
import { COMPONENT_DEFAULTS } from './scene';
import { Disc, lengthOf, Segment } from './space/segment';

/** What is this near to a body's edge is noticed whichever way the body faces. */
const ARM_LENGTH = 0.6;

const area = new Disc();
const line = new Segment();

/** Whether another entity is within the looker's cone and range, and behind no wall. */
export function sees(field: Field, entity: number, other: number): boolean {
  const { x, y, faceX, faceY, radius } = field.bodies.columns;
  const { sightRange, sightCosine } = field.kindOf(entity);
  const dx = x[other]! - x[entity]!;
  const dy = y[other]! - y[entity]!;
  if (dx * dx + dy * dy > sightRange * sightRange) return false;
  const distance = lengthOf(dx, dy);
  const inCone = dx * faceX[entity]! + dy * faceY[entity]! >= distance * sightCosine;
  if (!inCone && distance > radius[entity]! + radius[other]! + ARM_LENGTH) return false;
  return !field.walls.block(line.set(x[entity]!, y[entity]!, x[other]!, y[other]!, 0));
}

/** The nearest entity of a picked kind that the looker sees, or -1. */
export function look(field: Field, entity: number, picked: Uint8Array): number {
  const { x, y, kind } = field.bodies.columns;
  const { neighbours } = field;
  const count = neighbours.within(
    area.set(x[entity]!, y[entity]!, field.kindOf(entity).sightRange),
  );
  let nearest = -1;
  let least = Infinity;
  for (let i = 0; i < count; i++) {
    const other = neighbours.found[i]!;
    if (!picked[kind[other]!] || other === entity || field.isDown(other)) continue;
    const distance = lengthOf(x[other]! - area.x, y[other]! - area.y);
    if (distance >= least || !sees(field, entity, other)) continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

/**
 * Leaves a noise with everyone in earshot. Its `radius` is its loudness: at 1 it carries as far as a
 * listener's hearing. Walls do not stop it. The source is an entity, or -1.
 */
export function makeNoise(field: Field, source: number, noise: Disc): void {
  const { x, y, heard } = field.bodies.columns;
  const { neighbours } = field;
  const serial = ++field.noises;
  const loudness = noise.radius;
  const team = source < 0 ? -1 : field.kindOf(source).team;
  const count = neighbours.within(area.set(noise.x, noise.y, field.keenestHearing * loudness));
  for (let i = 0; i < count; i++) {
    const listener = neighbours.found[i]!;
    const kind = field.kindOf(listener);
    const distance = lengthOf(x[listener]! - noise.x, y[listener]! - noise.y);
    if (listener === source || distance >= kind.hearing * loudness) continue;
    for (let slot = kind.team === team ? 1 : 0; slot < 2; slot++) {
      const at = (listener * 2 + slot) * HEARD.length;
      heard[at + HEARD.x] = noise.x;
      heard[at + HEARD.y] = noise.y;
      heard[at + HEARD.source] = source;
      heard[at + HEARD.step] = field.step;
      heard[at + HEARD.serial] = serial;
    }
  }
  area.radius = COMPONENT_DEFAULTS.senses.hearing * loudness;
  field.effects.add('noise', area);
}
