import { visitRunning } from './inspect';
import type { Run } from './run';
import type { Node } from './template';
import { Flag } from './walk';
import type { Engine } from './world';

// Running tasks that hold what no checkpoint or save can, such as a promise.

/** Whether a running node is to be entered again after a load, or is waiting for that now. */
export function isUnsaved(run: Run, node: Node): boolean {
  return isWaiting(run, node) || node.unsaved?.(run, run.block + node.stateAt, node) === true;
}

function isWaiting(run: Run, node: Node): boolean {
  return node.tick !== undefined && run.heap.u8[run.block + node.flagAt]! >= Flag.Again;
}

/** Has a running task's `enter` called anew, on zeroed bytes, ahead of its next tick. */
export function enterAgain(run: Run, node: Node): void {
  const at = run.block + node.stateAt;
  run.heap.u8.fill(0, at, at + node.bytes);
  run.heap.u8[run.block + node.flagAt]! |= Flag.Again;
  run.wakeAt(-Infinity);
}

export function drop(run: Run, node: Node): void {
  run.node = node;
  node.dropped?.(run, run.block + node.stateAt, node);
}

export function eachUnsaved(world: Engine, action: (run: Run, node: Node) => void): void {
  const templates = [...world.users.keys()].flatMap((it) => [it, ...it.nested]);
  if (!templates.some(({ nodes }) => nodes.some((node) => node.unsaved))) return;
  const look = (run: Run) =>
    visitRunning(run, (node) => {
      if (isUnsaved(run, node) && !isWaiting(run, node)) action(run, node);
    });
  for (const agent of world.agents()) if (world.has(agent)) world.visit(agent, look);
}
