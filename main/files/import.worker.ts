import type { ImportOptions } from '../../runtime/formats/import';
import type { OnProgress } from '../../runtime/formats/progress';
import { serve } from '../workers/workers';
import { planImport } from './importing';

export interface ImportHost {
  readonly onProgress: OnProgress;
}

const calls = {
  plan: (root: string, sources: readonly string[], options: ImportOptions) =>
    planImport(root, sources, options, (step): void => void host.onProgress(step)),
};

export type ImportWorker = typeof calls;

const { host } = serve<ImportHost>(calls);
