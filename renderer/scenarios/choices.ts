import { entitiesCalled } from '../../runtime/arena/scenarios/check-scenario';
import type { NodeRef } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import { normalisePath } from '../../runtime/document/paths';
import type { SeenKey } from '../../runtime/document/seen';
import { traitsOf } from '../../runtime/document/traits';
import { attachedNodes, type TreeDocument, type TreeNode } from '../../runtime/document/tree';
import type { Guides } from '../../runtime/nodes/guide';
import { summarise } from '../../runtime/nodes/wording';
import { seenAt } from '../project-index/seen';
import type { Option } from '../ui/option';
import { PROJECT } from './project';

/** An entity's own tree, then the subtrees that it calls. */
export function treesOf(
  scene: SceneDocument | undefined,
  entity: string,
): Map<string, TreeDocument> {
  const own = scene && entitiesCalled(scene, entity).flatMap((it) => it.behaviourTree?.tree || []);
  const paths = new Set(own);
  const trees = new Map<string, TreeDocument>();
  for (const path of paths) {
    const tree = PROJECT.tree(path);
    if (tree) trees.set(path, tree);
    for (const { params } of attachedNodes(tree)) {
      if (typeof params?.tree === 'string') paths.add(normalisePath(params.tree) ?? '');
    }
  }
  return trees;
}

/** A node as a picker's value. */
export function nodeValue({ tree, node }: NodeRef): string {
  return JSON.stringify([tree, node]);
}

export function nodeOf(value: string): Required<NodeRef> {
  const [tree, node] = JSON.parse(value) as [string, string];
  return { tree, node };
}

/** The first tree as it runs, with each subtree under the first call of it. */
export function nodeOptions(
  trees: ReadonlyMap<string, TreeDocument>,
  guides: Guides,
  onlyTasks = false,
): Option[] {
  const options: Option[] = [];
  const listed = new Set<string>();
  function addTree(tree: string, depth: number, above?: string): void {
    const root = listed.has(tree) ? undefined : trees.get(tree)?.root;
    listed.add(tree);
    if (root) add(tree, root, depth, above);
  }
  function add(tree: string, node: TreeNode, depth: number, above?: string): void {
    const { id, type, name, params } = node;
    const guide = guides.get(type);
    const label = name || (guide && summarise(guide, params)) || guide?.title || type;
    const isTask = guide?.node.kind === 'task' && traitsOf(guide.node).calls !== 'spliced';
    options.push({
      value: nodeValue({ tree, node: id }),
      label,
      detail: guide?.title === label ? undefined : guide?.title,
      nesting: { depth, place: above && `in ${above}` },
      disabled: onlyTasks && !isTask,
    });
    const attached = onlyTasks ? [] : [...(node.decorators ?? []), ...(node.services ?? [])];
    for (const inner of [...attached, ...(node.children ?? [])]) add(tree, inner, depth + 1, label);
    if (typeof params?.tree === 'string')
      addTree(normalisePath(params.tree) ?? '', depth + 1, label);
  }
  for (const tree of trees.keys()) addTree(tree, 0);
  return options;
}

/** The keys that an agent with these trees has under their own names. */
export function keysOf(trees: ReadonlyMap<string, TreeDocument>): SeenKey[] {
  const keys = [...trees.keys()].flatMap((path, order) =>
    seenAt(path).keys.filter(({ local }) => order === 0 || !local),
  );
  return keys.filter((key, at) => keys.findIndex(({ name }) => name === key.name) === at);
}

export function eventsOf(trees: ReadonlyMap<string, TreeDocument>): Option[] {
  const names = new Set(
    [...trees.keys()].flatMap((path) => seenAt(path).events.map(({ name }) => name)),
  );
  return [...names].map((name) => ({ value: name, label: name }));
}
