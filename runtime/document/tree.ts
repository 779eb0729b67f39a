import type { Declaring, Origin } from './key-set';
import type { KeyBinding } from './signature';

export type { EventDeclaration, KeyDeclaration, Origin, TimestampDeclaration } from './key-set';

export const TREE_FORMAT = 'espalier-tree';
export const TREE_VERSION = 2;

/**
 * A `*.bt.json` file in memory. Documents are immutable. Every object here may also carry members
 * that this version does not know, so edit by spreading and never by rebuilding from known members.
 */
export interface TreeDocument extends Declaring {
  readonly format: typeof TREE_FORMAT;
  readonly version: typeof TREE_VERSION;
  readonly comment?: string;
  readonly whenFinished?: 'restart' | 'stop';
  readonly origin?: Origin;
  readonly root?: TreeNode;
  readonly detached: readonly TreeNode[];
  readonly notes: readonly Note[];
  /** The top centre of each card or note, by id. Any entry may be missing. */
  readonly layout: Readonly<Record<string, Point>>;
}

export type Point = readonly [x: number, y: number];

/** The Root's entry in `layout`. No node has an empty id. */
export const ROOT_ID = '';

/** A composite, a task, a decorator (standing or in `decorators`) or a service. */
export interface TreeNode {
  readonly id: string;
  readonly type: string;
  readonly name?: string;
  readonly comment?: string;
  readonly disabled?: boolean;
  /** Its share of a random parent's draw, or what its score is multiplied by. */
  readonly weight?: number | KeyBinding;
  /** Under a Utility Selector, a list of `Factor`. It is as written: read it with `factorsOf`. */
  readonly scores?: unknown;
  /** Codes of the warnings that are not reported on this node. */
  readonly silence?: readonly string[];
  /** As written: only the compiler knows whether they fit the node's type. */
  readonly params?: Params;
  readonly origin?: Origin;
  readonly decorators?: readonly TreeNode[];
  readonly services?: readonly TreeNode[];
  readonly children?: readonly TreeNode[];
}

export type Params = Readonly<Record<string, unknown>>;

/** A comment that stands on the canvas by itself. Its id shares the nodes' namespace. */
export interface Note {
  readonly id: string;
  readonly text: string;
}

/** An entry of a `StateMachine`'s `transitions`: exactly one of `on`, `when` and `after`. */
export interface Transition {
  /** A state's id, or `*` for any state. */
  readonly from: string;
  readonly to: string;
  readonly on?: string;
  readonly when?: string;
  readonly after?: 'success' | 'failure' | 'any';
}

export function isTree(document: unknown): document is TreeDocument {
  return (document as Partial<TreeDocument> | null | undefined)?.format === TREE_FORMAT;
}

export function emptyTree(): TreeDocument {
  return {
    format: TREE_FORMAT,
    version: TREE_VERSION,
    keys: [],
    events: [],
    timestamps: [],
    detached: [],
    notes: [],
    layout: {},
  };
}

/** Every node of these branches in pre-order, each followed by its decorators and services. */
export function* nodesOf(branches: readonly TreeNode[]): Generator<TreeNode> {
  const waiting = branches.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (const list of [node.children, node.services, node.decorators]) {
      if (list) for (let i = list.length - 1; i >= 0; i--) waiting.push(list[i]!);
    }
  }
}

/** The branch under the Root, then the detached ones. */
export function branchesOf(tree: TreeDocument): readonly TreeNode[] {
  return tree.root ? [tree.root, ...tree.detached] : tree.detached;
}

/** The nodes under the Root, without the detached ones. A missing tree has none. */
export function attachedNodes(tree: TreeDocument | undefined): Generator<TreeNode> {
  return nodesOf(tree?.root ? [tree.root] : []);
}

/** What the id of a new node starts with: "move-to" for a MoveTo. */
export function idStem(type: string): string {
  return type
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[^a-z0-9]+/gi, '-')
    .toLowerCase();
}
