import type { Coverage } from '../../runtime/arena/scenarios/coverage';
import type { NodeStatus } from '../../runtime/debug/protocol';
import type { Problem } from '../../runtime/document/problem';
import type { Access } from '../../runtime/project/keys/mentions';

export type NodeChange = 'added' | 'removed' | 'moved' | 'changed';

/**
 * What is painted over a tree, by the id of a node, decorator or service. Replace a map to change
 * it: only the cards whose own marks differ are drawn again.
 */
export interface Overlays {
  readonly status?: ReadonlyMap<string, NodeStatus>;
  /** A few characters, such as the time left. */
  readonly captions?: ReadonlyMap<string, string>;
  readonly breakpoints?: ReadonlySet<string>;
  /** From 0 to 1. */
  readonly heat?: ReadonlyMap<string, number>;
  readonly coverage?: ReadonlyMap<string, Coverage>;
  readonly problems?: ReadonlyMap<string, readonly Problem[]>;
  /** How each node uses the key that is being looked at. */
  readonly access?: ReadonlyMap<string, Access>;
  /** How each node differs from another version of the tree. */
  readonly changes?: ReadonlyMap<string, NodeChange>;
}

/** One node's share of the overlays. */
export interface Marks {
  readonly status: NodeStatus | undefined;
  readonly caption: string | undefined;
  readonly breakpoint: boolean;
  readonly heat: number | undefined;
  readonly coverage: Coverage | undefined;
  readonly severity: Problem['severity'] | undefined;
  readonly problemText: string | undefined;
  readonly access: Access | undefined;
  readonly change: NodeChange | undefined;
}

/** Answers `previous` itself when nothing differs, which is what spares the card a render. */
export function marksOf(overlays: Overlays, id: string, previous?: Marks): Marks {
  const problems = overlays.problems?.get(id);
  const heat = overlays.heat?.get(id);
  const marks: Marks = {
    status: overlays.status?.get(id),
    caption: overlays.captions?.get(id),
    breakpoint: overlays.breakpoints?.has(id) ?? false,
    heat: heat === undefined ? undefined : Math.round(heat * 20) / 20,
    coverage: overlays.coverage?.get(id),
    severity: problems && worstOf(problems),
    problemText: problems?.map(({ message, remedy }) => `${message} ${remedy}`).join('\n'),
    access: overlays.access?.get(id),
    change: overlays.changes?.get(id),
  };
  const names = Object.keys(marks) as (keyof Marks)[];
  return previous && names.every((name) => previous[name] === marks[name]) ? previous : marks;
}

export function worstOf(problems: readonly Problem[]): Problem['severity'] | undefined {
  return problems.some(({ severity }) => severity === 'error') ? 'error' : problems[0]?.severity;
}

/** Whether a node is running, or is on the way down to one that is. */
export function isActive(status: NodeStatus | undefined): boolean {
  return status === 'running' || status === 'path';
}
