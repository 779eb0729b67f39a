import type { KeySetDocument } from '../document/key-set';
import type { NodeTypesDocument } from '../document/node-types';
import type { Point, TreeDocument } from '../document/tree';
import type { Value } from '../expression/values';

/** An entity's id, or its name. Ids count from 0 in the scene's order and are never used twice. */
export type EntityRef = number | string;

/** The project files that a run may need, by project path. Plain data. */
export interface ArenaSources {
  readonly trees: Readonly<Record<string, TreeDocument>>;
  readonly keySets?: Readonly<Record<string, KeySetDocument>>;
  readonly scripts: Readonly<Record<string, string>>;
  readonly nodeTypes?: Readonly<Record<string, NodeTypesDocument>>;
}

/**
 * Every influence on a run from outside it, as plain data, applied between steps.
 * A run is a function of its setup and of these.
 */
export type ArenaInput =
  /** With no `value`, unsets the key. An entity key also takes an entity's name. */
  | {
      readonly type: 'set';
      readonly entity: EntityRef;
      readonly key: string;
      readonly value?: Value;
    }
  | { readonly type: 'send'; readonly entity: EntityRef; readonly event: string }
  /** Walks that way until steered again; `[0, 0]` stands still. It leaves its route for good. */
  | { readonly type: 'steer'; readonly entity: EntityRef; readonly direction: Point }
  /** Puts it there at once, as dragging does. It leaves its route for good. */
  | { readonly type: 'place'; readonly entity: EntityRef; readonly position: Point }
  /** A numbered copy of the scene's entity `like`; by default, of the first that has a tree. */
  | { readonly type: 'spawn'; readonly like?: string; readonly position: Point }
  | { readonly type: 'remove'; readonly entity: EntityRef }
  | { readonly type: 'damage'; readonly entity: EntityRef; readonly amount: number }
  /** As though the Player had made it. Loudness 1 carries as far as a listener's hearing. */
  | { readonly type: 'noise'; readonly position: Point; readonly loudness?: number }
  /** Ends a running task with this result at its next tick. `tree` is the node's own file. */
  | {
      readonly type: 'force';
      readonly entity: EntityRef;
      readonly tree: string;
      readonly node: string;
      readonly result: 'success' | 'failure';
    }
  /**
   * All the sources, edited. Unless everything in play still compiles, nothing changes. With `tune`,
   * agents are tuned in place where they can be. Otherwise those whose trees changed are swapped.
   */
  | { readonly type: 'reload'; readonly sources: ArenaSources; readonly tune?: boolean };

/** How many agents the latest reload tuned in place, and how many it swapped. */
export interface ReloadCounts {
  readonly tuned: number;
  readonly swapped: number;
}
