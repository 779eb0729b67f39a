import { slotOf } from './roster';

export interface Squad {
  readonly name: string;
  /** In the order in which they step. */
  readonly members: number[];
  /** How many members hold each tag. */
  readonly holders: Map<string, number>;
}

/** Who is in which squad. A squad exists for as long as it has a member. */
export class Squads {
  private readonly byName = new Map<string, Squad>();
  private readonly byAgent = new Map<number, Squad>();

  /** The agent's squad. Undefined for an agent that is in none. */
  of(agent: number): Squad | undefined {
    return this.byAgent.get(agent);
  }

  /** The agent must be in no squad. */
  add(agent: number, name: string): void {
    let squad = this.byName.get(name);
    if (!squad) this.byName.set(name, (squad = { name, members: [], holders: new Map() }));
    const { members } = squad;
    members.splice(members.findLastIndex((other) => slotOf(other) < slotOf(agent)) + 1, 0, agent);
    this.byAgent.set(agent, squad);
  }

  remove(agent: number): void {
    const squad = this.byAgent.get(agent);
    if (!squad) return;
    this.byAgent.delete(agent);
    squad.members.splice(squad.members.indexOf(agent), 1);
    if (squad.members.length === 0) this.byName.delete(squad.name);
  }

  save(): Squad[] {
    return Array.from(this.byName.values(), copyOf);
  }

  restore(saved: readonly Squad[]): void {
    this.byName.clear();
    this.byAgent.clear();
    for (const squad of saved.map(copyOf)) {
      this.byName.set(squad.name, squad);
      for (const member of squad.members) this.byAgent.set(member, squad);
    }
  }
}

function copyOf({ name, members, holders }: Squad): Squad {
  return { name, members: [...members], holders: new Map(holders) };
}
