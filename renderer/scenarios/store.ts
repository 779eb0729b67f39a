import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, shallowRef } from 'vue';
import { coverageOf, mergeVisits } from '../../runtime/arena/scenarios/coverage';
import {
  type Failure,
  hasPassed,
  scheduleOf,
  setupOf,
  type Trial,
  unplayed,
  type Verdict,
} from '../../runtime/arena/scenarios/run-scenario';
import { fileStem } from '../../runtime/document/paths';
import { usePlay } from '../play/store';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import { isSameTrial, PROJECT, trialOf } from './project';
import { Runner } from './runner';

export type Standing = 'untried' | 'waiting' | 'running' | 'passed' | 'failed';

export interface Result {
  /** What was played. Nothing for a file that could not be read. */
  readonly trial: Trial | undefined;
  readonly verdict: Verdict;
}

/** The project's scenarios, and what came of running them. */
export const useTests = defineStore('tests', () => {
  const [project, documents, problems] = [useProject(), useDocuments(), useProblems()];
  const results = shallowReactive(new Map<string, Result>());
  /** The first is running. */
  const queue = shallowRef<readonly string[]>([]);
  const progress = ref(0);
  const runner = new Runner({ onProgress: (share) => void (progress.value = share) });

  const paths = computed(() => project.filesOf('scenario'));
  const current = computed(() => paths.value.flatMap((path) => results.get(path) ?? []));
  const stale = computed(
    () =>
      new Set(
        paths.value.filter(
          (path) => results.has(path) && !isSameTrial(results.get(path)!.trial, trialOf(path)),
        ),
      ),
  );
  const visits = computed(() => mergeVisits(current.value.map(({ verdict }) => verdict.visits)));

  function standingOf(path: string): Standing {
    if (queue.value.includes(path)) return queue.value[0] === path ? 'running' : 'waiting';
    const result = results.get(path);
    return !result ? 'untried' : hasPassed(result.verdict) ? 'passed' : 'failed';
  }

  async function work(): Promise<void> {
    if (!project.isLoaded) await project.loaded();
    for (let path = queue.value[0]; path !== undefined; path = queue.value[0]) {
      progress.value = 0;
      const trial = trialOf(path);
      const verdict = trial ? await runner.run(trial) : unreadable(path);
      if (!verdict) return;
      results.set(path, { trial, verdict });
      queue.value = queue.value.slice(1);
    }
    runner.end();
  }

  function unreadable(file: string): Verdict {
    const [message, remedy] = ['This scenario cannot be read.', 'Open it and mend its text.'];
    const known = problems.of(file).find(({ severity }) => severity === 'error');
    return unplayed([
      known ?? { severity: 'error', code: 'unreadable-file', file, message, remedy },
    ]);
  }

  return {
    paths,
    progress,
    showCoverage: ref(false),
    isRunning: computed(() => queue.value.length > 0),
    failed: computed(() => paths.value.filter((path) => standingOf(path) === 'failed')),
    passed: computed(() => paths.value.filter((path) => standingOf(path) === 'passed')),
    hasCoverage: computed(() => visits.value.size > 0),
    standingOf,
    resultOf: (path: string) => results.get(path),
    /** Whether the scenario, or anything that it plays, has changed since it ran. */
    isStale: (path: string) => stale.value.has(path),
    /** Of all the scenarios that have run. */
    coverageOf(path: string) {
      const tree = PROJECT.tree(path);
      return tree && coverageOf(path, tree, visits.value);
    },
    async run(chosen: readonly string[]): Promise<void> {
      documents.flush();
      const isIdle = queue.value.length === 0;
      queue.value = [...new Set([...queue.value, ...chosen])];
      if (isIdle) await work();
    },
    stop(): void {
      queue.value = [];
      runner.end();
    },
  };
});

/** Replays a scenario in the AI Debugger: up to a failure, or else whole and from its start. */
export async function openInDebugger(trial: Trial, failure?: Failure): Promise<void> {
  const setup = setupOf(trial);
  if (!setup) throw new Error('This scenario has no scene to play.');
  const { scene: origin = '', expectations } = trial.scenario;
  const schedule = scheduleOf(trial.scenario).map(({ step, input }) => ({ step, input }));
  if (failure) {
    const inputs = schedule.filter(({ step }) => step <= failure.step);
    const watch = failure.entity < 0 ? undefined : failure.entity;
    const { path, expected, found, step } = failure;
    const about = path[0] === 'expectations' ? expectations[path[1]!] : undefined;
    const subject =
      about?.type === 'key'
        ? { key: about.key }
        : { node: about && { tree: about.tree, node: about.node } };
    const failed = { scenario: fileStem(trial.file), expected, found, at: step + 1, ...subject };
    return usePlay().openRun({ origin, setup, steps: failed.at, inputs, watch }, { failed });
  }
  const steps = Math.max(
    schedule.at(-1)?.step ?? 0,
    ...expectations.map(({ to }) => Math.round(to / setup.dt!)),
  );
  return usePlay().openRun({ origin, setup, steps, inputs: schedule, moment: { at: 0 } });
}
