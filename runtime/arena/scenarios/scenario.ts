import type { Value } from '../../expression/values';
import type { ArenaInput } from '../input';

/** No time in a scenario lies past this, in seconds. */
export const LONGEST_SCENARIO = 3600;
export const DEFAULT_SEED = 1;

/** A `*.scenario.json` file in memory. Times are in seconds from the start of play. */
export interface ScenarioDocument {
  readonly format: 'espalier-scenario';
  readonly version: 2;
  readonly comment?: string;
  /** The path of a scene, or of a tree to play in the default arena. */
  readonly scene?: string;
  /** How many test agents the default arena has. */
  readonly agents?: number;
  readonly seed?: number;
  /** The run's own, as in `ArenaSetup`. */
  readonly presets?: readonly string[];
  readonly inputs: readonly TimedInput[];
  readonly expectations: readonly Expectation[];
}

export type ScenarioInput = Exclude<ArenaInput, { type: 'reload' }>;

/** Applied just before the step that starts at that time. */
export type TimedInput = ScenarioInput & { readonly at: number };

export const KEY_TESTS = ['isSet', 'isUnset', '==', '!=', '<', '<=', '>', '>='] as const;
export type KeyTest = (typeof KEY_TESTS)[number];

export type Expectation = {
  readonly comment?: string;
  /** An entity's name. A team's or a spawner's means any member `within`, and all `throughout`. */
  readonly entity: string;
  readonly from?: number;
  readonly to: number;
} & (
  | (NodeRef & { readonly type: 'running'; readonly during?: During })
  | (NodeRef & { readonly type: 'neverRuns' })
  | {
      readonly type: 'key';
      readonly key: string;
      readonly test?: KeyTest;
      /** An entity key is compared with an entity's name. */
      readonly value?: Value;
      readonly during?: During;
    }
);

/** `within` (the default): at some step of the time. `throughout`: at every step of it. */
export type During = 'within' | 'throughout';

export interface NodeRef {
  /** The node's own file, where that is not the entity's tree. */
  readonly tree?: string;
  readonly node: string;
}

export function emptyScenario(): ScenarioDocument {
  return { format: 'espalier-scenario', version: 2, inputs: [], expectations: [] };
}

/** Whether an expectation must hold at every step of its time, rather than at one. */
export function isInvariant(expectation: Expectation): boolean {
  return expectation.type === 'neverRuns' || expectation.during === 'throughout';
}
