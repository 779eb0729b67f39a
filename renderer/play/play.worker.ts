import { catalogueOf } from '../../runtime/catalogue';
import { arenaTarget } from '../../runtime/debug/play/arena-target';
import type { PlayCommand, PlayReport, SavedRun } from '../../runtime/debug/play/messages';
import { Player } from '../../runtime/debug/play/player';
import type { Problem } from '../../runtime/document/problem';
import { serve } from '../workers/workers';

export interface PlayHost {
  /** Resolves once the window has drawn them. */
  show(reports: readonly PlayReport[]): Promise<void>;
}

/** Reports go out at most this often, in milliseconds. */
const FRAME = 15;

let player: Player | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** The window has yet to draw the last reports, so more would only pile up. */
let awaited = false;
let sentAt = -Infinity;

// A timer of no delay is held back 4 ms; a message to oneself is not.
const soon = new MessageChannel();
let isComing = false;
soon.port1.onmessage = () => {
  isComing = false;
  heartbeat.during(work);
};

function wake(delay = 0): void {
  clearTimeout(timer);
  if (delay === Infinity || isComing) return;
  if (delay >= 1) timer = setTimeout(wake, delay);
  else {
    isComing = true;
    soon.port2.postMessage(null);
  }
}

function work(): void {
  if (!player) return;
  const rest = player.work();
  if (!awaited && player.behind && performance.now() - sentAt >= FRAME) {
    const reports = player.collect();
    sentAt = performance.now();
    awaited = reports.length > 0;
    if (awaited) host.show(reports).then(onDrawn, reportError);
  }
  wake(!awaited && player.behind ? Math.min(rest, FRAME) : rest);
}

function onDrawn(): void {
  awaited = false;
  wake();
}

const calls = {
  /** Starts a run, paused, or gives the problems that keep it from playing. */
  start: (run: SavedRun): readonly Problem[] | undefined =>
    heartbeat.during(() => {
      const options = { catalogueOf, onScript: heartbeat.onScript, onStep: heartbeat.beat };
      const { target, problems } = arenaTarget(run.setup, options);
      if (!target) return problems;
      player = new Player(run, target, () => performance.now());
      wake();
      return undefined;
    }),

  command(command: PlayCommand): void {
    heartbeat.during(() => player?.command(command));
    wake();
  },
};

export type PlayWorkerCalls = typeof calls;

const { host, heartbeat } = serve<PlayHost>(calls);
