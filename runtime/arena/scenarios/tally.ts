import { max, mean, min, quantile, sampleStandardDeviation } from 'simple-statistics';
import { DEFAULT_DT } from '../arena';
import type { Failure, Verdict } from './run-scenario';
import { type Measure, type ScenarioDocument, stepsOf } from './scenario';

/** With fewer pairs than this, even a difference that is the same in all of them could be luck. */
const FEWEST_SEEDS = 6;

export interface SeedRun {
  readonly seed: number;
  readonly verdict: Verdict;
}

export interface SeedFailure {
  readonly seed: number;
  readonly failure: Failure;
}

/** How a measure came out over the seeds. */
export interface Spread {
  /** For each seed, null where it had nothing to measure. A time that never came counts in full. */
  readonly values: readonly (number | null)[];
  /** On how many seeds the time never came. */
  readonly never: number;
  /** Missing where no seed had a value. `low` and `high` hold the middle eight tenths of them. */
  readonly summary?: Readonly<
    Record<'mean' | 'deviation' | 'min' | 'low' | 'median' | 'high' | 'max', number>
  >;
}

export interface Tally {
  readonly seeds: readonly number[];
  /** The seeds on which anything failed. */
  readonly failed: readonly number[];
  /** For each expectation, the seeds on which it failed. */
  readonly expectations: readonly (readonly SeedFailure[])[];
  /** For each seed that had one, the first error in a script or refused input. */
  readonly faults: readonly SeedFailure[];
  readonly measures: readonly Spread[];
}

/** The second of two series against the first, seed by seed. */
export interface Difference {
  /** The mean, and half the width of its 95% confidence interval. Null where too few seeds give them. */
  readonly mean: number | null;
  readonly margin: number | null;
  readonly verdict: 'higher' | 'lower' | 'within noise' | 'same' | 'too few seeds';
}

/** Counts the seeds that could be played. */
export function tallyOf(scenario: ScenarioDocument, runs: readonly SeedRun[]): Tally {
  const played = runs.filter(({ verdict }) => verdict.problems.length === 0);
  const failing = (isIt: (path: Failure['path']) => boolean) =>
    played.flatMap(({ seed, verdict }) => {
      const failure = verdict.failures.find(({ path }) => isIt(path));
      return failure ? [{ seed, failure }] : [];
    });
  const { expectations, measures = [] } = scenario;
  return {
    seeds: played.map(({ seed }) => seed),
    failed: failing(() => true).map(({ seed }) => seed),
    expectations: expectations.map((_, index) =>
      failing(([list, at]) => list === 'expectations' && at === index),
    ),
    faults: failing(([list]) => list !== 'expectations'),
    measures: measures.map((measure, index) =>
      spreadOf(
        measure,
        played.map(({ verdict }) => verdict.measures[index] ?? null),
      ),
    ),
  };
}

/** The seconds that a measure covers. */
export function lengthOf(measure: Measure): number {
  const [first, last] = stepsOf(measure, DEFAULT_DT);
  return (last + 1 - first) * DEFAULT_DT;
}

/** Leaving out the seeds on which something never came would make it seem to come sooner. */
function spreadOf(measure: Measure, taken: (number | null)[]): Spread {
  const values = taken.map((value) => (value === Infinity ? lengthOf(measure) : value));
  const never = taken.filter((value) => value === Infinity).length;
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return { values, never };
  const [low, median, high] = quantile(known, [0.1, 0.5, 0.9]) as [number, number, number];
  const deviation = known.length > 1 ? sampleStandardDeviation(known) : 0;
  const summary = {
    mean: mean(known),
    deviation,
    min: min(known),
    low,
    median,
    high,
    max: max(known),
  };
  return { values, never, summary };
}

/** For each seed, 1 where an expectation held and 0 where it failed. */
export function heldOn({ seeds, expectations }: Tally, index: number): number[] {
  const failed = new Set(expectations[index]!.map(({ seed }) => seed));
  return seeds.map((seed) => Number(!failed.has(seed)));
}

/** A paired t-test: equal seeds share much of their luck, so each seed is set against itself. */
export function differenceOf(first: Spread['values'], second: Spread['values']): Difference {
  const changes = first.flatMap((before, index) => {
    const after = second[index] ?? null;
    return before === null || after === null ? [] : after - before;
  });
  const count = changes.length;
  const change = count > 0 ? mean(changes) : null;
  if (change === null || count < FEWEST_SEEDS)
    return { mean: change, margin: null, verdict: 'too few seeds' };
  if (changes.every((it) => it === 0)) return { mean: 0, margin: 0, verdict: 'same' };
  const margin = (studentsT(count - 1) * sampleStandardDeviation(changes)) / Math.sqrt(count);
  const verdict = Math.abs(change) <= margin ? 'within noise' : change > 0 ? 'higher' : 'lower';
  return { mean: change, margin, verdict };
}

/** The 97.5% point of Student's t by its series in 1/n, which is right to 0.2% from five degrees up. */
function studentsT(degrees: number): number {
  return 1.95996 + 2.37227 / degrees + 2.8225 / degrees ** 2 + 2.55585 / degrees ** 3;
}
