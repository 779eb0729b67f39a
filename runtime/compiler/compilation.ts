import type { KeySetAt } from '../document/seen';
import type { TreeDocument } from '../document/tree';
import type { NodeTypes } from '../nodes/node-type';
import type { Keys } from './keys';
import type { Report } from './report';

/** A project's files, by normalised path. Nothing for one that is missing or cannot be read. */
export interface Sources {
  readonly tree: (path: string) => TreeDocument | undefined;
  readonly keySet: KeySetAt;
  script(path: string): string | undefined;
}

/** What every stage of one compilation shares. */
export interface Compilation {
  readonly sources: Sources;
  readonly types: NodeTypes;
  readonly keys: Keys;
  readonly report: Report;
}
