import type { Slot } from './key-table';
import type { Run } from './run';
import type { Happening } from './trace';

/**
 * What the debugger's feed hears of a world, apart from the game's own `trace` listeners. Each call
 * gets a run that points at the agent concerned, whose clock is the time of the event. No call may
 * change the world.
 */
export interface Watcher {
  // Called for each event of an agent in `Engine.watched`.
  happened(run: Run, happening: Happening): void;
  /** The key is coming or going, or takes a value, with no `write` event. It may not have done so yet. */
  keyAltered(run: Run, key: Slot): void;

  // This and the calls below are made for every agent, watched or not.
  spawned(run: Run): void;
  /** The agent has another template. After a tune in place, the same nodes are still running. */
  swapped(run: Run): void;
  changedSquad(run: Run): void;
  /** It was paused or resumed, or has another interval. */
  changedPace(run: Run): void;
  /** The agent's tree and keys are gone already. */
  despawned(run: Run): void;

  /** A checkpoint or a save has replaced the whole world: its agents, their trees and its time. */
  restored?(): void;
}

/** How a link or a recorder takes part in a game's own calls. All of these come between steps. */
export interface StepHook {
  /** Whether a debugger holds the AI still. */
  readonly held: boolean;
  /** With false from any hook, `world.step` does nothing. */
  mayStep(): boolean;
  stepped(): void;
  /** The world is being disposed of. */
  close(): void;
}

/** The bits of an id that give its place in `Engine.sieve`. */
export const enum Sieve {
  Mask = 4095,
}

const BUCKETS = 1024;

/** A set of agents that is cheap enough to ask for each agent in each step. */
export class AgentSet {
  private everyone = false;
  /** With `everyone`: the agents that are left out. Otherwise the members. */
  private readonly listed = new Set<number>();
  /** By the low bits of an id: how many listed agents have them. It rules out most with one load. */
  private readonly counts = new Int32Array(BUCKETS);

  get isEmpty(): boolean {
    return !this.everyone && this.listed.size === 0;
  }

  has(agent: number): boolean {
    return this.everyone !== (this.counts[agent & (BUCKETS - 1)] !== 0 && this.listed.has(agent));
  }

  set(agent: number | 'all', on: boolean): void {
    if (agent === 'all') {
      this.everyone = on;
      for (const each of this.listed) this.forget(each);
    } else if (on === this.everyone) this.forget(agent);
    else if (!this.listed.has(agent)) {
      this.listed.add(agent);
      this.counts[agent & (BUCKETS - 1)]!++;
    }
  }

  /**
   * Called when an agent is despawned, so that a later agent with its id is in the set only if
   * everyone is.
   */
  forget(agent: number): void {
    if (this.listed.delete(agent)) this.counts[agent & (BUCKETS - 1)]!--;
  }
}
