import type { Reports } from '../../runtime/debug/protocol';
import { useGames } from './games/store';
import { usePlay } from './store';

/**
 * The reports with which the editor may colour the project's trees: those of the linked game on show,
 * or else the arena's. A file's trees are its own, and may be nothing like the project's of the same name.
 */
export function liveReports(): Readonly<Partial<Reports>> | undefined {
  const [games, play] = [useGames(), usePlay()];
  if (games.shown?.state === 'linked') return games.latest();
  return play.showing?.savedAs ? undefined : play.latest();
}
