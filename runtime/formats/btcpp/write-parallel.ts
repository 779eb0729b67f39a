import type { TreeNode } from '../../document/tree';
import type { Written } from '../shared/origin';
import { mayGive, type Result, type Timing } from '../shared/timing';
import type { NodeWriter } from './write-nodes';

/** `timings` are those of its children. */
export function writeParallel(
  nodes: NodeWriter,
  node: TreeNode,
  children: Written[],
  timings: readonly Timing[],
): Written {
  const { w, scripts } = nodes;
  const { succeedOn, failOn } = w.params(node, 'succeedOn', 'failOn');
  const count = children.length;
  const [successes, failures] = [succeedOn, failOn].map((it) =>
    it === 'all' ? count : it === 'any' ? 1 : Number(it),
  ) as [number, number];
  const isImported = w.cameAs(node, `${succeedOn} or ${failOn}`);
  if (!isImported && Math.max(successes, failures) > count) {
    const message = 'This Parallel counts more children than it has.';
    w.report('error', node, message, 'Lower the count, or use "all".');
  }
  const awaitsAll = successes >= count && failures >= count;
  const mayAwaitAll = isImported && w.mark(node) === 'ParallelAll';
  if (mayAwaitAll ? failures >= count : awaitsAll && !scripts.isOld && count > 1)
    return nodes.element(node, 'ParallelAll', { max_failures: count - successes + 1 }, children);

  const outOfReach = count - successes + 1;
  const decidesEarly = (result: Result, needed: number) =>
    needed < count && timings.slice(0, -1).some((timing) => mayGive(timing, result));
  if (failures > outOfReach) {
    w.warn(
      node,
      'In BehaviorTree.CPP this fails as soon as it can no longer succeed.',
      'Lower "Fail on" to see the same here.',
    );
  }
  if (!isImported && (decidesEarly('success', successes) || decidesEarly('failure', failures))) {
    const mayFlip = successes + failures <= count;
    w.warn(
      node,
      `BehaviorTree.CPP decides after each child, so the later ones miss their tick in the last step${mayFlip ? ', and it may fail where it succeeds here' : ''}.`,
      'Put the child that ends it last.',
    );
  }
  const names = ['success', 'failure'].map(
    (it) => `${it}_${scripts.isOld ? 'threshold' : 'count'}`,
  );
  const attrs = {
    [names[0]!]: succeedOn === 'all' ? -1 : successes,
    [names[1]!]: failOn === 'all' ? -1 : failures,
  };
  return { ...nodes.element(node, 'Parallel', attrs, children), tied: [...names, 'threshold'] };
}
