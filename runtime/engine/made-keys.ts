import type { Typed, TypeOrName } from '../expression/values';
import { MAX_KEYS, Slot } from './key-table';
import type { Run } from './run';

/** A made key's block holds its set word, its changed word, and then its value. */
const VALUE_AT = 8;

/**
 * How many cleared keys keep their type, and read as its zero. A key that was cleared before those
 * no longer exists.
 */
export const MOST_CLEARED_KEYS = 64;

/**
 * The keys that a script or the game made on one agent, which its trees do not name. Each has a block
 * of its own, and the template knows nothing of them, so that memory follows the keys that are set.
 */
export class MadeKeys {
  constructor(
    private readonly byName = new Map<string, Slot>(),
    /** Oldest first. One may have been set again since. */
    readonly cleared = new Set<Slot>(),
  ) {}

  get size(): number {
    return this.byName.size;
  }

  /**
   * The copy shares its slots with this one. That is safe, because `aim` works out a slot's offsets
   * anew at each look-up.
   */
  copy(): MadeKeys {
    return new MadeKeys(new Map(this.byName), new Set(this.cleared));
  }

  /** The slot is valid until the agent next enters a dynamic subtree, which may move its record. */
  find(run: Run, name: string): Slot | undefined {
    const key = this.byName.get(name);
    return key && aim(key, run);
  }

  all(run: Run): Slot[] {
    return [...this.byName.values()].map((key) => aim(key, run));
  }

  make(run: Run, name: string, type: TypeOrName): Slot {
    if (this.byName.size === MAX_KEYS) {
      throw new RangeError(`Key "${name}" is past the limit of ${MAX_KEYS} keys an agent.`);
    }
    const key = new Slot(name, type);
    key.address = run.pools.take(VALUE_AT + key.bytes);
    key.bit = 1;
    key.observed = run.template.table.observesAll;
    this.byName.set(name, key);
    run.noteAltered(key);
    return aim(key, run);
  }

  noteCleared(run: Run, key: Slot): void {
    const { cleared } = this;
    cleared.delete(key);
    cleared.add(key);
    if (cleared.size <= MOST_CLEARED_KEYS) return;
    const [oldest] = cleared;
    if (run.isSet(aim(oldest!, run))) cleared.delete(oldest!);
    else this.remove(run, oldest!);
  }

  /** No observer reads a made key, but a dynamic subtree that takes one over must know if it just changed. */
  forgetChanges(run: Run): void {
    for (const { address } of this.byName.values()) run.heap.i32[(address >> 2) + 1] = 0;
  }

  /** Moves the key of this name, if there is one, to the place that a dynamic subtree has for it. */
  handOver(run: Run, place: Slot): void {
    const made = this.byName.get(place.name);
    if (!made) return;
    const key = run.takeUp(place, made as Typed);
    const { u8, i32 } = run.heap;
    const from = made.address + VALUE_AT;
    u8.copyWithin(run.board + key.valueAt, from, from + made.bytes);
    for (const word of [0, 1]) {
      if (i32[(made.address >> 2) + word]) i32[((run.board + key.bitsAt) >> 2) + word]! |= key.bit;
    }
    this.remove(run, made);
  }

  /** A key of text or a list must have been unset or handed over first. */
  remove(run: Run, key: Slot): void {
    this.byName.delete(key.name);
    this.cleared.delete(key);
    run.noteAltered(key);
    run.pools.give(key.address, VALUE_AT + key.bytes);
  }
}

/**
 * Points a made key's slot at its block. A slot's offsets count from the agent's blackboard, which
 * may have moved.
 */
function aim(key: Slot, run: Run): Slot {
  key.bitsAt = key.address - run.board;
  key.valueAt = key.bitsAt + VALUE_AT;
  return key;
}
