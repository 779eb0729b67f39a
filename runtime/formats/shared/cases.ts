import type { TreeNode } from '../../document/tree';
import type { Branch, TreeWriter } from './tree-writer';

/** The decorators that enter their branch once, and in the step in which they are entered. */
const ENTERS_ONCE = /^(Inverter|Force(Success|Failure)|TimeLimit)$/;

/**
 * Splits a child of a Switch into the conditions that pick it and what is left to run. A condition
 * under a loop is in both, since each pass tests it again.
 */
export function caseOf(
  w: TreeWriter,
  branch: Branch,
  canPick: (row: TreeNode) => boolean,
): { picks: TreeNode[]; rest: Branch } {
  const loop = branch.stack.findIndex((row) => !w.isCondition(row) && !ENTERS_ONCE.test(row.type));
  const stack = branch.stack.filter((row, at) => !canPick(row) || (loop >= 0 && at > loop));
  const picks = branch.stack.filter(canPick);
  for (const observer of picks.filter((row) => w.peek(row).aborts === 'self')) {
    w.warn(
      observer,
      `Here this aborts as the step starts, and in ${w.format.title} only when the Switch picks again.`,
      'Let it abort nothing, since a Switch tests it on every step.',
    );
  }
  return { picks, rest: { ...branch, stack } };
}
