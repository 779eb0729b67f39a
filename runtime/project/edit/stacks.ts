import type { Signatures } from '../../document/signature';
import type { TreeNode } from '../../document/tree';
import { isDecorator } from './places';
import { patched } from './rewrite';

// A node and the decorators that stand over it are one child of their composite.

/** A node, and then all that it stands over, down to a composite or a task. */
export function chainFrom(types: Signatures, top: TreeNode): TreeNode[] {
  const chain = [top];
  for (let node = top; isDecorator(types, node) && node.children?.[0];) {
    chain.push((node = node.children[0]));
  }
  return chain;
}

/** Its share of a random draw: the highest in the chain that has one gives it. */
export function weightOf(types: Signatures, top: TreeNode): number | undefined {
  return chainFrom(types, top).find(({ weight }) => weight !== undefined)?.weight;
}

/** Whether it is left out of the run. Disabling a standing decorator spares what is under it. */
export function isLeftOut(types: Signatures, top: TreeNode): boolean {
  return chainFrom(types, top).at(-1)!.disabled === true;
}

/** The chain with no weight, and enabled: for when another node takes both over. */
export function withoutPlace(types: Signatures, top: TreeNode): TreeNode {
  const [end, ...above] = chainFrom(types, top).reverse();
  return above.reduce(
    (child, node) => patched(node, { weight: undefined, children: node.children!.with(0, child) }),
    patched(end!, { weight: undefined, disabled: undefined }),
  );
}
