import type { PackedBranch, PackedNode } from './format';

/** A branch's nodes in the order of their numbers: its decorators, itself, its services, then its children's. */
export function packedNodes(
  branch: PackedBranch | undefined,
  found: PackedNode[] = [],
): PackedNode[] {
  if (!branch) return found;
  found.push(...(branch.decorators ?? []), branch);
  for (const service of branch.services ?? []) found.push(service);
  for (const child of branch.children ?? []) packedNodes(child, found);
  return found;
}
