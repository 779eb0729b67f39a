import type { TreeDocument } from '../../document/tree';
import type { NodeTypes } from '../../nodes/node-type';
import type { Surroundings } from '../keys/uses';

/** An edited tree, and the ids of the branches, rows and notes that the edit added. */
export interface Added {
  readonly tree: TreeDocument;
  readonly ids: readonly string[];
}

/** The result of an edit that is meant to keep behaviour. */
export interface Edited extends Added {
  /** What it cannot keep, as sentences for the designer to read before the edit is made. */
  readonly caveats: readonly string[];
}

/** Surroundings whose node types can be compiled. */
export interface EditSurroundings extends Surroundings {
  readonly signatures: NodeTypes;
}
