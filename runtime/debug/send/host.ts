import type { Ability, Hello } from '../wire/messages';

/** What a feed needs of the game or arena around its world. */
export interface FeedHost extends Pick<Hello, 'host' | 'name' | 'dt'> {
  readonly can: readonly Ability[];
  /** Also of one that is gone. */
  nameOf(entity: number): string;
  /** A few entities that run no tree, such as the player. */
  bystanders?(): readonly number[];
  /** The path of the script that is running at this instant, if any. */
  script?(): string | undefined;
  /** With `replay`: an object that is the same whenever the same sources are in play. */
  edition?(): object;
  /** With `load`: takes a new pack, or throws the reason why not. */
  load?(bytes: Uint8Array): void;
}
