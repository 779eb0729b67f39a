import {
  heldKey,
  inspectKey,
  isStopped,
  keysOf,
  runningNodes,
  timersOf,
} from '../../engine/inspect';
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { NodeInfo } from '../../engine/template';
import type { Happening, ScoredChild } from '../../engine/trace';
import { entitiesIn, type Typed, type Value } from '../../expression/values';
import type { Engine } from '../../engine/world';
import { EVENT_FIELDS, type ScoreRow } from '../wire/events';
import type { Keyframe, KeyState, Row } from '../wire/messages';
import type { FeedHost } from './host';
import type { Numbers } from './numbers';

/** A watched agent gets a new keyframe after this many rows, so that no moment is far from one. */
const ROWS_A_KEYFRAME = 1000;

/** A survey has no use for these events. */
const FOR_EXPLAINING = new Set<Happening['event']>(['scores', 'hold', 'wait', 'token']);

/** What the debugger has been told of a watched agent. */
export interface Told {
  /** By the node's number. */
  timers: ReadonlyMap<number, number>;
  stopped: boolean;
  /**
   * Whether the agent has had an event, or a key altered, since then. If not, only its clock has
   * moved.
   */
  hasActed: boolean;
  rowsUntilKeyframe: number;
  /** In a game: how far its clock was ahead of the world's time, when it was last told. */
  lead: number;
}

/** Turns what agents do, and what they hold, into rows. */
export class AgentRows {
  /** The rows that have not been sent yet. */
  rows: Row[] = [];
  /** By agent: the keys that have come, gone or been reset since its last row. */
  private readonly altered = new Map<number, Set<Slot>>();

  constructor(
    private readonly host: FeedHost,
    private readonly numbers: Pick<Numbers, 'ofNode' | 'ofTree'>,
    /** Hears of each entity in a watched agent's keys, whose name the debugger will want. */
    private readonly mention: (entity: number) => void,
  ) {}

  get hasNews(): boolean {
    return this.rows.length > 0 || this.altered.size > 0;
  }

  event(run: Run, event: Happening, told: Told | undefined): void {
    if (this.altered.size > 0) this.alteredKeys(run, event);
    if (told) {
      told.rowsUntilKeyframe--;
      told.hasActed = true;
    }
    if (event.event === 'write') {
      // Of a vector, a list or a timer, a survey only asks whether it is set.
      const isMinor = Array.isArray(event.value) || event.role !== 'key';
      if (!told && isMinor && event.value !== undefined && event.previous !== undefined) return;
      if (told) this.nameEntityIn(heldKey(run, event.key, event.role), event.value);
    }
    if (!told && FOR_EXPLAINING.has(event.event)) return;
    const row: unknown[] = [event.event, run.id];
    for (const [member, field] of EVENT_FIELDS.get(event.event)!) {
      const value = this.memberOf(run, event, member);
      if (field === 'value') row.push(value === undefined ? [] : [value]);
      else if (value === undefined) row.push(null);
      else if (field === 'scores')
        row.push((value as ScoredChild[]).map((it) => this.scoreRow(it)));
      // A game in plain JavaScript may log a number.
      else if (field === 'text') row.push(String(value));
      else if (field !== 'node' && field !== 'node?') row.push(value);
      else row.push(this.numbers.ofNode(value as NodeInfo));
    }
    this.rows.push(row as unknown as Row);
  }

  noteAltered(agent: number, key: Slot): void {
    if (!this.altered.get(agent)?.add(key)) this.altered.set(agent, new Set([key]));
  }

  forgetAltered(agent: number): void {
    this.altered.delete(agent);
  }

  allAlteredKeys(world: Engine): void {
    if (this.altered.size === 0) return;
    for (const agent of this.altered.keys()) world.visit(agent, (run) => this.alteredKeys(run));
  }

  /** Tells of the agent's altered keys as they were just before the event `next`, or are now. */
  alteredKeys(run: Run, next?: Happening): void {
    const { id } = run;
    for (const { name, role } of this.altered.get(id) ?? []) {
      const slot = heldKey(run, name, role);
      if (!slot) this.rows.push(['drop', id, name, role]);
      else {
        const key = inspectKey(run, slot);
        const isWritten = next?.event === 'write' && next.key === name && next.role === role;
        this.rows.push(['key', id, this.named(isWritten ? { ...key, value: next.previous } : key)]);
      }
    }
    this.altered.delete(id);
  }

  keyframe(run: Run, purpose: Keyframe['for']): Told {
    const { numbers } = this;
    const tree = numbers.ofTree(run.template);
    const keys = keysOf(run);
    const stopped = isStopped(run);
    const timers = this.timers(run);
    const keyframe = {
      for: purpose,
      tree,
      clock: run.clock,
      stopped,
      running: runningNodes(run)
        .filter(({ kind }) => kind !== 'service')
        .map((it) => numbers.ofNode(it)),
      timers: [...timers],
      keys: purpose === 'watch' ? keys.map((key) => this.named(key)) : keys,
    };
    this.rows.push(['keyframe', run.id, keyframe]);
    return {
      timers,
      stopped,
      hasActed: false,
      lead: NaN,
      rowsUntilKeyframe: Math.max(ROWS_A_KEYFRAME, 10 * keys.length),
    };
  }

  /**
   * Adds the rows for what a watched agent's events do not say: its timers, and that its tree has
   * stopped.
   */
  catchUp(run: Run, told: Told): void {
    const { id } = run;
    const before = this.rows.length;
    const timers = this.timers(run);
    for (const [node, due] of timers) {
      if (told.timers.get(node) !== due) this.rows.push(['timer', id, node, due]);
    }
    for (const node of told.timers.keys()) {
      if (!timers.has(node)) this.rows.push(['timer', id, node, null]);
    }
    told.timers = timers;
    told.rowsUntilKeyframe -= this.rows.length - before;
    if (isStopped(run) && !told.stopped) this.rows.push(['stop', id]);
    told.stopped = isStopped(run);
    told.hasActed = false;
  }

  private scoreRow({ score, weight, factors, out, refusedBy }: ScoredChild): ScoreRow {
    return [score, weight, factors, out, refusedBy ? this.numbers.ofNode(refusedBy) : null];
  }

  private timers(run: Run): Map<number, number> {
    const timers = new Map<number, number>();
    timersOf(run, (node, due) => timers.set(this.numbers.ofNode(node), due));
    return timers;
  }

  private memberOf(run: Run, event: Happening, member: string): unknown {
    if (member === 'script') return this.host.script?.();
    if (member !== 'host') return (event as unknown as Record<string, unknown>)[member];
    return event.event === 'abort' && event.reason === 'host' ? run.hostReason : undefined;
  }

  private named(key: KeyState): KeyState {
    this.nameEntityIn(key, key.value);
    return key;
  }

  private nameEntityIn(key: Partial<Typed> | undefined, value: Value | undefined): void {
    for (const entity of entitiesIn(key, value)) this.mention(entity);
  }
}
