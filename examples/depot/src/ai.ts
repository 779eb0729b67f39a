// All the glue between the game and Espalier. What each node does is in tasks.ts.
import { link } from 'espalier/link';
import { createWorld } from 'espalier/pack';
import { hotReload, pack } from 'espalier/project';
import { CAST, PLAYER } from './level';
import { game } from './state';
import { tasks } from './tasks';
import { isClear } from './walls';

pack.provide(tasks);

export const world = createWorld({
  locate: (entity, out, at) => out.set(game.bodies[entity]?.at ?? [], at),
  visible: (points, a, b) => isClear([points[a]!, points[a + 1]!], [points[b]!, points[b + 1]!]),
});
hotReload(world);

const port = Number(import.meta.env.VITE_LINK_PORT) || undefined;
export const debug = import.meta.env.DEV
  ? link(world, { name: 'Depot', port, past: 200, nameOf: (it) => CAST[it]?.name })
  : undefined;

export function spawn(entity: number): number {
  const { tree, presets, squad } = CAST[entity]!;
  const agent = world.spawn(pack.tree(tree), entity, { presets });
  world.setSquad(agent, squad);
  // The player's agent never runs. It holds the keys that soldiers read, such as threat.
  world.pause(agent, entity === PLAYER);
  return agent;
}

export const saveAi = () => [...world.save()];
export const loadAi = (saved: number[]) => world.load(Uint8Array.from(saved), pack);
