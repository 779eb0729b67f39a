import { printFloat } from '../../expression/numbers';
import type { Arena } from '../arena';
import { ClaimWatch } from './claim-watch';
import { type Measure, stepsOf } from './scenario';

/** Takes one measure of a run. */
export class Meter {
  readonly watches: readonly [ClaimWatch];
  readonly lastStep: number;
  private readonly firstStep: number;
  /** Some member has been in play, and has had the key if the measure names one. */
  private isMeasurable = false;
  /** A time or a mean is `sum` over `parts`. */
  private sum = 0;
  private parts = 0;
  /** The members whose key passed the test after the step before. */
  private passing: ReadonlySet<number>;

  constructor(
    private readonly measure: Measure,
    private readonly arena: Arena,
  ) {
    const watch = new ClaimWatch(measure, arena);
    this.watches = [watch];
    [this.firstStep, this.lastStep] = stepsOf(measure, arena.dt);
    this.passing = new Set(watch.members().filter((entity) => watch.holds(entity)));
  }

  /** Null where there was nothing to measure, and Infinity for the time until what never came. */
  get value(): number | null {
    const { type } = this.measure;
    if (!this.isMeasurable) return null;
    if (type === 'count') return this.sum;
    return this.parts > 0 ? this.sum / this.parts : type === 'timeUntil' ? Infinity : null;
  }

  afterStep(step: number): void {
    const { type, key } = this.measure;
    if (step < this.firstStep - 1 || step > this.lastStep) return;
    if (type === 'final' ? step < this.lastStep : type === 'timeUntil' && this.parts > 0) return;
    const [watch] = this.watches;
    const members = watch.members(true);
    const startsOf = (entity: number) => watch.inStep(entity)?.starts ?? 0;
    const holding = members.filter((entity) => watch.holds(entity) || startsOf(entity) > 0);
    const before = this.passing;
    if (type === 'count') this.passing = new Set(holding);
    if (step < this.firstStep) return;
    this.isMeasurable ||= members.some((entity) => key === undefined || watch.read(entity));

    if (type === 'timeUntil') {
      if (holding.length > 0) this.add((step + 1 - this.firstStep) * this.arena.dt);
    } else if (type === 'count') {
      for (const it of holding) this.add(key === undefined ? startsOf(it) : +!before.has(it));
    } else if (type === 'share') {
      this.add(holding.length, members.length);
    } else {
      for (const entity of members) {
        const { key: typed, value } = watch.read(entity) ?? {};
        if (typeof value !== 'boolean' && !Number.isFinite(value)) continue;
        // A float that was given 3.4 is reported as that, and not as 3.4000000953674316.
        this.add(Number(typed?.type === 'float' ? printFloat(value as number) : value));
      }
    }
  }

  private add(amount: number, parts = 1): void {
    this.sum += amount;
    this.parts += parts;
  }
}
