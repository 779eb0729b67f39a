// `espalier/link`, for a game that is to be debugged. A game that does not import it ships none of it.
import { dial } from './debug/link/connection';
import { engineOf } from './debug/link/game-host';
import { EditorLink, type Link, type LinkOptions } from './debug/link/link';
import { platform } from './debug/link/platform';
import { FeedRecorder, type Recorder, type RecordOptions } from './debug/link/recorder';
import type { Loaded } from './debug/wire/messages';
import type { World } from './engine/api';
import type { Engine } from './engine/world';
import { Pack } from './loaded-pack';

export type { Link, LinkOptions, Recorder, RecordOptions };

/** Links a world to the Espalier on this computer, whenever that listens. `world.step` does the rest. */
export function link(world: World, options: LinkOptions = {}): Link {
  const engine = engineOf(world);
  const now = () => platform.performance.now();
  return new EditorLink(engine, options, { dial, now, load: (bytes) => reload(engine, bytes) });
}

/** Records a world from now on, with no editor present. */
export function record(world: World, options: RecordOptions = {}): Recorder {
  return new FeedRecorder(engineOf(world), options);
}

function reload(world: Engine, bytes: Uint8Array): Loaded {
  const { source } = world;
  if (!source) throw new Error('The game has no trees yet.');
  const { tuned, swapped } = world.reload(source.read ? bytes : new Pack(bytes, source));
  return { tuned: tuned.length, swapped: swapped.length };
}
