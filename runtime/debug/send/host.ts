import { fileStem } from '../../document/paths';
import type { Run } from '../../engine/run';
import type { Ability, Hello, Loaded } from '../wire/messages';

/** What a feed needs of the game or arena around its world. */
export interface FeedHost extends Pick<Hello, 'host' | 'name' | 'dt'> {
  readonly can: readonly Ability[];
  /**
   * An entity's name, even if the entity is gone. `agent` is given when the name is wanted for that
   * agent.
   */
  nameOf(entity: number, agent?: number): string | undefined;
  /** A few entities that run no tree, such as the player. */
  bystanders?(): readonly number[];
  /** The path of the script that is running at this instant, if any. */
  script?(): string | undefined;
  /** With `replay`: an object that is the same whenever the same sources are in play. */
  edition?(): object;
  /** With `load`: takes a new pack, or throws the reason why not. */
  load?(bytes: Uint8Array): Loaded;
  /** For a feed that takes no commands: whether to watch and survey a newcomer, beside `count` others. */
  follows?(run: Run, count: number): boolean;
  /** Without `replay`: the world has gone back in time, so this feed must be closed. */
  restored?(): void;
}

/** What the host calls an agent, or else its tree's name and its id. */
export function agentName(
  host: FeedHost,
  { id, entity, template }: Pick<Run, 'id' | 'entity' | 'template'>,
): string {
  return host.nameOf(entity, id) ?? `${fileStem(template.path)} ${id}`;
}
