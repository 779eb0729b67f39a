import { aboutType, KEY_TYPES, type Key, type KeyType, type Value } from '../expression/values';
import type { KeyRole } from '../pack/format';
import { alignUp } from './memory';

export type { KeyRole };

export const MAX_KEYS = 1 << 18;

/** An open key's place fits any type. */
const WIDEST = Math.max(...KEY_TYPES.map((type) => aboutType(type).bytes));

/**
 * A key and its place in an agent's blackboard record. The bytes of an unset key are zero.
 *
 * The keys of the top tree are fixed: every agent has them. A key that a dynamic subtree brings is
 * open: its place fits any type, and a tag in each agent's record says which it has, if any. A key
 * that no tree names is made by a script or the game: see `MadeKeys`.
 */
export class Slot implements Key {
  start: Value | undefined = undefined;
  /** Belongs to one call of a subtree or to one node. */
  private = false;
  /** What a private key is called in its own tree. Its `name` starts with the ids of its call. */
  ownName: string | undefined = undefined;
  /** Whether a change must wake the observers. */
  observed = false;
  /** The word whose `bit` says that it is set. The same bit of the next word says that it changed. */
  bitsAt = 0;
  bit = 0;
  /** Which such pair of words that is. */
  pair = 0;
  valueAt = 0;
  /** -1 for a fixed key. */
  tagAt = -1;
  /** For a made key: its own block. */
  address = 0;
  /** For an open key: the same place seen as each type. */
  views: Map<KeyType, Slot> | undefined = undefined;

  constructor(
    public name: string,
    public type: KeyType | undefined,
    readonly role: KeyRole = 'key',
  ) {}

  get bytes(): number {
    return this.type ? aboutType(this.type).bytes : WIDEST;
  }

  /** This open key as one type. */
  as(type: KeyType): Slot {
    const views = (this.views ??= new Map());
    let view = views.get(type);
    if (!view) views.set(type, (view = Object.assign(new Slot(this.name, type), this, { type })));
    return view;
  }
}

/**
 * The layout of the blackboards of one template's agents. It only ever grows, and an agent's record
 * grows only when that agent takes up a later key, so no agent is affected by another's keys.
 */
export class KeyTable {
  readonly slots: Slot[] = [];
  /** Where each pair of set and changed words is. */
  readonly pairsAt: number[] = [];
  /** The size of a record with the top tree's keys. */
  fixedBytes = 0;
  /** A dynamic subtree may observe any key, and is not known until it runs. */
  observesAll = false;
  private bytes = 0;
  private readonly byName: Record<KeyRole, Map<string, Slot>> = {
    key: new Map(),
    timestamp: new Map(),
    cooldown: new Map(),
    token: new Map(),
  };

  find(name: string, role: KeyRole = 'key'): Slot | undefined {
    return role === 'key' ? this.byName.key.get(name) : this.byName[role].get(name);
  }

  /** Places the top tree's keys, once, widest first so that none needs padding. */
  fix(slots: readonly Slot[]): void {
    for (const slot of slots) this.enrol(slot);
    for (const slot of slots.toSorted((a, b) => b.bytes - a.bytes)) this.place(slot);
    this.fixedBytes = this.bytes;
  }

  /** The key of this name, added as an open one if there is none. */
  open(name: string, role: KeyRole = 'key'): Slot {
    let slot = this.find(name, role);
    if (!slot) {
      this.enrol((slot = new Slot(name, undefined, role)));
      this.place(slot);
    }
    return slot;
  }

  /** Gives a dynamic subtree's key the place of the key of that name. */
  adopt(slot: Slot): void {
    const held = this.open(slot.name, slot.role);
    held.private ||= slot.private;
    held.ownName ??= slot.ownName;
    const { observed, bitsAt, bit, pair, valueAt, tagAt } = held;
    Object.assign(slot, { observed, bitsAt, bit, pair, valueAt, tagAt });
  }

  private enrol(slot: Slot): void {
    const index = this.slots.length;
    if (index === MAX_KEYS) {
      throw new RangeError(`Key "${slot.name}" is past the limit of ${MAX_KEYS} keys a tree.`);
    }
    if (index % 32 === 0) this.pairsAt.push(this.reserve(8, 4));
    slot.pair = index >> 5;
    slot.bitsAt = this.pairsAt[slot.pair]!;
    slot.bit = 1 << (index & 31);
    slot.observed ||= this.observesAll;
    this.slots.push(slot);
    this.byName[slot.role].set(slot.name, slot);
  }

  private place(slot: Slot): void {
    slot.valueAt = this.reserve(slot.bytes, Math.min(slot.bytes, 8));
    if (slot.type === undefined) slot.tagAt = this.reserve(1, 1);
  }

  private reserve(bytes: number, alignment: number): number {
    const at = alignUp(this.bytes, alignment);
    this.bytes = at + bytes;
    return at;
  }
}
