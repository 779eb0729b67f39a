import { fileKind } from '../../document/paths';
import { kindToSpawn } from '../apply-input';
import { type ArenaSetup, DEFAULT_DT } from '../arena';
import { Field } from '../field';
import type { ArenaInput } from '../input';
import { entityCount } from '../kinds';
import type { ScenarioDocument, TimedInput } from './scenario';

/** A run that was played by hand. */
export interface Recording {
  /** The path of the tree or scene. */
  readonly origin: string;
  readonly setup: ArenaSetup;
  readonly inputs: readonly { readonly step: number; readonly input: ArenaInput }[];
}

/** The time of a step, with just enough digits to lead back to it. */
export function timeOf(step: number): number {
  return Number((step * DEFAULT_DT).toFixed(2));
}

/** What a scenario needs to play this run again. Reloads of edited files are left out. */
export function replayOf({
  origin,
  setup,
  inputs,
}: Recording): Pick<ScenarioDocument, 'scene' | 'agents' | 'seed' | 'presets' | 'inputs'> {
  // Only spawning gives out ids and names, so nothing has to be played to learn them.
  const field = new Field(setup.scene, DEFAULT_DT);
  const timed: TimedInput[] = [];
  for (const { step, input } of inputs) {
    if (input.type === 'reload') continue;
    if (input.type === 'spawn') {
      field.add({
        kind: kindToSpawn(setup.scene, input.like),
        copy: true,
        position: [0, 0],
        facing: 0,
      });
    }
    const isNumbered = 'entity' in input && typeof input.entity === 'number';
    const next = {
      ...input,
      at: timeOf(step),
      ...(isNumbered && { entity: field.names.of(input.entity as number) }),
    };
    // A drag gives many places between two steps, and only the last counts.
    const last = timed.at(-1);
    if (
      last?.type === 'place' &&
      next.type === 'place' &&
      last.at === next.at &&
      last.entity === next.entity
    )
      timed.pop();
    timed.push(next);
  }
  const agents = fileKind(origin) === 'tree' ? entityCount(setup.scene) - 1 : undefined;
  return { scene: origin, agents, seed: setup.seed, presets: setup.presets, inputs: timed };
}
