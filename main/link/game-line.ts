import type { Duplex } from 'node:stream';
import { checkMessage } from '../../runtime/debug/wire/check-message';
import { FrameReader, joinBytes, writeFrame } from '../../runtime/debug/wire/frames';
import { MAX_MESSAGE_BYTES, type FeedMessage } from '../../runtime/debug/wire/messages';
import { DamageError } from '../../runtime/pack/cbor';
import type { Heard } from '../ipc/contract';

/** With this many bytes that the window has yet to read, the socket is left unread, and the game drops steps. */
const MOST_UNREAD = 256 * 1024;
const MOST_BEFORE_HELLO = 1024 * 1024;
/** A game that leaves this many bytes of commands unread is cut off. */
const MOST_UNSENT = 2 * MAX_MESSAGE_BYTES;
/** After the last words, the milliseconds in which a game may read them. */
const GRACE = 2000;

/** One game's connection, of either kind. Only whole messages of the right form get past it. */
export class GameLine {
  /** Resolves once the game has said hello, or else to false when the line ends. */
  readonly greeted: Promise<boolean>;
  fault: string | undefined;
  private readonly reader = new FrameReader(checkMessage, (message) => this.take(message));
  private readonly checked: Uint8Array[] = [];
  private unchecked: Uint8Array[] = [];
  private counts = { received: 0, checked: 0, read: 0 };
  private hasHello = false;
  private isOver = false;
  private greet!: (hasHello: boolean) => void;
  private wake: (() => void) | undefined;

  constructor(private readonly stream: Duplex) {
    this.greeted = new Promise((resolve) => (this.greet = resolve));
    stream.on('data', (bytes: Buffer) => this.receive(bytes));
    for (const ending of ['end', 'error', 'close']) stream.on(ending, () => this.end());
  }

  /** Waits for messages. After the last of them it gives no bytes, and the fault if there was one. */
  async read(): Promise<Heard> {
    if (this.checked.length === 0 && !this.isOver) {
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    if (this.checked.length === 0) return { fault: this.fault };
    this.counts.read = this.counts.checked;
    this.stream.resume();
    return { bytes: joinBytes(this.checked.splice(0)) };
  }

  send(bytes: Uint8Array): void {
    if (this.isOver) return;
    if (this.stream.writableLength <= MOST_UNSENT) this.stream.write(bytes);
    else this.end('The game has stopped reading its commands.');
  }

  /** Hangs up on the game, and first tells it the `fault`, if there is one. */
  end(fault?: string): void {
    if (this.isOver) return;
    const { stream } = this;
    if (fault && stream.writable) stream.write(writeFrame({ type: 'bye', reason: fault }));
    this.isOver = true;
    this.fault = fault;
    this.unchecked = [];
    // Closing a socket with unread bytes resets it, and the last words would be lost.
    stream.resume();
    if (stream.writable) stream.end();
    setTimeout(() => stream.destroy(), GRACE).unref();
    this.greet(false);
    this.wake?.();
  }

  private receive(bytes: Uint8Array): void {
    if (this.isOver) return;
    const { counts, reader } = this;
    this.unchecked.push(bytes);
    counts.received += bytes.length;
    let fault: string | undefined;
    try {
      reader.read(bytes);
    } catch (error) {
      fault =
        error instanceof DamageError ? error.message : `A message is refused. ${String(error)}`;
    }
    if (reader.taken > counts.checked) this.handOn(reader.taken - counts.checked);
    if (!this.hasHello && counts.received > MOST_BEFORE_HELLO) fault ??= NO_HELLO;
    if (fault) this.end(fault);
    else if (counts.checked - counts.read > MOST_UNREAD) this.stream.pause();
  }

  private handOn(size: number): void {
    const all = joinBytes(this.unchecked);
    this.checked.push(all.subarray(0, size));
    this.unchecked = [all.subarray(size)];
    this.counts.checked += size;
    this.wake?.();
  }

  private take({ type }: FeedMessage): void {
    if (!this.hasHello && type !== 'hello') throw new DamageError(NO_HELLO);
    this.hasHello = true;
    this.greet(true);
  }
}

const NO_HELLO = 'A feed begins with a "hello" message.';
