import type { Happening } from '../../engine/trace';
import type { Sentence } from '../protocol';
import { topOf } from '../record/node-index';
import { isEnding, statusOf, type Ending } from './result';
import type { Snapshot } from './snapshot';
import { valuesWords } from './tests';
import { branchWords, nodeWords, say } from './words';

/** From the entry of a failure, down to the entry of the refusal or the failure that caused it. */
export function originOfFailure({ record, nodes }: Snapshot, index: number): number {
  const start = record.startOf(record.entries[index]!.at);
  for (;;) {
    const { is } = record.entries[index]!;
    const node = is.event === 'exit' && !nodes.isWork(is.node) ? nodes.nodeOf(is.node) : undefined;
    if (!node) return index;
    const isChild = (it: Happening) => {
      const child = isEnding(it) ? nodes.nodeOf(it.node) : undefined;
      if (!child || (child.parent ?? nodes.above(child)) !== node) return false;
      // A parallel aborts its other children after the one that decided it.
      return node.runs !== 'together' || statusOf(it as Ending) === 'failure';
    };
    const isOwn = (it: Happening) => it.event === 'enter' && it.node === node.info;
    const from = Math.max(start, record.findBefore(index, isOwn, start));
    const failedChild = (it: Happening) => isChild(it) && statusOf(it as Ending) === 'failure';
    const inner = record.findBefore(
      index,
      node.runs === 'overlapping' ? failedChild : isChild,
      from,
    );
    if (inner < 0 || !failedChild(record.entries[inner]!.is)) return index;
    index = inner;
  }
}

/** ", because …" for a task's failure that has a reason, and otherwise nothing. */
export function becauseWords({ nodes }: Snapshot, is: Ending): string {
  if (is.event !== 'exit' || is.status !== 'failure') return '';
  const reason = is.because ?? nodes.failsBecause(is.node);
  return reason ? `, because ${reason}` : '';
}

/** ", when foe was unset" or ", because …": a task's own reason for the failure of this entry. */
export function reasonWords(snapshot: Snapshot, index: number): Sentence {
  const { is } = snapshot.record.entries[index]!;
  if (!isEnding(is) || statusOf(is) !== 'failure') return [];
  return say`${valuesWords(snapshot, is.node, index)}${becauseWords(snapshot, is)}`;
}

/** ": Attack failed, because …", for the entry of a failure that came from further down. */
export function causeOfFailure(snapshot: Snapshot, index: number): Sentence {
  const { record, nodes } = snapshot;
  const outer = record.entries[index]!.is;
  if (!isEnding(outer) || statusOf(outer) !== 'failure') return [];
  const origin = originOfFailure(snapshot, index);
  if (origin === index) return [];
  const is = record.entries[origin]!.is as Ending;
  const [node, name] = [nodes.nodeOf(is.node)!, nodeWords(nodes, is.node)];
  const { goesOn, drawsOn, picks } = nodes.traitsOf(outer.node);
  const triesAll = goesOn === 'failure' || drawsOn === 'failure' || picks === 'byScore';
  const lead =
    triesAll && nodes.nodeOf(outer.node)!.children.length > 1
      ? ': no child succeeded, and last'
      : ':';
  const reason = reasonWords(snapshot, origin);
  if (is.event === 'refuse')
    return say`${lead} ${name} on ${branchWords(nodes, topOf(node))} refused${reason}`;
  const fault = record.entries[origin - 1]?.is;
  if (fault?.event === 'error' && fault.node === is.node)
    return say`${lead} ${name} went wrong: ${fault.message.replace(/\.$/, '')}`;
  return say`${lead} ${name} ${nodes.guideOf(is.node)?.abortCause ?? 'failed'}${reason}`;
}
