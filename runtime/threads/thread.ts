import { connect, type Port, type Remote } from './calls';
import { Heartbeat, newHeartbeatMemory, watchHeartbeat, type Patience } from './watchdog';

/** A browser's worker or one of Node's. */
export interface WorkerPort extends Port {
  /** The worker could not be loaded, or broke down outside any call. */
  onFault(fail: (error: Error) => void): void;
  terminate(): void;
}

export interface ThreadOptions {
  /** The functions that the worker may call. */
  readonly host?: object;
  /** Puts the worker under the watchdog. Where memory cannot be shared there is none, and only `end` frees a stuck worker. */
  readonly patience?: Patience;
  /** The worker broke down or was `Stuck`, and has been ended. */
  readonly onFailure?: (error: Error) => void;
}

export interface Thread<Api extends object> {
  /** Once the worker has failed or been ended, every call rejects with the reason. */
  readonly call: Remote<Api>;
  /** Frees the worker, whatever it is doing. Nothing more is heard from it. */
  end(): void;
}

/** Why a call has no answer after `end`. */
export class Ended extends Error {}

/** For `catch`: a call that was cut short by `end` gives nothing, and any other failure stands. */
export function unlessEnded(error: unknown): undefined {
  if (error instanceof Ended) return undefined;
  throw error;
}

/** What every worker offers beside its own functions. */
interface Watchable {
  beatInto(memory: Int32Array): void;
}

/** Takes charge of a worker that calls `serveThread`. */
export function startThread<Api extends object>(
  worker: WorkerPort,
  { host = {}, patience, onFailure }: ThreadOptions = {},
): Thread<Api> {
  let ending: Error | undefined;
  let stopWatching: (() => void) | undefined;
  const listen: Port['listen'] = (hear) => worker.listen((message) => ending ?? hear(message));
  const call = connect<Api>({ post: worker.post, listen }, host, () => ending);

  function end(reason: Error): void {
    ending ??= reason;
    stopWatching?.();
    worker.terminate();
    call.$rejectPendingCalls(({ reject }) => reject(reason));
  }

  function fail(error: Error): void {
    if (ending) return;
    end(error);
    onFailure?.(error);
  }

  worker.onFault(fail);
  if (patience && typeof SharedArrayBuffer === 'function') {
    const memory = newHeartbeatMemory();
    void (call as unknown as Remote<Watchable>).beatInto.asEvent(memory);
    stopWatching = watchHeartbeat(memory, patience, fail);
  }
  return { call, end: () => end(new Ended('The worker has been ended.')) };
}

export interface Serving<Host extends object> {
  readonly host: Remote<Host>;
  readonly heartbeat: Heartbeat;
}

/** The worker's side: offers `api` to the thread that started it. */
export function serveThread<Host extends object>(port: Port, api: object): Serving<Host> {
  const heartbeat = new Heartbeat();
  const watchable: Watchable = { beatInto: (memory) => (heartbeat.memory = memory) };
  return { host: connect<Host>(port, { ...api, ...watchable }), heartbeat };
}
