import { countCovered, coverageOf, type Visits } from '../../runtime/arena/scenarios/coverage';
import type { MeasureReport, Report, Side } from '../../runtime/arena/scenarios/report';
import * as words from '../../runtime/arena/scenarios/report-words';
import type { Failure } from '../../runtime/arena/scenarios/run-scenario';
import type { Spread } from '../../runtime/arena/scenarios/tally';
import type { Problem } from '../../runtime/document/problem';
import { counted } from '../../runtime/nodes/wording';
import { locateInProject } from '../../runtime/project/check/check-file';
import type { ProjectFiles } from '../../runtime/project/check/project-files';
import { harmless } from './output';
import { problemLine, shownPath, type Project } from './project';

const MOST_SEEDS_NAMED = 5;
const PLOT_WIDTH = 25;

export function problemLines(project: Project, problems: readonly Problem[]): string[] {
  return locateInProject(project.files, problems).map((it) => problemLine(project, it));
}

/** Why a side could not be played to its last seed, if so. `head` has its files, where they are a commit's. */
export function unplayedLines(project: Project, { label, series }: Side, head?: ProjectFiles) {
  const { seed, verdict } = series.runs.at(-1)!;
  const files = head ?? project.files;
  // To a run, a file that cannot be read is only missing. The reader knows why.
  const isNamed = (path: string) => verdict.problems.some(({ message }) => message.includes(path));
  const causes = files
    .paths()
    .filter(isNamed)
    .flatMap((path) => files.readingProblems(path));
  const where = [label, series.runs.length > 1 && `seed ${seed}`].filter(Boolean).join(', ');
  return [...verdict.problems, ...causes].map((problem) => {
    const holder = problem.file === series.trial.file ? project.files : files;
    const line =
      problem.code === 'run-ended'
        ? harmless(`${problem.message} ${problem.remedy}`)
        : problemLine(project, locateInProject(holder, [problem])[0]!);
    return where ? `${harmless(where)}: ${line}` : line;
  });
}

/** With no `seeds`, the scenario was played once, and only what failed and what was measured is told. */
export function resultLines(
  project: Project,
  sides: readonly Side[],
  report: Report,
  seeds?: number,
) {
  const file = report.scenario;
  function placeOf({ path }: Failure): string {
    const { line, column } = locateInProject(project.files, [
      { severity: 'error', code: '', file, path, message: '', remedy: '' },
    ])[0]!;
    return `${shownPath(project, file)}:${line}:${column}`;
  }
  const measures = report.measures.flatMap((measure) => measureLines(measure, sides));
  if (seeds === undefined) {
    const failed = sides[0]!.series.runs[0]!.verdict.failures.map(
      (it) => `${placeOf(it)}: Expected: ${it.expected} ${it.found} (step ${it.step})`,
    );
    return [...failed, ...measures].map(harmless);
  }

  const tallies = sides.map(({ series }) => series.tally);
  const lead = (side: number) => (sides.length > 1 ? `${sides[side]!.label}: ` : '');
  const expectations = report.expectations.flatMap(({ text, sides: counts, difference }, index) => {
    const held = counts.map((it, side) => lead(side) + words.heldWords(it.held, seeds));
    const isNews = difference && difference.verdict !== 'same';
    const change = isNews ? ` (${words.differenceWords('share', difference).join(', ')})` : '';
    const details = tallies.flatMap(({ expectations }, side) => {
      const [first, ...others] = expectations[index]!;
      if (!first) return [];
      const named = others.slice(0, MOST_SEEDS_NAMED).map(({ seed }) => seed);
      const rest = `${named.join(', ')}${others.length > named.length ? ', …' : ''}`;
      const { seed, failure } = first;
      return `  ${placeOf(failure)}: ${lead(side)}seed ${seed}: ${failure.found}${rest && ` Also on ${others.length > 1 ? 'seeds' : 'seed'} ${rest}.`}`;
    });
    return [`${text}: ${held.join('; ')}${change}`, ...details];
  });
  const faults = tallies.flatMap(({ faults: [first], faults }, side) =>
    first
      ? `${lead(side)}Something went wrong on ${counted(faults.length, 'seed')}. Seed ${first.seed}: ${first.failure.found}`
      : [],
  );
  return [...expectations, ...faults, ...measures].map(harmless);
}

function measureLines(measure: MeasureReport, sides: readonly Side[]): string[] {
  const { name, difference } = measure;
  const told = measure.sides.map((spread) => words.spreadWords(measure, spread));
  if (!difference) return told.map(([mean, rest]) => `${name}: ${mean}${rest && ` (${rest})`}`);
  const labels = sides.map(({ label }) => harmless(label));
  const column = (all: string[], at: number) =>
    all[at]!.padEnd(Math.max(...all.map((it) => it.length)));
  const means = told.map(([mean]) => mean);
  const range = words.rangeOf(measure);
  return [
    `${name}: ${words.changeWords(measure).filter(Boolean).join(', ')}`,
    ...measure.sides.map((spread, side) =>
      `  ${column(labels, side)}  ${column(means, side)}  ${plotOf(spread, range)}  ${told[side]![1]}`.trimEnd(),
    ),
  ];
}

/** All values as `-`, the middle eight tenths as `=`, and the mean as `O`. */
function plotOf({ summary }: Spread, [least, most]: readonly [number, number]): string {
  const cells = Array<string>(PLOT_WIDTH).fill(' ');
  const at = (value: number) => Math.round(((value - least) / (most - least)) * (PLOT_WIDTH - 1));
  if (summary) {
    cells.fill('-', at(summary.min), at(summary.max) + 1);
    cells.fill('=', at(summary.low), at(summary.high) + 1);
    cells[at(summary.mean)] = 'O';
  }
  return `|${cells.join('')}|`;
}

export function coverageLines(project: Project, visits: Visits): string[] {
  const rows = [...project.files.all('tree')]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, tree]) => ({
      name: shownPath(project, path),
      coverage: coverageOf(path, tree, visits),
    }));
  const share = (ran: number, all: number) =>
    `${String(all === 0 ? 100 : Math.floor((100 * ran) / all)).padStart(3)}%  ${`${ran}/${all}`.padStart(9)}`;
  const lines = ['\nCoverage of nodes'];
  let [ran, all] = [0, 0];
  for (const { name, coverage } of rows) {
    const missed = [...coverage].flatMap(([id, state]) => (state === 'covered' ? [] : id));
    lines.push(
      harmless(
        `${share(countCovered(coverage), coverage.size)}  ${name}${missed.length > 0 ? `  never ran: ${missed.join(', ')}` : ''}`,
      ),
    );
    ran += countCovered(coverage);
    all += coverage.size;
  }
  return [...lines, `${share(ran, all)}  in all`];
}
