// `espalier/project`: the plug-in's half in a game. A build keeps only the pack.
import imported from 'virtual:needs-the-plug-in-from-espalier/vite';
import { Pack, type World } from '../../runtime/pack-entry';
import { PLUGIN_NAME } from './messages';

/** The project's trees. Give it the game's code before asking for one. */
export const pack: Pack = new Pack(bytesOf(imported));

/** Each world that follows the project, and the pack that it last took. */
const following = new Map<World, string>();
let latest = imported;

/**
 * While Vite serves the game, reloads this world whenever the project is saved. In a build it does
 * nothing. Returns a function that stops it.
 */
export function hotReload(world: World): () => void {
  if (import.meta.hot) {
    // This tells a world with no agents yet which pack takes the bytes.
    world.reload(pack);
    following.set(world, imported);
    catchUp();
  }
  return () => void following.delete(world);
}

function bytesOf(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

function catchUp(): void {
  for (const [world, taken] of following) {
    if (taken === latest) continue;
    try {
      world.reload(bytesOf(latest));
      following.set(world, latest);
    } catch (error) {
      import.meta.hot?.send('espalier:refused', (error as Error).message);
    }
  }
}

if (import.meta.hot) {
  let isOurOverlay = false;
  import.meta.hot.on('vite:error', ({ err }) => (isOurOverlay = err.plugin === PLUGIN_NAME));
  import.meta.hot.on('espalier:pack', (base64: string) => {
    // Vite would take its overlay away by reloading the page, which ends the game.
    type Overlay = Element & { close(): void };
    if (isOurOverlay) globalThis.document?.querySelector<Overlay>('vite-error-overlay')?.close();
    latest = base64;
    catchUp();
  });
  import.meta.hot.send('espalier:hello');
}
