import type { NodeRef } from '../../../runtime/debug/protocol';
import { ROOT_ID, type TreeDocument, type TreeNode } from '../../../runtime/document/tree';
import { isDecoratorKind } from '../../../runtime/document/signature';
import type { Guides } from '../../../runtime/nodes/guide';
import { faceOf, noteFace, ROOT_FACE, type Face } from '../../../runtime/project/layout/face';

export const ROW_HEIGHT = 22;
export const INDENT = 14;
/** Room for a breakpoint, left of the first level. */
export const GUTTER = 16;

/** A tree's file, at one place in an outline. */
export interface Use {
  readonly tree: string;
  readonly document: TreeDocument;
  /** The ids of the subtree calls that lead to it from the outline's own tree. */
  readonly calls: readonly string[];
}

/** The Root, a note, or a node with its decorators and services. */
export interface Row {
  /** See `keyOf`. */
  readonly key: string;
  readonly id: string;
  readonly use: Use;
  /** Nothing for the Root and for notes. */
  readonly node: TreeNode | undefined;
  readonly face: Face;
  /** The row above it, which for the top of a called tree is the call. */
  readonly parent: Row | undefined;
  /** How far it is indented. The top node lines up with the Root. */
  readonly depth: number;
  readonly index: number;
  readonly siblings: number;
  /** It does not run: it is detached, or disabled along with its branch. */
  readonly dimmed: boolean;
  /** The tree that it opens in place. */
  readonly called: Use | undefined;
  /** Whether the row is unfolded. Nothing if it has no rows under it. */
  readonly open: boolean | undefined;
}

export interface RowSource {
  readonly top: Use;
  readonly guides: Guides;
  /** Whether the Root gets a row of its own. */
  readonly rooted: boolean;
  /** The tree that a node runs, if it is a call. */
  calledBy(node: TreeNode, use: Use): Use | undefined;
  isOpen(key: string, isCall: boolean): boolean;
}

/** Names a node among all the rows of an outline. In the outline's own tree it is the node's id. */
export function keyOf(calls: readonly string[], id: string): string {
  return calls.length === 0 ? id : `${calls.join('\n')}\n${id}`;
}

export const keyOfRef = ({ calls = [], node }: NodeRef) => keyOf(calls, node);

export const refOf = ({ use }: Row, node: string): NodeRef => ({
  tree: use.tree,
  calls: use.calls,
  node,
});

/** The rows that no fold hides, from top to bottom. */
export function rowsOf({ top, guides, rooted, calledBy, isOpen }: RowSource): Row[] {
  const rows: Row[] = [];

  function addBranches(
    nodes: readonly TreeNode[],
    use: Use,
    parent: Row | undefined,
    off: boolean,
  ) {
    const depth = parent?.node ? parent.depth + 1 : 0;
    nodes.forEach((node, index) => {
      const { id, children } = node;
      const key = keyOf(use.calls, id);
      const called = children?.length ? undefined : calledBy(node, use);
      const inner = called?.document.root ? [called.document.root] : children;
      const disabled = node.disabled === true;
      const row: Row = {
        key,
        id,
        use,
        node,
        face: faceOf(guides, node, use.document),
        parent,
        depth,
        index,
        siblings: nodes.length,
        dimmed: off || disabled,
        called,
        open: inner?.length ? isOpen(key, !!called) : undefined,
      };
      rows.push(row);
      if (!row.open) return;
      // A disabled standing decorator leaves its child running.
      const cuts = disabled && !isDecoratorKind(guides.get(node.type)?.node.kind ?? 'composite');
      addBranches(inner!, called ?? use, row, off || cuts);
    });
  }
  function addPlain(id: string, face: Face): Row {
    const alone = { parent: undefined, depth: 0, index: 0, siblings: 1, dimmed: false };
    const empty = { node: undefined, called: undefined, open: undefined };
    rows.push({ key: id, id, use: top, face, ...alone, ...empty });
    return rows.at(-1)!;
  }

  const { root, detached, notes } = top.document;
  addBranches(root ? [root] : [], top, rooted ? addPlain(ROOT_ID, ROOT_FACE) : undefined, false);
  addBranches(detached, top, undefined, true);
  for (const note of notes) addPlain(note.id, noteFace(note));
  return rows;
}

export const isDetached = ({ node, parent, use }: Row) =>
  !!node && !parent && node !== use.document.root;

const counts = new WeakMap<TreeNode, number>();

/** A node and those under it, without decorator and service rows. */
export function sizeOf(node: TreeNode | undefined): number {
  if (!node?.children) return node ? 1 : 0;
  if (!counts.has(node)) {
    counts.set(
      node,
      node.children.reduce((sum, child) => sum + sizeOf(child), 1),
    );
  }
  return counts.get(node)!;
}

/** How many nodes a fold hides. */
export function heldBy({ node, called }: Row): number {
  return called ? sizeOf(called.document.root) : sizeOf(node) - 1;
}
