import type { World } from '../../engine/api';
import { Engine } from '../../engine/world';
import type { FeedHost } from '../send/host';
import { warn } from './platform';

const USUAL_DT = 1 / 60;

/** How a game and its agents are called in the debugger. */
export interface Naming {
  /** Tells two games apart. Left out, "Game". */
  readonly name?: string;
  /**
   * The name of an agent or, with no `agent`, of an entity that a key holds. Where it gives none, an
   * agent goes by its tree and its id.
   */
  readonly nameOf?: (entity: number, agent?: number) => string | undefined;
}

export function engineOf(world: World): Engine {
  if (world instanceof Engine) return world;
  throw new TypeError('That is not a world. Pass what createWorld returns.');
}

/** What a link and a recorder both tell of their game. */
export function gameHost(world: Engine, { name = 'Game', nameOf }: Naming): FeedHost {
  let hasWarned = false;
  return {
    host: 'game',
    name: String(name),
    dt: world.dt > 0 ? world.dt : USUAL_DT,
    can: [],
    script: () => world.extensions.get('lua')?.script?.(),
    // It is called in the middle of a step, which a throw must not cut short.
    nameOf(entity, agent) {
      try {
        return nameOf?.(entity, agent)?.toString();
      } catch (error) {
        if (!hasWarned) warn(`nameOf(${entity}) threw ${String(error)}`);
        hasWarned = true;
        return undefined;
      }
    },
  };
}
