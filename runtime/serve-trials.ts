import type { ArenaSources } from './arena/input';
import { runScenario } from './arena/scenarios/run-scenario';
import type { TrialHost, TrialWorker } from './arena/scenarios/runner';
import { catalogueOf } from './catalogue';
import type { Serving } from './threads/thread';

/** Progress is told this many times in a run. */
const NOTCHES = 10;

/** Makes this thread a worker for a `Runner`. `serve` is the window's or Node's. */
export function serveTrials(serve: (calls: TrialWorker) => Serving<TrialHost>): void {
  const load = (sources: ArenaSources) => ({
    sources,
    catalogue: catalogueOf(new Map(Object.entries(sources.nodeTypes ?? {}))),
    cache: {},
  });
  let loaded: ReturnType<typeof load>;
  const { host, heartbeat } = serve({
    play: (trial, given) =>
      heartbeat.during(() => {
        const { sources, catalogue, cache } = (loaded = given ? load(given) : loaded);
        return runScenario(
          { ...trial, sources },
          {
            ...catalogue,
            cache,
            onScript: heartbeat.onScript,
            onStep(done, steps) {
              heartbeat.beat();
              if (done % Math.ceil(steps / NOTCHES) === 0) void host.onProgress(done / steps);
            },
          },
        );
      }),
  });
}
