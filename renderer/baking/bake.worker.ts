import { catalogueOf } from '../../runtime/catalogue';
import type { Problem } from '../../runtime/document/problem';
import { Baker } from '../../runtime/project/bake/baker';
import { ProjectFiles } from '../../runtime/project/check/project-files';
import { serve } from '../workers/workers';

const files = new ProjectFiles(catalogueOf);
let last: { baker: Baker; names: boolean } | undefined;

const bakeWorker = {
  /** For each file that changed: its text, why it cannot be read, or nothing if it is gone. */
  set(changed: ReadonlyMap<string, string | Problem | undefined>): void {
    for (const [path, source] of changed) {
      files.set(path, source);
      last?.baker.forget(path);
    }
  },

  /** Gives the pack's bytes, or else the errors that keep the project from having one. */
  bake(names: boolean): Uint8Array | Problem[] {
    if (last?.names !== names) last = { baker: new Baker(files, names), names };
    const errors = last.baker.errors();
    return errors.length > 0 ? errors : last.baker.bytes();
  },
};

export type BakeWorker = typeof bakeWorker;

serve(bakeWorker);
