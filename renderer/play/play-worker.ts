import type { PlayCommand, PlayReport, SavedRun } from '../../runtime/debug/play/messages';
import type { Problem } from '../../runtime/document/problem';
import { Stuck } from '../../runtime/threads/watchdog';
import { PLAY_PATIENCE, startWorker } from '../workers/workers';
import type { PlayHost, PlayWorkerCalls } from './play.worker';

/** Why a run ended by itself. */
export type Ending =
  | { readonly type: 'refused'; readonly problems: readonly Problem[] }
  | { readonly type: 'stuck'; readonly script: string | undefined }
  | { readonly type: 'crashed'; readonly message: string };

export interface PlayWorker {
  send(command: PlayCommand): void;
  /** Frees everything, whatever the worker is doing. */
  end(): void;
}

/** Starts a run, paused, in a worker of its own under a watchdog. */
export function startPlayWorker(
  run: SavedRun,
  onReports: (reports: readonly PlayReport[]) => void,
  onEnding: (ending: Ending) => void,
): PlayWorker {
  const host: PlayHost = {
    show(reports) {
      onReports(reports);
      // By the next task the window has drawn them.
      return new Promise((drawn) => setTimeout(drawn));
    },
  };
  const thread = startWorker<PlayWorkerCalls>(
    new Worker(new URL('./play.worker.ts', import.meta.url), { type: 'module' }),
    { host, patience: PLAY_PATIENCE, onFailure: fail },
  );
  let isOver = false;

  function end(ending?: Ending): void {
    if (isOver) return;
    isOver = true;
    thread.end();
    if (ending) onEnding(ending);
  }

  function fail(error: Error): void {
    end(
      error instanceof Stuck
        ? { type: 'stuck', script: error.script }
        : { type: 'crashed', message: error.message },
    );
  }

  thread.call.start(run).then((problems) => problems && end({ type: 'refused', problems }), fail);
  return { send: (command) => void thread.call.command(command).catch(fail), end: () => end() };
}
