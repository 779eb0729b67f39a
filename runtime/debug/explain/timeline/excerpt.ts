import type { Steps } from '../../protocol';
import type { AgentRecord } from '../../record/agent-record';
import type { AgentState } from '../../record/agent-state';

/** What one record holds of a window: the steps after `from`, up to and including `to`. */
export interface Excerpt extends Steps {
  readonly record: AgentRecord;
  /** The agent as it was before them, if it existed. */
  readonly before: AgentState | undefined;
  /** The record's entries from `first` up to, but not including, `end`. */
  readonly first: number;
  readonly end: number;
}

/** In order of time. Where two of an agent's records overlap, the one that began later tells of it. */
export function excerptsOf(records: readonly AgentRecord[], window: Steps): Excerpt[] {
  const sorted = records.toSorted((a, b) => a.from - b.from);
  return sorted.flatMap((record, index) => {
    const from = Math.max(window.from, record.from);
    const to = Math.min(window.to, record.to, sorted[index + 1]?.from ?? Infinity);
    if (to < from) return [];
    const [first, end] = [record.startOf(from + 1), record.startOf(to + 1)];
    return { record, from, to, first, end, before: record.stateAt({ at: from }) };
  });
}

/** The parts of these steps that no excerpt holds. */
export function gapsIn({ from, to }: Steps, excerpts: readonly Excerpt[]): Steps[] {
  const starts = [from, ...excerpts.map((it) => it.to)];
  return starts
    .map((start, index) => ({ from: start, to: Math.min(to, excerpts[index]?.from ?? to) }))
    .filter((gap) => gap.to > gap.from);
}
