import type { JsonPath } from '../../document/json/shape';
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
  readonly measures?: readonly Measure[];
}

export type ScenarioInput = Exclude<ArenaInput, { type: 'reload' }>;

/** Applied just before the step that starts at that time. */
export type TimedInput = ScenarioInput & { readonly at: number };

export const KEY_TESTS = ['isSet', 'isUnset', '==', '!=', '<', '<=', '>', '>='] as const;
export type KeyTest = (typeof KEY_TESTS)[number];

/**
 * Something that is so of an entity at a step, or is not: that it runs a `node`, or that a `key`
 * passes a test. A claim has one of the two.
 */
export interface Claim {
  /** An entity's name, or a team's or a spawner's for its members. */
  readonly entity: string;
  /** The node's own file, where that is not the entity's tree. */
  readonly tree?: string;
  readonly node?: string;
  readonly key?: string;
  readonly test?: KeyTest;
  /** An entity key is compared with an entity's name. */
  readonly value?: Value;
}

type NodeClaim = Pick<Claim, 'entity'> & NodeRef;
type KeyClaim = Pick<Claim, 'entity' | 'test' | 'value'> & { readonly key: string };

/** The time that an expectation or a measure is about. */
export interface Span {
  readonly from?: number;
  readonly to: number;
}

export type Expectation = Span & { readonly comment?: string } & (
    | (NodeClaim & { readonly type: 'running'; readonly during?: During })
    | (NodeClaim & { readonly type: 'neverRuns' })
    | (NodeClaim & { readonly type: 'neverAborted' })
    | (NodeClaim & { readonly type: 'atMost'; readonly count: number })
    | (KeyClaim & { readonly type: 'key'; readonly during?: During })
    | (Claim & { readonly type: 'before'; readonly later: Claim })
  );

export const MEASURE_TYPES = ['timeUntil', 'count', 'share', 'final'] as const;

/** A number that a run gives. `final` takes only the claim's key. */
export interface Measure extends Claim, Span {
  readonly name: string;
  readonly type: (typeof MEASURE_TYPES)[number];
}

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

/** Every claim of a scenario, with its place in the file. */
export function claimsOf({ expectations, measures = [] }: ScenarioDocument): [Claim, JsonPath][] {
  return [
    ...expectations.flatMap((it, index): [Claim, JsonPath][] => {
      const own: [Claim, JsonPath] = [it, ['expectations', index]];
      return it.type === 'before' ? [own, [it.later, ['expectations', index, 'later']]] : [own];
    }),
    ...measures.map((it, index): [Claim, JsonPath] => [it, ['measures', index]]),
  ];
}

/** The first and the last step of a time, from 0. It has at least one. */
export function stepsOf({ from = 0, to }: Span, dt: number): [first: number, last: number] {
  const first = Math.round(from / dt);
  return [first, Math.max(first, Math.round(to / dt) - 1)];
}
