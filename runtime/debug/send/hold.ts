import type { FeedMessage } from '../wire/messages';

/** The debugger's hold on the AI: pausing, going on, and letting single steps through. */
export class Hold {
  private held = false;
  private stepsOwed = 0;

  constructor(private readonly tell: (message: FeedMessage) => void) {}

  get isOn(): boolean {
    return this.held;
  }

  set(held: boolean): void {
    this.held = held;
    this.stepsOwed = 0;
    this.tell({ type: 'held', held });
  }

  /** Lets the AI go without a word, since the debugger has gone. */
  abandon(): void {
    this.held = false;
  }

  allowStep(): void {
    if (!this.held) this.set(true);
    this.stepsOwed++;
  }

  /** Whether the world may step now. If so, that uses up a step that was allowed. */
  takeStep(): boolean {
    if (!this.held) return true;
    if (this.stepsOwed === 0) return false;
    this.stepsOwed--;
    return true;
  }
}
