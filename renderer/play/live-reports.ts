import type { Reports } from '../../runtime/debug/protocol';
import { useGames } from './games/store';
import { usePlay, type Showing } from './store';

/**
 * The reports with which the editor may colour the project's trees: those of the linked game on show,
 * or else the arena's. A file's trees are its own, and may be nothing like the project's of the same name.
 */
export function liveReports(): Readonly<Partial<Reports>> | undefined {
  const run = liveRun();
  return run === undefined
    ? undefined
    : (typeof run === 'string' ? useGames() : usePlay()).latest();
}

/** What those reports are of: a game's key, or the arena's run. It changes when another begins. */
export function liveRun(): string | Showing | undefined {
  const [{ shown }, { showing }] = [useGames(), usePlay()];
  if (shown?.state === 'linked') return `game ${shown.id}`;
  return showing?.savedAs ? undefined : showing;
}
