import type { Run } from '../../runtime/conformance/testing/case';
import {
  loaded,
  playStep,
  spawned,
  traceOn,
  type WholeTrace,
} from '../../runtime/conformance/testing/whole-trace';
import { Pack } from '../../runtime/pack-entry';
import { buildProgram, runProgram } from '../cpp/build';
import { runTool } from '../csharp/build';
import { playInGodot } from '../godot/conform';

/** All that a runtime is given: a pack, and what to do to the agents of one of its trees. */
export interface Job extends Omit<Run, 'trees'> {
  readonly pack: Uint8Array;
  readonly tree: string;
  readonly seed: number;
  /** A save to go on from, in place of spawning. The trace begins with the save's coming step. */
  readonly load?: Uint8Array;
  /** Whether to save after the last step, ahead of the despawn. */
  readonly saves?: boolean;
  /** The steps before this one are taken with tracing off, and the trace begins here. */
  readonly traceFrom?: number;
  /** Another pack to reload the world with, ahead of this step's inputs. */
  readonly reload?: { readonly step: number; readonly pack: Uint8Array };
  /** Whether to record the whole run, as a game's recorder would. */
  readonly records?: boolean;
}

export interface Played {
  readonly trace: WholeTrace;
  readonly save?: Uint8Array;
  readonly recording?: Uint8Array;
}

/** Builds or finds what the runtime needs, and plays every job. */
export type Runner = (jobs: readonly Job[]) => Promise<Played[]>;

export function play(job: Job): Played {
  const pack = new Pack(job.pack);
  const world = job.load ? loaded(job.load, pack) : spawned(pack.tree(job.tree), job);
  const reloadIfDue = () => {
    if (job.reload?.step === world.steps) world.reload(new Pack(job.reload.pack));
  };
  world.on('error', () => {});
  while (world.steps < (job.traceFrom ?? 0)) {
    reloadIfDue();
    playStep(world, job);
  }
  return traceOn(world, job, job.saves, reloadIfDue);
}

export const ENGINES: Readonly<Record<string, Runner>> = {
  js: async (jobs) => jobs.map(play),
  cpp: async (jobs) => runProgram(buildProgram('tools/conform.cpp'), jobs) as Played[],
  csharp: async (jobs) => runTool('conform', jobs) as Played[],
  godot: playInGodot,
};
