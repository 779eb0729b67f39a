import type { JsonPath } from '../../document/json/shape';
import { seenBy } from '../../document/seen';
import { nearTwin } from '../../document/spelling';
import { branchesOf, nodesOf, type TreeNode } from '../../document/tree';
import { isNumberType, isOrdered, type Typed } from '../../expression/values';
import { describeInScene, type Findings, fitsInScene, type SceneContext } from '../check-scene';
import { componentOf, type SceneDocument, type SceneEntity } from '../scene';
import type { Claim } from './scenario';

/** An expectation or a measure brings its type along. */
type Checked = Claim & { readonly type?: string };

interface Setting {
  /** Those that the claim names. */
  readonly entities: readonly SceneEntity[];
  readonly scene: SceneDocument;
  readonly context: SceneContext;
  readonly found: Findings;
}

/** The name under which a scenario finds an entity's health, whether or not it runs a tree. */
export function healthKeyOf(entity: SceneEntity): string | undefined {
  return entity.health && (componentOf(entity, 'health').key || undefined);
}

const treesOf = ({ entities }: Setting) => [
  ...new Set(entities.flatMap((it) => it.behaviourTree?.tree || [])),
];
const nounAt = ([list]: JsonPath) => (list === 'measures' ? 'measure' : 'expectation');

export function checkClaim(claim: Checked, at: JsonPath, setting: Setting): void {
  const { entities, found } = setting;
  const { entity, key, node } = claim;
  const isHealth = key !== undefined && entities.some((it) => healthKeyOf(it) === key);
  if (treesOf(setting).length === 0 && !isHealth) {
    const health = entities.map(healthKeyOf).find(Boolean);
    const remedy = `Pick an entity that does${health ? `, or ask for its key "${health}"` : ''}.`;
    found.error('not-an-agent', [...at, 'entity'], `"${entity}" runs no tree.`, remedy);
  } else if (key !== undefined && node !== undefined) {
    const message = `This ${nounAt(at)} names both a node and a key.`;
    found.error('wrong-value', [...at, 'key'], message, 'Remove one of them.');
  } else if (key !== undefined || claim.type === 'final') {
    checkKey(claim, at, isHealth ? { type: 'float' } : undefined, setting);
  } else checkNode(claim, at, setting);
}

function checkNode({ tree, node, type }: Checked, at: JsonPath, setting: Setting): void {
  const { context, found } = setting;
  const paths = tree ? [tree] : treesOf(setting);
  const nodes = paths.flatMap((path) => {
    const document = context.tree(path);
    return document ? [...nodesOf(branchesOf(document))] : [];
  });
  if (type === 'neverAborted' && nodes.some((it) => it.services?.some(({ id }) => id === node))) {
    const message = 'A service is never aborted, so this could not fail.';
    return found.error('wrong-node', [...at, 'node'], message, 'Pick the node that it is on.');
  }
  if (nodes.some(({ id }) => id === node)) return;
  if (node && paths.some((path) => !context.tree(path))) {
    // The scene is told of its own trees.
    if (!tree) return;
    const message = `The tree "${tree}" is missing or cannot be read.`;
    return found.error('missing-tree', [...at, 'tree'], message, 'Mend it, or pick another.');
  }
  const message = node
    ? `There is no node "${node}" in ${paths.join(' or ')}.`
    : `This ${nounAt(at)} names no node.`;
  const remedy = node ? nodeRemedy(node, nodes, context) : undefined;
  found.error('missing-node', [...at, 'node'], message, remedy ?? 'Pick one from the tree.');
}

/** For a node that is given by its name, or that is in a subtree which these nodes call. */
function nodeRemedy(given: string, nodes: readonly TreeNode[], context: SceneContext) {
  const named = nodes.find(({ name }) => name === given);
  if (named) return `A node goes by its id, and that of "${given}" is "${named.id}".`;
  for (const { params: { tree: path } = {} } of nodes) {
    const called = typeof path === 'string' ? context.tree(path) : undefined;
    if (called && [...nodesOf(branchesOf(called))].some(({ id }) => id === given))
      return `It is in a subtree, so add "tree": "${path as string}".`;
  }
  return undefined;
}

function checkKey(claim: Checked, at: JsonPath, health: Typed | undefined, setting: Setting): void {
  const { scene, context, found } = setting;
  const { key, test = '==', value } = claim;
  const refuse = (code: string, member: string, message: string, remedy: string) =>
    found.error(code, [...at, member], message, remedy);
  if (!key) return refuse('missing-name', 'key', `This ${nounAt(at)} names no key.`, 'Pick one.');
  // Subtrees and scripts bring keys of their own, which only a run can judge.
  const keys = treesOf(setting).flatMap((path) => {
    const tree = context.tree(path);
    return tree ? seenBy(tree, context.keySet).keys : [];
  });
  const type = keys.find(({ name }) => name === key) ?? health;
  const twin = type
    ? undefined
    : nearTwin(
        key,
        keys.map(({ name }) => name),
      );
  if (twin) {
    const message = `The tree has no key "${key}", but there is "${twin}".`;
    found.warning('near-name', [...at, 'key'], message, `Change "${key}" to "${twin}".`);
  }
  if (claim.type === 'final') {
    if (!type || isNumberType(type.type) || type.type === 'bool') return;
    const remedy = 'Measure the share of time in which it has some value.';
    return refuse('wrong-value', 'key', `"${key}" is no number, so it cannot be measured.`, remedy);
  }
  if (test === 'isSet' || test === 'isUnset') return;
  if (test !== '==' && test !== '!=' && type && !isOrdered(type.type)) {
    const message = `"${key}" is not a number or an option, so it has no order.`;
    refuse('wrong-test', 'test', message, 'Test it with == or !=.');
  } else if (type ? !fitsInScene(value, type, scene) : value === undefined) {
    const wanted = type
      ? describeInScene(type, 'in the scene')
      : 'the value that the key should hold';
    const [message, remedy] =
      value === undefined
        ? [`"${key}" has no value to be compared with.`, `Give ${wanted}, or use the test isSet.`]
        : [`"${key}" cannot be compared with this value.`, `Make it ${wanted}.`];
    refuse('wrong-value', 'value', message, remedy);
  }
}
