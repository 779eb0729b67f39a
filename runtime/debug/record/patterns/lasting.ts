// Patterns in what goes on and on: a move, a hold on a token, a state.
import { sizeFault } from '../../../document/odd-values';
import type { Transition } from '../../../document/tree';
import type { Node } from '../../../engine/template';
import { baseOf, isWithin, type NodeIndex } from '../node-index';
import { isMove } from './amounts';
import { outcomesOf } from './endings';
import type { Lookout, Subject, Visits } from './subject';

/**
 * How many seconds each thing must last to be a pattern. A move's seconds are summed over all
 * agents. A token's holder is `still` if it stays in one task, and `busy` if it goes through many.
 */
export const LASTING = { value: 1, move: 30, still: 15, busy: 45, state: 30 };

export function lookAtWork(lookout: Lookout, subject: Subject, visits: Visits): void {
  const { nodes, time } = lookout;
  const { node, since, tallies } = visits;
  if (time - since < LASTING.value) return;
  if (node.bound.length > 0) oddValues(lookout, subject, node);
  const { finishes, seconds, running } = tallies[0]!;
  // In a crowd, many short walks add up before the first can end.
  const isLong = seconds + running * time >= LASTING.move && time - since >= LASTING.move / 2;
  if (finishes > 0 || !isLong || !isMove(nodes, node.info)) return;
  if (!outcomesOf(nodes, node.info)?.includes('success')) return;
  lookout.note(subject, node.info, { kind: 'unfinished', limit: undefined });
}

/** A number that the agent started with, far from the one that its tree declares. */
function oddValues(lookout: Lookout, subject: Subject, node: Node): void {
  const { template, values, writes } = subject;
  for (const { key } of node.bound) {
    const value = key && !writes.has(key.name) ? values.get(key.name) : undefined;
    if (!key || typeof value !== 'number' || typeof key.start !== 'number') continue;
    if (!sizeFault({ value: key.start }, value)) continue;
    const presets = [...template.presetWrites.values()].flat();
    if (presets.some((it) => it.key === key && it.times !== undefined)) continue;
    if (
      presets.some((it) => it.key === key && Math.fround(Number(it.value)) === Math.fround(value))
    )
      continue;
    const own = lookout.nodes.documentsOf(node.info)?.[template.path]?.keys;
    const fault = sizeFault(
      { ...own?.find((it) => it.name === key.name), value: key.start },
      value,
    );
    if (fault) lookout.note(subject, node.info, { kind: 'value', key: key.name, fault }, key.name);
  }
}

/** `wanted` has, by tag, the latest time at which a Token refused. */
export function lookAtStay(
  lookout: Lookout,
  subject: Subject,
  { node, since, tallies }: Visits,
  wanted: ReadonlyMap<unknown, number>,
): void {
  const { nodes, time } = lookout;
  const seconds = time - since;
  if (seconds < LASTING.still) return;
  if (nodes.traitsOf(node.info).decidesBy === 'token') {
    if ((wanted.get(nodes.paramsOf(node.info).tag) ?? -1) < since) return;
    const task = [...subject.work].find((it) => isWithin(it.node, node));
    const isStill = task !== undefined && time - task.since >= LASTING.still;
    // A token that is released now and then is merely in demand.
    const { entries, running } = tallies[0]!;
    if (!isStill && (seconds < LASTING.busy || entries > running)) return;
    return lookout.note(subject, node.info, { kind: 'token', task: task?.node.info, seconds });
  }
  // The first state is where an agent rests until something happens.
  const { entries, running } = tallies[0]!;
  if (seconds < LASTING.state || entries > running || node.parent!.children[0] === node) return;
  const ways = waysOutOf(nodes, node).filter(({ from }) => from !== '*');
  // A long fight is no mistake. A transition may yet fire while its keys are changing, or a service
  // writes them.
  const isLive = (key: string) =>
    subject.writes.get(key)?.by?.kind === 'service' ||
    time - (subject.writtenAt.get(key) ?? -Infinity) < LASTING.state;
  const mayOpen = ({ when }: Transition) =>
    when !== undefined && nodes.keysIn(when, node.parent!.info).some(isLive);
  if (ways.length > 0 && !ways.some(mayOpen))
    lookout.note(subject, baseOf(node).info, { kind: 'state', seconds });
}

export function waysOutOf(nodes: NodeIndex, state: Node): Transition[] {
  const { info, children } = state.parent!;
  const packed = nodes.childrenOf(info)[children.indexOf(state)];
  const id = packed?.state ?? packed?.id;
  const transitions = (nodes.paramsOf(info).transitions ?? []) as readonly Transition[];
  return transitions.filter(({ from, to }) => (from === id || from === '*') && to !== id);
}
