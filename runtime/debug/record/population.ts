import type { Template } from '../../engine/template';
import { DamageError } from '../../pack/cbor';
import type { SpawnRow } from '../wire/messages';

/** How many of an agent's changes of squad or pace are kept. Earlier ones are forgotten. */
const MOST_CHANGES = 100;

/** When a game gives an agent its turns, from the step `at` on. An interval of 0 is every step. */
export interface Pace {
  readonly at: number;
  readonly paused: boolean;
  readonly interval: number;
}

/** One agent from its spawn on. It exists after the steps from `from` up to, but not including, `to`. */
export interface Life {
  /** What the windows know it by: in the arena its entity, and in a game, whose agents may share one, its own id. */
  readonly id: number;
  readonly agent: number;
  readonly entity: number;
  readonly name: string;
  readonly from: number;
  to: number;
  /** The tree that it was spawned with, and then each that it was swapped to. */
  trees: readonly { readonly at: number; readonly template: Template }[];
  /** Each squad that it has joined. One with no name is none. */
  squads: readonly { readonly at: number; readonly name: string | undefined }[];
  paces: readonly Pace[];
  readonly presets: readonly string[] | undefined;
}

const NONE: readonly never[] = [];

export function squadAt({ squads }: Life, at: number): string | undefined {
  return squads.findLast((it) => it.at <= at)?.name;
}

export function paceAt(life: Life | undefined, at: number): Pace | undefined {
  return life?.paces.findLast((it) => it.at <= at);
}

export const intervalText = ({ interval }: Pace) => `${Number(interval.toPrecision(3))} s`;

export function templateAt({ trees }: Life, at: number): Template {
  return (trees.findLast((it) => it.at <= at) ?? trees[0]!).template;
}

/** Who existed when, under what name and with which tree. */
export class Population {
  /** Those that exist at the recording's end, by id. */
  readonly living = new Map<number, Life>();
  /** Goes up whenever one comes or goes. */
  version = 0;
  /** Goes up whenever one changes its tree. */
  swaps = 0;
  goesBy: 'entity' | 'agent' = 'entity';
  private all: Life[] = [];
  private readonly byAgent = new Map<number, Life>();
  private readonly byId = new Map<number, Life>();
  private readonly names = new Map<number, string>();

  /** In the order of their spawns. */
  at(at: number): Life[] {
    return this.all.filter(({ from, to }) => from <= at && at < to);
  }

  /** Also of one that is gone. */
  ofAgent(agent: number): Life | undefined {
    return this.byAgent.get(agent);
  }

  /** The latest agent that the windows have known by this id. */
  withId(id: number): Life | undefined {
    return this.byId.get(id);
  }

  nameOfId(id: number): string {
    return this.withId(id)?.name ?? 'another agent';
  }

  nameOf(entity: number): string {
    return this.names.get(entity) ?? `#${entity}`;
  }

  name(entity: number, name: string): void {
    this.names.set(entity, name);
  }

  spawn([, agent, entity, name, , squad, presets]: SpawnRow, template: Template, at: number): void {
    if (this.living.has(agent)) throw new DamageError(`Agent ${agent} is spawned twice.`);
    const life = {
      id: this.goesBy === 'agent' ? agent : entity,
      agent,
      entity,
      name,
      from: at,
      to: Infinity,
      trees: [{ at, template }],
      squads: squad ? [{ at, name: squad }] : NONE,
      paces: NONE,
      presets: presets ?? undefined,
    };
    this.all.push(life);
    this.enter(life);
    this.name(entity, name);
  }

  swap(agent: number, template: Template, at: number): void {
    const life = this.mustLive(agent);
    life.trees = [...life.trees, { at, template }];
    this.swaps++;
  }

  joinSquad(agent: number, name: string | undefined, at: number): void {
    const life = this.mustLive(agent);
    life.squads = [...life.squads.slice(1 - MOST_CHANGES), { at, name }];
  }

  setPace(agent: number, pace: Pace): void {
    const life = this.mustLive(agent);
    life.paces = [...life.paces.slice(1 - MOST_CHANGES), pace];
  }

  despawn(agent: number, at: number): void {
    this.mustLive(agent).to = at;
    this.living.delete(agent);
    this.version++;
  }

  mustLive(agent: number): Life {
    const life = this.living.get(agent);
    if (!life) throw new DamageError(`There is no agent ${agent}.`);
    return life;
  }

  dropAfter(at: number): void {
    this.all = this.all.filter(({ from }) => from <= at);
    for (const index of [this.living, this.byAgent, this.byId]) index.clear();
    for (const life of this.all) {
      if (life.to > at) life.to = Infinity;
      life.trees = life.trees.filter((it) => it.at <= at);
      life.squads = life.squads.filter((it) => it.at <= at);
      life.paces = life.paces.filter((it) => it.at <= at);
      this.enter(life);
    }
    this.version++;
  }

  private enter(life: Life): void {
    if (life.to === Infinity) this.living.set(life.agent, life);
    this.byAgent.set(life.agent, life);
    this.byId.set(life.id, life);
    this.version++;
  }
}
