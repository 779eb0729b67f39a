import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { NodeInfo, Template } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import type { Engine } from '../../engine/world';
import { MAX_ROWS, type PastStep, type Row } from '../wire/messages';
import { AgentRows, type Told } from './agent-rows';
import type { Member } from './audience';
import type { FeedHost } from './host';
import type { Numbers } from './numbers';

/** An agent that a breakpoint could stop keeps at least this many events, so that the stop can be explained. */
const FOR_BREAKPOINTS = 50;

/** A keyframe, and the steps after it in which the agent did something. */
interface Stretch {
  readonly steps: PastStep[];
  readonly entities: Set<number>;
  rows: number;
}

interface Ring {
  readonly agent: number;
  earlier?: Stretch;
  latest: Stretch;
  told: Told;
  /** Those since the last `close`. */
  rows: Row[];
}

/**
 * A placeholder in a kept row for the number of a tree or node, since each feed numbers them
 * differently.
 */
class Unnumbered {
  constructor(readonly of: Template | NodeInfo) {}
}

const standIns = new WeakMap<object, Unnumbered>();

function standInFor(thing: Template | NodeInfo): number {
  if (!standIns.has(thing)) standIns.set(thing, new Unnumbered(thing));
  return standIns.get(thing) as unknown as number;
}

function numbered(data: unknown, numbers: Numbers): unknown {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => numbered(item, numbers));
  if (data instanceof Unnumbered) {
    return 'packed' in data.of ? numbers.ofTree(data.of) : numbers.ofNode(data.of);
  }
  return Object.fromEntries(
    Object.entries(data).map(([name, it]) => [name, numbered(it, numbers)]),
  );
}

const emptyStretch = (): Stretch => ({ steps: [], entities: new Set(), rows: 0 });

/**
 * Keeps the latest rows of agents that nobody may be watching, with or without a feed. Each has two
 * stretches: when the later is full, the earlier goes. A settled agent adds nothing.
 */
export class Past implements Member {
  private readonly rings = new Map<number, Ring>();
  private readonly acted = new Set<Ring>();
  /** Agents that are gone, and the step after which they went. A breakpoint may have stopped at their end. */
  private readonly gone = new Map<number, number>();
  private readonly out: AgentRows;
  private entities = new Set<number>();
  private concerns: ((run: Run) => boolean) | undefined;

  /** With `size` above 0, every agent keeps at least that many rows. */
  constructor(
    private readonly world: Engine,
    host: FeedHost,
    private readonly size: number,
  ) {
    const numbers = { ofNode: standInFor, ofTree: standInFor };
    this.out = new AgentRows(host, numbers, (entity) => this.entities.add(entity));
    this.restored();
  }

  /** Says which agents a breakpoint could stop. Call `chooseAgents` afterwards. */
  keepFor(concerns: ((run: Run) => boolean) | undefined): void {
    if (this.size > 0 || (!concerns && !this.concerns)) return;
    this.concerns = concerns;
    this.review();
  }

  restored(): void {
    for (const agent of this.rings.keys()) this.forget(agent);
    if (this.size > 0 || this.concerns) this.review();
  }

  /** Files the rows since the last call under the step that the world stands at. */
  close(between: PastStep['between']): void {
    const { world } = this;
    if (this.acted.size > 0) {
      for (const ring of this.acted) {
        if (world.has(ring.agent)) world.visit(ring.agent, (run) => this.file(run, ring, between));
        else this.addStep(ring, between);
      }
      this.acted.clear();
    }
    if (this.gone.size === 0) return;
    for (const [agent, step] of this.gone) if (world.steps > step + 1) this.forget(agent);
  }

  /** Call `close` first. */
  of(agent: number, numbers: Numbers): { steps: PastStep[]; entities: number[] } | undefined {
    const ring = this.rings.get(agent);
    if (!ring) return undefined;
    const stretches = ring.earlier ? [ring.earlier, ring.latest] : [ring.latest];
    const steps = stretches.flatMap((it) => it.steps);
    return {
      steps: numbered(steps, numbers) as PastStep[],
      entities: stretches.flatMap((it) => [...it.entities]),
    };
  }

  enlist(): void {
    if (this.size > 0) return this.world.watch('all');
    for (const agent of this.rings.keys()) if (!this.gone.has(agent)) this.world.watch(agent);
  }

  happened(run: Run, event: Happening): void {
    const ring = this.turnTo(run.id);
    if (ring) this.out.event(run, event, ring.told);
  }

  keyAltered({ id }: Run, key: Slot): void {
    if (this.turnTo(id)) this.out.noteAltered(id, key);
  }

  spawned(run: Run): void {
    if (this.size === 0 && !this.concerns?.(run)) return;
    const ring = { agent: run.id, latest: emptyStretch(), rows: [] } as Partial<Ring> as Ring;
    this.rings.set(run.id, ring);
    this.keyframe(run, ring);
    if (this.size === 0) this.world.watch(run.id);
  }

  swapped(run: Run): void {
    const ring = this.rings.get(run.id);
    if (ring) this.keyframe(run, ring);
    else this.spawned(run);
  }

  changedSquad(): void {}

  changedPace(): void {}

  despawned({ id, clock }: Run): void {
    this.out.forgetAltered(id);
    const ring = this.turnTo(id);
    if (!ring) return;
    ring.rows.push(['clock', id, clock], ['despawn', id]);
    this.gone.set(id, this.world.steps);
  }

  private review(): void {
    for (const agent of this.world.agents()) {
      this.world.visit(agent, (run) => {
        if (!this.rings.has(agent)) this.spawned(run);
        else if (!this.concerns?.(run)) this.forget(agent);
      });
    }
    // The new keyframes describe the present, so they must not be filed under the coming step.
    this.close('host');
  }

  private forget(agent: number): void {
    this.acted.delete(this.rings.get(agent)!);
    this.rings.delete(agent);
    this.gone.delete(agent);
    this.out.forgetAltered(agent);
  }

  /** Makes the coming rows this agent's. */
  private turnTo(agent: number): Ring | undefined {
    const ring = this.rings.get(agent);
    if (!ring) return undefined;
    this.acted.add(ring);
    this.out.rows = ring.rows;
    this.entities = ring.latest.entities;
    return ring;
  }

  private keyframe(run: Run, ring: Ring): void {
    this.out.forgetAltered(run.id);
    this.turnTo(run.id);
    ring.told = this.out.keyframe(run, 'watch');
  }

  private file(run: Run, ring: Ring, between: PastStep['between']): void {
    this.turnTo(run.id);
    this.out.alteredKeys(run);
    this.out.catchUp(run, ring.told);
    ring.rows.push(['clock', run.id, run.clock]);
    this.addStep(ring, between);
    if (ring.latest.rows < (this.size || FOR_BREAKPOINTS)) return;
    [ring.earlier, ring.latest] = [ring.latest, emptyStretch()];
    this.keyframe(run, ring);
    this.addStep(ring, 'host');
  }

  private addStep(ring: Ring, between: PastStep['between']): void {
    const { steps: step, time } = this.world;
    const { rows, latest } = ring;
    for (let from = 0; from < rows.length; from += MAX_ROWS) {
      latest.steps.push({ step, time, between, rows: rows.slice(from, from + MAX_ROWS) });
    }
    // Timers and clocks come with events, and do not count as such.
    for (const [kind] of rows) if (kind !== 'timer' && kind !== 'clock') latest.rows++;
    rows.length = 0;
  }
}
