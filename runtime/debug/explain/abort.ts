import type { Node, NodeInfo } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { baseOf, chainOf, isWithin, placeOf, topOf } from '../record/node-index';
import type { Sentence } from '../protocol';
import type { AgentEvent } from '../wire/events';
import type { Snapshot } from './snapshot';
import { isEnding, resultAt, resultWords, statusOf } from './result';
import { reasonWords } from './failure';
import { holdOn } from './holds';
import { outscoredWords } from './scores';
import { holdersWords, isToken, tokenRefusal } from './tokens';
import { sequelWords } from './sequel';
import { causeWords, latestWrites, recentWrites, testOf, unseenWrites, valuesWords } from './tests';
import { authorWords, branchWords, joined, listed, nodeWords, say } from './words';

export type Abort = Extract<AgentEvent, { event: 'abort' }>;

const HOST_CAUSES = {
  abort: 'the game aborted the agent',
  swap: 'the game gave the agent another tree',
  reload: 'an edit was loaded',
  despawn: 'the agent was removed',
};

/** An abort with the bounds of its step in the record. */
export interface AbortInStep {
  readonly snapshot: Snapshot;
  readonly abort: Abort;
  readonly index: number;
  readonly start: number;
  readonly end: number;
  /**
   * If an Uninterruptible put off the test that caused the abort: the step at which that began.
   * Otherwise the abort's own step.
   */
  readonly since: number;
}

/** The whole chain for the abort at this index: what stopped, what fired and why, what took over. */
export function explainAbort(snapshot: Snapshot, index: number): Sentence {
  const { record, nodes } = snapshot;
  const { at, is } = record.entries[index]!;
  const [start, end] = [record.startOf(at), record.startOf(at + 1)];
  const hold = holdBefore(snapshot, is as Abort, index);
  const it: AbortInStep = {
    snapshot,
    abort: is as Abort,
    index,
    start,
    end,
    since: hold?.since ?? at,
  };
  const { node, by } = it.abort;
  const branch = nodes.nodeOf(node);
  const card = branch ? nodes.cardOf(branch) : node;

  const tasks: NodeInfo[] = [];
  for (let next = index + 1; next < end; next++) {
    const exit = record.entries[next]!.is;
    if (exit.event !== 'exit') continue;
    if (exit.node.kind === 'task' && exit.node !== card) tasks.push(exit.node);
    if (exit.node === node) break;
  }
  const names = listed(tasks.map((task) => nodeWords(nodes, task)));
  const stopped = say`${nodeWords(nodes, card)}${tasks.length > 0 ? say`, running ${names},` : []}`;
  const because = say`${stopped} was aborted because ${by ? cause(it, by) : HOST_CAUSES[it.abort.host ?? 'abort']}.`;
  const held = hold ? say`Until then ${branchWords(nodes, hold.by)} was uninterruptible.` : [];
  return by && branch ? joined([because, held, sequelWords(it, branch)]) : because;
}

/** The hold that lasted until the step before an abort, if it was of the kind that puts this one off. */
function holdBefore(snapshot: Snapshot, { node, by, reason }: Abort, index: number) {
  const { nodes, record } = snapshot;
  const [branch, decider] = [nodes.nodeOf(node), by && nodes.nodeOf(by)];
  if (!branch || !decider) return undefined;
  const isPutOff =
    reason !== 'rule' || (decider.info.kind === 'composite' && decider.runs !== 'together');
  const { parent } = branch;
  const held = reason === 'continuous' || !parent || parent.runs === 'together' ? branch : parent;
  const { at } = record.entries[index]!;
  return isPutOff ? holdOn(snapshot, held, at - 1, record.startOf(at)) : undefined;
}

function cause(it: AbortInStep, by: NodeInfo): Sentence {
  const { snapshot, abort } = it;
  const name = nodeWords(snapshot.nodes, by);
  const node = snapshot.nodes.nodeOf(by);
  if (abort.reason === 'continuous') return say`${name} became false${polled(it, [by])}`;
  const ownWords = snapshot.nodes.guideOf(by)?.abortCause;
  if (ownWords) return say`${name} ${ownWords}`;
  const { picks, calls } = snapshot.nodes.traitsOf(by);
  if (picks === 'byTransition') return transitionCause(it, by);
  if (calls === 'dynamic') return say`${name} was given another tree${polled(it, [by])}`;
  if (!node) return say`${name} moved on`;
  if (abort.reason !== 'rule') return observerCause(it, node);
  if (picks === 'byScore') return outscoredWords(snapshot, node, it.index);
  if (picks === 'firstPassing') return switchCause(it, node);
  return node.runs === 'together' ? parallelCause(it, node) : reactiveCause(it, node);
}

function observerCause(it: AbortInStep, observer: Node): Sentence {
  const { snapshot, abort, index, since } = it;
  const { nodes, record } = snapshot;
  const { info } = observer;
  const name = nodeWords(nodes, info);
  const test = testOf(snapshot, info);
  // An observer that had to wait also reacts to keys that changed in earlier steps.
  const hasWaited = since < record.entries[index]!.at;
  const keys = test.keys.filter((key) => hasWaited || abort.keys.includes(key));
  const recent = recentWrites(snapshot, { info, keys }, index, since);
  const isStale = observer.retrigger || recent.length === 0;
  const writes = isStale ? [...recent, ...latestWrites(snapshot, keys, index)] : recent;
  const why = abort.tuned
    ? say` after an edit changed its test${valuesWords(snapshot, info, index)}`
    : causeWords(snapshot, [test], writes, index);
  if (isToken(snapshot, info)) {
    const holders = holdersWords(snapshot, tokenRefusal(snapshot, info, index), 'then');
    return say`${name} came free${holders.length > 0 ? say`, after ${holders}` : []}${why}`;
  }
  if (observer.retrigger) return say`${name} saw a change${why}`;
  if (abort.reason === 'self') return say`${name} became false${why}`;

  // If a condition above it refused, the observer was never tested, and may have been true all
  // along.
  const stack = chainOf(topOf(observer)).map((node) => placeOf(node.info));
  const asked = (is: Happening) =>
    (is.event === 'enter' || (is.event === 'refuse' && !is.blocks)) &&
    stack.includes(placeOf(is.node));
  const last = record.entries[record.findBefore(index, asked)]?.is;
  const wasHidden =
    last?.event === 'refuse' && stack.indexOf(placeOf(last.node)) < stack.indexOf(placeOf(info));
  if (!wasHidden) return say`${name} became true${why}`;
  return say`${name} was tested again and passed, as ${nodeWords(nodes, last.node)} now did${why}`;
}

/**
 * The cause of an abort by nodes that are tested on every step. Each comes with the entry of its
 * answer.
 */
function polled(it: AbortInStep, infos: readonly NodeInfo[], answers = infos.map(() => it.index)) {
  const { snapshot } = it;
  const tests = infos.map((info) => testOf(snapshot, info));
  const writes = tests.flatMap((test, i) => unseenWrites(snapshot, test, answers[i]!, it.since));
  return causeWords(snapshot, tests, writes, Math.max(...answers));
}

function transitionCause({ snapshot, index, since }: AbortInStep, machine: NodeInfo): Sentence {
  const { record, nodes } = snapshot;
  const name = nodeWords(nodes, machine);
  const taken = record.findBefore(
    index,
    (is) => is.event === 'transition' && placeOf(is.node) === placeOf(machine),
  );
  const transition = record.entries[taken]?.is;
  if (transition?.event !== 'transition') return say`${name} changed state`;
  const { trigger, cause } = transition;
  if (trigger === 'when') {
    const test = testOf(snapshot, machine, cause);
    const unseen = unseenWrites(snapshot, test, taken, Math.min(since, record.entries[taken]!.at));
    // The test may have been true before this state began. Then older writes are its cause.
    const isOld = unseen.length === 0 && test.timestamps.length === 0 && !test.seesPositions;
    const writes = isOld ? latestWrites(snapshot, test.keys, taken) : unseen;
    return say`${name} changed state when “${cause}” held${causeWords(snapshot, [test], writes, taken)}`;
  }
  const sent = record.findBefore(taken, (is) => is.event === 'event' && is.name === cause);
  const sender = sent < 0 ? [] : say`, which ${authorWords(snapshot, sent)} sent`;
  return say`${name} changed state on ${cause}${sender}`;
}

function switchCause(it: AbortInStep, parent: Node): Sentence {
  const { record, nodes } = it.snapshot;
  const name = nodeWords(nodes, parent.info);
  const aborted = nodes.nodeOf(it.abort.node)!;
  // Just before the abort come the refusals of the cases ahead of the new pick, in order.
  let pick = 0;
  for (let index = it.index - 1; index >= it.start; index--) {
    const { is } = record.entries[index]!;
    if (is.event === 'enter' || is.event === 'exit') break;
    const branch = is.event === 'refuse' && topOf(nodes.nodeOf(is.node)!);
    if (!branch || branch.parent !== parent) continue;
    if (branch === aborted) {
      const turn = nodes.nodeOf(is.node)!.timer ? 'had started again' : 'became false';
      return say`${nodeWords(nodes, is.node)} ${turn}${polled(it, [is.node], [index])}`;
    }
    pick = Math.max(pick, parent.children.indexOf(branch) + 1);
  }
  const tests = (parent.children[pick]?.stack ?? []).filter(
    (it) => it.isCondition && !it.entryOnly,
  );
  const infos = tests.map(({ info }) => info);
  return say`${name} picked an earlier case${holding(it, infos)}`;
}

/** The words ", now that … holds", with the writes that made the tests true. */
function holding(it: AbortInStep, tests: readonly NodeInfo[], answers?: number[]): Sentence {
  const { nodes } = it.snapshot;
  if (tests.length === 0) return [];
  const clauses = tests.map((info) => {
    const isCooldown = nodes.nodeOf(info)?.timer !== undefined;
    const state = isToken(it.snapshot, info) ? 'is free' : isCooldown ? 'has run out' : 'holds';
    return say`${nodeWords(nodes, info)} ${state}`;
  });
  return say`, now that ${listed(clauses)}${polled(it, tests, answers)}`;
}

/** As `holding`, for the tests that a branch passed in this step before the abort. */
function passed(it: AbortInStep, branch: Node): Sentence {
  const { record, nodes } = it.snapshot;
  const answers = new Map<NodeInfo, number>();
  for (let index = it.start; index < it.index; index++) {
    const { is } = record.entries[index]!;
    const passes =
      is.event === 'enter'
        ? is.node.kind === 'condition'
        : is.event === 'exit' &&
          is.status === 'success' &&
          nodes.traitsOf(is.node).tests === 'once';
    if (passes && 'node' in is && isWithin(nodes.nodeOf(is.node!), branch)) {
      answers.set(is.node!, index);
    }
  }
  return holding(it, [...answers.keys()], [...answers.values()]);
}

/** The entries, latest first, in which the aborted branch's siblings were entered or answered. */
function siblingEvents(
  it: AbortInStep,
  parent: Node,
): { index: number; sibling: Node; is: Happening }[] {
  const { record, nodes } = it.snapshot;
  const events = [];
  for (let index = it.index - 1; index >= it.start; index--) {
    const { is } = record.entries[index]!;
    if (is.event !== 'enter' && !isEnding(is)) continue;
    if (is.node === parent.info) break;
    const sibling = nodes.nodeOf(is.node);
    const isAborted = is.event === 'exit' && is.status === 'aborted';
    if (sibling?.parent !== parent || is.node === it.abort.node || isAborted) continue;
    events.push({ index, sibling, is });
  }
  return events;
}

/** "Watch succeeded, which ended Both", with what made it answer so. */
function endedBy(
  it: AbortInStep,
  parent: Node,
  answers: { index: number; sibling: Node }[],
): Sentence {
  const { snapshot } = it;
  const { nodes } = snapshot;
  const results = answers.map(({ sibling, index }) => resultAt(snapshot, sibling, index));
  const told = results.map((result, i) => resultWords(snapshot, answers[i]!.sibling, result));
  const joint = results.at(-1)!.rewritten.length > 0 ? 'and that' : 'which';
  const ended = say`${listed(told)}, ${joint} ended ${nodeWords(nodes, parent.info)}`;
  const [{ is }, { sibling }] = [results[0]!, answers[0]!];
  const isWork = is.event === 'exit' && nodes.expressionOf(is.node) === '';
  if (results.length === 1 && isWork && is.status === 'success') {
    return say`${ended}${passed(it, sibling)}`;
  }
  const tests = results.filter(({ is }) => is.event === 'refuse' || nodes.traitsOf(is.node).tests);
  const deeper =
    results.length === 1 && isWork ? deepestFailure(it, sibling, results[0]!.origin) : [];
  if (tests.length === 0) return say`${ended}${deeper}`;
  const [infos, origins] = [tests.map(({ is }) => is.node), tests.map(({ origin }) => origin)];
  return say`${ended}${polled(it, infos, origins)}`;
}

/** ", after … failed": the last test or task to answer inside a composite that failed. */
function deepestFailure(it: AbortInStep, branch: Node, exit: number): Sentence {
  const { record, nodes } = it.snapshot;
  const base = baseOf(branch);
  const isLeaf = (is: Happening) =>
    isEnding(is) &&
    (is.event === 'refuse' || (is.node.kind === 'task' && is.status !== 'aborted')) &&
    is.node !== base.info &&
    isWithin(nodes.nodeOf(is.node), base);
  const index = record.findBefore(exit, isLeaf, it.start);
  const is = record.entries[index]?.is;
  if (!isEnding(is) || statusOf(is) !== 'failure') return [];
  const said = say`, after ${nodeWords(nodes, is.node)} ${is.event === 'refuse' ? 'refused' : 'failed'}`;
  const isTest = is.event === 'refuse' || nodes.traitsOf(is.node).tests === 'once';
  return isTest
    ? say`${said}${polled(it, [is.node], [index])}`
    : say`${said}${reasonWords(it.snapshot, index)}`;
}

/** A reactive composite stopped at an earlier child, which runs or has decided it. */
function reactiveCause(it: AbortInStep, parent: Node): Sentence {
  const { nodes } = it.snapshot;
  const name = nodeWords(nodes, parent.info);
  const [last] = siblingEvents(it, parent);
  if (!last) return say`${name} moved on`;
  if (last.is.event !== 'enter') return endedBy(it, parent, [last]);
  return say`${branchWords(nodes, last.sibling)} comes first in ${name}${passed(it, last.sibling)}`;
}

/** Of the children that answered in this step, those that answered as the parallel did decided it. */
function parallelCause(it: AbortInStep, parent: Node): Sentence {
  const { record, nodes } = it.snapshot;
  const leaves = (is: Happening) => is.event === 'exit' && is.node === parent.info;
  const exit = record.entries[record.findFrom(it.index, leaves, it.end)]?.is;
  const answers = siblingEvents(it, parent).filter(
    ({ is }) => isEnding(is) && isEnding(exit) && statusOf(is) === statusOf(exit),
  );
  const distinct = answers.filter(
    ({ sibling }, i) => answers.findIndex((other) => other.sibling === sibling) === i,
  );
  if (distinct.length === 0) return say`${nodeWords(nodes, parent.info)} finished`;
  return endedBy(it, parent, distinct.reverse());
}
