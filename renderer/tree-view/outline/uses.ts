import type { NodeRef, Scope } from '../../../runtime/debug/protocol';
import { normalisePath } from '../../../runtime/document/paths';
import { traitsOf } from '../../../runtime/document/traits';
import type { TreeDocument, TreeNode } from '../../../runtime/document/tree';
import type { Guides } from '../../../runtime/nodes/guide';
import { ancestorsOf, cardOf, findNode } from '../../../runtime/project/edit/places';
import { fileOf } from '../../../runtime/project/keys/calls';
import { keyOf, keyOfRef, type Use } from './rows';

// How an outline finds its way through subtree calls.

export interface Trees {
  readonly guides: Guides;
  treeAt(path: string): TreeDocument | undefined;
  /** The tree that a dynamic subtree runs, or ran last, by the key of its row. */
  runBy(key: string): string | undefined;
}

export function calledBy(
  trees: Trees,
  node: TreeNode,
  { calls }: Pick<Use, 'calls'>,
): Use | undefined {
  const signature = trees.guides.get(node.type)?.node;
  const kind = traitsOf(signature).calls;
  if (!kind) return undefined;
  const written =
    kind === 'dynamic' ? trees.runBy(keyOf(calls, node.id)) : fileOf(node, signature!, 'tree');
  const tree = written === undefined ? undefined : normalisePath(written);
  const document = tree === undefined ? undefined : trees.treeAt(tree);
  return document && { tree: tree!, document, calls: [...calls, node.id] };
}

/** The keys of the rows from the top down to the one that shows a node. Empty if there is none. */
export function keysDownTo(trees: Trees, top: Use, { tree, calls = [], node }: NodeRef): string[] {
  const keys: string[] = [];
  let use = top;
  function goTo(id: string) {
    const card = cardOf(use.document, id);
    const way = [...ancestorsOf(use.document, card).reverse(), card];
    keys.push(...way.map((each) => keyOf(use.calls, each)));
  }
  for (const id of calls) {
    const call = findNode(use.document, id);
    const called = call && calledBy(trees, call, use);
    if (!called) return [];
    goTo(id);
    use = called;
  }
  if (use.tree !== tree) return [];
  goTo(node);
  return keys;
}

/** What an agent has under one use of a tree, with calls counted from there. Nothing for the rest. */
export function under<T extends { readonly calls?: readonly string[] }>(
  base: readonly string[],
  it: T,
): T | undefined {
  const { calls = [] } = it;
  const isUnder = base.every((id, depth) => calls[depth] === id);
  return isUnder ? { ...it, calls: calls.slice(base.length) } : undefined;
}

/** By the key of each call's row, the tree that runs there or else the latest that did. */
export function treesRun(scopes: readonly Scope[]): Map<string, string> {
  const inOrder = scopes.toSorted((a, b) => Number(a.running) - Number(b.running));
  return new Map(inOrder.map(({ tree, calls }) => [calls.join('\n'), tree]));
}

export const sameRef = (a: NodeRef | undefined, b: NodeRef | undefined) =>
  a?.tree === b?.tree && (a && keyOfRef(a)) === (b && keyOfRef(b));

/** An agent with more nodes than this runs through more than a canvas shows legibly. */
const LARGE = 30;

/** Whether a tree is large, with the trees that it calls. */
export function isLarge(trees: Omit<Trees, 'runBy'>, tree: string): boolean {
  const waiting = [trees.treeAt(tree)?.root ?? []].flat();
  for (let count = 0; count < waiting.length; count++) {
    if (waiting.length > LARGE) return true;
    const node = waiting[count]!;
    const called = calledBy({ ...trees, runBy: () => undefined }, node, { calls: [] });
    waiting.push(...(node.children?.slice(0, LARGE) ?? [called?.document.root ?? []].flat()));
  }
  return false;
}
