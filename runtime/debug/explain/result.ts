import type { Node } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { baseOf, chainOf, isSameNode, placeOf } from '../record/node-index';
import type { Sentence } from '../protocol';
import type { Snapshot } from './snapshot';
import { branchWords, nodeWords, say } from './words';

export type Ending = Extract<Happening, { event: 'exit' | 'refuse' }>;

export const isEnding = (is: Happening | undefined): is is Ending =>
  is?.event === 'exit' || (is?.event === 'refuse' && !is.blocks);

export const statusOf = (is: Ending) => (is.event === 'exit' ? is.status : 'failure');

/**
 * How a branch came to its result. That starts at one of its nodes, and decorators above may change
 * it, as an Inverter does.
 */
export interface Result {
  /** The entry of the refusal, or of the innermost exit that answered. */
  readonly origin: number;
  readonly is: Ending;
  /** ", which Inverter made a failure", or nothing. */
  readonly rewritten: Sentence;
}

/** How the branch came to the answer of which this entry is a part. */
export function resultAt(snapshot: Snapshot, branch: Node, index: number): Result {
  const { record, nodes } = snapshot;
  const chain = chainOf(branch).map(({ info }) => placeOf(info));
  const { at } = record.entries[index]!;
  const depthAt = (i: number) => chain.indexOf(placeOf((record.entries[i]!.is as Ending).node));
  /**
   * The neighbouring ending in the same branch: that of the next decorator outwards, or of the next
   * node inwards.
   */
  function neighbour(from: number, way: 1 | -1): number {
    for (let i = from + way; record.entries[i]?.at === at; i += way) {
      const { is } = record.entries[i]!;
      if (is.event === 'enter') break;
      if (isEnding(is)) return depthAt(i) >= 0 && depthAt(i) === depthAt(from) - way ? i : -1;
    }
    return -1;
  }

  let origin = index;
  while (record.entries[origin]!.is.event === 'exit') {
    const inner = neighbour(origin, -1);
    // A decorator that aborts its branch answers for itself.
    if (inner < 0 || statusOf(record.entries[inner]!.is as Ending) === 'aborted') break;
    origin = inner;
  }
  const is = record.entries[origin]!.is as Ending;
  let [status, last] = [statusOf(is), is];
  for (let i = neighbour(origin, 1); i >= 0; i = neighbour(i, 1)) {
    const outer = record.entries[i]!.is as Ending;
    if (statusOf(outer) !== status) [status, last] = [statusOf(outer), outer];
  }
  const isRewritten = status !== statusOf(is) && ![status, statusOf(is)].includes('aborted');
  const rewritten = isRewritten ? say`, which ${nodeWords(nodes, last.node)} made a ${status}` : [];
  return { origin, is, rewritten };
}

/** "Watch succeeded", or "“calm” refused". */
export function resultWords(
  { nodes }: Snapshot,
  branch: Node,
  { is, rewritten }: Result,
): Sentence {
  if (is.event === 'refuse') return say`${nodeWords(nodes, is.node)} refused${rewritten}`;
  const name = branchWords(nodes, branch);
  if (is.status === 'aborted') return say`${name} was aborted`;
  const subject = isSameNode(is.node, baseOf(branch).info) ? name : nodeWords(nodes, is.node);
  return say`${subject} ${is.status === 'success' ? 'succeeded' : 'failed'}${rewritten}`;
}
