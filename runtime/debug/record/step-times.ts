import { firstWhere } from './search';

/** Times that differ by less than this, in seconds, are the same, so that summed steps of 0.1 reach 0.3. */
export const TIME_SLACK = 1e-6;

/** Steps from `step` on that each cover `dt`. */
interface EvenSteps {
  readonly step: number;
  readonly time: number;
  dt: number;
}

/** The world's time after each step. Steps of equal length take no room, however many there are. */
export class StepTimes {
  private runs: EvenSteps[] = [];
  private last = { step: -1, time: 0 };

  /** `usualDt` stands in for the steps that have not been told. */
  constructor(public usualDt: number) {}

  /** Takes in a step that is later than all before it. */
  add(step: number, time: number): void {
    const { runs, last } = this;
    const run = runs[runs.length - 1];
    this.last = { step, time };
    if (!run) return void runs.push({ step, time, dt: this.usualDt });
    if (Math.abs(run.time + (step - run.step) * run.dt - time) < TIME_SLACK) return;
    const dt = (time - last.time) / (step - last.step);
    if (run.step === last.step) run.dt = dt;
    else runs.push({ ...last, dt });
  }

  /** Takes in a step from before the feed began. One that is not earlier than all others is known already. */
  addEarlier(step: number, time: number): void {
    const [first] = this.runs;
    if (!first || step >= first.step || time > first.time) return;
    this.runs.unshift({ step, time, dt: (first.time - time) / (first.step - step) });
  }

  timeOf(step: number): number {
    const { runs, last, usualDt } = this;
    const later = runs.length > 1 ? firstWhere(runs, (it) => it.step > step) : 0;
    const run = runs[Math.max(0, later - 1)];
    if (!run) return step * usualDt;
    if (step < run.step) return Math.max(0, run.time - (run.step - step) * usualDt);
    const told = Math.min(step, last.step);
    return run.time + (told - run.step) * run.dt + (step - told) * usualDt;
  }

  /** The counterpart of `timeOf`, with a fraction for a time inside a step. */
  stepAt(time: number): number {
    const { runs, last, usualDt } = this;
    const run = runs[firstWhere(runs, (it) => it.time > time) - 1];
    if (!run) return (runs[0]?.step ?? 0) + (time - (runs[0]?.time ?? 0)) / usualDt;
    if (time >= last.time) return last.step + (time - last.time) / usualDt;
    return run.dt > 0 ? run.step + (time - run.time) / run.dt : run.step;
  }

  dropAfter(step: number): void {
    if (step >= this.last.step) return;
    this.last = { step, time: this.timeOf(step) };
    this.runs.length = firstWhere(this.runs, (it) => it.step > step);
  }
}
