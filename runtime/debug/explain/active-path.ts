import type { NodeInfo } from '../../engine/template';
import type { PathPart } from '../protocol';
import { baseOf, chainOf, refOf, topOf } from '../record/node-index';
import type { Snapshot } from './snapshot';

/**
 * When no task runs, a task that ended within this many seconds is still shown as what the agent
 * does.
 */
const LINGER = 1;

/** Where the agent was last, for a moment at which no task runs: as when every task ends at once. */
export function lastVisited({ latest, record, times, running }: Snapshot): NodeInfo | undefined {
  let [task, any] = [-1, -1];
  const nodeAt = (index: number) => (record.entries[index]!.is as { node: NodeInfo }).node;
  for (const index of latest.ended.values()) {
    any = Math.max(any, index);
    if (index > task && nodeAt(index).kind === 'task') task = index;
  }
  if (any < 0) return [...running.values()].at(-1);
  const timeOf = (index: number) => times.timeOf(record.entries[index]!.at);
  if (task < 0 || timeOf(any) - timeOf(task) >= LINGER)
    return [...running.values()].at(-1) ?? nodeAt(any);
  // A dynamic subtree ends just after the task that it ran.
  const { at } = record.entries[task]!;
  const isInside = (info: NodeInfo | undefined): boolean =>
    !!info && (info.via === nodeAt(task) || isInside(info.via));
  const inner = record.findBefore(
    task,
    (is) => is.event === 'exit' && is.node.kind === 'task' && isInside(is.node),
    record.startOf(at),
  );
  return nodeAt(inner < 0 ? task : inner);
}

/** The composites, subtree calls and task from the top of the agent's tree down to a node's branch. */
export function pathDownTo(snapshot: Snapshot, info: NodeInfo | undefined): PathPart[] {
  const { nodes } = snapshot;
  const infos: NodeInfo[] = [];
  for (let node = info && nodes.nodeOf(info); node; node = nodes.above(topOf(node))) {
    const top = topOf(node);
    const calls = chainOf(top).flatMap((it) => nodes.callsHeadedBy(it.info).toReversed());
    infos.unshift(...calls, baseOf(top).info);
  }
  return infos.map((each, depth) => {
    const below = infos[depth + 1];
    const call = below?.via === each && { tree: below.tree, ...numberOf(snapshot, each) };
    return { node: refOf(each), title: nodes.titleOf(each), ...(call && { call }) };
  });
}

const numbers = new WeakMap<NodeInfo, { readonly number?: number }>();

/** A number that tells a subtree call from the others of the same title in its file. */
function numberOf({ nodes, template }: Snapshot, call: NodeInfo) {
  if (!numbers.has(call)) {
    const alike = [template, ...template.nested]
      .flatMap((each) => each.nodes.flatMap(({ info }) => [info, ...nodes.callsHeadedBy(info)]))
      .filter((it) => it.via === call.via && it.type === call.type)
      .filter((it) => nodes.titleOf(it) === nodes.titleOf(call));
    const number = alike.indexOf(call) + 1;
    numbers.set(call, alike.length > 1 && number > 0 ? { number } : {});
  }
  return numbers.get(call);
}
