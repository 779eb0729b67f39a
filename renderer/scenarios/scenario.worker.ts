import { runScenario, type Trial, type Verdict } from '../../runtime/arena/scenarios/run-scenario';
import { catalogueOf } from '../../runtime/catalogue';
import { serve } from '../workers/workers';

export interface ScenarioHost {
  /** From 0 to 1. */
  onProgress(share: number): void;
}

/** Progress is told this many times in a scenario. */
const NOTCHES = 20;

const calls = {
  run: (trial: Trial): Verdict =>
    heartbeat.during(() =>
      runScenario(trial, {
        ...catalogueOf(new Map(Object.entries(trial.sources.nodeTypes ?? {}))),
        onScript: heartbeat.onScript,
        onStep(done, steps) {
          heartbeat.beat();
          if (done % Math.ceil(steps / NOTCHES) === 0) void host.onProgress(done / steps);
        },
      }),
    ),
};

export type ScenarioWorker = typeof calls;

const { host, heartbeat } = serve<ScenarioHost>(calls);
