import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { MOST_SEEDS } from '../../runtime/arena/scenarios/runner';
import { fileKind } from '../../runtime/document/paths';
import { numberOption, WrongCall } from './call';
import { scriptTimeoutOption } from './in-worker';
import { testAll, type TestOptions } from './test-run';

const REPORTS = ['junit', 'json', 'csv'] as const;

/** In `test --junit scenarios/`, the word after the flag is what to test, not a file to overwrite. */
function untangled(path: string | undefined, given: TestOptions): [string, TestOptions] {
  const options = { ...given };
  for (const report of REPORTS) {
    const to = options[report];
    if (typeof to !== 'string') continue;
    if (!fileKind(basename(to)) && !statSync(to, { throwIfNoEntry: false })?.isDirectory())
      continue;
    if (path !== undefined) {
      const ending = report === 'junit' ? 'xml' : report;
      throw new WrongCall(
        `"${to}" is no place for a report. Name a file such as report.${ending}.`,
      );
    }
    [path, options[report]] = [to, true];
  }
  const [first, second] = REPORTS.filter((report) => options[report] === true);
  if (second) throw new WrongCall(`--${first} and --${second} cannot both print. Give one a file.`);
  return [path ?? '.', options];
}

export function addTest(program: Command): void {
  program
    .command('test')
    .description('play scenarios and check what they expect')
    .argument(
      '[path]',
      'a scenario, a folder of them, or the scene or tree that they play (default: ".")',
    )
    .option(
      '--seeds <count>',
      'play each on this many seeds, from its own upwards',
      numberOption({ integer: true, min: 1, max: MOST_SEEDS }),
    )
    .option('--compare <presets>', 'compare two presets on the same seeds, such as Easy,Hard')
    .addOption(
      new Option('--compare-head', "compare the files with git's HEAD on the same seeds").conflicts(
        'compare',
      ),
    )
    .option('--junit [file]', 'write a JUnit XML report to a file, or else print it')
    .option('--json [file]', 'write the counts and measures as JSON to a file, or else print them')
    .option('--csv [file]', 'the same as CSV')
    .option('--coverage', 'list the nodes that no scenario ran')
    .addOption(scriptTimeoutOption('fail a scenario'))
    .allowExcessArguments(false)
    .action(async (path: string | undefined, options: TestOptions) => {
      process.exitCode = await testAll(...untangled(path, options));
    });
}
