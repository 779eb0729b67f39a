import { LackError } from '../../pack/verify-data';
import { DamageError, decode, encode } from '../../pack/cbor';
import { MAX_MESSAGE_BYTES, type FeedCommand, type FeedMessage } from './messages';

export const HEAD_BYTES = 4;

function requireSize(size: number): void {
  if (size <= MAX_MESSAGE_BYTES) return;
  const limit = MAX_MESSAGE_BYTES / 1024 / 1024;
  throw new DamageError(`It has ${size} bytes, which is past the limit of ${limit} MB.`);
}

/** A message or a command as it travels: its length in four bytes, high byte first, and then its CBOR. */
export function writeFrame(message: FeedMessage | FeedCommand): Uint8Array {
  const body = encode(message);
  requireSize(body.length);
  const frame = new Uint8Array(HEAD_BYTES + body.length);
  new DataView(frame.buffer).setUint32(0, body.length);
  frame.set(body, HEAD_BYTES);
  return frame;
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const all = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(piece, at);
    at += piece.length;
  }
  return all;
}

/** Cuts a stream of bytes, which may arrive in pieces of any size, into checked messages or commands. */
export class FrameReader<Message> {
  private pieces: Uint8Array[] = [];
  private buffered = 0;
  /** The length of the message whose head has been read. */
  private size: number | undefined;
  private count = 0;
  private takenBytes = 0;
  private fault: DamageError | undefined;

  /** `take` may throw a `DamageError` too, for a message that makes no sense where it stands. */
  constructor(
    private readonly check: (data: unknown) => Message,
    private readonly take: (message: Message) => void,
  ) {}

  /** How many bytes from the stream's start belong to messages that have been taken. */
  get taken(): number {
    return this.takenBytes;
  }

  /** Whether the stream so far ends inside a message. */
  get isMidway(): boolean {
    return this.buffered > 0 || this.size !== undefined;
  }

  /**
   * Hands on each message that these bytes complete. A bad one throws a `DamageError` that names its
   * place, and so does every later call: nothing after it can be trusted.
   */
  read(bytes: Uint8Array): void {
    if (this.fault) throw this.fault;
    // A copy, since a socket may use its buffer again.
    this.pieces.push(new Uint8Array(bytes));
    this.buffered += bytes.length;
    try {
      while (this.buffered >= (this.size ?? HEAD_BYTES)) this.advance();
    } catch (error) {
      if (!(error instanceof DamageError || error instanceof LackError)) throw error;
      this.pieces = [];
      throw (this.fault = new DamageError(
        `Message ${this.count + 1} is refused. ${error.message}`,
      ));
    }
  }

  private advance(): void {
    const part = this.cut(this.size ?? HEAD_BYTES);
    if (this.size === undefined) {
      this.size = new DataView(part.buffer, part.byteOffset).getUint32(0);
      return requireSize(this.size);
    }
    this.size = undefined;
    this.take(this.check(decode(part)));
    this.count++;
    this.takenBytes += HEAD_BYTES + part.length;
  }

  private cut(size: number): Uint8Array {
    const all = this.pieces.length > 1 ? joinBytes(this.pieces) : this.pieces[0]!;
    this.pieces = [all.subarray(size)];
    this.buffered -= size;
    return all.subarray(0, size);
  }
}
