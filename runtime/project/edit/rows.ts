import { isDecoratorKind, type NodeKind, type Signatures } from '../../document/signature';
import { ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import { depthFault, levelsOf, reorder } from './links';
import { ancestorsOf, isDecorator, kindOf, placeOf, type RowSlot } from './places';
import { forgetPositions, inPlaceOf, patched, rewrite, withList } from './rewrite';
import { withoutOdds, withTransitionsWritten } from './rewrite';
import { oddsOf } from './stacks';

/** The list in which a node of this kind is a row, if it can be one. */
export function rowSlotOf(kind: NodeKind): RowSlot | undefined {
  if (kind === 'service') return 'services';
  return isDecoratorKind(kind) ? 'decorators' : undefined;
}

/** Why a node cannot carry decorators and services, as a sentence; nothing when it can. */
export function hostFault(tree: TreeDocument, types: Signatures, host: string): string | undefined {
  if (host === ROOT_ID) return 'The Root cannot carry decorators or services.';
  const place = placeOf(tree, host);
  const kind = place?.slot === 'children' ? kindOf(types, place.node) : undefined;
  if (kind === 'composite' || kind === 'task') return undefined;
  return 'Only a composite or a task can carry decorators and services.';
}

/** Adds a new decorator or service to a card, by default as the last of its kind. */
export function attach(
  tree: TreeDocument,
  types: Signatures,
  host: string,
  row: TreeNode,
  index = Infinity,
): TreeDocument {
  const slot = rowSlotOf(kindOf(types, row));
  if (!slot || hostFault(tree, types, host)) return tree;
  return insertRow(tree, host, slot, row, index);
}

/** Moves a row, or a childless standing decorator, to end up at `index` on a card. */
export function moveRow(
  tree: TreeDocument,
  types: Signatures,
  id: string,
  host: string,
  index = Infinity,
): TreeDocument {
  const place = placeOf(tree, id);
  if (!place || place.node.children?.length || hostFault(tree, types, host)) return tree;
  const slot = place.slot === 'children' ? rowSlotOf(kindOf(types, place.node)) : place.slot;
  if (!slot) return tree;
  if (place.parent === host && place.slot === slot) return reorder(tree, id, index);
  const without = rewrite(tree, [id], () => undefined);
  return insertRow(forgetPositions(without, [id]), host, slot, withoutOdds(place.node), index);
}

function insertRow(tree: TreeDocument, host: string, slot: RowSlot, row: TreeNode, index: number) {
  return rewrite(tree, [host], (node) =>
    withList(node, slot, (node[slot] ?? []).toSpliced(index, 0, row)),
  );
}

export function canStand(tree: TreeDocument, types: Signatures, id: string): boolean {
  const place = placeOf(tree, id);
  if (place?.slot !== 'decorators') return false;
  const host = placeOf(tree, place.parent!)!.node;
  // An unknown type would no longer be known for a decorator once it stood.
  if (!host.decorators!.slice(0, place.index + 1).every((row) => isDecorator(types, row))) {
    return false;
  }
  return !depthFault(ancestorsOf(tree, id).length + place.index + levelsOf(host));
}

/**
 * Turns a decorator row into a node that stands above its card. The rows above it stand too, since
 * a standing decorator is outside every row and the meaning must not change.
 */
export function rowToNode(tree: TreeDocument, types: Signatures, id: string): TreeDocument {
  if (!canStand(tree, types, id)) return tree;
  const { parent, index } = placeOf(tree, id)!;
  return rewrite(withTransitionsWritten(tree, types), [parent!], (host) => {
    const rows = host.decorators!;
    const bare = withoutOdds(withList(host, 'decorators', rows.slice(index + 1)));
    const chain = rows
      .slice(0, index + 1)
      .reduceRight((child, row) => withList(row, 'children', [child]), bare);
    return inPlaceOf(host, chain);
  });
}

/** The chain of standing decorators from this one down, and the composite or task that ends it. */
export function standingChain(
  tree: TreeDocument,
  types: Signatures,
  id: string,
): { chain: TreeNode[]; host: TreeNode } | undefined {
  const chain: TreeNode[] = [];
  let node = placeOf(tree, id)?.node;
  while (node && isDecorator(types, node)) {
    chain.push(node);
    node = node.children?.length === 1 ? node.children[0] : undefined;
  }
  return node && chain.length > 0 ? { chain, host: node } : undefined;
}

/** Turns a standing decorator, and those that stand below it, into the top rows of their node. */
export function nodeToRow(tree: TreeDocument, types: Signatures, id: string): TreeDocument {
  const standing = standingChain(tree, types, id);
  if (!standing) return tree;
  const { chain, host } = standing;
  const rows = chain.map((node) => withoutOdds(withList(node, 'children', [])));
  const folded = rewrite(withTransitionsWritten(tree, types), [id], (top) =>
    patched(
      withList(host, 'decorators', [...rows, ...(host.decorators ?? [])]),
      oddsOf(types, top),
    ),
  );
  return forgetPositions(
    folded,
    rows.map((row) => row.id),
  );
}
