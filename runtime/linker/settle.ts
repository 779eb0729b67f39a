import type { Node } from '../engine/template';

/**
 * Marks the nodes, from this one down, that test something on every tick and may still be skipped:
 * continuous conditions and Priorities whose tests read only keys. A change to one of those keys
 * then makes the next step start at the top. Returns whether it marked any.
 */
export function letSettle(node: Node): boolean {
  let { children } = node;
  if (node.continuous && node.testedKeys) {
    node.maySettle = true;
    markPolled(node);
  } else if (node.isSettled) {
    node.maySettle = true;
    // A child that cannot refuse steadily is tried on every step in which a later one runs.
    const last = children.findIndex((child) => !child.testedKeys);
    if (last >= 0) children = children.slice(0, last + 1);
    for (const child of children.slice(0, -1)) {
      for (let it = child; it.testedKeys; it = it.children[0]!) {
        it.refusesSteadily = true;
        markPolled(it);
      }
    }
  } else if (!node.passive) return false;
  return children.map(letSettle).includes(true) || node.maySettle;
}

function markPolled({ testedKeys }: Node): void {
  for (const key of testedKeys!) key.polled = true;
}
