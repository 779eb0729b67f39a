import { formatProblem, type Problem } from '../../document/problem';
import { DamageError } from '../../pack/cbor';
import { checkMessage } from '../wire/check-message';
import { FrameReader, joinBytes, writeFrame } from '../wire/frames';
import type { FeedCommand, FeedMessage, Loaded } from '../wire/messages';
import type { GameEntry } from './messages';
import type { ProjectTrees } from './project-trees';
import { GameSession } from './session';

/** The way back to a linked game. */
export interface Line {
  send(bytes: Uint8Array): void;
  hangUp(): void;
}

/** A linked game whose feed and recording together take about this many bytes is made to begin a new feed. */
const MOST_WEIGHT = 96 * 1024 * 1024;
/** The feed of a game that is held, or of a file, may take this many times `MOST_WEIGHT`. */
const LEEWAY = 3;
const SLICE_BYTES = 256 * 1024;

export const sameBytes = (a: Uint8Array, b: Uint8Array | undefined) =>
  a === b || (a.length === b?.length && a.every((byte, i) => byte === b[i]));

export interface Surroundings {
  readonly project: ProjectTrees;
  now(): number;
  /** Left out, `MOST_WEIGHT`. */
  readonly mostWeight?: number;
}

/** One feed: its bytes, and a session on them for as long as it is linked or on show. */
export class GameSource {
  name = '';
  /** What the game calls itself. */
  ownName: string | undefined;
  fault: string | undefined;
  lastEdit: Loaded | undefined;
  /** The name of the agent that was on show when the feed ended. */
  watchedName: string | undefined;
  readonly cameAt: number;
  onHello: (() => void) | undefined;
  private pieces: Uint8Array[] = [];
  private size = 0;
  private reading: { session: GameSession; reader: FrameReader<FeedMessage> } | undefined;
  private line: Line | undefined;
  private readonly isFile: boolean;
  /** One pack is on its way at a time, and only the latest waits behind it. */
  private packs: { sent: Uint8Array; next?: Uint8Array } | undefined;

  constructor(
    readonly id: number,
    private readonly around: Surroundings,
    from: Line | Uint8Array,
  ) {
    this.cameAt = around.now();
    this.isFile = from instanceof Uint8Array;
    if (from instanceof Uint8Array) this.pieces = [from];
    else this.line = from;
  }

  get isLinked(): boolean {
    return this.line !== undefined;
  }

  get isLoading(): boolean {
    return this.isLinked && this.packs !== undefined;
  }

  get entry(): GameEntry {
    const { id, name, fault } = this;
    const state = this.isFile ? 'recording' : this.isLinked ? 'linked' : 'ended';
    return { id, name, state, fault, can: (this.line && this.session.recording.hello?.can) ?? [] };
  }

  /**
   * The session on this feed. For a feed that is not linked, it is built from the bytes when first
   * asked for.
   */
  get session(): GameSession {
    if (this.reading) return this.reading.session;
    const { project, now } = this.around;
    const session = new GameSession(project, now, this.line && ((it) => this.tell(it)));
    this.reading = { session, reader: new FrameReader(checkMessage, (it) => this.take(it)) };
    if (this.line) return session;
    session.prefer(this.watchedName);
    this.readAll(this.bytes());
    session.end();
    return session;
  }

  bytes(): Uint8Array {
    if (this.pieces.length !== 1) this.pieces = [joinBytes(this.pieces)];
    return this.pieces[0]!;
  }

  /** Frees all but the bytes, unless it is linked. */
  putAway(): void {
    if (!this.line) this.reading = undefined;
  }

  hear(bytes: Uint8Array): void {
    if (!this.line) return;
    const { recording } = this.session;
    this.pieces.push(bytes);
    this.size += bytes.length;
    if (!this.read(bytes)) return;
    const most = (this.around.mostWeight ?? MOST_WEIGHT) * (recording.held ? LEEWAY : 1);
    if (this.size + recording.weight > most) this.end();
  }

  /** With a `fault`, the game is told of it. */
  end(fault?: string): void {
    const { line } = this;
    this.fault ??= fault;
    if (!line) return;
    if (fault) line.send(writeFrame({ type: 'bye', reason: fault }));
    line.hangUp();
    this.watchedName = this.session.watchedName;
    this.session.end();
    this.line = undefined;
  }

  /** Hands the game the project's pack, or notes why there is none. */
  load(pack: Uint8Array | readonly Problem[]): void {
    if (!(pack instanceof Uint8Array)) return this.refuseEdit(formatProblem(pack[0]!));
    if (this.packs) return void (this.packs.next = pack);
    try {
      this.tell({ type: 'load', bytes: pack });
      this.packs = { sent: pack };
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      this.refuseEdit(`The project’s pack is too large to send. ${error.message}`);
    }
  }

  private refuseEdit(refusal: string): void {
    this.lastEdit = { tuned: 0, swapped: 0, refusal };
    if (this.packs) this.packs.next = undefined;
  }

  private tell(command: FeedCommand): void {
    this.line?.send(writeFrame(command));
  }

  private take(message: FeedMessage): void {
    if (message.type === 'hello' && message.host !== 'game') {
      throw new DamageError('It is not the feed of a game.');
    }
    this.session.take(message);
    if (message.type === 'hello') {
      this.ownName = message.name.slice(0, 80).trim() || 'Game';
      if (this.line) this.onHello?.();
    }
    if (message.type === 'bye') this.fault = message.reason;
    if (message.type !== 'loaded' || !this.packs) return;
    const { sent, next } = this.packs;
    const { tuned, swapped, refusal } = message;
    this.lastEdit = { tuned, swapped, refusal };
    this.packs = undefined;
    if (next && !sameBytes(next, sent)) this.load(next);
  }

  private readAll(bytes: Uint8Array): void {
    const most = (this.around.mostWeight ?? MOST_WEIGHT) * LEEWAY;
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      if (!this.read(bytes.subarray(at, at + SLICE_BYTES))) return;
      if (this.session.recording.weight <= most) continue;
      const limit = Math.round(most / 1024 / 1024);
      return this.end(`Only its beginning is shown, since it passes ${limit} MB in memory.`);
    }
    if (this.isFile && this.reading!.reader.isMidway) {
      this.end('The file ends in the middle of a message, so it was cut short or is damaged.');
    }
  }

  private read(bytes: Uint8Array): boolean {
    try {
      this.reading!.reader.read(bytes);
      return true;
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      this.end(error.message);
      return false;
    }
  }
}
