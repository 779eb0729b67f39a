import type { Bodies } from './bodies';
import type { Kind } from './kinds';

const MOST_PICKS = 256;

/** Entities' names. A copy is called by its original's name and the next number that is free. */
export class Names {
  private readonly originals: ReadonlySet<string>;
  private readonly ids = new Map<string, number>();
  private readonly serials: Int32Array;
  private readonly picks = new Map<string, Uint8Array>();
  /** How many entities `ids` and `serials` cover. */
  private indexed = 0;

  constructor(
    private readonly kinds: readonly Kind[],
    private readonly bodies: Bodies,
  ) {
    this.originals = new Set(kinds.map(({ entity }) => entity.name));
    this.serials = new Int32Array(kinds.length);
  }

  of(entity: number): string {
    const { kind, serial } = this.bodies.columns;
    const { name } = this.kinds[kind[entity]!]!.entity;
    return serial[entity] ? `${name} ${serial[entity]}` : name;
  }

  /** The entity of this name, living or removed; -1 with none. */
  find(name: string): number {
    this.index();
    return this.ids.get(name) ?? -1;
  }

  nextSerial(kind: number): number {
    this.index();
    let serial = this.serials[kind]! + 1;
    while (this.originals.has(`${this.kinds[kind]!.entity.name} ${serial}`)) serial++;
    return serial;
  }

  /** By kind, 1 for those that have one of these names or teams, which commas keep apart. */
  pick(who: string): Uint8Array {
    let picked = this.picks.get(who);
    if (!picked) {
      const wanted = new Set([who, ...who.split(',')].map((word) => word.trim()));
      wanted.delete('');
      picked = Uint8Array.from(this.kinds, ({ entity }) =>
        Number(wanted.has(entity.name) || wanted.has(entity.team ?? '')),
      );
      // A script may ask for a new name in every step.
      if (this.picks.size >= MOST_PICKS) this.picks.clear();
      this.picks.set(who, picked);
    }
    return picked;
  }

  /** To be called when the bodies have been replaced. */
  forget(): void {
    this.ids.clear();
    this.serials.fill(0);
    this.indexed = 0;
  }

  private index(): void {
    const { kind, serial } = this.bodies.columns;
    for (; this.indexed < this.bodies.count; this.indexed++) {
      this.ids.set(this.of(this.indexed), this.indexed);
      this.serials[kind[this.indexed]!] = serial[this.indexed]!;
    }
  }
}
