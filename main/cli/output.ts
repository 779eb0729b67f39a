import { writeSync } from 'node:fs';
import tty from 'node:tty';
import { codeOf } from '../files/errors';

const FLUSH_AT = 1 << 16;
const PAUSE = new Int32Array(new SharedArrayBuffer(4));

/** Such a console reads bytes in its own code page, which garbles all but ASCII. Node's stream gives it text. */
export function isWindowsConsole(descriptor: number, platform: NodeJS.Platform): boolean {
  return platform === 'win32' && tty.isatty(descriptor);
}

const consoles: tty.WriteStream[] = [];

/**
 * Lines to a file descriptor. It blocks while the reader is behind, so a long trace does not pile up
 * in memory, and it works from a worker, whose `process.stdout` would wait for its event loop.
 */
export class Output {
  /** The reader has gone, as `head` does. */
  isClosed = false;
  private waiting = '';
  private readonly console: tty.WriteStream | undefined;

  constructor(
    private readonly descriptor: 1 | 2,
    platform = process.platform,
  ) {
    if (isWindowsConsole(descriptor, platform))
      this.console = consoles[descriptor] ??= new tty.WriteStream(descriptor);
  }

  line(text: string): void {
    this.waiting += `${text}\n`;
  }

  flushIfFull(): void {
    if (this.waiting.length >= FLUSH_AT) this.flush();
  }

  flush(): void {
    if (this.waiting === '') return;
    const text = this.waiting;
    this.waiting = '';
    if (this.console) return void this.console.write(text);
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length && !this.isClosed;) {
      try {
        done += writeSync(this.descriptor, bytes, done);
      } catch (error) {
        const code = codeOf(error);
        if (code === 'EAGAIN') Atomics.wait(PAUSE, 0, 0, 2);
        else if (code === 'EPIPE' || code === 'EOF') this.isClosed = true;
        else throw error;
      }
    }
  }
}

/** Text from a project, without the control characters that a terminal would obey. */
export function harmless(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    control === '\t'
      ? control
      : JSON.stringify(control)
          .slice(1, -1)
          .replace(/\p{Cc}/u, '\uFFFD'),
  );
}

/** Prints at once, to standard error. */
export function complain(text: string): void {
  const output = new Output(2);
  output.line(harmless(text));
  output.flush();
}
