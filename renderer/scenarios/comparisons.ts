import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import { type Report, reportOf, type Side } from '../../runtime/arena/scenarios/report';
import type { Trial } from '../../runtime/arena/scenarios/run-scenario';
import { COMPARED_SEEDS, type Runner } from '../../runtime/arena/scenarios/runner';
import { catalogueOf } from '../../runtime/catalogue';
import { againstHead, filesFrom, presetsOfTrial, withPreset } from '../../runtime/project/trials';
import { Ended } from '../../runtime/threads/thread';
import { useCatalogue } from '../shell/catalogue';
import { useDocuments } from '../shell/documents';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { trialOf } from './project';
import { startRunner } from './start-runner';

/** What a scenario's Compare view has been asked for, and what came of it. */
export interface Comparison {
  isShown: boolean;
  of: 'presets' | 'head';
  /** "" is for none. */
  presets: readonly [string, string];
  seeds: number;
  /** From 0 to 1, while it plays. */
  progress?: number;
  result?: { readonly trial: Trial; readonly sides: readonly Side[]; readonly report: Report };
  fault?: string;
}

export const useComparisons = defineStore('comparisons', () => {
  const all = new Map<string, Comparison>();
  const runners = new Map<string, Runner>();

  function of(path: string): Comparison {
    if (!all.has(path)) {
      const trial = trialOf(path);
      // A key set lists its difficulties last more often than not.
      const [second, first = ''] = trial ? presetsOfTrial(trial).reverse() : [];
      const start = { of: second ? 'presets' : 'head', presets: [first, second ?? ''] } as const;
      all.set(path, shallowReactive({ isShown: false, seeds: COMPARED_SEEDS, ...start }));
    }
    return all.get(path)!;
  }

  async function play(path: string, runner: Runner): Promise<Comparison['result']> {
    const comparison = of(path);
    const { of: kind, presets, seeds } = comparison;
    await useProject().loaded();
    const trial = trialOf(path)!;
    const variants =
      kind === 'head'
        ? againstHead(trial, filesFrom(await request('git.head'), catalogueOf))
        : presets.map((name) => withPreset(trial, name));
    const tell = (more: number) => (comparison.progress! += more / seeds / variants.length);
    const sides = await Promise.all(
      variants.map(async ({ label, trial }) => {
        const series = await runner.play(trial, seeds, tell);
        const [problem] = series.runs.at(-1)!.verdict.problems;
        if (problem)
          throw new Error(`${label} cannot be played. ${problem.file}: ${problem.message}`);
        return { label, series };
      }),
    );
    return { trial, sides, report: reportOf(path, sides, useCatalogue().guides) };
  }

  function cancel(path: string): void {
    runners.get(path)?.end();
    runners.delete(path);
    of(path).progress = undefined;
  }

  async function run(path: string): Promise<void> {
    useDocuments().flush();
    cancel(path);
    const [comparison, runner] = [of(path), startRunner()];
    runners.set(path, runner);
    Object.assign(comparison, { progress: 0, fault: undefined });
    try {
      comparison.result = await play(path, runner);
    } catch (error) {
      if (!(error instanceof Ended))
        Object.assign(comparison, { result: undefined, fault: (error as Error).message });
    } finally {
      if (runners.get(path) === runner) cancel(path);
    }
  }

  return { of, run, cancel };
});
