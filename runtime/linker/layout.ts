import { alignUp } from '../engine/memory';
import { HOLDERS, type Node } from '../engine/template';
import type { Needs } from './build';

// A block is a word for the node to resume at, the top node's flag, all lasting bytes, and then the
// nodes' spans. A node's span follows its parent's, and children that run in turn lie over each other.
const TOP_FLAG = 4;

type Claim = readonly [bytes: number, take: (at: number) => void];

/** Places claims from `start` on, widest first so that little is padding, and gives their end. */
function pack(claims: Claim[], start: number): number {
  const alignment = (bytes: number) => (bytes >= 8 ? 8 : bytes >= 4 ? 4 : 1);
  let end = start;
  for (const [bytes, take] of claims.sort((a, b) => alignment(b[0]) - alignment(a[0]))) {
    end = alignUp(end, alignment(bytes));
    take(end);
    end += bytes;
  }
  return end;
}

const canBeHeld = (node: Node) => (node.holds & HOLDERS) !== 0;

function waitClaims({ observers }: Node): Claim[] {
  return observers.map((observer) => [1, (at) => (observer.waitAt = at)]);
}

/** Gives every node its offsets, and returns the size of an instance. */
export function layOut(nodes: readonly Node[], needs: readonly Needs[]): number {
  function ownClaims(node: Node): Claim[] {
    return [
      [needs[node.index]!.bytes, (at) => (node.stateAt = at)],
      ...(canBeHeld(node) ? [[1, (at) => (node.heldAt = at)] satisfies Claim] : []),
      ...node.bound.map((amount): Claim => [8, (at) => (amount.at = at)]),
    ];
  }

  function childClaims(node: Node): Claim[] {
    const { children } = node;
    if (children.length === 0) return [];
    const shared = node.runs === 'inTurn';
    const claims: Claim[] = shared
      ? [[1, (at) => children.forEach((child) => (child.flagAt = at))]]
      : children.map((child) => [1, (at) => (child.flagAt = at)]);
    if (node.info.kind !== 'composite') return claims;
    if (node.runs !== 'together') claims.push([4, (at) => (node.currentAt = at)]);
    for (const observer of children.flatMap((child) => child.observers)) {
      if (observer.abortsLower) claims.push([1, (at) => (observer.answerAt = at)]);
    }
    return canBeHeld(node) ? claims.concat(children.flatMap(waitClaims)) : claims;
  }

  function place(node: Node, start: number): number {
    if (node.isCondition) {
      node.children[0]!.flagAt = node.flagAt;
      const end = place(node.children[0]!, start);
      node.heldAt = node.children[0]!.heldAt;
      return end;
    }
    const services = node.services.flatMap((service): Claim[] => [
      [8, (at) => (service.nextRunAt = at)],
      ...ownClaims(service),
    ]);
    node.spanAt = start;
    node.spanEnd = pack([...ownClaims(node), ...services, ...childClaims(node)], start);
    let end = node.spanEnd;
    for (const child of node.children) {
      end = Math.max(end, place(child, node.runs === 'inTurn' ? node.spanEnd : end));
    }
    return end;
  }

  const lasting = nodes.flatMap((node): Claim[] => {
    const bytes = needs[node.index]!.lastingBytes;
    return bytes === 0 ? [] : [[bytes, (at) => (node.lastingAt = at)]];
  });
  if (nodes[0] && canBeHeld(nodes[0])) lasting.push(...waitClaims(nodes[0]));
  const start = pack(lasting, TOP_FLAG + 1);
  if (nodes.length === 0) return start;
  nodes[0]!.flagAt = TOP_FLAG;
  return place(nodes[0]!, start);
}
