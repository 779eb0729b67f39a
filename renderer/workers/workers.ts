import { connect, type Port, type Remote } from '../../runtime/threads/calls';
import {
  serveThread,
  startThread,
  type Serving,
  type Thread,
  type ThreadOptions,
} from '../../runtime/threads/thread';
import type { Patience } from '../../runtime/threads/watchdog';

/** A step of a huge crowd is slow, but no call of a script may be. */
export const PLAY_PATIENCE: Patience = { script: 3000, other: 30_000 };

/** Copying more characters than this to a worker at once would be felt between keys. */
export const MOST_AT_ONCE = 1_000_000;

/** A worker whose file could not be loaded fails with no message. */
const NOT_LOADED = 'part of the app could not be loaded, so restart it';

interface Messenger {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => unknown) | null;
}

const portOf = (messenger: Messenger): Port => ({
  post: (message) => messenger.postMessage(message),
  listen: (hear) => void (messenger.onmessage = ({ data }) => hear(data)),
});

/** Takes charge of a worker that calls `serve`. Vite needs `new Worker(new URL(…))` at the caller. */
export function startWorker<Api extends object>(
  worker: Worker,
  options?: ThreadOptions,
): Thread<Api> {
  return startThread<Api>(
    {
      ...portOf(worker),
      onFault: (fail) => (worker.onerror = ({ message }) => fail(new Error(message || NOT_LOADED))),
      terminate: () => worker.terminate(),
    },
    options,
  );
}

/** In a worker: offers `api` to the window. */
export function serve<Host extends object>(api: object): Serving<Host> {
  return serveThread<Host>(portOf(self), api);
}

/** Offers `ours` to the window at the other end of a port, and gives its functions. */
export function connectPort<Theirs extends object>(
  port: MessagePort,
  ours: object,
): Remote<Theirs> {
  return connect<Theirs>(portOf(port), ours);
}
