// The names that a game's code may use. They are any text, until the file that `espalier types` writes
// fills in `EspalierProject`. Each type asks `IsTyped` first, so that without that file it resolves at once.
import type { Value } from '../expression/values';

/* eslint-disable @typescript-eslint/no-empty-object-type -- A game's own files give these their members. */
declare global {
  /** Filled in by the file that `espalier types` writes. */
  interface EspalierProject {}
  /** Names that only the game's code uses: give it `keys`, `events` or `signals`, as that file does. */
  interface EspalierGame {}
}
/* eslint-enable @typescript-eslint/no-empty-object-type */

export type IsTyped = 'keys' extends keyof EspalierProject ? true : false;

export type InProject<Part> = EspalierProject[Part & keyof EspalierProject];
type InGame<Part> = EspalierGame[Part & keyof EspalierGame];

type Keys = InProject<'keys'> & (EspalierGame extends { keys: infer Own } ? Own : unknown);

/** The name of a key that holds this, as a node's key port gives it. */
export type KeyPort<Held = unknown> = string & { readonly '~holds': Held };

export type KeyName = IsTyped extends true ? (keyof Keys & string) | KeyPort : string;

// Each entry of the package has a copy of these types. With a condition of its own here, the compiler
// would take one entry's `World` for another type than the next one's.
type HeldBy<Key> =
  Extract<Key, Record<'~holds', unknown>>['~holds'] | Keys[Extract<Key, keyof Keys>];

/** What reading a key gives. */
export type KeyValue<Key> = IsTyped extends true ? HeldBy<Key> : Value | undefined;

/** What may be written to a key. */
export type KeyInput<Key> = IsTyped extends true ? HeldBy<Key> : Value;

export type EventName = IsTyped extends true ? InProject<'events'> | InGame<'events'> : string;

export type SignalName = IsTyped extends true ? InProject<'signals'> | InGame<'signals'> : string;

export type TreePath = IsTyped extends true ? keyof InProject<'trees'> & string : string;

/** The `presets` or the `needs` of any of these trees. */
export type InTrees<Path, Part> = PartOf<InProject<'trees'>[Path & keyof InProject<'trees'>], Part>;
type PartOf<Tree, Part> = Tree extends unknown ? Tree[Part & keyof Tree] : never;

export type PresetName<Path = TreePath> = IsTyped extends true ? InTrees<Path, 'presets'> : string;
