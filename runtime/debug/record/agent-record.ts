import type { NodeInfo } from '../../engine/template';
import type { Moment } from '../protocol';
import type { AgentEvent } from '../wire/events';
import type { StepMessage } from '../wire/messages';
import { applyChange, applyEvent, copyOf, type AgentState, type StateChange } from './agent-state';
import { Clocks } from './clocks';
import { placeOf } from './node-index';
import { firstWhere } from './search';

export interface Entry {
  /** The steps that had run, counting the one that it came in. */
  readonly at: number;
  /** It came after that step. */
  readonly between: StepMessage['between'];
  readonly is: AgentEvent;
}

/** A change, with its step and the number of entries before it. */
type PlacedChange = StateChange & { readonly at: number; index: number };

/** A state, with the changes before `next` and the first `count` entries applied. */
interface Reached {
  readonly state: AgentState;
  next: number;
  count: number;
}

/** Indices of the latest entries before some point. */
export interface Latest {
  /** By the node's place. */
  readonly entered: ReadonlyMap<string, number>;
  /** Its exit or refusal. */
  readonly ended: ReadonlyMap<string, number>;
  /** By the key's name. */
  readonly written: ReadonlyMap<string, number>;
  readonly aborts: readonly number[];
  /** A node's scoring, wait or transition, by `noteId`. */
  readonly noted: ReadonlyMap<string, number>;
}

export const noteId = (event: 'scores' | 'wait' | 'transition', node: NodeInfo) =>
  `${event} ${placeOf(node)}`;

/** The events that stepping by event stops at. */
export const NODE_EVENTS = new Set(['enter', 'exit', 'refuse', 'transition', 'event']);
/** Looking ahead for an agent's next event gives up after this many seconds of the run. */
export const EVENT_SEARCH = 60;

/** Also for the changes between them. */
const MAX_ENTRIES = 200_000;
/** Where steps are uneven, an agent that does nothing still has a clock for each. */
const MAX_STEPS = 1_000_000;

/** The last step that must be dropped to bring a list well under its limit. */
const cutIn = (list: readonly { at: number }[]) =>
  list.length > MAX_ENTRIES ? list.at(-MAX_ENTRIES / 2)!.at - 1 : 0;

const emptyLatest = () => ({
  count: 0,
  entered: new Map<string, number>(),
  ended: new Map<string, number>(),
  written: new Map<string, number>(),
  aborts: [] as number[],
  noted: new Map<string, number>(),
});

/** All that one agent did in the steps after `from`, up to and including `to`. */
export class AgentRecord {
  entries: Entry[] = [];
  to: number;
  private changes: PlacedChange[] = [];
  private clocks = new Clocks();
  private reached: Reached | undefined;
  private folded = emptyLatest();
  private words = new WeakMap<Entry, unknown>();

  /** With `worldTime`, the agent's clock keeps pace with that wherever it is not set. Otherwise it stands still. */
  constructor(
    readonly agent: number,
    public from: number,
    private readonly worldTime: (step: number) => number = () => 0,
  ) {
    this.to = from;
  }

  covers(at: number): boolean {
    return at <= this.to && (at > this.from || this.from === 0);
  }

  /**
   * Whether the feed's rows for this step, or for the time after it, follow on from the record's
   * end with no gap.
   */
  leadsTo(at: number, isBetween: boolean): boolean {
    return this.to === at || (this.to === at - 1 && !isBetween);
  }

  addChange(change: StateChange): void {
    const [at, index] = [this.to, this.entries.length];
    // Timers are nearly all of the changes. An object whose members are written out takes less
    // memory than one made by spreading.
    this.changes.push(
      change.kind === 'timer'
        ? { kind: 'timer', node: change.node, due: change.due, at, index }
        : { ...change, at, index },
    );
  }

  setClock(clock: number): void {
    this.clocks.set(this.to, clock - this.worldTime(this.to));
  }

  clockAt(at: number): number {
    const step = Math.max(at, this.from);
    return this.clocks.at(step) + this.worldTime(step);
  }

  /**
   * The keyframe before a moment, with all that followed applied. Timers are told once a step, so they
   * are those of its end. Nothing where the agent does not exist or the record does not reach.
   */
  stateAt(moment: Moment): AgentState | undefined {
    const { changes, entries } = this;
    if (moment.at > this.to) return undefined;
    const count = this.countAt(moment);
    const limit = moment.event === undefined ? Infinity : count;
    const end = firstWhere(changes, ({ at, index }) => at > moment.at || index >= limit);
    const reached = this.startFor(end, count);
    if (!reached) return undefined;

    for (; ; reached.count++) {
      for (; reached.next < end && changes[reached.next]!.index <= reached.count; reached.next++) {
        applyChange(reached.state, changes[reached.next]!);
      }
      if (reached.count >= count) break;
      applyEvent(reached.state, entries[reached.count]!.is);
    }
    this.reached = reached;
    const state = copyOf(reached.state);
    for (let i = end; changes[i]?.at === moment.at && changes[i]!.kind !== 'keyframe'; i++) {
      if (changes[i]!.kind !== 'key') applyChange(state, changes[i]!);
    }
    return state;
  }

  /** The nearest known state before this many changes and entries. In play, it is that of the last report. */
  private startFor(end: number, count: number): Reached | undefined {
    const { changes, reached } = this;
    for (let next = end; next > 0; next--) {
      if (next === reached?.next && reached.count <= count) return reached;
      const change = changes[next - 1]!;
      if (change.kind !== 'keyframe') continue;
      return change.state && { state: copyOf(change.state), next, count: change.index };
    }
    return undefined;
  }

  /** The index of the first entry of this step, or else of a later one. */
  startOf(at: number): number {
    return firstWhere(this.entries, (entry) => entry.at >= at);
  }

  /** The changes in the steps after `from`, up to and including `to`. */
  changesIn(from: number, to: number): readonly Readonly<PlacedChange>[] {
    return this.changes.slice(this.changesUpTo(from), this.changesUpTo(to));
  }

  /** How many entries and changes there are up to the end of this step. */
  sizeAt(at: number): number {
    return this.startOf(at + 1) + this.changesUpTo(at);
  }

  private changesUpTo(at: number): number {
    return firstWhere(this.changes, (it) => it.at > at);
  }

  /** How many entries have happened at this moment. */
  countAt({ at, event }: Moment): number {
    const all = this.startOf(at + 1);
    return event === undefined ? all : Math.min(all, this.startOf(at) + event + 1);
  }

  momentOf(index: number): Moment {
    const { at } = this.entries[index]!;
    return { at, event: index - this.startOf(at) };
  }

  /** For the abort at this index: the moment at which its whole branch has exited. */
  afterAbort(index: number): Moment {
    const { at, is: abort } = this.entries[index]!;
    for (let next = index + 1; this.entries[next]?.at === at; next++) {
      const { is } = this.entries[next]!;
      if (is.event === 'exit' && abort.event === 'abort' && is.node === abort.node)
        return this.momentOf(next);
    }
    return this.momentOf(index);
  }

  /** The index of the last entry before `end`, and not before `start`, that fits; else -1. */
  findBefore(end: number, fits: (event: AgentEvent) => boolean, start = 0): number {
    for (let index = end - 1; index >= start; index--) {
      if (fits(this.entries[index]!.is)) return index;
    }
    return -1;
  }

  /** The index of the first entry from `start`, and before `end`, that fits; else -1. */
  findFrom(start: number, fits: (event: AgentEvent) => boolean, end: number): number {
    for (let index = start; index < end; index++) if (fits(this.entries[index]!.is)) return index;
    return -1;
  }

  /** Valid until the next call. Moving forward costs only the entries passed. */
  latest(count: number): Latest {
    if (count < this.folded.count) this.folded = emptyLatest();
    const { folded } = this;
    for (; folded.count < count; folded.count++) {
      const index = folded.count;
      const { is } = this.entries[index]!;
      if (is.event === 'enter' || is.event === 'service')
        folded.entered.set(placeOf(is.node), index);
      else if (is.event === 'exit' || is.event === 'refuse')
        folded.ended.set(placeOf(is.node), index);
      else if (is.event === 'write' && is.role === 'key') folded.written.set(is.key, index);
      else if (is.event === 'abort') folded.aborts.push(index);
      else if (is.event === 'scores' || is.event === 'wait' || is.event === 'transition')
        folded.noted.set(noteId(is.event, is.node), index);
    }
    return folded;
  }

  /** Caches the words for an entry, for as long as the record's past stays the same. */
  wordsFor<Words>(index: number, make: () => Words): Words {
    const entry = this.entries[index]!;
    if (!this.words.has(entry)) this.words.set(entry, make());
    return this.words.get(entry) as Words;
  }

  /** Takes in the record that ends where this one starts. */
  prepend(earlier: AgentRecord): void {
    this.dropUpTo(this.from);
    for (const placed of this.changes) placed.index += earlier.entries.length;
    this.changes = earlier.changes.concat(this.changes);
    earlier.clocks.append(this.clocks, this.from);
    this.clocks = earlier.clocks;
    this.replace(earlier.entries.concat(this.entries));
    this.from = earlier.from;
  }

  dropAfter(at: number): void {
    this.replace(this.entries.slice(0, this.startOf(at + 1)));
    this.changes.length = this.changesUpTo(at);
    this.clocks.dropAfter(at);
    this.to = at;
  }

  /** Keeps it bounded, by dropping its older steps. */
  trim(): void {
    const isLong = this.to - this.from > MAX_STEPS;
    const at = Math.max(
      cutIn(this.entries),
      cutIn(this.changes),
      isLong ? this.to - MAX_STEPS / 2 : 0,
    );
    if (at <= this.from) return;
    const state = this.stateAt({ at });
    this.dropUpTo(at);
    this.changes.unshift({ kind: 'keyframe', state, at, index: 0 });
    this.clocks.dropBefore(at);
    this.from = at;
  }

  private dropUpTo(at: number): void {
    const count = this.startOf(at + 1);
    this.changes = this.changes.slice(this.changesUpTo(at));
    for (const placed of this.changes) placed.index -= count;
    this.replace(this.entries.slice(count));
  }

  private replace(entries: Entry[]): void {
    this.entries = entries;
    this.reached = undefined;
    this.words = new WeakMap();
    this.folded = emptyLatest();
  }
}
