import { Memory } from './memory';

// Offsets are const enums because bundlers turn constants into variables, which cost a load each.

/** An agent's record is found by the index of its first double. These are its doubles. */
export const enum Real {
  Clock = 0,
  /**
   * The clock at which something other than the running task is next due, such as a timer or a
   * service. -Infinity means the next step.
   */
  Alarm = 1,
  /** The world's time at its last turn. Kept only while it is paced, or a budget makes agents lag. */
  LastTurn = 2,
  /** The length of a record. */
  Count = 7,
}

/** A record's 32-bit words, counted from twice its index. */
export const enum Word {
  Id = 6,
  /** A handle on the world's shelf of templates. */
  Template = 7,
  /** In a free record, the next free one's slot plus one. */
  Block = 8,
  Board = 9,
  BoardBytes = 10,
  Entity = 11,
  Random = 12,
  Phase = 13,
}

export const enum Resume {
  /**
   * Stands in place of the index of the node at which a step resumes, to make it start at the top:
   * see `Blackboard.stir`.
   */
  Stirred = 0x3fffffff,
}

export const enum Phase {
  Free = 0,
  /** Spawned during this step, so not part of it. */
  Newborn = 1,
  Active = 2,
  Stopped = 3,
  /** The bits that hold one of the above. Those below are added to it. */
  Stage = Newborn | Active,
  Paused = 4,
  /**
   * The agent is paused, has an interval, or has yet to catch up after either. This is the sign
   * bit, so the hot loop needs no extra test for it.
   */
  Paced = -0x80000000,
}

// An id is a slot and the count of that slot's earlier agents, so that a stale id finds nobody.
// Thirty bits in all keep it a small integer in every JavaScript engine.
export const SLOTS = 1 << 20;
export const IDS = 1 << 30;

/** Agents step in the order of their slots. */
export function slotOf(agent: number): number {
  return agent & (SLOTS - 1);
}

export interface SavedRoster {
  readonly bytes: Uint8Array;
  readonly intervals: Uint8Array;
  readonly size: number;
  readonly firstFree: number;
  readonly lastFree: number;
}

/** The agents' records, side by side. Freed slots are used again, oldest first. */
export class Roster {
  readonly memory = new Memory();
  /** A double for each slot, up to the last that has had an interval. */
  readonly intervals = new Memory();
  /** How many agents there are. */
  size = 0;
  private firstFree = 0;
  private lastFree = 0;

  /** One past the last record's index. */
  get end(): number {
    return this.memory.top >> 3;
  }

  /** The agent's record, or -1. */
  find(id: number): number {
    const record = slotOf(id) * Real.Count;
    if (record >= this.end) return -1;
    const { i32 } = this.memory;
    return i32[record * 2 + Word.Id] === id && i32[record * 2 + Word.Phase] !== Phase.Free
      ? record
      : -1;
  }

  /** A record that is zeroed but for its id. */
  add(): number {
    const { memory } = this;
    let record: number;
    let id: number;
    if (this.firstFree === 0) {
      id = this.end / Real.Count;
      if (id === SLOTS) throw new RangeError(`The world has reached its limit of ${SLOTS} agents.`);
      record = memory.extend(Real.Count * 8) >> 3;
    } else {
      record = (this.firstFree - 1) * Real.Count;
      id = (memory.i32[record * 2 + Word.Id]! + SLOTS) % IDS;
      this.firstFree = memory.i32[record * 2 + Word.Block]!;
      memory.f64.fill(0, record, record + Real.Count);
    }
    memory.i32[record * 2 + Word.Id] = id;
    this.size++;
    return record;
  }

  remove(record: number): void {
    const { i32 } = this.memory;
    const link = record / Real.Count + 1;
    i32[record * 2 + Word.Phase] = Phase.Free;
    i32[record * 2 + Word.Block] = 0;
    this.intervals.f64[link - 1] = 0;
    if (this.firstFree === 0) this.firstFree = link;
    else i32[(this.lastFree - 1) * Real.Count * 2 + Word.Block] = link;
    this.lastFree = link;
    this.size--;
  }

  /** Sets an agent's stage, and leaves its `Paced` bit as it is. */
  setStage(record: number, stage: Phase): void {
    const { i32 } = this.memory;
    i32[record * 2 + Word.Phase] = (i32[record * 2 + Word.Phase]! & ~Phase.Stage) | stage;
  }

  ids(): number[] {
    const { i32 } = this.memory;
    const ids: number[] = [];
    for (let record = 0; record < this.end; record += Real.Count) {
      if (i32[record * 2 + Word.Phase] !== Phase.Free) ids.push(i32[record * 2 + Word.Id]!);
    }
    return ids;
  }

  /** The last id of each free slot, in the order in which they will be used again. */
  freeIds(): number[] {
    const { i32 } = this.memory;
    const ids: number[] = [];
    for (let link = this.firstFree; link !== 0;) {
      const words = (link - 1) * Real.Count * 2;
      ids.push(i32[words + Word.Id]!);
      link = i32[words + Word.Block]!;
    }
    return ids;
  }

  save(): SavedRoster {
    const { size, firstFree, lastFree } = this;
    return {
      bytes: this.memory.copy(),
      intervals: this.intervals.copy(),
      size,
      firstFree,
      lastFree,
    };
  }

  restore(saved: SavedRoster): void {
    this.memory.load(saved.bytes);
    this.intervals.load(saved.intervals);
    this.size = saved.size;
    this.firstFree = saved.firstFree;
    this.lastFree = saved.lastFree;
  }
}
