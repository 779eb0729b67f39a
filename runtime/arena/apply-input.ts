import type { Problem } from '../document/problem';
import { force, runningTasks } from '../engine/inspect';
import type { Run } from '../engine/run';
import { addressOf } from '../engine/template';
import { fitsType, itemTypeOf, typedOf, typeLabel } from '../expression/values';
import { typeOfValue, type Typed, type TypeOrName, type Value } from '../expression/values';
import type { Arena } from './arena';
import { DOOMED, GUIDED, WALKED } from './bodies';
import { describeInScene } from './check-scene';
import { damage } from './health';
import type { ArenaInput } from './input';
import { MAX_ENTITIES, PLAYER, type SceneDocument } from './scene';
import { makeNoise } from './senses';
import { clamp, Disc, lengthOf } from './space/segment';

type Refusal = Pick<Problem, 'message' | 'remedy'>;
type Input<Type = Exclude<ArenaInput['type'], 'reload'>> = ArenaInput & { type: Type };

/** Of a steered entity, in metres a second. */
const STEERING_SPEED = 5;

/** For an entity key, or in a list of them, a name stands for that entity. Nothing where no entity has it. */
export function valueFor(arena: Arena, type: TypeOrName | undefined, given: Value): unknown {
  const typed = type && typedOf(type);
  if (typed?.item && Array.isArray(given))
    return (given as Value[]).map((item) => valueFor(arena, itemTypeOf(typed), item));
  if (typed?.type !== 'entity' || typeof given !== 'string') return given;
  const entity = arena.field.names.find(given);
  return entity < 0 ? undefined : entity;
}

export function applyInput(arena: Arena, input: Input): Refusal | undefined {
  const { field, world } = arena;
  const numbers = Object.entries(input).flatMap(([name, it]): unknown =>
    name === 'value' ? [] : it,
  );
  if (numbers.some((it) => typeof it === 'number' && !Number.isFinite(it))) {
    return {
      message: `This ${input.type} input holds a number that is not finite.`,
      remedy: 'Give an ordinary number.',
    };
  }
  if (input.type === 'spawn') return spawn(arena, input);
  if (input.type === 'noise') {
    field.neighbours.rebuild();
    return void makeNoise(
      field,
      arena.find(PLAYER),
      new Disc().set(...input.position, Math.max(0, input.loudness ?? 1)),
    );
  }

  const entity = arena.find(input.entity);
  if (entity < 0) {
    return {
      message: `There is no entity ${JSON.stringify(input.entity)} in play.`,
      remedy: 'Name one that is in the scene.',
    };
  }
  const { flags } = field.bodies.columns;
  switch (input.type) {
    case 'steer': {
      const [x, y] = input.direction;
      const pace = STEERING_SPEED / Math.max(1, lengthOf(x, y));
      flags[entity]! |= GUIDED;
      return void field.drive(entity, x * pace, y * pace);
    }
    case 'place':
      if (flags[entity]! & WALKED) field.drive(entity, 0, 0);
      flags[entity]! |= GUIDED;
      return void field.place(entity, ...onFloor(arena, input.position));
    case 'remove':
      return void (flags[entity]! |= DOOMED);
    case 'damage':
      return void damage(world, field, entity, input.amount);
  }

  const agent = arena.agentOf(entity);
  const name = arena.nameOf(entity);
  if (agent < 0) return { message: `"${name}" runs no tree.`, remedy: 'Name an agent.' };
  if (input.type === 'send') return void world.send(agent, input.event);
  if (input.type === 'set') return world.visit(agent, (run) => setKey(arena, run, input));
  const tasks = runningTasks(world, agent).filter(
    ({ tree, id }) => tree === input.tree && id === input.node,
  );
  for (const task of tasks) force(world, agent, addressOf(task), input.result);
  if (tasks.length > 0) return undefined;
  return {
    message: `"${name}" is not running the task "${input.node}".`,
    remedy: 'Force a task while it runs.',
  };
}

function setKey(arena: Arena, run: Run, { key, value: given }: Input<'set'>): Refusal | undefined {
  if (given === undefined) return void run.clear(key);
  const type = (run.find(key) as Typed | undefined) ?? typeOfValue(given);
  const value = valueFor(arena, type, given);
  if (type && fitsType(value, type)) return void run.set(key, value);
  const wanted = describeInScene(type ?? 'double', 'in play');
  return {
    message: `The key "${key}"${type ? ` (${typeLabel(type)})` : ''} cannot hold ${JSON.stringify(given)}.`,
    remedy: `Give ${wanted}.`,
  };
}

/** Which of the scene's entities a spawn input copies; -1 with none. */
export function kindToSpawn({ entities }: SceneDocument, like: string | undefined): number {
  return entities.findIndex((it) => (like ? it.name === like : it.behaviourTree?.tree));
}

function spawn(arena: Arena, { like, position }: Input<'spawn'>): Refusal | undefined {
  const kind = kindToSpawn(arena.scene, like);
  if (kind < 0) {
    const message = like
      ? `The scene has no entity named "${like}".`
      : 'The scene has no agent to copy.';
    return { message, remedy: 'Add one to the scene.' };
  }
  if (arena.field.bodies.count >= MAX_ENTITIES) {
    return {
      message: `A run holds at most ${MAX_ENTITIES.toLocaleString('en')} entities.`,
      remedy: 'Restart it.',
    };
  }
  return void arena.spawnCopy(kind, onFloor(arena, position));
}

function onFloor({ scene: { size } }: Arena, [x, y]: readonly [number, number]): [number, number] {
  return [clamp(x, -size[0] / 2, size[0] / 2), clamp(y, -size[1] / 2, size[1] / 2)];
}
