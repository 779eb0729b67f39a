export interface SavedShelf<T> {
  readonly items: readonly (T | undefined)[];
  readonly free: readonly number[];
}

/**
 * Keeps objects that cannot lie in raw memory, such as texts, under numeric handles that can. No
 * handle is 0.
 */
export class Shelf<T> {
  items: (T | undefined)[] = [undefined];
  private free: number[] = [];

  add(item: T): number {
    const handle = this.free.pop() ?? this.items.length;
    this.items[handle] = item;
    return handle;
  }

  remove(handle: number): void {
    this.items[handle] = undefined;
    this.free.push(handle);
  }

  save(): SavedShelf<T> {
    return { items: [...this.items], free: [...this.free] };
  }

  restore(saved: SavedShelf<T>): void {
    this.items = [...saved.items];
    this.free = [...saved.free];
  }
}
