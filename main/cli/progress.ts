import { clearLine, cursorTo } from 'node:readline';
import { counted } from '../../runtime/nodes/wording';

/** A line on standard error that counts up, where that is a terminal. A log gets none of it. */
export class Progress {
  private done = 0;
  private shown = '';

  constructor(
    private readonly total: number,
    private readonly noun: string,
  ) {}

  add(amount: number): void {
    this.done += amount;
    const whole = Math.floor(this.done + 1e-6);
    this.show(whole < this.total ? `${whole} of ${counted(this.total, this.noun)}` : '');
  }

  /** Makes way for other output, until the next `add`. */
  clear(): void {
    this.show('');
  }

  private show(text: string): void {
    const { stderr } = process;
    if (!stderr.isTTY || text === this.shown) return;
    cursorTo(stderr, 0);
    stderr.write((this.shown = text));
    clearLine(stderr, 1);
  }
}
