import type { Problem } from '../../document/problem';
import { Checkpoints, type CheckpointLimits, type Sized } from './checkpoints';

/** Anything whose course is a function of its inputs, and whose state can be copied between steps. */
export interface Simulation<Input, Saved extends Sized = Sized> {
  step(): void;
  /** An input that is refused, with problems, changes nothing. */
  apply(input: Input): readonly Problem[];
  checkpoint(): Saved;
  restore(saved: Saved): void;
}

/** An input and how many steps had run when it came. */
export interface TimedInput<Input> {
  readonly step: number;
  readonly input: Input;
}

/** What makes a run, beside its set-up. */
export interface InputLog<Input> {
  readonly steps: number;
  /** In order of step. */
  readonly inputs: readonly TimedInput<Input>[];
}

/** A place to come back to. Void once the run has branched before it. */
export interface Bookmark {
  readonly step: number;
  /** How many inputs of the log had been applied. */
  readonly applied: number;
  readonly saved: Sized;
}

const MAX_BOOKMARKS = 4;

/**
 * A run that can be wound to any of its steps: the nearest checkpoint, then a replay of the input
 * log. Being at a step means that this many steps have run. The inputs stamped with it are applied
 * by `settle`, apart from `advance`, so that an observer can tell their effects from the step's.
 */
export class History<Input> {
  step = 0;
  /** The furthest step of the run. */
  end: number;
  readonly checkpoints: Checkpoints<Sized>;
  private readonly log: TimedInput<Input>[];
  private applied = 0;
  /** Places lately visited, which make stepping to and fro around one moment quick. */
  private recent: Bookmark[] = [];

  constructor(
    private readonly simulation: Simulation<Input>,
    log: InputLog<Input> = { steps: 0, inputs: [] },
    limits?: CheckpointLimits,
  ) {
    this.end = log.steps;
    this.log = [...log.inputs];
    this.checkpoints = new Checkpoints(simulation.checkpoint(), limits);
  }

  get inputLog(): InputLog<Input> {
    return { steps: this.end, inputs: this.log };
  }

  get bytes(): number {
    return this.recent.reduce((sum, { saved }) => sum + saved.bytes, this.checkpoints.bytes);
  }

  /** Applies the logged inputs that are due, and says whether there were any. */
  settle(): boolean {
    const before = this.applied;
    while ((this.log[this.applied]?.step ?? Infinity) <= this.step) {
      this.simulation.apply(this.log[this.applied++]!.input);
    }
    return this.applied > before;
  }

  /** The inputs of this step that have been applied. */
  inputsHere(): Input[] {
    return this.log.slice(this.inputsBefore(this.step), this.applied).map(({ input }) => input);
  }

  /** Goes to the start, before any input. */
  reset(): void {
    this.returnTo({ ...this.checkpoints.atOrBefore(0), applied: 0 });
  }

  advance(): void {
    this.settle();
    this.simulation.step();
    this.end = Math.max(this.end, ++this.step);
    if (this.checkpoints.isDue(this.step)) this.checkpoints.add(this.simulation.checkpoint());
  }

  /** Applies a new input here. One that is taken ends the run here: what followed is dropped. */
  apply(input: Input): { problems: readonly Problem[]; dropped: readonly TimedInput<Input>[] } {
    this.settle();
    const problems = this.simulation.apply(input);
    if (problems.length > 0) return { problems, dropped: [] };
    const dropped = this.log.splice(this.applied++, Infinity, { step: this.step, input });
    this.end = this.step;
    this.checkpoints.dropAfter(this.step);
    this.recent = this.recent.filter(({ step }) => step <= this.step);
    return { problems, dropped };
  }

  bookmark(): Bookmark {
    return { step: this.step, applied: this.applied, saved: this.simulation.checkpoint() };
  }

  returnTo({ step, applied, saved }: Bookmark): void {
    this.simulation.restore(saved);
    this.step = step;
    this.applied = applied;
  }

  /** Keeps this place for a while, so that `windTo` can start from it. */
  remember(): void {
    const others = this.recent.filter(({ step }) => step !== this.step);
    this.recent = [...others.slice(1 - MAX_BOOKMARKS), this.bookmark()];
  }

  /** Goes to the latest known state at or before this step. `advance` covers the rest. */
  windTo(step: number): void {
    const checkpoint = this.checkpoints.atOrBefore(step);
    let best: Bookmark = { ...checkpoint, applied: this.inputsBefore(checkpoint.step) };
    for (const place of this.recent) if (place.step <= step && place.step > best.step) best = place;
    if (this.step > step || this.step < best.step) this.returnTo(best);
  }

  private inputsBefore(step: number): number {
    return this.log.findLastIndex((entry) => entry.step < step) + 1;
  }
}
