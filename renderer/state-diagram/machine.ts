import type { Scope } from '../../runtime/debug/protocol';
import { traitsOf } from '../../runtime/document/traits';
import { branchesOf, nodesOf, type Transition } from '../../runtime/document/tree';
import type { TreeDocument, TreeNode } from '../../runtime/document/tree';
import { nodeLabel, type Guides, type NodeGuide } from '../../runtime/nodes/guide';
import { counted, summarise } from '../../runtime/nodes/wording';
import { ancestorsOf } from '../../runtime/project/edit/places';
import { transitionsOf, withOwnTransitions } from '../../runtime/project/edit/rewrite';
import { triggerOf } from '../../runtime/project/layout/arrows';
import { shownTransition } from '../forms/transitions';
import { sizeOf } from '../tree-view/outline/rows';

/** What a transition from any state has as its `from`. */
export const ANY_STATE = '*';

export interface State {
  readonly id: string;
  readonly title: string;
  readonly detail: string;
  readonly icon?: NodeGuide['icon'];
  readonly kind?: NodeGuide['node']['kind'];
  readonly isFirst: boolean;
  readonly isDisabled: boolean;
}

export interface Way extends Transition {
  /** Its place in the machine's list, which is the order in which they are tried. */
  readonly index: number;
  /** Its trigger, such as "on Hit". */
  readonly words: string;
  /** It names a state that the machine lacks, and so cannot be drawn. */
  readonly isStray: boolean;
}

/** A state machine as its diagram shows it. */
export interface Machine {
  readonly states: readonly State[];
  readonly ways: readonly Way[];
}

/** What is selected in a diagram: a state by its id, or a transition by its index. */
export type Choice = string | number;

export function isMachine({ type }: TreeNode, guides: Guides): boolean {
  return traitsOf(guides.get(type)?.node).picks === 'byTransition';
}

export function machinesIn(tree: TreeDocument, guides: Guides): TreeNode[] {
  return [...nodesOf(branchesOf(tree))].filter((node) => isMachine(node, guides));
}

/** Of a tree's machines: the innermost that this node is or lies in, or else the first. */
export function machineNear(
  tree: TreeDocument,
  machines: readonly TreeNode[],
  node: string | undefined,
): TreeNode | undefined {
  const around = new Set(node === undefined ? [] : [node, ...ancestorsOf(tree, node)]);
  return machines.findLast(({ id }) => around.has(id)) ?? machines[0];
}

/** A machine's own transitions, or else the default ones of its type. */
export function transitionsIn(node: TreeNode, guides: Guides): readonly Transition[] {
  return transitionsOf(withOwnTransitions(node, guides.get(node.type)?.node));
}

export function machineOf(node: TreeNode, guides: Guides): Machine {
  const children = node.children ?? [];
  const first = children.find(({ disabled }) => !disabled);
  const states = children.map((state): State => {
    const guide = guides.get(state.type);
    const detail = state.children?.length
      ? counted(sizeOf(state) - 1, 'node')
      : (guide && summarise(guide, state.params)) || (guide?.title ?? state.type);
    return {
      id: state.id,
      title: nodeLabel(state, guides),
      detail,
      icon: guide?.icon,
      kind: guide?.node.kind,
      isFirst: state === first,
      isDisabled: state.disabled === true,
    };
  });
  const ids = new Set(states.map(({ id }) => id));
  const ways = transitionsIn(node, guides).map((entry, index): Way => {
    const transition = shownTransition(entry);
    const { from, to } = transition;
    const isStray = !ids.has(to) || !(from === ANY_STATE || ids.has(from));
    return { ...transition, index, words: triggerOf(transition), isStray };
  });
  return { states, ways };
}

export function titleOf({ states }: Machine, id: string): string {
  return id === ANY_STATE ? 'Any state' : (states.find((it) => it.id === id)?.title ?? '?');
}

/** Such as "Calm to Retreat, when health < 300". */
export function wayWords(machine: Machine, { from, to, words }: Way): string {
  return `${titleOf(machine, from)} to ${titleOf(machine, to)}, ${words}`;
}

/** What a watched agent is doing in a machine. */
export interface Activity {
  readonly current?: string;
  /** The transition that it took last, and the run's time then. */
  readonly taken?: { readonly way: Way; readonly time: number };
}

export function activityIn(machine: Machine, id: string, scope: Scope | undefined): Activity {
  const runs = (node: string) =>
    scope?.statuses.some(([it, status]) => it === node && ['running', 'path'].includes(status));
  const last = scope?.transitions.find(([it]) => it === id)?.[1];
  const fitting = machine.ways.filter(
    (way) =>
      way.to === last?.to &&
      way[last.trigger] === last.cause &&
      (last.from === undefined || way.from === last.from || way.from === ANY_STATE),
  );
  // If several transitions fit and the state before is unknown, none is marked.
  const way = last?.from === undefined && fitting.length > 1 ? undefined : fitting[0];
  // Between one state's end and the next one's start, none runs.
  const current =
    machine.states.find((state) => runs(state.id))?.id ?? (runs(id) ? last?.to : undefined);
  return { current, taken: way && last && { way, time: last.time } };
}
