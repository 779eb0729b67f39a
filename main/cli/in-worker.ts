import { Option } from 'commander';
import type { Serving } from '../../runtime/threads/thread';
import { Stuck } from '../../runtime/threads/watchdog';
import { messageOf } from '../files/errors';
import { serve, startWorker } from '../workers/workers';
import { numberOption, WrongCall } from './call';

interface JobWorker<Job> {
  /** An error's class does not cross threads, so a wrong call comes back as data. */
  run(job: Job): Promise<{ exitCode: number } | { wrongCall: string }>;
}

export function scriptTimeoutOption(effect = 'end the run'): Option {
  return new Option('--script-timeout <seconds>', `${effect} if one Lua call takes this long`)
    .argParser(numberOption({ above: 0, max: 86_400 }))
    .default(5);
}

/** Runs a worker that calls `serveJob`, and gives its exit code. Rejects by name of a stuck script. */
export async function inWorker(file: URL, job: unknown, timeoutSeconds: number): Promise<number> {
  const patience = { script: timeoutSeconds * 1000, other: Infinity };
  const thread = startWorker<JobWorker<unknown>>(file, { patience });
  try {
    const outcome = await thread.call.run(job);
    if ('wrongCall' in outcome) throw new WrongCall(outcome.wrongCall);
    return outcome.exitCode;
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    const cause = `The script ${error.script} was stuck for ${timeoutSeconds} s`;
    throw new Error(`${cause}, so the run was ended. Look for a slow pattern match in it.`, {
      cause: error,
    });
  } finally {
    thread.end();
  }
}

/** The worker's side. `work` gives the heartbeat's `onScript` to the arena, and returns the exit code. */
export function serveJob<Job>(work: (job: Job) => Promise<number>): Serving<object> {
  const calls: JobWorker<Job> = {
    async run(job) {
      try {
        return { exitCode: await work(job) };
      } catch (error) {
        if (error instanceof WrongCall) return { wrongCall: error.message };
        throw new Error(messageOf(error), { cause: error });
      }
    },
  };
  return serve(calls);
}
