import type { Node } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import type { Sentence } from '../protocol';
import { baseOf, isSameNode, placeOf } from '../record/node-index';
import { latestNote, type Snapshot } from './snapshot';
import { branchWords, nodeWords, say } from './words';

// Explains which nodes an Uninterruptible protected, and which aborts had to wait for it.

/** An unbroken run of steps in which a node was held. */
export interface Hold {
  /** Its first step. */
  readonly since: number;
  /** The Uninterruptible that held it last. */
  readonly by: Node;
}

function isWithin({ nodes }: Snapshot, inner: Node | undefined, outer: Node): boolean {
  for (let at = inner; at; at = at.parent ?? nodes.above(at))
    if (isSameNode(at.info, outer.info)) return true;
  return false;
}

/** The hold on a node that lasted into the step `at`, going by the first `count` entries. */
export function holdOn(
  snapshot: Snapshot,
  node: Node,
  at: number,
  count: number,
): Hold | undefined {
  const { record, nodes, template } = snapshot;
  if (!template.holders.any) return undefined;
  let hold: Hold | undefined;
  /**
   * By an Uninterruptible's place: the last step of a hold whose start this backward search has not
   * reached yet.
   */
  const ends = new Map<string, number>();
  for (let index = count - 1; index >= 0; index--) {
    const { is, at: step } = record.entries[index]!;
    if (is.event === 'enter' && isSameNode(is.node, baseOf(node).info)) break;
    if (is.event === 'exit' && is.node.kind === 'decorator') ends.set(placeOf(is.node), step);
    if (is.event !== 'hold') continue;
    const by = nodes.nodeOf(is.node);
    const reaches = (ends.get(placeOf(is.node)) ?? Infinity) >= (hold ? hold.since - 1 : at);
    if (!is.holding) ends.set(placeOf(is.node), step - 1);
    else if (step <= at && reaches && isWithin(snapshot, by, node)) {
      hold = { since: step, by: hold?.by ?? by! };
    }
  }
  return hold;
}

/** The hold on the sibling that runs in this branch's place. */
function holdBeside(snapshot: Snapshot, branch: Node): Hold | undefined {
  const { parent } = branch;
  const { running, moment, count } = snapshot;
  if (!parent || parent.runs === 'together' || !running.has(placeOf(parent.info))) return undefined;
  const hold = holdOn(snapshot, parent, moment.at, count);
  return hold && running.has(placeOf(hold.by.info)) && !isWithin(snapshot, hold.by, branch)
    ? hold
    : undefined;
}

/** Whether an observer on this branch saw a change during the hold that is on. */
export function isWaiting(snapshot: Snapshot, branch: Node): boolean {
  const hold = holdBeside(snapshot, branch);
  return branch.observers.some(({ info }) => {
    const waited = snapshot.record.entries[latestNote(snapshot, 'wait', info)];
    return hold && waited && waited.at >= hold.since;
  });
}

/** "Flee is waiting for Reload to end.", where a hold keeps a branch from its turn. */
export function waitingWords(snapshot: Snapshot, branch: Node): Sentence {
  const { nodes } = snapshot;
  const hold = holdBeside(snapshot, branch);
  if (!hold) return [];
  const parent = branch.parent!;
  const [own, holder] = [branchWords(nodes, branch), branchWords(nodes, hold.by)];
  if (isWaiting(snapshot, branch) || isPending(snapshot, branch)) {
    return say`${own} is waiting for ${holder} to end.`;
  }
  const { picks, reactive } = nodes.traitsOf(parent.info);
  const isEarlier = branch.index < hold.by.index || hold.by.info.tree !== branch.info.tree;
  const looksAgain =
    picks === 'byScore' ||
    picks === 'firstPassing' ||
    picks === 'byTransition' ||
    (reactive && isEarlier);
  if (!looksAgain) return [];
  return say`${holder} is uninterruptible, so ${nodeWords(nodes, parent.info)} stays with it until it ends.`;
}

/** Whether its state machine's latest transition leads to this state. */
function isPending({ record, nodes, count, latest }: Snapshot, state: Node): boolean {
  const { info, children } = state.parent!;
  if (nodes.traitsOf(info).picks !== 'byTransition') return false;
  const isOwn = (is: Happening) => is.event === 'transition' && isSameNode(is.node, info);
  const entered = latest.entered.get(placeOf(info));
  const taken = record.entries[record.findBefore(count, isOwn, entered)]?.is;
  const packed = nodes.childrenOf(info)[children.indexOf(state)];
  return taken?.event === 'transition' && taken.to === (packed?.state ?? packed?.id);
}
