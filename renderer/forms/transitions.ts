import { isObject } from '../../runtime/document/json/shape';
import type { Transition, TreeNode } from '../../runtime/document/tree';
import { nodeLabel, type Guides } from '../../runtime/nodes/guide';
import type { Option } from '../ui/option';

export function stateOptions(machine: TreeNode, guides: Guides): Option[] {
  return (machine.children ?? []).map((state, at) => ({
    value: state.id,
    label: nodeLabel(state, guides),
    detail: `state ${at + 1}`,
  }));
}

/** A file written by hand may list anything. What is no object shows as an empty transition. */
export function shownTransition(entry: Transition): Transition {
  return isObject(entry) ? entry : ({} as Transition);
}

/** A new transition starts with the only trigger that needs nothing typed. */
export const newTransition = (from: string, to: string): Transition => ({
  from,
  to,
  after: 'success',
});
