import type { Slot } from './key-table';
import type { Run } from './run';
import type { Happening } from './trace';

/**
 * What the debugger's feed hears of a world, apart from the game's own `trace` listeners. Each call
 * gets the agent in hand, whose clock is the time of the event. None may change the world.
 */
export interface Watcher {
  // Of the agents in `Engine.watched`.
  happened(run: Run, happening: Happening): void;
  /** The key is coming or going, or takes a value, with no `write` event. It may not have done so yet. */
  keyAltered(run: Run, key: Slot): void;

  // Of every agent.
  spawned(run: Run): void;
  /** It has another template. After a tune in place, what was running still is. */
  swapped(run: Run): void;
  /** Its tree and its keys are gone already. */
  despawned(run: Run): void;

  /** A checkpoint or a save has replaced the whole world: its agents, their trees and its time. */
  restored?(): void;
}

const BUCKETS = 1024;

/** A set of agents that is cheap enough to ask for each agent in each step. */
export class AgentSet {
  private everyone = false;
  private readonly members = new Set<number>();
  /** By the low bits of an id: how many members have them. It rules out most agents with one load. */
  private readonly counts = new Int32Array(BUCKETS);

  get isEmpty(): boolean {
    return !this.everyone && this.members.size === 0;
  }

  has(agent: number): boolean {
    return this.everyone || (this.counts[agent & (BUCKETS - 1)] !== 0 && this.members.has(agent));
  }

  add(agent: number | 'all'): void {
    if (agent === 'all') this.everyone = true;
    else if (!this.members.has(agent)) {
      this.members.add(agent);
      this.counts[agent & (BUCKETS - 1)]!++;
    }
  }

  delete(agent: number | 'all'): void {
    if (agent === 'all') {
      this.everyone = false;
      for (const member of this.members) this.delete(member);
    } else if (this.members.delete(agent)) this.counts[agent & (BUCKETS - 1)]!--;
  }
}
