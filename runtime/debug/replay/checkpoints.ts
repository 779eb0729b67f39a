export interface Sized {
  readonly bytes: number;
}

export interface CheckpointLimits {
  readonly count: number;
  readonly bytes: number;
}

export const CHECKPOINT_LIMITS: CheckpointLimits = { count: 512, bytes: 192 * 1024 * 1024 };

const FIRST_SPACING = 32;

/**
 * Saved states at evenly spaced steps. When they outgrow their limits every other one goes and the
 * spacing doubles, so any step of a run of any length is a fixed share of the run away from one.
 */
export class Checkpoints<Saved extends Sized> {
  /** The state at index `i` is that of step `i * spacing`. */
  private saved: Saved[];
  private spacing = FIRST_SPACING;
  /** Of all that are saved, once it has been asked for. */
  private total: number | undefined;

  constructor(
    start: Saved,
    private readonly limits = CHECKPOINT_LIMITS,
  ) {
    this.saved = [start];
  }

  get count(): number {
    return this.saved.length;
  }

  get bytes(): number {
    return (this.total ??= this.saved.reduce((sum, saved) => sum + saved.bytes, 0));
  }

  isDue(step: number): boolean {
    return step === this.saved.length * this.spacing;
  }

  /** Takes the state of the step that is due. */
  add(saved: Saved): void {
    this.total = this.bytes + saved.bytes;
    this.saved.push(saved);
    while (this.count > 1 && (this.count > this.limits.count || this.bytes > this.limits.bytes)) {
      this.saved = this.saved.filter((_, index) => index % 2 === 0);
      this.spacing *= 2;
      this.total = undefined;
    }
  }

  atOrBefore(step: number): { step: number; saved: Saved } {
    const index = Math.min(Math.floor(Math.max(step, 0) / this.spacing), this.count - 1);
    return { step: index * this.spacing, saved: this.saved[index]! };
  }

  dropAfter(step: number): void {
    this.saved.length = Math.min(this.count, Math.floor(step / this.spacing) + 1);
    this.total = undefined;
  }
}
