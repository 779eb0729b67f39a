import type { StepHook } from '../../engine/watcher';
import type { Engine } from '../../engine/world';
import { Feed } from '../send/feed';
import { joinBytes, writeFrame } from '../wire/frames';
import { FEED_VERSION, MAX_RECORDING_BYTES, type FeedMessage } from '../wire/messages';
import { gameHost, type Naming } from './game-host';
import { platform, warn } from './platform';

export interface RecordOptions extends Naming {
  /** In Node: the file to which each step is added, so that it outlasts a crash. It replaces what is there. */
  readonly file?: string;
  /** Chooses, as each is spawned, the agents whose events are recorded. At most 200 are at a time. */
  readonly agents?: (entity: number, agent: number) => boolean;
}

/** Records a world for the debugger. */
export interface Recorder {
  /** The recording's file, with its trees inside. Of a long game it holds the latest 16 to 32 MB. */
  bytes(): Uint8Array;
  stop(): void;
}

const MOST_AGENTS = 200;
/** A part is a feed of its own, so older ones can be let go. */
const PART_BYTES = 16 * 1024 * 1024;
/** The use of memory is told once in this many steps. */
const MEMORY_STEPS = 600;

interface Part {
  /** One for each step. */
  readonly pieces: Uint8Array[];
  size: number;
}

/** A feed with nobody at the other end. */
export class FeedRecorder implements Recorder, StepHook {
  readonly held = false;
  private readonly parts: Part[] = [];
  private keptBytes = 0;
  private fileBytes = 0;
  private frames: Uint8Array[] = [];
  private feed: Feed | undefined;
  private isInStep = false;
  private fault: unknown;

  constructor(
    private readonly world: Engine,
    private readonly options: RecordOptions,
    private readonly partBytes = PART_BYTES,
  ) {
    if (options.file !== undefined) files().writeFileSync(options.file, new Uint8Array());
    world.hooks = [...world.hooks, this];
    this.beginPart();
  }

  bytes(): Uint8Array {
    if (!this.isInStep) this.tellHostsOwn();
    return joinBytes(this.parts.flatMap(({ pieces }) => pieces));
  }

  stop(): void {
    this.close();
  }

  mayStep(): boolean {
    // The step before never ran, since a debugger holds the AI.
    if (this.isInStep) this.tellHostsOwn();
    if (!this.feed || this.parts.at(-1)!.size >= this.partBytes) this.beginPart();
    return (this.isInStep = true);
  }

  stepped(): void {
    this.isInStep = false;
    this.feed?.stepped();
    if (this.world.steps % MEMORY_STEPS === 1) this.feed?.obey({ type: 'ask', for: 'memory' });
    this.store();
  }

  close(): void {
    this.world.hooks = this.world.hooks.filter((hook) => hook !== this);
    if (!this.isInStep) this.tellHostsOwn();
    this.endPart();
  }

  private tellHostsOwn(): void {
    this.feed?.flushHostsOwn();
    this.store();
  }

  private beginPart(): void {
    const { world, options } = this;
    this.tellHostsOwn();
    this.endPart();
    this.parts.push({ pieces: [], size: 0 });
    const feed = (this.feed = new Feed(
      world,
      {
        ...gameHost(world, options),
        follows: ({ entity, id }, count) =>
          count < MOST_AGENTS && (options.agents?.(entity, id) ?? true),
        restored: () => this.endPart(),
      },
      (message) => this.tell(message),
    ));
    feed.open();
    feed.obey({ type: 'start', version: FEED_VERSION, has: [] });
    this.store();
  }

  private endPart(): void {
    this.feed?.close();
    this.feed = undefined;
  }

  /** It is called in the middle of a step, which a throw must not cut short. */
  private tell(message: FeedMessage): void {
    try {
      this.frames.push(writeFrame(message));
    } catch (error) {
      this.fault ??= error;
    }
  }

  private store(): void {
    if (this.frames.length === 0) return;
    const piece = joinBytes(this.frames);
    this.frames = [];
    try {
      if (this.fault) throw this.fault as Error;
      this.keep(piece);
      this.write(piece);
    } catch (error) {
      warn(`The recording has stopped. ${String(error)}`);
      this.endPart();
      this.close();
    }
  }

  private keep(piece: Uint8Array): void {
    const { parts } = this;
    parts.at(-1)!.pieces.push(piece);
    parts.at(-1)!.size += piece.length;
    this.keptBytes += piece.length;
    while (parts.length > 1 && this.keptBytes - parts[0]!.size >= this.partBytes) {
      this.keptBytes -= parts.shift()!.size;
    }
  }

  /** A file that would grow too large to open starts over, with the latest parts. */
  private write(piece: Uint8Array): void {
    const { file } = this.options;
    if (file === undefined) return;
    this.fileBytes += piece.length;
    if (this.fileBytes <= MAX_RECORDING_BYTES) return files().appendFileSync(file, piece);
    files().writeFileSync(file, joinBytes(this.parts.flatMap(({ pieces }) => pieces)));
    this.fileBytes = this.keptBytes;
  }
}

function files() {
  const fs = platform.process?.getBuiltinModule?.('node:fs');
  if (fs) return fs;
  throw new TypeError('Only Node can record to a file. Leave `file` out, and save `bytes()`.');
}
