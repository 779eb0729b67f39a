import type { Command } from 'commander';
import type { Visits } from '../../runtime/arena/scenarios/coverage';
import { inWorker, scriptTimeoutOption, StuckScript } from './in-worker';
import type { TestCase } from './junit';

interface TestOptions {
  /** A file, or true for standard output. */
  readonly junit?: string | true;
  readonly coverage?: boolean;
  readonly scriptTimeout: number;
}

export interface Played extends TestCase {
  readonly visits: Visits;
}

export interface TestJob extends TestOptions {
  readonly path: string | undefined;
  /** What an earlier worker got through, and why it was ended in the scenario after those. */
  readonly played: readonly Played[];
  readonly stuck?: string;
}

export interface TestHost {
  /** Told of each scenario at once, in case the worker is ended in a later one. */
  keep(played: Played): void;
}

/** A stuck script ends its worker, so a new one fails that scenario and goes on with the rest. */
async function testAll(path: string | undefined, options: TestOptions): Promise<number> {
  const worker = new URL('./test.worker.js', import.meta.url);
  const played: Played[] = [];
  const host: TestHost = { keep: (it) => void played.push(it) };
  for (let stuck: string | undefined; ;) {
    const job: TestJob = { ...options, path, played, stuck };
    try {
      return await inWorker(worker, job, options.scriptTimeout, host);
    } catch (error) {
      if (!(error instanceof StuckScript)) throw error;
      stuck = error.message;
    }
  }
}

export function addTest(program: Command): void {
  program
    .command('test')
    .description('play scenarios and check what they expect')
    .argument(
      '[path]',
      'a scenario, a folder of them, or the scene or tree that they play (default: ".")',
    )
    .option('--junit [file]', 'write a JUnit XML report to a file, or else print it')
    .option('--coverage', 'list the nodes that no scenario ran')
    .addOption(scriptTimeoutOption('fail a scenario'))
    .allowExcessArguments(false)
    .action(async (path: string | undefined, options: TestOptions) => {
      process.exitCode = await testAll(path, options);
    });
}
