import type { StepHook } from '../../engine/watcher';
import type { Engine } from '../../engine/world';
import { chooseAgents, join, leave } from '../send/audience';
import type { FeedHost } from '../send/host';
import { Past } from '../send/past';
import { DEFAULT_PORT, type Loaded } from '../wire/messages';
import { Call } from './call';
import type { Connection } from './connection';
import { gameHost, type Naming } from './game-host';
import { platform, warn } from './platform';

export interface LinkOptions extends Naming {
  /** The one on which the editor listens, on this computer. Left out, 7439. */
  readonly port?: number;
  /** For up to this many seconds the first step waits for an editor, so that a breakpoint can hit on it. While linked, so does the first after a load. */
  readonly wait?: number;
  /** Each agent keeps at least this many of its latest events, so that one picked later has a past. */
  readonly past?: number;
  /** A few entities that run no tree, such as the player, which the debugger offers as a key's value. */
  readonly bystanders?: () => readonly number[];
}

/** A game's link to the debugger. */
export interface Link {
  readonly connected: boolean;
  /** While this is true `world.step` does nothing, and a game may want to freeze the rest as well. */
  readonly held: boolean;
  /** Hangs up for good, and lets the AI go. */
  close(): void;
}

/** What a link needs of its surroundings. */
export interface LinkMeans {
  dial(port: number): Connection;
  /** In milliseconds. */
  now(): number;
  load(bytes: Uint8Array): Loaded;
}

/** In milliseconds. */
const TIMES = {
  /** Between two dials: as a rule, while the first step waits, and after a refusal. */
  redial: 1000,
  redialWaiting: 200,
  redialRefused: 10_000,
  /** Steps are sent in batches, since a write to a socket costs as much as a thousand settled agents. */
  batch: 90,
  /** A game that has not stepped for this long, as in a menu or a hidden tab, is polled by a timer. */
  idle: 50,
};
const MOST_PAST = 10_000;
const MOST_BYSTANDERS = 100;

function requireRange(name: string, value: number, least: number, most: number): void {
  if (typeof value === 'number' && value >= least && value <= most) return;
  throw new RangeError(`A link's ${name} is a number from ${least} to ${most}, not ${value}.`);
}

/** Dials the editor, again and again, and takes part in each of the world's steps. */
export class EditorLink implements Link, StepHook {
  private readonly past: Past;
  private readonly timer: unknown;
  private connection: Connection | undefined;
  private call: Call | undefined;
  private dialledAt = -Infinity;
  private rest = 0;
  private polledAt = -Infinity;
  private flushedAt = -Infinity;
  private isWaiting: boolean;
  private waitsUntil: number | undefined;
  private lastFault: string | undefined;

  constructor(
    private readonly world: Engine,
    private readonly options: LinkOptions,
    private readonly means: LinkMeans,
  ) {
    const { port = DEFAULT_PORT, wait = 0, past = 0 } = options;
    requireRange('port', port, 1, 65_535);
    requireRange('wait', wait, 0, Infinity);
    requireRange('past', past, 0, MOST_PAST);
    this.isWaiting = wait > 0;
    this.past = new Past(world, gameHost(world, options), past);
    join(world, this.past);
    chooseAgents(world);
    world.hooks = [...world.hooks, this];
    const timer = (this.timer = platform.setInterval(() => this.idle(), TIMES.idle));
    timer.unref?.();
    this.poll();
  }

  get connected(): boolean {
    return this.call?.feed.isStarted ?? false;
  }

  get held(): boolean {
    return (this.isWaiting && this.waitsUntil !== undefined) || (this.call?.feed.isHeld ?? false);
  }

  mayStep(): boolean {
    this.poll();
    if (this.isWaiting) {
      this.waitsUntil ??= this.polledAt + this.options.wait! * 1000;
      this.call?.awaitEditor();
      this.isWaiting = !this.call?.isReady && this.polledAt < this.waitsUntil;
    }
    if (!this.isWaiting && (this.call?.feed.mayStep() ?? true)) return true;
    this.tellHostsOwn();
    return false;
  }

  stepped(): void {
    const { call } = this;
    this.past.close(undefined);
    if (!call) return;
    call.feed.stepped();
    if (!call.feed.isHeld && !call.isFull && this.polledAt - this.flushedAt < TIMES.batch) return;
    this.flushedAt = this.polledAt;
    call.flush();
  }

  /** The timer's turn. */
  idle(): void {
    if (this.means.now() - this.polledAt < TIMES.idle) return;
    this.poll();
    this.tellHostsOwn();
  }

  close(): void {
    const { world } = this;
    if (!world.hooks.includes(this)) return;
    world.hooks = world.hooks.filter((hook) => hook !== this);
    platform.clearInterval(this.timer);
    this.isWaiting = false;
    this.hangUp(Infinity);
    leave(world, this.past);
  }

  private tellHostsOwn(): void {
    this.past.close('host');
    this.call?.feed.flushHostsOwn();
    this.call?.flush();
  }

  private poll(): void {
    this.polledAt = this.means.now();
    const connection = this.connection ?? this.redial();
    if (connection?.state === 'open') {
      this.call ??= new Call(connection, this.world, this.host(), this.past);
    }
    // An editor that has hung up may have said why.
    this.call?.poll();
    const fault = this.call?.fault;
    if (fault !== undefined) this.giveUp(fault);
    else if (this.connection?.state === 'closed') this.hangUp();
  }

  private redial(): Connection | undefined {
    const usual = this.isWaiting ? TIMES.redialWaiting : TIMES.redial;
    if (this.polledAt < Math.max(this.rest, this.dialledAt + usual)) return undefined;
    this.dialledAt = this.polledAt;
    try {
      return (this.connection = this.means.dial(this.options.port ?? DEFAULT_PORT));
    } catch (error) {
      this.giveUp(`The link cannot dial. ${String(error)}`);
      return undefined;
    }
  }

  private giveUp(fault: string): void {
    if (fault !== this.lastFault) warn(fault);
    this.lastFault = fault;
    this.hangUp(TIMES.redialRefused);
  }

  /** It dials again no sooner than after `rest` milliseconds. */
  private hangUp(rest = 0): void {
    this.call?.end();
    this.connection?.close();
    this.call = this.connection = undefined;
    this.rest = this.means.now() + rest;
  }

  private host(): FeedHost {
    return {
      ...gameHost(this.world, this.options),
      can: ['pause', 'edit', 'load'],
      bystanders: () => this.options.bystanders?.().slice(0, MOST_BYSTANDERS) ?? [],
      load: (bytes) => this.means.load(bytes),
      restored: () => this.beginAnew(),
    };
  }

  /** A feed cannot go back in time, so another takes its place. */
  private beginAnew(): void {
    this.hangUp();
    this.isWaiting = (this.options.wait ?? 0) > 0;
    this.waitsUntil = undefined;
  }
}
