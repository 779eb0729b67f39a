import type { Template } from '../../engine/template';
import { DamageError } from '../../pack/cbor';

/** One agent from its spawn on. It exists after the steps from `from` up to, but not including, `to`. */
export interface Life {
  readonly agent: number;
  readonly entity: number;
  readonly name: string;
  readonly from: number;
  to: number;
  /** The tree that it was spawned with, and then each that it was swapped to. */
  trees: readonly { readonly at: number; readonly template: Template }[];
}

export function templateAt({ trees }: Life, at: number): Template {
  return (trees.findLast((it) => it.at <= at) ?? trees[0]!).template;
}

/** Who existed when, under what name and with which tree. */
export class Population {
  /** Those that exist at the recording's end, by id. */
  readonly living = new Map<number, Life>();
  /** Goes up whenever one comes or goes. */
  version = 0;
  private all: Life[] = [];
  private readonly byAgent = new Map<number, Life>();
  private readonly byEntity = new Map<number, Life>();
  private readonly names = new Map<number, string>();

  /** In the order of their spawns. */
  at(at: number): Life[] {
    return this.all.filter(({ from, to }) => from <= at && at < to);
  }

  /** Also of one that is gone. */
  ofAgent(agent: number): Life | undefined {
    return this.byAgent.get(agent);
  }

  /** The latest agent that has controlled an entity. */
  ofEntity(entity: number): Life | undefined {
    return this.byEntity.get(entity);
  }

  nameOf(entity: number): string {
    return this.names.get(entity) ?? `#${entity}`;
  }

  name(entity: number, name: string): void {
    this.names.set(entity, name);
  }

  spawn(agent: number, entity: number, name: string, template: Template, at: number): void {
    if (this.living.has(agent)) throw new DamageError(`Agent ${agent} is spawned twice.`);
    const life = { agent, entity, name, from: at, to: Infinity, trees: [{ at, template }] };
    this.all.push(life);
    this.enter(life);
    this.name(entity, name);
  }

  swap(agent: number, template: Template, at: number): void {
    const life = this.mustLive(agent);
    life.trees = [...life.trees, { at, template }];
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
    for (const index of [this.living, this.byAgent, this.byEntity]) index.clear();
    for (const life of this.all) {
      if (life.to > at) life.to = Infinity;
      life.trees = life.trees.filter((it) => it.at <= at);
      this.enter(life);
    }
    this.version++;
  }

  private enter(life: Life): void {
    if (life.to === Infinity) this.living.set(life.agent, life);
    this.byAgent.set(life.agent, life);
    this.byEntity.set(life.entity, life);
    this.version++;
  }
}
