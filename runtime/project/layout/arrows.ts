import type { NodeSignature } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import type { Transition, TreeNode } from '../../document/tree';
import { transitionsOf, withOwnTransitions } from '../edit/rewrite';
import type { Card } from './cards';

/** A state machine's transition as it is drawn, in a lane above the states. */
export interface Arrow {
  /** Indexes among the states. Nothing for a transition from any state. */
  readonly from: number | undefined;
  readonly to: number;
  readonly label: string;
  /** Its place in the machine's list. */
  readonly order: number;
  /** From 0, the nearest to the states. */
  readonly lane: number;
}

/** Short arrows take the low lanes, and two share a lane only where they span no common gap. */
export function arrowsOf(machine: TreeNode, signature: NodeSignature | undefined): Arrow[] {
  if (traitsOf(signature).picks !== 'byTransition') return [];
  const transitions = transitionsOf(withOwnTransitions(machine, signature));
  if (transitions.length === 0) return [];
  const states = new Map(machine.children?.map((state, index) => [state.id, index]));
  const spans = transitions.flatMap((transition, order) => {
    const to = states.get(transition?.to);
    const from = states.get(transition?.from);
    if (to === undefined || (from === undefined && transition.from !== '*')) return [];
    // One with no other state to come from is drawn in the gap before its target.
    const start = from === undefined || from === to ? to - 1 : from;
    const [left, right] = [Math.min(start, to), Math.max(start, to)];
    return { from, to, left, right, order, label: triggerOf(transition) };
  });
  const lanes: (typeof spans)[] = [];
  return spans
    .sort((a, b) => a.right - a.left - (b.right - b.left))
    .map((span) => {
      let lane = lanes.findIndex((taken) =>
        taken.every((other) => other.right <= span.left || other.left >= span.right),
      );
      if (lane < 0) lane = lanes.push([]) - 1;
      lanes[lane]!.push(span);
      return { from: span.from, to: span.to, label: span.label, order: span.order, lane };
    });
}

/** "Calm → Angry, on Hit". */
export function transitionWords({ from, to, label }: Arrow, states: readonly Card[]): string {
  const nameOf = (state: number) => states[state]?.face.body.label ?? '…';
  return `${from === undefined ? 'Any state' : nameOf(from)} → ${nameOf(to)}, ${label}`;
}

export function triggerOf({ on, when, after }: Transition): string {
  if (on !== undefined) return `on ${on}`;
  if (when !== undefined) return `when ${when}`;
  return after === 'any' ? 'when done' : `after ${after ?? '…'}`;
}
