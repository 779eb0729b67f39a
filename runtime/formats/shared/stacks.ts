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

/**
 * For a Subtree, the path of a called tree whose top node has a condition. That node takes the
 * call's place, so its conditions join the call's own stack.
 */
export function guardedCallee(w: TreeWriter, node: TreeNode): string | undefined {
  const paths = new Set(node.type === 'Subtree' ? [String(node.params?.tree)] : []);
  for (const path of paths) {
    const rows: TreeNode[] = [];
    let top = w.project.tree(path)?.root;
    for (; top && w.isDecorator(top); top = top.children?.[0]) rows.push(top);
    if ([...rows, ...(top?.decorators ?? [])].some((it) => !it.disabled && w.isCondition(it)))
      return path;
    if (top?.type === 'Subtree') paths.add(String(top.params?.tree));
  }
  return undefined;
}
