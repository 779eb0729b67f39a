import { result, resultText } from '../expression/evaluate';
import { MAX_ITEMS, NO_ENTITY, Storage, typedOf } from '../expression/values';
import type { Item, KeyType, Typed, TypeOrName, Value } from '../expression/values';
import { MAX_KEY_FORMS, type Slot } from './key-table';
import { Lists, optionAt } from './lists';
import type { Memory } from './memory';
import { sizeClass, type Pools } from './pools';
import { Real, Resume, Word } from './roster';
import type { Shelf } from './shelf';

const scratch = new Float64Array(3);
const scratchText = [''];

/** The tag of an open key that a dynamic subtree names without a type, until it is first written. */
const UNTYPED = 0xff;

/**
 * Reads and writes the blackboard of the agent whose record is `record`. The typed methods trust
 * that the key has that type, since the compiler checked it. `Slot` explains fixed, open and made
 * keys.
 */
export abstract class Blackboard {
  record = 0;
  traced = false;
  /** False while changes to squad keys are not to reach the other members. */
  sharing = true;
  /** The memory that holds the instances and the blackboards. */
  readonly heap: Memory;
  private readonly lists: Lists;

  constructor(
    readonly pools: Pools,
    readonly records: Memory,
    private readonly texts: Shelf<string>,
  ) {
    this.heap = pools.memory;
    this.lists = new Lists(pools, texts);
  }

  abstract locate(entity: number, out: Float64Array, at: number): void;
  /** Tells a debugger of a key that comes, goes or takes a value with no `write` event. */
  abstract noteAltered(key: Slot): void;
  protected abstract share(key: Slot): void;
  protected abstract traceWrite(key: Slot, previous: Value | undefined): void;

  /**
   * The address of the agent's blackboard. It is read anew each time, since a blackboard moves when
   * it grows.
   */
  get board(): number {
    return this.records.i32[this.record * 2 + Word.Board]!;
  }

  get boardBytes(): number {
    return this.records.i32[this.record * 2 + Word.BoardBytes]!;
  }

  isSet(key: Slot): boolean {
    return (this.heap.i32[(this.board + key.bitsAt) >> 2]! & key.bit) !== 0;
  }

  /** Whether it has changed since the observers last looked. */
  isMarked(key: Slot): boolean {
    return (this.heap.i32[((this.board + key.bitsAt) >> 2) + 1]! & key.bit) !== 0;
  }

  bool(key: Slot): boolean {
    return this.heap.u8[this.board + key.valueAt] !== 0;
  }

  /** For an enum, its option's number. */
  number(key: Slot): number {
    const at = this.board + key.valueAt;
    if (key.storage === Storage.Double) return this.heap.f64[at >> 3]!;
    return key.storage === Storage.Float ? this.heap.f32[at >> 2]! : this.heap.i32[at >> 2]!;
  }

  text(key: Slot): string {
    return this.texts.items[this.heap.i32[(this.board + key.valueAt) >> 2]!] ?? '';
  }

  /** `NO_ENTITY` for none. It is stored plus one, so that zeroed bytes read as none. */
  entityIn(key: Slot): number {
    return this.heap.i32[(this.board + key.valueAt) >> 2]! - 1;
  }

  load(key: Slot, out: Float64Array, to: number): void {
    if (key.storage === Storage.Bool) out[to] = this.bool(key) ? 1 : 0;
    else if (key.storage === Storage.Entity) out[to] = this.entityIn(key);
    else if (key.storage === Storage.Vec2 || key.storage === Storage.Vec3) {
      const { f64 } = this.heap;
      const at = (this.board + key.valueAt) >> 3;
      out[to] = f64[at]!;
      out[to + 1] = f64[at + 1]!;
      out[to + 2] = key.storage === Storage.Vec3 ? f64[at + 2]! : 0;
    } else if (key.storage === Storage.List) {
      const at = (this.board + key.valueAt) >> 2;
      out[to] = this.heap.i32[at]!;
      out[to + 1] = this.heap.i32[at + 1]!;
    } else {
      // Not through `number`, since a double that a call returns is allocated unless it is inlined.
      const { heap } = this;
      const at = this.board + key.valueAt;
      if (key.storage === Storage.Double) out[to] = heap.f64[at >> 3]!;
      else out[to] = key.storage === Storage.Float ? heap.f32[at >> 2]! : heap.i32[at >> 2]!;
    }
  }

  /** `load` for a key of any type: text goes to `texts[to]`. */
  fetch(key: Slot, out: Float64Array, texts: string[], to: number): void {
    if (key.storage === Storage.Text) texts[to] = this.text(key);
    else this.load(key, out, to);
  }

  /** The counterpart of `fetch`. */
  put(key: Slot, from: Float64Array, texts: readonly string[], first: number): void {
    if (key.storage === Storage.Text) this.setText(key, texts[first]!);
    else this.store(key, from, first);
  }

  count(list: Slot): number {
    return this.heap.i32[((this.board + list.valueAt) >> 2) + 1]!;
  }

  /** As `fetch`, for an item that the list has. */
  fetchItem(list: Slot, index: number, out: Float64Array, texts: string[], to: number): void {
    const address = this.heap.i32[(this.board + list.valueAt) >> 2]!;
    this.lists.fetch(list.item!, address, index, out, texts, to);
  }

  has(item: KeyType, values: Float64Array, texts: string[], list: number, at: number): boolean {
    return this.lists.find(item, values[list]! | 0, values[list + 1]! | 0, values, texts, at) >= 0;
  }

  /** Appends the value that was evaluated last. False if the list is full. */
  addItem(list: Slot): boolean {
    const count = this.count(list);
    if (count === MAX_ITEMS) return false;
    const previous = this.traced ? this.read(list) : undefined;
    const address = this.lists.resize(list.item!, this.board + list.valueAt, count + 1);
    this.lists.put(list, address, count, result, resultText, 0);
    this.wrote(list, true, previous);
    return true;
  }

  /** Writes a whole list that holds no text. Each item has three numbers of `from`, as `load` gives them. */
  storeItems(list: Slot, from: Float64Array, count: number): void {
    const previous = this.traced ? this.read(list) : undefined;
    let differs = this.count(list) !== count;
    const address = this.lists.resize(list.item!, this.board + list.valueAt, count);
    for (let i = 0; i < count; i++) {
      if (this.lists.put(list, address, i, from, scratchText, i * 3)) differs = true;
    }
    this.wrote(list, differs, previous);
  }

  /** Removes the first item that equals the value that was evaluated last. False if none does. */
  removeItem(list: Slot): boolean {
    const { lists } = this;
    const count = this.count(list);
    const address = this.heap.i32[(this.board + list.valueAt) >> 2]!;
    const index = lists.find(list.item!, address, count, result, resultText, 0);
    if (index < 0) return false;
    const previous = this.traced ? this.read(list) : undefined;
    for (let i = index + 1; i < count; i++) {
      lists.fetch(list.item!, address, i, scratch, scratchText, 0);
      lists.put(list, address, i - 1, scratch, scratchText, 0);
    }
    lists.resize(list.item!, this.board + list.valueAt, count - 1);
    this.wrote(list, true, previous);
    return true;
  }

  /** Writes x, y and z of the vector in a key, or of the entity in it. */
  place(key: Slot, out: Float64Array, to: number): void {
    if (key.storage === Storage.Entity) this.locate(this.entityIn(key), out, to);
    else this.load(key, out, to);
  }

  /** The value of a key of any type; nothing if it is unset. */
  read(slot: Slot): Value | undefined {
    const key = this.typed(slot);
    if (!key || !this.isSet(key)) return undefined;
    if (key.storage === Storage.Text) return this.text(key);
    if (key.storage === Storage.List) return this.lists.read(key, this.board + key.valueAt);
    if (key.storage === Storage.Option) return key.enum!.options[this.number(key)];
    if (key.storage === Storage.Bool) return this.bool(key);
    if (key.storage === Storage.Entity)
      return this.entityIn(key) === NO_ENTITY ? null : this.entityIn(key);
    if (key.storage !== Storage.Vec2 && key.storage !== Storage.Vec3) return this.number(key);
    const at = (this.board + key.valueAt) >> 3;
    return Array.from(this.heap.f64.subarray(at, at + key.bytes / 8));
  }

  setBool(key: Slot, value: boolean): void {
    this.setNumber(key, value ? 1 : 0);
  }

  /** Also for an entity key. */
  setNumber(key: Slot, value: number): void {
    scratch[0] = value;
    this.store(key, scratch, 0);
  }

  setVector(key: Slot, x: number, y: number, z = 0): void {
    scratch[0] = x;
    scratch[1] = y;
    scratch[2] = z;
    this.store(key, scratch, 0);
  }

  setText(key: Slot, text: string): void {
    const previous = this.traced ? this.read(key) : undefined;
    const at = (this.board + key.valueAt) >> 2;
    const differs = this.text(key) !== text;
    const handle = this.heap.i32[at]!;
    if (handle !== 0) this.texts.items[handle] = text;
    else this.heap.i32[at] = this.texts.add(text);
    this.wrote(key, differs, previous);
  }

  /** Writes a value that fits the key's type. */
  write(key: Slot, value: Value): void {
    if (key.storage === Storage.List) this.writeList(key, value as readonly Item[]);
    else if (key.storage === Storage.Option)
      this.setNumber(key, key.enum!.options.indexOf(value as string));
    else if (typeof value === 'string') this.setText(key, value);
    else if (value === null) this.setNumber(key, NO_ENTITY);
    else if (typeof value === 'object') {
      const parts = value as readonly number[];
      this.setVector(key, parts[0]!, parts[1]!, parts[2]);
    } else this.setNumber(key, Number(value));
  }

  /** The counterpart of `load`. NaN over NaN is no change. */
  store(key: Slot, from: Float64Array, first: number): void {
    const previous = this.traced ? this.read(key) : undefined;
    const { u8, i32, f32, f64 } = this.heap;
    const at = this.board + key.valueAt;
    const value = from[first]!;
    let differs = false;
    if (key.storage === Storage.Bool) {
      differs = u8[at] !== value;
      u8[at] = value;
    } else if (key.storage === Storage.Int || key.storage === Storage.Entity) {
      const old = i32[at >> 2];
      // Storing truncates toward zero and turns NaN into 0.
      i32[at >> 2] =
        key.storage === Storage.Entity
          ? value + 1
          : Math.max(-0x80000000, Math.min(0x7fffffff, value));
      differs = old !== i32[at >> 2];
    } else if (key.storage === Storage.Float) {
      const old = f32[at >> 2]!;
      differs = old !== Math.fround(value) && (old === old || value === value);
      if (differs) f32[at >> 2] = value;
    } else if (key.storage === Storage.Option) {
      const option = optionAt(key, from, first);
      differs = i32[at >> 2] !== option;
      i32[at >> 2] = option;
    } else if (key.storage === Storage.List) {
      differs = this.lists.copy(key, at, value | 0, from[first + 1]! | 0);
    } else {
      const axes = key.storage === Storage.Double ? 1 : key.storage === Storage.Vec2 ? 2 : 3;
      for (let i = 0; i < axes; i++) {
        const old = f64[(at >> 3) + i]!;
        const part = from[first + i]!;
        if (old === part || (old !== old && part !== part)) continue;
        f64[(at >> 3) + i] = part;
        differs = true;
      }
    }
    this.wrote(key, differs, previous);
  }

  unset(slot: Slot): void {
    const key = this.typed(slot);
    if (!key || !this.isSet(key)) return;
    const previous = this.traced ? this.read(key) : undefined;
    this.release(key);
    const { u8, i32 } = this.heap;
    const at = this.board + key.valueAt;
    u8.fill(0, at, at + key.bytes);
    i32[(this.board + key.bitsAt) >> 2]! &= ~key.bit;
    this.changed(key, previous);
  }

  /** Frees what a key that is set holds outside the record. */
  release(key: Slot): void {
    const at = this.board + key.valueAt;
    if (key.storage === Storage.List) this.lists.resize(key.item!, at, 0);
    else if (key.storage === Storage.Text) this.texts.remove(this.heap.i32[at >> 2]!);
  }

  /**
   * Makes the agent's next step start at the top node, and work out again which nodes later steps
   * may skip.
   */
  stir(): void {
    this.heap.i32[this.records.i32[this.record * 2 + Word.Block]! >> 2] = Resume.Stirred;
  }

  /** Counts the key as changed. */
  touch(key: Slot): void {
    if (key.polled) this.stir();
    if (!key.observed) return;
    this.heap.i32[((this.board + key.bitsAt) >> 2) + 1]! |= key.bit;
    this.records.f64[this.record + Real.Alarm] = -Infinity;
  }

  /** Sets or unsets a key as if it had always been so: no observer, trace or other member hears of it. */
  reset(key: Slot, value: Value | undefined): void {
    const { traced } = this;
    this.traced = this.sharing = false;
    if (value === undefined) this.unset(key);
    else this.write(key, value);
    this.heap.i32[((this.board + key.bitsAt) >> 2) + 1]! &= ~key.bit;
    this.traced = traced;
    this.sharing = true;
    this.noteAltered(key);
  }

  /**
   * The key with the type that it has for this agent. Undefined for an open key that this agent
   * does not have yet.
   */
  typed(key: Slot): Slot | undefined {
    if (key.tagAt < 0) return key;
    const tag = this.tagOf(key);
    return tag === 0 || tag === UNTYPED ? undefined : key.as(tag);
  }

  /** As `typed`, but first gives the agent this open key, as `type`, if it does not have it yet. */
  takeUp(key: Slot, type: TypeOrName): Slot {
    const held = this.typed(key);
    if (held) return held;
    const tag = key.tagFor(typeof type === 'string' ? typedOf(type) : type);
    if (tag === 0)
      throw new RangeError(`Key "${key.name}" is past the limit of ${MAX_KEY_FORMS} types.`);
    this.reach(key);
    this.heap.u8[this.board + key.tagAt] = tag;
    this.noteAltered(key);
    return key.as(tag);
  }

  /** Makes an open key that this agent has taken up, as this type, one of its squad keys. */
  takeUpForSquad(key: Slot): void {
    this.heap.u8[this.board + key.tagAt] = key.tagFor(key as Typed, true);
  }

  /** Undoes `takeUp`. */
  drop(key: Slot): void {
    this.reset(key, undefined);
    if (key.tagAt >= 0) this.heap.u8[this.board + key.tagAt] = 0;
  }

  /** Grows this agent's blackboard, if need be, until it has room for this open key. */
  reach(key: Slot): void {
    if (key.tagAt < 0) return;
    if (key.tagAt >= this.boardBytes) this.resize(key.tagAt + 1);
    this.heap.u8[this.board + key.tagAt] ||= UNTYPED;
  }

  /** Moves the record to a block of this size, or gives a first one to an agent with none. */
  resize(bytes: number): void {
    const { board, boardBytes } = this;
    const moved = this.pools.take(bytes);
    if (board !== 0) {
      this.heap.u8.copyWithin(moved, board, board + boardBytes);
      this.pools.give(board, boardBytes);
    }
    this.records.i32[this.record * 2 + Word.Board] = moved;
    this.records.i32[this.record * 2 + Word.BoardBytes] = sizeClass(bytes);
  }

  /**
   * The tag that says which type this agent has an open key as. 0 if its blackboard has never grown
   * to hold the key.
   */
  tagOf(key: Slot): number {
    return key.tagAt < this.boardBytes ? this.heap.u8[this.board + key.tagAt]! : 0;
  }

  private writeList(list: Slot, items: readonly Item[]): void {
    const previous = this.traced ? this.read(list) : undefined;
    this.wrote(list, this.lists.write(list, this.board + list.valueAt, items), previous);
  }

  private changed(key: Slot, previous: Value | undefined): void {
    this.touch(key);
    if (this.traced) this.traceWrite(key, previous);
    // An open key may be a squad key for one agent and not for another.
    const own = key.tagAt < 0 ? key : this.typed(key)!;
    if (own.squad && this.sharing) this.share(own);
  }

  private wrote(key: Slot, differs: boolean, previous: Value | undefined): void {
    if (!differs && this.isSet(key)) return;
    this.heap.i32[(this.board + key.bitsAt) >> 2]! |= key.bit;
    this.changed(key, previous);
  }
}
