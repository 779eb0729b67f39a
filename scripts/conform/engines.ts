import type { Run } from '../../runtime/conformance/testing/case';
import {
  loaded,
  spawned,
  traceOn,
  type WholeTrace,
} from '../../runtime/conformance/testing/whole-trace';
import { Pack } from '../../runtime/pack-entry';

/** All that a runtime is given: a pack, and what to do to the agents of one of its trees. */
export interface Job extends Omit<Run, 'trees'> {
  readonly pack: Uint8Array;
  readonly tree: string;
  readonly seed: number;
  /** A save to go on from, in place of spawning. The trace begins with the save's coming step. */
  readonly load?: Uint8Array;
  /** Whether to save after the last step, ahead of the despawn. */
  readonly saves?: boolean;
}

export interface Played {
  readonly trace: WholeTrace;
  readonly save?: Uint8Array;
}

/** Builds or finds what the runtime needs, and plays every job. */
export type Runner = (jobs: readonly Job[]) => Promise<Played[]>;

export function play(job: Job): Played {
  const pack = new Pack(job.pack);
  const world = job.load ? loaded(job.load, pack) : spawned(pack.tree(job.tree), job);
  return traceOn(world, job, job.saves);
}

export const ENGINES: Readonly<Record<string, Runner>> = {
  js: async (jobs) => jobs.map(play),
};
