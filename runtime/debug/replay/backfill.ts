import type { Bookmark } from './history';
import type { AgentRecord } from '../record/agent-record';
import type { Replay } from './replay';

/** The record is not widened past this many entries. */
const ENOUGH_ENTRIES = 80_000;
/** Nor further than this from the moment on show, in seconds of the run. */
const REACH = 600;
/** Nor for longer than this, in milliseconds, for one record. */
const PATIENCE = 8000;
const FIRST_STRETCH = 120;

/** A replay that is under way. */
interface Stretch {
  /** The record that it widens, and the one that it writes: the same when it goes forward. */
  readonly of: AgentRecord;
  readonly into: AgentRecord;
  readonly goal: number;
  readonly place: Bookmark;
}

/**
 * Widens the watched agent's record by replaying, a slice at a time, the parts of the run in which
 * nobody watched it. Each slice ends with the run back where it was.
 */
export class Backfill<Input> {
  private underway: Stretch | undefined;
  private readonly spent = new WeakMap<AgentRecord, number>();

  constructor(
    private readonly replay: Replay<Input>,
    private readonly now: () => number,
  ) {}

  /** Call it when the run has branched. */
  cancel(): void {
    this.underway = undefined;
  }

  /** Which way the record can still grow, if any. It grows first on its shorter side. */
  wanted(forward: boolean): 'back' | 'forward' | undefined {
    const { record, history, frontier, recording } = this.replay;
    if (record.entries.length >= ENOUGH_ENTRIES) return undefined;
    if ((this.spent.get(record) ?? 0) >= PATIENCE) return undefined;
    const { times } = recording;
    const secondsTo = (step: number) => Math.abs(times.timeOf(step) - times.timeOf(history.step));
    const before = record.from > 0 ? secondsTo(record.from) : Infinity;
    const after = forward && record.to < frontier ? secondsTo(record.to) : Infinity;
    if (Math.min(before, after) >= REACH) return undefined;
    return before <= after ? 'back' : 'forward';
  }

  work(direction: 'back' | 'forward', milliseconds: number): void {
    const { replay } = this;
    const { history, record } = replay;
    const started = this.now();
    const home = history.bookmark();
    const { into, goal } = this.resume() ?? this.begin(direction);
    // Each slice copies the world's state. Where that is slow, longer slices keep its share of the
    // time small.
    const deadline = this.now() + Math.max(milliseconds, 3 * (this.now() - started));
    do replay.step(into);
    while (history.step < goal && this.now() < deadline);

    const done = history.step >= goal;
    this.underway = done ? undefined : { of: record, into, goal, place: history.bookmark() };
    if (done && into !== record && record.from === goal) record.prepend(into);
    replay.move(() => history.returnTo(home));
    this.spent.set(record, (this.spent.get(record) ?? 0) + this.now() - started);
  }

  private resume(): Stretch | undefined {
    if (this.underway?.of !== this.replay.record) return undefined;
    const { place } = this.underway;
    this.replay.move(() => this.replay.history.returnTo(place));
    return this.underway;
  }

  private begin(direction: 'back' | 'forward'): Pick<Stretch, 'into' | 'goal'> {
    const { record, frontier } = this.replay;
    const stretch = Math.max(FIRST_STRETCH, (record.to - record.from) >> 1);
    this.replay.windTo(direction === 'back' ? record.from - stretch : record.to);
    return direction === 'back'
      ? { into: this.replay.startRecord(), goal: record.from }
      : { into: record, goal: Math.min(frontier, record.to + stretch) };
  }
}
