/** Play catches up on at most this many milliseconds of lag, and drops the rest. */
const MOST_LAG = 100;
/** The speed that is reached is measured over this many milliseconds. */
const LAP = 1500;
/** Below this share of the speed that was asked for, play is not keeping up. */
const KEEPING_UP = 0.8;

/** Tells by the clock when a step is due. */
export class Pace {
  /** As a multiple of real time. */
  speed = 1;
  /** The speed of the last lap, if that fell short. */
  reached: number | undefined;
  private owed = 0;
  private paced = 0;
  private lap = { from: 0, steps: 0 };

  constructor(
    private readonly dt: number,
    private readonly now: () => number,
  ) {}

  /** Milliseconds until the next step. */
  get rest(): number {
    return Math.max(0, ((1 - this.owed) * this.dt * 1000) / this.speed);
  }

  start(speed = this.speed): void {
    this.speed = speed;
    this.reached = undefined;
    this.owed = 1;
    this.paced = this.now();
    this.lap = { from: this.paced, steps: 0 };
  }

  /** Takes in the time that has passed. */
  keepUp(): void {
    const perMillisecond = this.speed / this.dt / 1000;
    const now = this.now();
    const due = (now - this.paced) * perMillisecond;
    this.owed = Math.min(this.owed + due, 1 + MOST_LAG * perMillisecond);
    this.paced = now;
    const { from, steps } = this.lap;
    if (now - from < LAP) return;
    const reached = (steps * this.dt * 1000) / (now - from);
    this.reached = reached < KEEPING_UP * this.speed ? reached : undefined;
    this.lap = { from: now, steps: 0 };
  }

  /** Whether a step is due. If so, it counts as run. */
  takeStep(): boolean {
    if (this.owed < 1) return false;
    this.owed--;
    this.lap.steps++;
    return true;
  }
}
