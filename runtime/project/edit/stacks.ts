import type { Signatures } from '../../document/signature';
import type { TreeNode } from '../../document/tree';
import { isDecorator } from './places';
import { NO_ODDS, patched, type Odds } from './rewrite';

// A node and the decorators that stand over it are one child of their composite.

/** A node, and then all that it stands over, down to a composite or a task. */
export function chainFrom(types: Signatures, top: TreeNode): TreeNode[] {
  const chain = [top];
  for (let node = top; isDecorator(types, node) && node.children?.[0];) {
    chain.push((node = node.children[0]));
  }
  return chain;
}

/** Its weight and its scores: for each, the highest in the chain that has it gives it. */
export function oddsOf(types: Signatures, top: TreeNode): Odds {
  const chain = chainFrom(types, top);
  return {
    weight: chain.find(({ weight }) => weight !== undefined)?.weight,
    scores: chain.find(({ scores }) => scores !== undefined)?.scores,
  };
}

/** Whether it is left out of the run. Disabling a standing decorator spares what is under it. */
export function isLeftOut(types: Signatures, top: TreeNode): boolean {
  return chainFrom(types, top).at(-1)!.disabled === true;
}

/** The chain with no odds, and enabled: for when another node takes these over. */
export function withoutPlace(types: Signatures, top: TreeNode): TreeNode {
  const [end, ...above] = chainFrom(types, top).reverse();
  return above.reduce(
    (child, node) => patched(node, { ...NO_ODDS, children: node.children!.with(0, child) }),
    patched(end!, { ...NO_ODDS, disabled: undefined }),
  );
}
