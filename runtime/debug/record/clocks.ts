import { firstWhere } from './search';

/**
 * An agent's own clock after each step, to the last bit, since its timers and ages are compared with it.
 * Adding the same `dt` again and again rounds the same way until the sum doubles, so steps of equal length
 * take next to no room.
 */
export class Clocks {
  // For each stretch of even steps: its first step, the clock after that one, and what each further step adds.
  private readonly starts: number[] = [];
  private readonly values: number[] = [];
  private readonly gains: number[] = [];
  private last = -1;

  /** Before the first step that was set, it is that step's. After one that was set, it stands still. */
  at(step: number): number {
    const { starts } = this;
    if (starts.length === 0) return 0;
    const known = Math.max(starts[0]!, Math.min(step, this.last));
    return this.within(firstWhere(starts, (start) => start > known) - 1, known);
  }

  /** Any later steps are dropped. */
  set(step: number, clock: number): void {
    if (step <= this.last) this.dropAfter(step - 1);
    const { starts, last } = this;
    if (starts.length > 0 && step > last + 1) this.begin(last + 1, this.at(last));
    this.last = step;
    const index = starts.length - 1;
    if (index < 0) return this.begin(step, clock);
    if (starts[index] === step - 1) this.gains[index] = clock - this.values[index]!;
    if (this.within(index, step) !== clock) this.begin(step, clock);
  }

  dropAfter(step: number): void {
    if (step >= this.last) return;
    this.last = step;
    const length = firstWhere(this.starts, (start) => start > step);
    this.starts.length = this.values.length = this.gains.length = length;
  }

  /** Frees what only earlier steps need. */
  dropBefore(step: number): void {
    const count = firstWhere(this.starts, (start) => start > step) - 1;
    for (const list of [this.starts, this.values, this.gains]) list.splice(0, count);
  }

  /** Takes the steps of `later` that come after `step`, in place of its own. */
  append(later: Clocks, step: number): void {
    for (let next = step + 1; next <= later.last; next++) this.set(next, later.at(next));
  }

  private within(index: number, step: number): number {
    return this.values[index]! + (step - this.starts[index]!) * this.gains[index]!;
  }

  private begin(step: number, clock: number): void {
    this.starts.push(step);
    this.values.push(clock);
    this.gains.push(0);
  }
}
