import type { Run } from '../../runtime/conformance/testing/case';
import { wholeTrace, type WholeTrace } from '../../runtime/conformance/testing/whole-trace';
import { Pack } from '../../runtime/pack-entry';

/** All that a runtime is given: a pack, and what to do to the agents of one of its trees. */
export interface Job extends Omit<Run, 'trees'> {
  readonly pack: Uint8Array;
  readonly tree: string;
  readonly seed: number;
}

/** Builds or finds what the runtime needs, and plays every job. */
export type Runner = (jobs: readonly Job[]) => Promise<WholeTrace[]>;

export const ENGINES: Readonly<Record<string, Runner>> = {
  js: async (jobs) => jobs.map((job) => wholeTrace(new Pack(job.pack).tree(job.tree), job)),
};
