import type { Effect } from './frame';
import type { Disc, Spot } from './space/segment';

const KINDS = ['noise', 'broadcast', 'hit'] as const satisfies Effect['kind'][];
const KEPT = 48;
const LIFETIME = 0.6;
/** Kind, x, y, radius, time, and the x and y that it came from. */
const LENGTH = 7;

/** The latest things worth drawing. They change nothing in a run. */
export class Effects {
  /** A ring of records, and then the count of all that were ever added. */
  readonly numbers = new Float64Array(KEPT * LENGTH + 1);

  constructor(private readonly clock: { readonly time: number }) {}

  add(kind: Effect['kind'], ring: Disc, from: Spot | Disc = ring): void {
    const { numbers } = this;
    const at = (numbers[KEPT * LENGTH]!++ % KEPT) * LENGTH;
    numbers[at] = KINDS.indexOf(kind);
    numbers[at + 1] = ring.x;
    numbers[at + 2] = ring.y;
    numbers[at + 3] = ring.radius;
    numbers[at + 4] = this.clock.time;
    numbers[at + 5] = from.x;
    numbers[at + 6] = from.y;
  }

  current(): Effect[] {
    const { numbers } = this;
    const effects: Effect[] = [];
    for (let at = 0; at < Math.min(KEPT, numbers[KEPT * LENGTH]!) * LENGTH; at += LENGTH) {
      const age = (this.clock.time - numbers[at + 4]!) / LIFETIME;
      if (age >= 1) continue;
      const position = [numbers[at + 1]!, numbers[at + 2]!] as const;
      const from = [numbers[at + 5]!, numbers[at + 6]!] as const;
      effects.push({ kind: KINDS[numbers[at]!]!, position, from, radius: numbers[at + 3]!, age });
    }
    return effects;
  }
}
