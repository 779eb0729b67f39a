import { type Trial, unplayed, type Verdict } from '../../runtime/arena/scenarios/run-scenario';
import { unlessEnded, type Thread } from '../../runtime/threads/thread';
import { Stuck } from '../../runtime/threads/watchdog';
import { PLAY_PATIENCE, startWorker } from '../workers/workers';
import type { ScenarioHost, ScenarioWorker } from './scenario.worker';

function verdictAfter(error: Error, { file }: Trial): Verdict {
  const failed = (file: string, message: string, remedy: string) =>
    unplayed([{ severity: 'error', code: 'run-ended', file, message, remedy }]);
  if (!(error instanceof Stuck))
    return failed(file, `The run broke down: ${error.message}.`, 'Run it again.');
  const { script } = error;
  return script
    ? failed(script, `The script ${script} got stuck.`, 'Look for a slow pattern match in it.')
    : failed(file, 'A step took too long.', 'Try it with fewer entities.');
}

/** Plays scenarios one at a time in a worker, which is replaced if it gets stuck. */
export class Runner {
  private thread: Thread<ScenarioWorker> | undefined;

  constructor(private readonly host: ScenarioHost) {}

  /** Resolves to nothing if `end` comes first. */
  async run(trial: Trial): Promise<Verdict | undefined> {
    this.thread ??= startWorker<ScenarioWorker>(
      new Worker(new URL('./scenario.worker.ts', import.meta.url), { type: 'module' }),
      { host: this.host, patience: PLAY_PATIENCE },
    );
    try {
      return await this.thread.call.run(trial).catch(unlessEnded);
    } catch (error) {
      this.end();
      return verdictAfter(error as Error, trial);
    }
  }

  /** Frees the worker, whatever it is doing. */
  end(): void {
    this.thread?.end();
    this.thread = undefined;
  }
}
