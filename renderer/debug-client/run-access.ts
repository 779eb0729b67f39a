import type { ArenaCommand, PlayReports } from '../../runtime/debug/play/messages';
import type { Breakpoint, Command, NodeRef } from '../../runtime/debug/protocol';
import type { Value } from '../../runtime/expression/values';
import type { Outcome } from './link';

/** The run as one window reaches it. A view that takes this serves the editor and the debugger alike. */
export interface RunAccess {
  readonly latest: Readonly<Partial<PlayReports>>;
  /** Whether it was opened from a file, and so has trees of its own that the project may lack. */
  readonly isSaved: boolean;
  /** False for a game's past, for one that has gone, and for a recording. */
  readonly takesEdits: boolean;
  readonly breakpoints: readonly Breakpoint[];
  setBreakpoints(breakpoints: readonly Breakpoint[]): void;
  send(command: Command): void;
  give(input: ArenaCommand['input']): void;
  /** Asks for pictures of the arena, with captions for these entities. With no list, for none. */
  look(entities: readonly number[] | undefined): void;
  /** Watches an entity's agent, and brings up its tree. */
  watch(entity: number): void;
  /** Makes this the watched agent's starting value, as an unsaved edit. */
  keepValue(key: string, value: Value): Outcome | Promise<Outcome> | undefined;
  showNode(node: NodeRef): void;
  /** Opens a file in the editor, or with no path the scene that is in play. */
  showFile(path?: string): unknown;
}
