// Lua's instruction budget cannot reach inside a library call such as a pattern match. So scripts
// play in a worker, which shows in shared memory that it is getting on, and can be ended if not.

// Browsers and Node both have these, but the language's own typings do not.
declare function setInterval(job: () => void, milliseconds: number): unknown;
declare function clearInterval(timer: unknown): void;

/** Changes whenever the worker gets anywhere. */
const BEATS = 0;
/** 1 from the time that the worker takes up work until it rests. */
const BUSY = 1;
/** The length of the running script's path, or 0 while none runs. */
const PATH_LENGTH = 2;
/** The path follows, one UTF-16 unit to a word. */
const PATH = 3;
const LONGEST_PATH = 1024;

const LONGEST_PERIOD_MS = 250;
const FEWEST_LOOKS = 10;

export const newHeartbeatMemory = (): Int32Array =>
  new Int32Array(new SharedArrayBuffer(4 * (PATH + LONGEST_PATH)));

/** The worker's half of the watchdog. */
export class Heartbeat {
  /** Shared with the watchdog, if the worker has one. */
  memory: Int32Array = new Int32Array(PATH + LONGEST_PATH);
  private written = '';

  readonly beat = (): void => void Atomics.add(this.memory, BEATS, 1);

  /** Fits the arena's `onScript`: a script is about to run or, with no path, has returned. */
  readonly onScript = (path: string | undefined): void => {
    const length = Math.min(path?.length ?? 0, LONGEST_PATH);
    if (path !== undefined && path !== this.written) {
      for (let at = 0; at < length; at++) this.memory[PATH + at] = path.charCodeAt(at);
      this.written = path;
    }
    Atomics.store(this.memory, PATH_LENGTH, length);
    this.beat();
  };

  /** Runs a job that must keep beating. Between jobs, only a script can be stuck. */
  during<T>(job: () => T): T {
    this.beat();
    Atomics.store(this.memory, BUSY, 1);
    try {
      return job();
    } finally {
      Atomics.store(this.memory, BUSY, 0);
    }
  }
}

/** How many milliseconds may pass without a beat. */
export interface Patience {
  /** In one call of a script. */
  readonly script: number;
  /** Anywhere else in a job. */
  readonly other: number;
}

/** The watchdog ended a worker: in a script, or else in other work. */
export class Stuck extends Error {
  constructor(readonly script: string | undefined) {
    super(script === undefined ? 'A step did not end.' : `The script ${script} was stuck.`);
  }
}

/** Calls `onStuck` once the beats in `memory` have stopped for too long. Returns the way to stop. */
export function watchHeartbeat(
  memory: Int32Array,
  patience: Patience,
  onStuck: (stuck: Stuck) => void,
): () => void {
  const period = Math.min(LONGEST_PERIOD_MS, patience.script / FEWEST_LOOKS);
  let beats = NaN;
  // Looks are counted rather than timed, so that a computer's sleep is not taken for a hang.
  let stillLooks = 0;
  const timer = setInterval(() => {
    const [now, length] = [Atomics.load(memory, BEATS), Atomics.load(memory, PATH_LENGTH)];
    const isWorking = length > 0 || Atomics.load(memory, BUSY) === 1;
    stillLooks = isWorking && now === beats ? stillLooks + 1 : 0;
    beats = now;
    if (stillLooks * period < (length > 0 ? patience.script : patience.other)) return;
    clearInterval(timer);
    onStuck(new Stuck(String.fromCharCode(...memory.subarray(PATH, PATH + length)) || undefined));
  }, period);
  return () => clearInterval(timer);
}
