import { branchesOf, nodesOf, type TreeNode } from '../../document/tree';
import type { Value } from '../../expression/values';
import type { Guides } from '../../nodes/guide';
import { nodeTitle } from '../../nodes/node-title';
import type { SceneContext } from '../check-scene';
import type { SceneDocument } from '../scene';
import { entitiesCalled } from './check-scenario';
import type { Claim, Expectation } from './scenario';

/** The file that holds the node which a claim names. */
function treeOf({ entity, tree }: Claim, scene: SceneDocument | undefined): string | undefined {
  const entities = scene ? entitiesCalled(scene, entity) : [];
  return tree ?? entities.find((it) => it.behaviourTree?.tree)?.behaviourTree?.tree;
}

/** Gives a node's title in quotation marks, by the path of its tree and its id. */
export type NodeNamer = (tree: string, id: string) => string;

export function nodeNamer(context: Pick<SceneContext, 'tree'>, guides: Guides): NodeNamer {
  function quoted(node: TreeNode): string {
    const title = nodeTitle(node, node.params, guides.get(node.type));
    return title.startsWith('“') ? title : `"${title}"`;
  }
  return (path, id) => {
    const tree = context.tree(path);
    const nodes = [...nodesOf(tree ? branchesOf(tree) : [])];
    const node = nodes.find((it) => it.id === id);
    if (!node) return `"${id}"`;
    const title = quoted(node);
    if (!nodes.some((it) => it !== node && quoted(it) === title)) return title;
    // Several go by this title, so say where this one is.
    const host = nodes.find((it) => it.decorators?.includes(node) || it.services?.includes(node));
    if (host) return `${title} (on ${quoted(host)})`;
    const parent = nodes.find((it) => it.children?.includes(node));
    return parent
      ? `${title} (child ${parent.children!.indexOf(node) + 1} of ${quoted(parent)})`
      : title;
  };
}

export function showValue(value: Value | undefined): string {
  if (value === undefined) return 'unset';
  if (typeof value === 'number') return String(Number(value.toPrecision(6)));
  return typeof value === 'object' && value
    ? `[${value.map(showValue).join(', ')}]`
    : JSON.stringify(value);
}

export function showTime(seconds: number): string {
  return `${Number(seconds.toFixed(2))} s`;
}

/** An expectation as a sentence with no full stop: `Guard runs "Chase" within 1 to 3 s`. */
export function describeExpectation(
  expectation: Expectation,
  scene: SceneDocument | undefined,
  nameOf: NodeNamer,
): string {
  const { entity, from = 0, to } = expectation;
  const span = `${Number(from.toFixed(2))} to ${showTime(to)}`;
  const nodeOf = (claim: Claim) => nameOf(treeOf(claim, scene) ?? '', claim.node ?? '');
  function words(claim: Claim): string {
    const { key, test = '==', value } = claim;
    if (key === undefined) return `${claim.entity} runs ${nodeOf(claim)}`;
    const passing =
      test === 'isSet' ? 'set' : test === 'isUnset' ? 'unset' : `${test} ${showValue(value)}`;
    return `${claim.entity} has ${key} ${passing}`;
  }
  switch (expectation.type) {
    case 'running':
    case 'key':
      return `${words(expectation)} ${expectation.during ?? 'within'} ${span}`;
    case 'neverRuns':
      return `${entity} never runs ${nodeOf(expectation)} from ${span}`;
    case 'neverAborted':
      return `${entity} never has ${nodeOf(expectation)} aborted from ${span}`;
    case 'atMost':
      return `At most ${expectation.count} of ${entity} run ${nodeOf(expectation)} at once from ${span}`;
    case 'before':
      return `${words(expectation)} before ${words(expectation.later)}, within ${span}`;
  }
}
