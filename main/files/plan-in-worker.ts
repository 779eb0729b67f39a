import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { proxy, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import type { Imported, ImportOptions } from '../../runtime/formats/import';
import type { OnProgress } from '../../runtime/formats/progress';
import { explained } from './errors';
import type { planImport } from './importing';

/** `planImport` on a thread of its own, so that the app goes on meanwhile. Nothing once aborted. */
export async function planInWorker(
  root: string,
  sources: readonly string[],
  options: ImportOptions,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Imported | undefined> {
  const worker = new Worker(new URL('import.worker.js', import.meta.url));
  const plan = wrap<typeof planImport>(nodeEndpoint(worker));
  try {
    return await explained('import', () =>
      Promise.race([
        plan(root, sources, options, proxy(onProgress)),
        // This also fails if the worker does, as when it runs out of memory.
        once(worker, 'exit').then(() => undefined),
        once(signal, 'abort').then(() => undefined),
      ]),
    );
  } finally {
    void worker.terminate();
  }
}
