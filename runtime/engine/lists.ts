import { holdsText, MAX_ITEMS, NO_ENTITY, type Item, type KeyType } from '../expression/values';
import type { Slot } from './key-table';
import type { Memory } from './memory';
import type { Pools } from './pools';
import type { Shelf } from './shelf';

const scratch = new Float64Array(3);
const scratchText = [''];

/**
 * How many doubles an item takes. A text takes one, which is its handle in the world's `Shelf` of
 * texts.
 */
const widthOf = (item: KeyType) => (item === 'vec3' ? 3 : item === 'vec2' ? 2 : 1);

/** The bytes of the block for so many items: none, or room for a power of two from 4 up. */
function bytesFor(item: KeyType, count: number): number {
  return count === 0 ? 0 : (8 * widthOf(item)) << Math.max(2, 32 - Math.clz32(count - 1));
}

/** The number at `from[at]`, held to the options of the key's enum. */
export function optionAt(key: Slot, from: Float64Array, at: number): number {
  return Math.max(0, Math.min(key.enum!.options.length - 1, from[at]! | 0));
}

/** Turns the number at `values[at]` into what a key of this type would store. */
function convert(item: KeyType, values: Float64Array, at: number): void {
  if (item === 'float') values[at] = Math.fround(values[at]!);
  else if (item === 'int')
    values[at] = Math.max(-0x80000000, Math.min(0x7fffffff, values[at]!)) | 0;
}

/**
 * The items of lists. A list key holds two words, the address and the count of its items, which lie
 * in a block from the pools. An empty list has no block, so memory follows the items.
 */
export class Lists {
  private readonly heap: Memory;

  constructor(
    private readonly pools: Pools,
    private readonly texts: Shelf<string>,
  ) {
    this.heap = pools.memory;
  }

  /** Gives the list whose words are at `at` this many items, and gives their address. New ones are zero. */
  resize(item: KeyType, at: number, count: number): number {
    const { heap, pools } = this;
    const old = heap.i32[at >> 2]!;
    const had = heap.i32[(at >> 2) + 1]!;
    const size = 8 * widthOf(item);
    if (holdsText(item)) {
      for (let i = count; i < had; i++) this.texts.remove(heap.f64[(old >> 3) + i]! | 0);
    }
    if (count < had) heap.u8.fill(0, old + count * size, old + had * size);
    let address = old;
    if (bytesFor(item, count) !== bytesFor(item, had)) {
      address = count === 0 ? 0 : pools.take(bytesFor(item, count));
      heap.u8.copyWithin(address, old, old + Math.min(count, had) * size);
      if (had > 0) pools.give(old, bytesFor(item, had));
    }
    heap.i32[at >> 2] = address;
    heap.i32[(at >> 2) + 1] = count;
    return address;
  }

  fetch(
    item: KeyType,
    address: number,
    index: number,
    out: Float64Array,
    texts: string[],
    to: number,
  ): void {
    const { f64 } = this.heap;
    const width = widthOf(item);
    const at = (address >> 3) + index * width;
    if (holdsText(item)) texts[to] = this.texts.items[f64[at]! | 0]!;
    else for (let i = 0; i < 3; i++) out[to + i] = i < width ? f64[at + i]! : 0;
  }

  /** Stores an item, and says whether that changed it. It converts the value where it stands. */
  put(
    list: Slot,
    address: number,
    index: number,
    from: Float64Array,
    texts: readonly string[],
    first: number,
  ): boolean {
    const { f64 } = this.heap;
    const item = list.item!;
    const width = widthOf(item);
    const at = (address >> 3) + index * width;
    if (holdsText(item)) {
      const handle = f64[at]! | 0;
      const differs = this.texts.items[handle] !== texts[first];
      if (handle === 0) f64[at] = this.texts.add(texts[first]!);
      else this.texts.items[handle] = texts[first];
      return differs;
    }
    if (item === 'enum') from[first] = optionAt(list, from, first);
    else convert(item, from, first);
    let differs = false;
    for (let i = 0; i < width; i++) {
      const old = f64[at + i]!;
      const part = from[first + i]!;
      if (old === part || (old !== old && part !== part)) continue;
      f64[at + i] = part;
      differs = true;
    }
    return differs;
  }

  /** The first item that equals a value, or -1. It converts the value where it stands. */
  find(
    item: KeyType,
    address: number,
    count: number,
    values: Float64Array,
    texts: readonly string[],
    first: number,
  ): number {
    const { f64 } = this.heap;
    const width = widthOf(item);
    const isText = holdsText(item);
    convert(item, values, first);
    for (let index = 0; index < count; index++) {
      const at = (address >> 3) + index * width;
      let equal = !isText || this.texts.items[f64[at]! | 0] === texts[first];
      for (let i = 0; equal && !isText && i < width; i++) equal = f64[at + i] === values[first + i];
      if (equal) return index;
    }
    return -1;
  }

  /** Gives the list at `at` the items of another, and says whether that changed it. */
  copy(list: Slot, at: number, source: number, given: number): boolean {
    const count = Math.min(given, MAX_ITEMS);
    let differs = this.heap.i32[(at >> 2) + 1] !== count;
    const address = this.resize(list.item!, at, count);
    for (let i = 0; i < count; i++) {
      this.fetch(list.item!, source, i, scratch, scratchText, 0);
      if (this.put(list, address, i, scratch, scratchText, 0)) differs = true;
    }
    return differs;
  }

  /** As `copy`, from items that fit the list. */
  write(list: Slot, at: number, items: readonly Item[]): boolean {
    let differs = this.heap.i32[(at >> 2) + 1] !== items.length;
    const address = this.resize(list.item!, at, items.length);
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (list.enum) scratch[0] = list.enum.options.indexOf(item as string);
      else if (typeof item === 'string') scratchText[0] = item;
      else if (item === null) scratch[0] = NO_ENTITY;
      else if (typeof item === 'object') scratch.set(item);
      else scratch[0] = +item;
      if (this.put(list, address, i, scratch, scratchText, 0)) differs = true;
    }
    return differs;
  }

  read(list: Slot, at: number): Item[] {
    const address = this.heap.i32[at >> 2]!;
    return Array.from({ length: this.heap.i32[(at >> 2) + 1]! }, (_, index) => {
      this.fetch(list.item!, address, index, scratch, scratchText, 0);
      return itemFrom(list, scratch, scratchText);
    });
  }
}

/** An item that was fetched to the start of these arrays, as a host sees it. */
function itemFrom(list: Slot, values: Float64Array, texts: readonly string[]): Item {
  const item = list.item!;
  const number = values[0]!;
  if (holdsText(item)) return texts[0]!;
  if (list.enum) return list.enum.options[number]!;
  if (item === 'bool') return number !== 0;
  if (item === 'entity' && number === NO_ENTITY) return null;
  return widthOf(item) > 1 ? Array.from(values.subarray(0, widthOf(item))) : number;
}
