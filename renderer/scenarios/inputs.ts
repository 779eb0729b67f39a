import type { ScenarioInput, TimedInput } from '../../runtime/arena/scenarios/scenario';
import { PLAYER, type SceneDocument } from '../../runtime/arena/scene';
import { entityOptions } from '../forms/scene/entity-options';

export type InputType = ScenarioInput['type'];

/** Each as an entry of the menu, and as the verb that begins its row. */
export const INPUT_WORDS: Readonly<Record<InputType, { title: string; verb: string }>> = {
  place: { title: 'Place an entity', verb: 'Place' },
  steer: { title: 'Steer an entity', verb: 'Steer' },
  set: { title: 'Set a key', verb: 'Set on' },
  send: { title: 'Send an event', verb: 'Send to' },
  damage: { title: 'Damage an entity', verb: 'Damage' },
  noise: { title: 'Make a noise', verb: 'Noise' },
  spawn: { title: 'Spawn an entity', verb: 'Spawn' },
  remove: { title: 'Remove an entity', verb: 'Remove' },
  force: { title: 'Force a task’s result', verb: 'Force' },
};

export function firstAgent(scene: SceneDocument | undefined): string {
  return entityOptions(scene, { only: (it) => it.behaviourTree?.tree })[0]?.value ?? '';
}

export function newInput(
  type: InputType,
  at: number,
  scene: SceneDocument | undefined,
): TimedInput {
  const entity = firstAgent(scene);
  const mover = scene?.entities.some(({ name }) => name === PLAYER) ? PLAYER : entity;
  const inputs: { [Type in InputType]: ScenarioInput & { type: Type } } = {
    place: { type: 'place', entity: mover, position: [0, 0] },
    steer: { type: 'steer', entity: mover, direction: [1, 0] },
    set: { type: 'set', entity, key: '' },
    send: { type: 'send', entity, event: '' },
    damage: { type: 'damage', entity, amount: 10 },
    noise: { type: 'noise', position: [0, 0] },
    spawn: { type: 'spawn', position: [0, 0] },
    remove: { type: 'remove', entity: mover },
    force: { type: 'force', entity, tree: '', node: '', result: 'success' },
  };
  return { ...inputs[type], at };
}
