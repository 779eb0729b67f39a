import { Runner } from '../../runtime/arena/scenarios/runner';
import { PLAY_PATIENCE, startWorker } from '../workers/workers';

/** Plays scenarios on every core. End it when its work is done. */
export function startRunner(): Runner {
  return new Runner(navigator.hardwareConcurrency, (host) =>
    startWorker(new Worker(new URL('./scenario.worker.ts', import.meta.url), { type: 'module' }), {
      host,
      patience: PLAY_PATIENCE,
    }),
  );
}
