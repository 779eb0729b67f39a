import {
  type Failure,
  scheduleOf,
  setupOf,
  type Trial,
} from '../../runtime/arena/scenarios/run-scenario';
import { type Series, withSeed } from '../../runtime/arena/scenarios/runner';
import type { Claim } from '../../runtime/arena/scenarios/scenario';
import type { SeedFailure } from '../../runtime/arena/scenarios/tally';
import { fileStem } from '../../runtime/document/paths';
import { usePlay } from '../play/store';

/** Replays a scenario in the AI Debugger: up to a failure, or else whole and from its start. */
export async function openInDebugger(trial: Trial, failure?: Failure): Promise<void> {
  const setup = setupOf(trial);
  if (!setup) throw new Error('This scenario has no scene to play.');
  const { scene: origin = '', expectations, measures = [] } = trial.scenario;
  const schedule = scheduleOf(trial.scenario).map(({ step, input }) => ({ step, input }));
  if (failure) {
    const inputs = schedule.filter(({ step }) => step <= failure.step);
    const watch = failure.entity < 0 ? undefined : failure.entity;
    const { path, expected, found, step } = failure;
    const about = path[0] === 'expectations' ? expectations[path[1]!] : undefined;
    const { tree, node, key }: Partial<Claim> =
      (about?.type === 'before' ? about.later : about) ?? {};
    const subject = node === undefined ? { key } : { node: { tree, node } };
    const failed = { scenario: fileStem(trial.file), expected, found, at: step + 1, ...subject };
    return usePlay().openRun({ origin, setup, steps: failed.at, inputs, watch }, { failed });
  }
  const steps = Math.max(
    schedule.at(-1)?.step ?? 0,
    ...[...expectations, ...measures].map(({ to }) => Math.round(to / setup.dt!)),
  );
  return usePlay().openRun({ origin, setup, steps, inputs: schedule, moment: { at: 0 } });
}

/** Replays one seed of a series. */
export function openSeed(
  { trial }: Series,
  { seed, failure }: Partial<SeedFailure> & { seed: number },
) {
  return openInDebugger(withSeed(trial, seed), failure);
}
