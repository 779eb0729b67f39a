import type { Slot } from '../engine/key-table';
import type { Run } from '../engine/run';
import type { Engine } from '../engine/world';
import { isNumberType } from '../expression/values';
import { ALIVE, DOOMED } from './bodies';
import type { Field } from './field';
import { componentOf } from './scene';
import { clamp, Disc, Spot } from './space/segment';

// An agent's health lives in a key, so that its tree and scripts may change it too.

const splash = new Disc();
const source = new Spot();

/** Lowers an entity's health, if it has any, and sends it `Hit`, then `Died` if none is left. */
export function damage(
  world: Engine,
  field: Field,
  entity: number,
  amount: number,
  attacker = entity,
): void {
  const { agent, health, x, y, radius } = field.bodies.columns;
  const { maxHealth } = field.kindOf(entity);
  if (agent[entity]! >= 0 && maxHealth > 0) world.visit(agent[entity]!, readHealth, field);
  if (field.isDown(entity)) return;
  splash.set(x[entity]!, y[entity]!, radius[entity]! + 0.6);
  field.effects.add('hit', splash, source.set(x[attacker]!, y[attacker]!));
  health[entity] = clamp(health[entity]! - amount, 0, maxHealth);
  if (agent[entity]! >= 0) {
    world.visit(agent[entity]!, writeHealth, field);
    world.send(agent[entity]!, 'Hit');
  }
  if (field.isDown(entity)) die(world, field, entity);
}

/** Takes up what trees and scripts have written to health keys. */
export function followHealthKeys(world: Engine, field: Field): void {
  const { agent, flags, kind } = field.bodies.columns;
  const { maxHealth } = field.byKind;
  for (let entity = 0; entity < field.bodies.count; entity++) {
    if (agent[entity]! < 0 || !(flags[entity]! & ALIVE)) continue;
    if (maxHealth[kind[entity]!]! > 0) world.visit(agent[entity]!, readHealth, field);
  }
}

/** Gives a new agent its health key, at full health. */
export function startHealth(run: Run, field: Field): void {
  const { maxHealth, healthKey } = field.kindOf(run.entity);
  if (maxHealth === 0 || healthKey === '') return;
  const key = run.declare(healthKey, 'float');
  if (isNumberType(key.type!)) run.reset(key, maxHealth);
}

function keyOf(run: Run, field: Field): Slot | undefined {
  const { maxHealth, healthKey } = field.byKind;
  const kind = field.bodies.columns.kind[run.entity]!;
  const key = maxHealth[kind]! > 0 ? run.find(healthKey[kind]!) : undefined;
  return key && isNumberType(key.type!) ? key : undefined;
}

function readHealth(run: Run, field: Field): void {
  const { entity } = run;
  const key = keyOf(run, field);
  if (!key || !run.isSet(key)) return;
  const { health } = field.bodies.columns;
  const value = run.number(key);
  if (Math.fround(value) === health[entity]) return;
  const wasDown = field.isDown(entity);
  health[entity] = clamp(value || 0, 0, field.kindOf(entity).maxHealth);
  if (Math.fround(value) !== health[entity]) writeHealth(run, field);
  if (!wasDown && field.isDown(entity)) die(run.world, field, entity);
}

function writeHealth(run: Run, field: Field): void {
  const key = keyOf(run, field);
  if (!key) return;
  const health = field.bodies.columns.health[run.entity]!;
  // A whole-number key must not round a survivor down to nothing.
  run.setNumber(key, key.type === 'int' ? Math.ceil(health) : health);
}

function die(world: Engine, field: Field, entity: number): void {
  const { agent, flags, health, homeX, homeY } = field.bodies.columns;
  const kind = field.kindOf(entity);
  if (agent[entity]! >= 0) world.send(agent[entity]!, 'Died');
  const { whenEmpty } = componentOf(kind.entity, 'health');
  if (whenEmpty === 'remove') flags[entity]! |= DOOMED;
  if (whenEmpty !== 'respawn') return;
  field.place(entity, homeX[entity]!, homeY[entity]!);
  health[entity] = kind.maxHealth;
  if (agent[entity]! >= 0) world.visit(agent[entity]!, writeHealth, field);
}
