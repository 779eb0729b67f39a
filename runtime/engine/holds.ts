import { withinNested } from './nested';
import type { Run } from './run';
import { HOLDERS, type Node } from './template';
import { nextRunning } from './walk';

// An Uninterruptible protects ("holds") itself and every node above it from aborts. Each node that
// can be held has a byte that says so. The byte is zeroed on entry, and decided anew in each step
// that walks from the top.

/** Asked of a running node. */
export function isHeld(run: Run, node: Node): boolean {
  return node.heldAt >= 0 && run.heap.u8[run.block + node.heldAt] !== 0;
}

let innerHeld = false;

/** Decides what is held in this step, from a running node down, and says whether that node is. */
export function markHolds(run: Run, node: Node): boolean {
  if ((node.holds & HOLDERS) === 0) return false;
  let held = false;
  if (node.decideHold !== undefined) {
    run.node = node;
    held = node.decideHold(run, run.block + node.stateAt, node);
  } else if (node.nests) {
    innerHeld = false;
    withinNested(run, node, markInner, undefined);
    held = innerHeld;
  }
  for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
    if (markHolds(run, node.children[i]!)) held = true;
  }
  run.heap.u8[run.block + node.heldAt] = held ? 1 : 0;
  return held;
}

function markInner(run: Run, top: Node): void {
  innerHeld = markHolds(run, top);
}
