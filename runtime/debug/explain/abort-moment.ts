import { stepName, type Moment, type Sentence } from '../protocol';
import type { AgentRecord } from '../record/agent-record';
import { isSameNode } from '../record/node-index';
import type { AgentEvent } from '../wire/events';
import type { Snapshot } from './snapshot';
import { branchWords, say } from './words';

/**
 * Where a click on the abort at this index goes. That is the end of its step, which shows both the aborted
 * branch and what took over. If by then the branch runs again or its tree is gone, it is the instant of the abort.
 */
export function abortMoment(record: AgentRecord, index: number): Moment {
  const { at, is } = record.entries[index]!;
  const isHidden = is.event === 'abort' && (is.reason === 'host' || startsOver(record, index));
  return isHidden ? record.afterAbort(index) : { at };
}

/** For the exit that completes an abort: says that what follows the abort has not happened yet. */
export function midAbortWords({ record, nodes }: Snapshot, index: number): Sentence | undefined {
  const { at, is: exit } = record.entries[index]!;
  if (exit.event !== 'exit' || exit.status !== 'aborted') return undefined;
  const isCause = (is: AgentEvent) => is.event === 'abort' && is.node === exit.node;
  const abort = record.findBefore(index, isCause, record.startOf(at));
  const branch = nodes.nodeOf(exit.node);
  if (abort < 0 || !branch) return undefined;
  const next = startsOver(record, abort) ? 'It starts over before' : 'For what follows, go to';
  const end = { text: `the end of ${stepName(at)}`, moment: { at } };
  return say`${branchWords(nodes, branch)} was aborted at this instant. ${next} ${end}.`;
}

function startsOver(record: AgentRecord, index: number): boolean {
  const { at, is: abort } = record.entries[index]!;
  const isAgain = (is: AgentEvent) =>
    is.event === 'enter' && abort.event === 'abort' && isSameNode(is.node, abort.node);
  return record.findFrom(index, isAgain, record.startOf(at + 1)) >= 0;
}
