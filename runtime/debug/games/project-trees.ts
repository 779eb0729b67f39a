import type { Problem } from '../../document/problem';
import type { Guides } from '../../nodes/guide';
import type { PackedTree } from '../../pack/format';
import type { Documents } from '../record/node-index';

/** The editor's own trees, unsaved edits included, with which a game's are compared. */
export interface ProjectTrees {
  /** Goes up with every change. */
  readonly version: number;
  guides(): Guides;
  /** The files that this very version of a tree is, or lately was, baked from. */
  documentsOf(tree: PackedTree): Documents | undefined;
  standingOf(tree: PackedTree): 'same' | 'differing' | 'foreign';
  /** The pack's file, or the errors that keep the project from having one. */
  pack(): Uint8Array | Problem[];
}
