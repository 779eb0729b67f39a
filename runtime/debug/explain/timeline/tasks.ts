import type { NodeInfo } from '../../../engine/template';
import type { Bar } from '../../protocol';
import { isSameNode, type NodeIndex } from '../../record/node-index';
import type { Turn } from './bars';
import type { Excerpt } from './excerpt';

const MOST_LANES = 4;

/** The turns of an agent's tasks, in a lane for each task that runs at one time. */
export function taskLanes(nodes: NodeIndex, excerpt: Excerpt): Turn[][] {
  const { record, before, first, end } = excerpt;
  const open: ({ info: NodeInfo; from: number } | undefined)[] = [...(before?.running ?? [])]
    .filter((info) => nodes.isWork(info))
    .sort((a, b) => nodes.order(nodes.nodeOf(a)!, nodes.nodeOf(b)!))
    .map((info) => ({ info, from: excerpt.from }));
  const lanes: Turn[][] = Array.from({ length: MOST_LANES }, () => []);

  function close(lane: number, to: number, status: Bar['status']): void {
    const { info, from } = open[lane]!;
    open[lane] = undefined;
    lanes[lane]?.push({ info, from, to, status });
  }

  for (let index = first; index < end; index++) {
    const { at, is } = record.entries[index]!;
    if (is.event === 'enter' && nodes.isWork(is.node)) {
      const free = open.indexOf(undefined);
      open[free < 0 ? open.length : free] = { info: is.node, from: at };
    } else if (is.event === 'exit' && is.node.kind === 'task') {
      const lane = open.findIndex((each) => each && isSameNode(each.info, is.node));
      // A task that only tests something, as Check does, refuses as a condition would.
      const saidNo = is.status === 'failure' && nodes.traitsOf(is.node).tests === 'once';
      if (lane >= 0) close(lane, at, saidNo ? 'refused' : is.status);
    }
  }
  open.forEach((each, lane) => each && close(lane, excerpt.to, 'running'));
  return lanes;
}
