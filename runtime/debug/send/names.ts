import type { Run } from '../../engine/run';
import type { FeedMessage, SpawnRow } from '../wire/messages';
import { agentName, type FeedHost } from './host';

/** Past this many, names are forgotten, and so told again when they are next wanted. */
const MOST_REMEMBERED = 10_000;

type Unnamed = readonly [row: unknown[], agent: Parameters<typeof agentName>[1]];

/** Tells the names of agents and entities. */
export class Names {
  private readonly told = new Map<number, string>();
  private unnamed: Unnamed[] = [];

  constructor(
    private readonly host: FeedHost,
    private readonly tell: (message: FeedMessage) => void,
  ) {}

  /** Tells an entity's name, unless the debugger has it or the host has none. */
  mention(entity: number): void {
    const name = this.host.nameOf(entity);
    if (name === undefined || this.told.get(entity) === name) return;
    if (this.told.size === MOST_REMEMBERED) this.told.clear();
    this.told.set(entity, name);
    this.tell({ type: 'name', entity, name });
  }

  /**
   * The row for an agent's spawn. `fillIn` adds its name later, since a game learns an agent's id
   * only when `spawn` has returned.
   */
  spawnRow({ world, id, entity, template }: Run, tree: number): SpawnRow {
    const [squad = null, presets = null] = [world.squads.of(id)?.name, world.presets.get(id)];
    const row = ['spawn', id, entity, '', tree, ...(squad || presets ? [squad, presets] : [])];
    this.unnamed.push([row, { id, entity, template }]);
    // The row names the entity, perhaps otherwise than it was named before.
    this.told.delete(entity);
    return row as unknown as SpawnRow;
  }

  /** Call it before spawn rows are sent. */
  fillIn(): void {
    if (this.unnamed.length === 0) return;
    for (const [row, agent] of this.unnamed) row[3] = agentName(this.host, agent);
    this.unnamed = [];
  }
}
