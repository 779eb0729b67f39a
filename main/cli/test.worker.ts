import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  countCovered,
  coverageOf,
  mergeVisits,
  type Visits,
} from '../../runtime/arena/scenarios/coverage';
import {
  hasPassed,
  runScenario,
  unplayed,
  type Verdict,
} from '../../runtime/arena/scenarios/run-scenario';
import { fileKind } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { counted } from '../../runtime/nodes/wording';
import { locateInProject } from '../../runtime/project/check/check-file';
import { messageOf } from '../files/errors';
import { EXIT, WrongCall } from './call';
import { serveJob } from './in-worker';
import { junitReport, type TestCase } from './junit';
import { harmless, Output } from './output';
import { arenaSources, openProject, problemLine, shownPath, type Project } from './project';
import type { Played, TestHost, TestJob } from './test';

async function test(job: TestJob): Promise<number> {
  const { path = '.', junit } = untangled(job);
  const project = await openProject(path);
  const scenarios = scenariosOf(project);
  if (scenarios.length === 0) throw new WrongCall(`There are no scenarios for "${path}".`);

  const output = new Output(junit === true ? 2 : 1);
  const cases = [...job.played];
  // A run that is killed must not leave an earlier report standing.
  const lines = ['The run was ended before this scenario finished.'];
  const unfinished = scenarios.map((file): TestCase => ({
    file,
    seconds: 0,
    outcome: 'error',
    lines,
  }));
  if (typeof junit === 'string') writeReport(junit, unfinished);
  for (const [index, file] of scenarios.slice(cases.length).entries()) {
    const played: Played =
      index === 0 && job.stuck
        ? {
            file,
            seconds: job.scriptTimeout,
            outcome: 'error',
            lines: [harmless(job.stuck)],
            visits: new Map(),
          }
        : tryOut(project, file);
    cases.push(played);
    void host.keep(played);
    const mark = played.outcome === 'passed' ? 'pass' : 'FAIL';
    output.line(harmless(`${mark}  ${shownPath(project, file)}`));
    for (const line of played.lines) output.line(`      ${line}`);
    output.flush();
  }

  if (job.coverage) printCoverage(project, mergeVisits(cases.map(({ visits }) => visits)), output);
  const failed = cases.filter(({ outcome }) => outcome !== 'passed').length;
  output.line(
    `\n${counted(cases.length, 'scenario')}: ${cases.length - failed} passed, ${failed} failed.`,
  );
  output.flush();
  if (junit) writeReport(junit, cases);
  return failed > 0 ? EXIT.errors : EXIT.done;
}

/** In `test --junit scenarios/`, the word after the flag is what to test, not a file to overwrite. */
function untangled(job: TestJob): Pick<TestJob, 'path' | 'junit'> {
  const { path, junit } = job;
  if (typeof junit !== 'string') return job;
  if (!fileKind(junit) && !statSync(junit, { throwIfNoEntry: false })?.isDirectory()) return job;
  if (path === undefined) return { path: junit, junit: true };
  throw new WrongCall(`"${junit}" is no place for a report. Name a file such as report.xml.`);
}

function scenariosOf({ files, file, named }: Project): string[] {
  const isChosen = (path: string) =>
    named.includes(path) || (file !== undefined && files.get('scenario', path)?.scene === file);
  return files.paths('scenario').filter(isChosen).sort();
}

function tryOut(project: Project, file: string): Played {
  const start = performance.now();
  const verdict = play(project, file);
  const failed = verdict.problems.length > 0 ? 'error' : 'failure';
  return {
    file,
    seconds: (performance.now() - start) / 1000,
    outcome: hasPassed(verdict) ? 'passed' : failed,
    lines: linesOf(project, file, verdict),
    visits: verdict.visits,
  };
}

function play({ files }: Project, file: string): Verdict {
  const scenario = files.get('scenario', file);
  if (!scenario) return unplayed(files.readingProblems(file));
  const trial = {
    file,
    scenario,
    scene: files.get('scene', scenario.scene ?? ''),
    sources: arenaSources(files),
  };
  const verdict = runScenario(trial, { ...files.catalogue(), onScript: heartbeat.onScript });
  if (verdict.problems.length === 0) return verdict;
  // To a run, a file that cannot be read is only missing. The reader knows why.
  const isNamed = (path: string) => verdict.problems.some(({ message }) => message.includes(path));
  const causes = files
    .paths()
    .filter(isNamed)
    .flatMap((path) => files.readingProblems(path));
  return unplayed([...verdict.problems, ...causes]);
}

function linesOf(project: Project, file: string, { problems, failures }: Verdict): string[] {
  const located = (found: readonly Problem[]) => locateInProject(project.files, found);
  const failed = failures.map(({ path, step, expected, found }) => {
    const { line, column } = located([
      { severity: 'error', code: '', file, path, message: '', remedy: '' },
    ])[0]!;
    return harmless(
      `${shownPath(project, file)}:${line}:${column}: Expected: ${expected} ${found} (step ${step})`,
    );
  });
  return [...located(problems).map((problem) => problemLine(project, problem)), ...failed];
}

function printCoverage(project: Project, visits: Visits, output: Output): void {
  const rows = [...project.files.all('tree')]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, tree]) => ({
      name: shownPath(project, path),
      coverage: coverageOf(path, tree, visits),
    }));
  const share = (ran: number, all: number) =>
    `${String(all === 0 ? 100 : Math.floor((100 * ran) / all)).padStart(3)}%  ${`${ran}/${all}`.padStart(9)}`;
  output.line('\nCoverage of nodes');
  let [ran, all] = [0, 0];
  for (const { name, coverage } of rows) {
    const missed = [...coverage].flatMap(([id, state]) => (state === 'covered' ? [] : id));
    output.line(
      harmless(
        `${share(countCovered(coverage), coverage.size)}  ${name}${missed.length > 0 ? `  never ran: ${missed.join(', ')}` : ''}`,
      ),
    );
    ran += countCovered(coverage);
    all += coverage.size;
  }
  output.line(`${share(ran, all)}  in all`);
}

function writeReport(to: string | true, cases: readonly TestCase[]): void {
  if (to === true) {
    const output = new Output(1);
    output.line(junitReport(cases));
    return output.flush();
  }
  try {
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, `${junitReport(cases)}\n`);
  } catch (error) {
    throw new WrongCall(`The report cannot be written to "${to}". ${messageOf(error)}`);
  }
}

const { host, heartbeat } = serveJob<TestJob, TestHost>(test);
