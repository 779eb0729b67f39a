import type { Arena } from '../../arena/arena';
import type { Guides } from '../../nodes/guide';
import { Recording } from '../record/recording';
import { Feed } from '../send/feed';

/** Records an arena for its findings alone, with no replay. Call `feed.stepped` after each step. */
export function surveyOf(arena: Arena, guides: Guides): { feed: Feed; recording: Recording } {
  const recording: Recording = new Recording({
    guides: () => guides,
    documents: () => arena.sources.trees,
    send: (command) => feed.obey(command),
    mostNodes: Infinity,
  });
  const nameOf = (entity: number) => arena.nameOf(entity);
  const host = { host: 'arena', name: 'The arena', dt: arena.dt, can: [], nameOf } as const;
  const feed = new Feed(arena.world, host, (message) => recording.take(message));
  feed.open();
  return { feed, recording };
}
