import type { Node, NodeInfo } from '../../engine/template';

/**
 * The spliced Subtree calls, innermost first, that start and end with this node. Such a call leaves
 * no node of its own, whereas `isNode` holds for a dynamic one.
 */
export function callsHeadedBy(node: Node, isNode: (call: NodeInfo) => boolean): NodeInfo[] {
  const calls = [];
  const outer = node.parent?.info.via;
  let via = node.info.kind === 'service' ? undefined : node.info.via;
  for (; via && via !== outer && !isNode(via); via = via.via) calls.push(via);
  return calls;
}
