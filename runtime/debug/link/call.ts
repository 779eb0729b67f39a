import type { Engine } from '../../engine/world';
import { DamageError } from '../../pack/cbor';
import { Feed } from '../send/feed';
import type { FeedHost } from '../send/host';
import type { Past } from '../send/past';
import { checkCommand } from '../wire/check-command';
import { FrameReader, joinBytes, writeFrame } from '../wire/frames';
import type { FeedCommand, FeedMessage } from '../wire/messages';
import type { Connection } from './connection';
import { warn } from './platform';

/** With more bytes than this waiting for the editor, steps are dropped until it has caught up. */
export const MOST_UNSENT = 1024 * 1024;

/** One open connection to the editor, and the feed that goes over it. */
export class Call {
  readonly feed: Feed;
  /** Why the connection must end, in a sentence. */
  fault: string | undefined;
  /** Whether the editor has answered `waiting`. */
  isReady = false;
  private isWaiting = false;
  private readonly reader = new FrameReader(checkCommand, (command) => this.obey(command));
  private outbox: Uint8Array[] = [];
  /** The largest batch of answers, such as a crowd's spawns, that may still be on its way. It is no sign of a slow editor. */
  private allowance = 0;
  private hasDropped = false;

  constructor(
    private readonly connection: Connection,
    world: Engine,
    host: FeedHost,
    past: Past,
  ) {
    this.feed = new Feed(world, host, (message) => this.tell(message), past);
    this.feed.open();
    this.flush();
  }

  /** Obeys the commands that have come, and answers them at once. */
  poll(): void {
    const { feed, connection } = this;
    if (feed.isDropping) {
      if (connection.unsent > 0) return;
      feed.recover();
      this.answer();
    }
    const arrived = connection.receive();
    if (!arrived) return;
    try {
      for (const bytes of arrived) this.reader.read(bytes);
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      this.giveUp(`The game refuses what the editor sent. ${error.message}`);
    }
    this.answer();
  }

  /** Tells the editor, once, that the first step waits for it. */
  awaitEditor(): void {
    if (this.isWaiting || !this.feed.isStarted) return;
    this.isWaiting = true;
    this.feed.flushHostsOwn();
    this.tell({ type: 'waiting' });
    this.answer();
  }

  /** Hands all that has been told to the connection. */
  flush(): void {
    const { connection, feed } = this;
    if (this.outbox.length === 0 || connection.state !== 'open') return;
    const { unsent } = connection;
    if (unsent === 0) this.allowance = 0;
    connection.send(joinBytes(this.outbox));
    this.outbox = [];
    if (unsent <= MOST_UNSENT + this.allowance || !feed.isStarted || feed.isDropping) return;
    feed.drop();
    if (!this.hasDropped) warn('The debugger has fallen behind, so it will miss some steps.');
    this.hasDropped = true;
  }

  /** Whether much has been told since the last `flush`. */
  get isFull(): boolean {
    return this.outbox.length > 100;
  }

  end(): void {
    this.feed.close();
    this.flush();
  }

  private answer(): void {
    const size = this.outbox.reduce((sum, { length }) => sum + length, 0);
    this.flush();
    this.allowance = Math.max(this.allowance, size);
  }

  private obey(command: FeedCommand): void {
    if (this.fault) return;
    if (command.type === 'bye') this.fault = `The editor hung up. ${command.reason}`;
    else if (command.type === 'ready') this.isReady = true;
    else this.feed.obey(command);
  }

  private tell(message: FeedMessage): void {
    if (this.fault) return;
    try {
      this.outbox.push(writeFrame(message));
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      this.giveUp(`The game cannot send a "${message.type}" message. ${error.message}`);
    }
  }

  private giveUp(reason: string): void {
    this.tell({ type: 'bye', reason });
    this.fault ??= reason;
  }
}
