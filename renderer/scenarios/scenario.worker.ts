import { runScenario } from '../../runtime/arena/scenarios/run-scenario';
import { catalogueOf } from '../../runtime/catalogue';
import { BEACON, scriptNumbers } from '../play/beacon';
import type { FromWorker, ToWorker } from './runner';

/** Progress is told this many times in a scenario. */
const NOTCHES = 20;

const post = (message: FromWorker) => self.postMessage(message);
const numberOf = scriptNumbers((script) => post({ script }));

self.onmessage = ({ data: { trial, beacon } }: MessageEvent<ToWorker>) => {
  beacon[BEACON.busy] = 1;
  const verdict = runScenario(trial, {
    ...catalogueOf(new Map(Object.entries(trial.sources.nodeTypes ?? {}))),
    onScript(path) {
      beacon[BEACON.script] = numberOf(path);
      beacon[BEACON.beats]!++;
    },
    onStep(done, steps) {
      beacon[BEACON.beats]!++;
      if (done % Math.ceil(steps / NOTCHES) === 0) post({ progress: done / steps });
    },
  });
  beacon[BEACON.busy] = 0;
  post({ verdict });
};
