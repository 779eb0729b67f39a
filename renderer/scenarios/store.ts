import { defineStore } from 'pinia';
import { computed, ref, shallowReactive } from 'vue';
import { coverageOf, mergeVisits } from '../../runtime/arena/scenarios/coverage';
import { type Report, reportOf } from '../../runtime/arena/scenarios/report';
import type { Runner, Series } from '../../runtime/arena/scenarios/runner';
import type { Problem } from '../../runtime/document/problem';
import { unlessEnded } from '../../runtime/threads/thread';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useProject } from '../shell/project';
import { isSameTrial, PROJECT, trialOf } from './project';
import { startRunner } from './start-runner';

export type Standing = 'untried' | 'waiting' | 'running' | 'passed' | 'failed';

export interface Result {
  /** Errors that kept it from being played on all of its seeds. */
  readonly problems: readonly Problem[];
  /** Nothing for a file that could not be read. */
  readonly played?: { readonly series: Series; readonly report: Report };
}

/** The project's scenarios, and what came of running them. */
export const useTests = defineStore('tests', () => {
  const [project, documents, problems] = [useProject(), useDocuments(), useProblems()];
  const results = shallowReactive(new Map<string, Result>());
  /** The scenarios that are waiting or playing, and how far each has come, from 0 to 1. */
  const progress = shallowReactive(new Map<string, number>());
  const seeds = ref(1);
  let runner: Runner | undefined;

  const paths = computed(() => project.filesOf('scenario'));
  const stale = computed(() => {
    const isStale = (path: string) =>
      results.has(path) && !isSameTrial(results.get(path)!.played?.series.trial, trialOf(path));
    return new Set(paths.value.filter(isStale));
  });
  const visits = computed(() => {
    const runs = paths.value.flatMap((path) => results.get(path)?.played?.series.runs ?? []);
    return mergeVisits(runs.map(({ verdict }) => verdict.visits));
  });

  function standingOf(path: string): Standing {
    if (progress.has(path)) return progress.get(path) ? 'running' : 'waiting';
    const result = results.get(path);
    if (!result) return 'untried';
    return result.problems.length > 0 || result.played?.series.tally.failed.length
      ? 'failed'
      : 'passed';
  }

  async function play(path: string, by: Runner): Promise<Result> {
    const count = seeds.value;
    if (!project.isLoaded) await project.loaded();
    const trial = trialOf(path);
    if (!trial) return { problems: [unreadable(path)] };
    const series = await by.play(trial, count, (more) => {
      if (by === runner) progress.set(path, progress.get(path)! + more / count);
    });
    const report = reportOf(path, [{ label: '', series }], useCatalogue().guides);
    const { problems } = series.runs.at(-1)!.verdict;
    return { problems, played: { series, report } };
  }

  async function runOne(path: string): Promise<void> {
    progress.set(path, 0);
    const by = (runner ??= startRunner());
    const result = await play(path, by).catch(unlessEnded);
    if (!result || by !== runner) return;
    results.set(path, result);
    progress.delete(path);
    if (progress.size === 0) stop();
  }

  function stop(): void {
    progress.clear();
    runner?.end();
    runner = undefined;
  }

  function unreadable(file: string): Problem {
    const [message, remedy] = ['This scenario cannot be read.', 'Open it and mend its text.'];
    const known = problems.of(file).find(({ severity }) => severity === 'error');
    return known ?? { severity: 'error', code: 'unreadable-file', file, message, remedy };
  }

  return {
    paths,
    /** On how many seeds each scenario is played. */
    seeds,
    showCoverage: ref(false),
    isRunning: computed(() => progress.size > 0),
    failed: computed(() => paths.value.filter((path) => standingOf(path) === 'failed')),
    passed: computed(() => paths.value.filter((path) => standingOf(path) === 'passed')),
    hasCoverage: computed(() => visits.value.size > 0),
    standingOf,
    progressOf: (path: string) => progress.get(path) ?? 0,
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
      await Promise.all(chosen.filter((path) => !progress.has(path)).map(runOne));
    },
    stop,
  };
});
