import {
  aboutType,
  giveType,
  KEY_TYPES,
  sameType,
  Storage,
  typedOf,
  typeLabel,
} from '../expression/values';
import type { Enum, Key, KeyType, Typed, TypeOrName, Value } from '../expression/values';
import type { KeyRole } from '../pack/format';
import { alignUp } from './memory';

export type { KeyRole };

export const MAX_KEYS = 1 << 18;

/** How many types one open key can have among all agents, since a byte says which. */
export const MAX_KEY_FORMS = 254;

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
  type: KeyType | undefined = undefined;
  storage = Storage.None;
  item: KeyType | undefined = undefined;
  enum: Enum | undefined = undefined;
  start: Value | undefined = undefined;
  /** A write to it is a write for the agent's whole squad. */
  squad = false;
  /** Belongs to one call of a subtree or to one node. */
  private = false;
  /** What a private key is called in its own tree. Its `name` starts with the ids of its call. */
  ownName: string | undefined = undefined;
  /** Whether an observer reads it, so that a change must wake the observers. */
  observed = false;
  /**
   * Whether a continuous test reads it, so that after a change that test can no longer be skipped.
   */
  polled = false;
  /** The word whose `bit` says that it is set. The same bit of the next word says that it changed. */
  bitsAt = 0;
  bit = 0;
  /** The index of that pair of words among the blackboard's pairs. */
  pair = 0;
  valueAt = 0;
  /**
   * For an open key: the offset of its tag, the byte that says which type the agent has it as. -1
   * for a fixed key.
   */
  tagAt = -1;
  /** For a made key: its own block. */
  address = 0;
  /**
   * For an open key: each type that some agent has it as, with whether it is a squad key there. A
   * tag is an index here, plus one.
   */
  forms: (Typed & { readonly squad: boolean })[] | undefined = undefined;
  /** For each of `forms`, a slot for this same place with that type. */
  private views: Slot[] | undefined = undefined;

  constructor(
    public name: string,
    type: TypeOrName | undefined,
    readonly role: KeyRole = 'key',
  ) {
    if (type) giveType(this, type);
  }

  get bytes(): number {
    return this.type ? aboutType(this.type).bytes : WIDEST;
  }

  /** The tag that says that an agent has this open key as this type. 0 if there is no room for another. */
  tagFor(type: Typed, squad = false): number {
    const forms = this.forms!;
    for (let i = 0; i < forms.length; i++) {
      const form = forms[i]!;
      if (form.squad !== squad) continue;
      if (form.type === type.type && form.item === type.item && sameType(form, type)) return i + 1;
    }
    return forms.length < MAX_KEY_FORMS ? forms.push({ ...typedOf(type), squad }) : 0;
  }

  /** This open key as the type that a tag stands for. */
  as(tag: number): Slot {
    const views = (this.views ??= []);
    let view = views[tag];
    if (!view) {
      view = views[tag] = Object.assign(new Slot(this.name, undefined), this);
      giveType(view, this.forms![tag - 1]!);
      view.squad = this.forms![tag - 1]!.squad;
    }
    return view;
  }
}

/**
 * The message for a key that a tree has with one type, while another tree or the agent has it with
 * another type or not at all.
 */
export function clashWords(
  ours: Readonly<Partial<Key>>,
  path: string,
  theirs: Readonly<Partial<Key>> | undefined,
  where: string,
): string {
  const [own, other] = [ours, theirs].map((key) =>
    key?.type ? typeLabel(key as Typed) : 'missing',
  );
  const differs = own === other ? `${other} with other options` : other;
  return `Key "${ours.name}" is ${own} in ${path}, but ${differs} ${where}.`;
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

  /** Gives a dynamic subtree's key the place of the key of that name. False if that has too many types. */
  adopt(slot: Slot): boolean {
    const held = this.open(slot.name, slot.role);
    held.private ||= slot.private;
    held.ownName ??= slot.ownName;
    const { observed, polled, bitsAt, bit, pair, valueAt, tagAt, forms } = held;
    Object.assign(slot, { observed, polled, bitsAt, bit, pair, valueAt, tagAt, forms });
    if (!forms || !slot.type) return true;
    return slot.tagFor(slot as Typed) !== 0 && slot.tagFor(slot as Typed, slot.squad) !== 0;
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
    if (slot.type !== undefined) return;
    slot.tagAt = this.reserve(1, 1);
    slot.forms = [];
  }

  private reserve(bytes: number, alignment: number): number {
    const at = alignUp(this.bytes, alignment);
    this.bytes = at + bytes;
    return at;
  }
}
