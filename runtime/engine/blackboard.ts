import { evaluate, result, resultText } from '../expression/evaluate';
import type { Program } from '../expression/program';
import { KEY_TYPES, NO_ENTITY, type KeyType, type Value } from '../expression/values';
import type { Slot } from './key-table';
import type { Memory } from './memory';
import { sizeClass, type Pools } from './pools';
import { Real, Word } from './roster';
import type { Shelf } from './shelf';

const scratch = new Float64Array(3);

/** The tag of an open key that a dynamic subtree names without a type, until it is first written. */
const UNTYPED = 0xff;

/**
 * Reads and writes the blackboard of the agent whose record is `record`. The typed methods trust
 * that the key has that type: the compiler checked it.
 */
export abstract class Blackboard {
  record = 0;
  traced = false;
  /** Blocks and blackboards. */
  readonly heap: Memory;

  constructor(
    readonly pools: Pools,
    readonly records: Memory,
    private readonly texts: Shelf<string>,
  ) {
    this.heap = pools.memory;
  }

  abstract readonly clock: number;
  abstract readonly entity: number;
  abstract locate(entity: number, out: Float64Array, at: number): void;
  /** Tells a debugger of a key that comes, goes or takes a value with no `write` event. */
  abstract noteAltered(key: Slot): void;
  protected abstract traceWrite(key: Slot, previous: Value | undefined): void;

  /** Read anew each time, since the record moves when it grows. */
  get board(): number {
    return this.records.i32[this.record * 2 + Word.Board]!;
  }

  get boardBytes(): number {
    return this.records.i32[this.record * 2 + Word.BoardBytes]!;
  }

  isSet(key: Slot): boolean {
    return (this.heap.i32[(this.board + key.bitsAt) >> 2]! & key.bit) !== 0;
  }

  bool(key: Slot): boolean {
    return this.heap.u8[this.board + key.valueAt] !== 0;
  }

  number(key: Slot): number {
    const at = this.board + key.valueAt;
    if (key.type === 'double') return this.heap.f64[at >> 3]!;
    return key.type === 'float' ? this.heap.f32[at >> 2]! : this.heap.i32[at >> 2]!;
  }

  text(key: Slot): string {
    return this.texts.items[this.heap.i32[(this.board + key.valueAt) >> 2]!] ?? '';
  }

  /** `NO_ENTITY` for none. It is stored plus one, so that zeroed bytes read as none. */
  entityIn(key: Slot): number {
    return this.heap.i32[(this.board + key.valueAt) >> 2]! - 1;
  }

  load(key: Slot, out: Float64Array, to: number): void {
    if (key.type === 'bool') out[to] = this.bool(key) ? 1 : 0;
    else if (key.type === 'entity') out[to] = this.entityIn(key);
    else if (key.type === 'vec2' || key.type === 'vec3') {
      const { f64 } = this.heap;
      const at = (this.board + key.valueAt) >> 3;
      out[to] = f64[at]!;
      out[to + 1] = f64[at + 1]!;
      out[to + 2] = key.type === 'vec3' ? f64[at + 2]! : 0;
    } else out[to] = this.number(key);
  }

  /** Writes x, y and z of the vector in a key, or of the entity in it. */
  place(key: Slot, out: Float64Array, to: number): void {
    if (key.type === 'entity') this.locate(this.entityIn(key), out, to);
    else this.load(key, out, to);
  }

  /** The value of a key of any type; nothing if it is unset. */
  read(slot: Slot): Value | undefined {
    const key = this.typed(slot);
    if (!key || !this.isSet(key)) return undefined;
    if (key.type === 'string') return this.text(key);
    if (key.type === 'bool') return this.bool(key);
    if (key.type === 'entity') return this.entityIn(key) === NO_ENTITY ? null : this.entityIn(key);
    if (key.type !== 'vec2' && key.type !== 'vec3') return this.number(key);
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
    if (typeof value === 'string') this.setText(key, value);
    else if (value === null) this.setNumber(key, NO_ENTITY);
    else if (typeof value === 'object') this.setVector(key, value[0]!, value[1]!, value[2]);
    else this.setNumber(key, Number(value));
  }

  assign(key: Slot, expression: Program): void {
    evaluate(expression, this);
    if (key.type === 'string') this.setText(key, resultText[0]!);
    else this.store(key, result, 0);
  }

  /** The counterpart of `load`. NaN over NaN is no change. */
  store(key: Slot, from: Float64Array, first: number): void {
    const previous = this.traced ? this.read(key) : undefined;
    const { u8, i32, f32, f64 } = this.heap;
    const at = this.board + key.valueAt;
    const value = from[first]!;
    let differs = false;
    if (key.type === 'bool') {
      differs = u8[at] !== value;
      u8[at] = value;
    } else if (key.type === 'int' || key.type === 'entity') {
      const old = i32[at >> 2];
      // Storing truncates toward zero and turns NaN into 0.
      i32[at >> 2] =
        key.type === 'entity' ? value + 1 : Math.max(-0x80000000, Math.min(0x7fffffff, value));
      differs = old !== i32[at >> 2];
    } else if (key.type === 'float') {
      const old = f32[at >> 2]!;
      differs = old !== Math.fround(value) && (old === old || value === value);
      if (differs) f32[at >> 2] = value;
    } else {
      const axes = key.type === 'double' ? 1 : key.type === 'vec2' ? 2 : 3;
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
    const { u8, i32 } = this.heap;
    const at = this.board + key.valueAt;
    if (key.type === 'string') this.releaseText(key);
    u8.fill(0, at, at + key.bytes);
    i32[(this.board + key.bitsAt) >> 2]! &= ~key.bit;
    this.touch(key);
    if (this.traced) this.traceWrite(key, previous);
  }

  /** Frees what a string key that is set holds outside the record. */
  releaseText(key: Slot): void {
    this.texts.remove(this.heap.i32[(this.board + key.valueAt) >> 2]!);
  }

  /** Counts the key as changed. */
  touch(key: Slot): void {
    if (!key.observed) return;
    this.heap.i32[((this.board + key.bitsAt) >> 2) + 1]! |= key.bit;
    this.records.f64[this.record + Real.Alarm] = -Infinity;
  }

  /** Sets or unsets a key as if it had always been so: no observer or trace hears of it. */
  reset(key: Slot, value: Value | undefined): void {
    const { traced } = this;
    this.traced = false;
    if (value === undefined) this.unset(key);
    else this.write(key, value);
    this.heap.i32[((this.board + key.bitsAt) >> 2) + 1]! &= ~key.bit;
    this.traced = traced;
    this.noteAltered(key);
  }

  /** The key as this agent has it: nothing for an open key that it has not taken up. */
  typed(key: Slot): Slot | undefined {
    if (key.tagAt < 0) return key;
    const tag = this.tagOf(key);
    return tag === 0 || tag === UNTYPED ? undefined : key.as(KEY_TYPES[tag - 1]!);
  }

  /** The key as this agent has it, taken up as `type` if it had not. */
  takeUp(key: Slot, type: KeyType): Slot {
    const held = this.typed(key);
    if (held) return held;
    this.reach(key);
    this.heap.u8[this.board + key.tagAt] = KEY_TYPES.indexOf(type) + 1;
    this.noteAltered(key);
    return key.as(type);
  }

  /** Undoes `takeUp`. */
  drop(key: Slot): void {
    this.reset(key, undefined);
    if (key.tagAt >= 0) this.heap.u8[this.board + key.tagAt] = 0;
  }

  /** Gives this agent an open key's place, growing its record to hold that. */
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

  /** 0 for an open key whose place this agent has never needed. */
  protected tagOf(key: Slot): number {
    return key.tagAt < this.boardBytes ? this.heap.u8[this.board + key.tagAt]! : 0;
  }

  private wrote(key: Slot, differs: boolean, previous: Value | undefined): void {
    if (!differs && this.isSet(key)) return;
    this.heap.i32[(this.board + key.bitsAt) >> 2]! |= key.bit;
    this.touch(key);
    if (this.traced) this.traceWrite(key, previous);
  }
}
