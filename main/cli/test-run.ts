import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { mergeVisits } from '../../runtime/arena/scenarios/coverage';
import { csvOf, reportOf, type Report, type Side } from '../../runtime/arena/scenarios/report';
import { hasPassed, type Trial } from '../../runtime/arena/scenarios/run-scenario';
import { COMPARED_SEEDS, Runner } from '../../runtime/arena/scenarios/runner';
import { counted } from '../../runtime/nodes/wording';
import type { ProjectFiles } from '../../runtime/project/check/project-files';
import { againstHead, filesFrom, presetFault, trialIn } from '../../runtime/project/trials';
import { type Variant, withPreset } from '../../runtime/project/trials';
import { messageOf } from '../files/errors';
import { filesInHead } from '../git/head-files';
import { startWorker } from '../workers/workers';
import { EXIT, WrongCall } from './call';
import { junitReport, type TestCase } from './junit';
import { complain, harmless, Output } from './output';
import { Progress } from './progress';
import { openProject, shownPath, type Project } from './project';
import { coverageLines, problemLines, resultLines, unplayedLines } from './test-lines';

/** A file, or true for standard output. */
type Destination = string | true;

export interface TestOptions {
  readonly seeds?: number;
  /** Two presets with a comma between them. */
  readonly compare?: string;
  readonly compareHead?: boolean;
  readonly junit?: Destination;
  readonly json?: Destination;
  readonly csv?: Destination;
  readonly coverage?: boolean;
  readonly scriptTimeout: number;
}

/** A scenario and the ways in which it is to be played: none if its file cannot be read. */
interface Plan {
  readonly file: string;
  readonly variants: readonly Variant[];
}

export async function testAll(path: string, options: TestOptions): Promise<number> {
  const { junit, json, csv, compare, compareHead } = options;
  const project = await openProject(path);
  const head = compareHead ? await headOf(project) : undefined;
  const plans = plansOf(project, compare, head);
  if (plans.length === 0) throw new WrongCall(`There are no scenarios for "${path}".`);

  // A run that is killed must not leave an earlier report standing.
  const lines = ['The run was ended before this scenario finished.'];
  const cases = plans.map(({ file }): TestCase => ({ file, seconds: 0, outcome: 'error', lines }));
  if (typeof junit === 'string') writeReport(junit, `${junitReport(cases)}\n`);
  for (const to of [json, csv]) if (typeof to === 'string') writeReport(to, '');

  const seeds = options.seeds ?? (compare !== undefined || head ? COMPARED_SEEDS : undefined);
  const progress = new Progress(plans.flatMap((it) => it.variants).length * (seeds ?? 1), 'run');
  const patience = { script: options.scriptTimeout * 1000, other: Infinity };
  const runner = new Runner(availableParallelism(), (host) =>
    startWorker(new URL('./test.worker.js', import.meta.url), { host, patience }),
  );
  const play = async ({ label, trial }: Variant): Promise<Side> => ({
    label,
    series: await runner.play(trial, seeds ?? 1, (more) => progress.add(more)),
  });
  const playing = plans.map(({ variants }) => Promise.all(variants.map(play)));

  const output = new Output([junit, json, csv].includes(true) ? 2 : 1);
  const reports: (Report & { problems: readonly string[] })[] = [];
  try {
    for (const [index, { file }] of plans.entries()) {
      const start = performance.now();
      const sides = await playing[index]!;
      const verdicts = sides.flatMap(({ series }) => series.runs.map((it) => it.verdict));
      const problems =
        sides.length > 0
          ? sides.flatMap((side, at) => unplayedLines(project, side, at === 0 ? head : undefined))
          : problemLines(project, project.files.readingProblems(file));
      const report = reportOf(file, sides, project.files.catalogue().guides);
      reports.push({ ...report, problems });
      const outcome =
        problems.length > 0 ? 'error' : verdicts.every(hasPassed) ? 'passed' : 'failure';
      const lines = problems.length > 0 ? problems : resultLines(project, sides, report, seeds);
      cases[index] = { file, seconds: (performance.now() - start) / 1000, outcome, lines };
      progress.clear();
      output.line(
        harmless(`${outcome === 'passed' ? 'pass' : 'FAIL'}  ${shownPath(project, file)}`),
      );
      for (const line of lines) output.line(`      ${line}`);
      output.flush();
    }
  } finally {
    void Promise.allSettled(playing);
    runner.end();
  }

  if (options.coverage) {
    const today = (await Promise.all(playing)).flatMap((sides) => sides.slice(head ? 1 : 0));
    const visits = today.flatMap(({ series }) => series.runs.map((it) => it.verdict.visits));
    for (const line of coverageLines(project, mergeVisits(visits))) output.line(line);
  }
  const failed = cases.filter(({ outcome }) => outcome !== 'passed').length;
  output.line(
    `\n${counted(cases.length, 'scenario')}: ${cases.length - failed} passed, ${failed} failed.`,
  );
  output.flush();
  if (junit) writeReport(junit, `${junitReport(cases)}\n`);
  if (json) writeReport(json, `${JSON.stringify(reports)}\n`);
  if (csv) writeReport(csv, csvOf(reports));
  return failed > 0 ? EXIT.errors : EXIT.done;
}

async function headOf({ root, files }: Project): Promise<ProjectFiles> {
  try {
    return filesFrom(await filesInHead(root), files.catalogueOf);
  } catch (error) {
    throw new WrongCall(messageOf(error));
  }
}

function plansOf({ files, file, named }: Project, compare?: string, head?: ProjectFiles): Plan[] {
  const presets = compare?.split(',').map((name) => name.trim());
  if (presets && (presets.length !== 2 || presets[0] === presets[1]))
    throw new WrongCall(
      '--compare takes two presets, such as Easy,Hard. ",Hard" sets none against Hard.',
    );
  const isChosen = (path: string) =>
    named.includes(path) || (file !== undefined && files.get('scenario', path)?.scene === file);
  const variantsOf = (trial: Trial): Variant[] =>
    head
      ? againstHead(trial, head)
      : (presets?.map((name) => withPreset(trial, name)) ?? [{ label: '', trial }]);

  const faults: string[] = [];
  const plans = files
    .paths('scenario')
    .filter(isChosen)
    .sort()
    .flatMap((path): Plan[] => {
      const scenario = files.get('scenario', path);
      const trial = scenario && trialIn(files, path, scenario);
      const fault = trial && presets?.map((name) => presetFault(trial, name)).find(Boolean);
      if (fault) faults.push(fault);
      return fault ? [] : [{ file: path, variants: trial ? variantsOf(trial) : [] }];
    });
  if (faults.length > 0 && plans.length === 0)
    throw new WrongCall(harmless(faults.find((it) => it.endsWith('?')) ?? faults[0]!));
  if (faults.length > 0)
    complain(`Left out: ${counted(faults.length, 'scenario')} whose agents lack those presets.`);
  return plans;
}

function writeReport(to: Destination, text: string): void {
  if (to === true) {
    const output = new Output(1);
    output.line(text.slice(0, -1));
    return output.flush();
  }
  try {
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, text);
  } catch (error) {
    throw new WrongCall(`The report cannot be written to "${to}". ${messageOf(error)}`);
  }
}
