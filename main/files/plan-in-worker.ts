import type { Imported, ImportOptions } from '../../runtime/formats/import';
import type { OnProgress } from '../../runtime/formats/progress';
import { unlessEnded } from '../../runtime/threads/thread';
import { startWorker } from '../workers/workers';
import { explained } from './errors';
import type { ImportHost, ImportWorker } from './import.worker';

/** `planImport` on a thread of its own, so that the app goes on meanwhile. Nothing once aborted. */
export async function planInWorker(
  root: string,
  sources: readonly string[],
  options: ImportOptions,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Imported | undefined> {
  const host: ImportHost = { onProgress };
  const thread = startWorker<ImportWorker>(new URL('import.worker.js', import.meta.url), { host });
  signal.addEventListener('abort', thread.end);
  try {
    return await explained('import', () =>
      thread.call.plan(root, sources, options).catch(unlessEnded),
    );
  } finally {
    thread.end();
  }
}
