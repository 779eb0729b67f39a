import type { TreeDocument } from '../../document/tree';
import type { NodeTypes } from '../../nodes/node-type';
import type { Surroundings } from '../keys/uses';

/** An edited tree, and the ids of the branches, rows and notes that the edit added. */
export interface Added {
  readonly tree: TreeDocument;
  readonly ids: readonly string[];
}

/** The result of an edit that is meant to keep behaviour. */
export interface Edited extends Added, Consequences {
  /** What it cannot keep, as sentences for the designer to read before the edit is made. */
  readonly caveats: readonly string[];
}

/** The parts of an edit that other files may feel. */
export interface Consequences {
  /** Present when it adds declarations, which reach the trees that call this one too. */
  readonly joined?: Joined;
  readonly departures?: readonly Departure[];
  /** Caveats that hold only if another tree calls this one. */
  readonly ifCalled?: readonly string[];
}

/** Nodes that would no longer run under the file and the id by which a scenario knows them. */
export interface Departure {
  /** Their file, where that is not the edited one. */
  readonly tree?: string;
  readonly ids: readonly string[];
  /** As in "which would move to rest.bt.json". */
  readonly fate: string;
}

/** A tree from before and after it took in another's declarations. Both are meant to run alike. */
export interface Joined {
  readonly before: TreeDocument;
  readonly after: TreeDocument;
  readonly inlined?: NewNames;
}

/** The names that an edit is about to give. */
export interface NewNames {
  /** With the call that is being inlined, they are for its private keys. Else, for the tree's own. */
  readonly call?: string;
  /** The subtree that holds the call, when the top tree does not. */
  readonly file?: string;
  readonly names: ReadonlyMap<string, string>;
}

/** Surroundings whose node types can be compiled. */
export interface EditSurroundings extends Surroundings {
  readonly signatures: NodeTypes;
}
