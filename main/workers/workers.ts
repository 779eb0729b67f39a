import { parentPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Port } from '../../runtime/threads/calls';
import {
  serveThread,
  startThread,
  type Serving,
  type Thread,
  type ThreadOptions,
} from '../../runtime/threads/thread';

const portOf = (messenger: Worker | MessagePort): Port => ({
  post: (message) => messenger.postMessage(message),
  listen: (hear) => void messenger.on('message', hear),
});

/** Starts a worker from a built file that calls `serve`. */
export function startWorker<Api extends object>(file: URL, options?: ThreadOptions): Thread<Api> {
  const worker = new Worker(file);
  return startThread<Api>(
    {
      ...portOf(worker),
      onFault: (fail) =>
        worker.on('error', fail).on('exit', () => fail(new Error('The work stopped unfinished.'))),
      terminate: () => void worker.terminate(),
    },
    options,
  );
}

/** In a worker: offers `api` to the thread that started it. */
export function serve<Host extends object>(api: object): Serving<Host> {
  return serveThread<Host>(portOf(parentPort!), api);
}
