import { hasErrors } from '../../document/problem';
import { nodesOf, type TreeDocument, type TreeNode } from '../../document/tree';
import { isLive } from './as-played';
import { elementsIn } from './element';
import type { Written } from './origin';
import type { TreeWriter } from './tree-writer';

/** The ids of the nodes that these elements stand for. */
function idsHeldBy(top: Written): Set<string> {
  const ids = new Set<string>();
  for (const { owner, slot, holds = [] } of elementsIn(top) as Iterable<Written>) {
    if (owner && 'id' in owner && !slot) ids.add(owner.id as string);
    for (const { id } of holds) ids.add(id);
  }
  return ids;
}

/**
 * Names each node of the tree that the finished elements do not stand for. A branch that never
 * runs gets a warning at its top. Any other is refused, so no exporter can drop a node in silence.
 */
export function reportLeftOut(w: TreeWriter, tree: TreeDocument, top: Written): void {
  const held = idsHeldBy(top);
  const isRefused = hasErrors(w.problems);

  function visit(node: TreeNode): void {
    if (node.disabled) {
      w.warn(node, 'This is disabled, so export leaves it out.', 'Enable it to keep it.');
    } else if (!isLive(node, w.project.types)) {
      const message = 'The node under this is disabled, so export leaves both out.';
      w.warn(node, message, 'Enable that node to keep them.');
    } else if (!held.has(node.id) && !isRefused) {
      const message = `${w.format.title} has no place for this ${node.type} where it stands.`;
      return w.report('error', node, message, 'Mend what Problems says of it, or move it.');
    }
    // A disabled decorator leaves its child, where any other node takes its branch with it.
    if (node.disabled && !w.isDecorator(node)) return;
    for (const list of [node.decorators, node.services, node.children]) list?.forEach(visit);
  }

  if (tree.root) visit(tree.root);
  for (const node of tree.detached) {
    if ([...nodesOf([node])].some(({ id }) => held.has(id))) visit(node);
    else w.warn(node, 'This branch is detached, so export leaves it out.', 'Link it to keep it.');
  }
}
