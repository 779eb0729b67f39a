import type { TeamNode } from '../../document/node-types';
import type { Report } from '../protocol';
import type { Loaded } from '../wire/messages';

// What the windows know of linked games and opened recordings, beside the reports of the one on show.

/** One feed: a game's while it is linked, what is left of that afterwards, or a part of a recording's file. */
export interface GameEntry {
  readonly id: number;
  readonly name: string;
  readonly state: 'linked' | 'ended' | 'recording';
  /** Which of `pause`, `edit` and `load` it takes now. */
  readonly can: readonly string[];
  /** Why it ended, where that was a fault. */
  readonly fault?: string;
}

/** More about the one on show. */
export interface ShownGame extends GameEntry {
  /** The paths of the trees in use that the project has in another version, and of those that it lacks. */
  readonly differing: readonly string[];
  readonly foreign: readonly string[];
  /** The game's node types that the project does not describe. */
  readonly nodeTypes: readonly TeamNode[];
  readonly lastEdit?: Loaded;
  readonly droppedSteps: number;
}

export interface GamesView {
  readonly entries: readonly GameEntry[];
  /** Left out while the arena is on show. */
  readonly shown?: ShownGame;
}

/** A feed as a recording's file. */
export interface GameRecording {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface GameNews {
  /** Left out, it is as before. */
  readonly view?: GamesView;
  readonly reports: readonly Report[];
  /** The reports are of another game than those before. */
  readonly anew: boolean;
}
