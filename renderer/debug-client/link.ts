import type { GameEntry, GameRecording, ShownGame } from '../../runtime/debug/games/messages';
import type { ArenaCommand, PlayReport, SavedRun } from '../../runtime/debug/play/messages';
import type { Breakpoint, Command, FindingFix, NodeRef } from '../../runtime/debug/protocol';
import type { KeySetDocument } from '../../runtime/document/key-set';
import type { NodeTypesDocument } from '../../runtime/document/node-types';
import type { Problem } from '../../runtime/document/problem';
import type { Factor } from '../../runtime/document/scores';
import type { TreeDocument } from '../../runtime/document/tree';
import type { Value } from '../../runtime/expression/values';
import type { ScoresPlace } from '../forms/scores/ranking';

// The debugger window talks to the editor window, which passes the debug protocol on to the worker.
// So it outlives any one run, and has something to show between them.

/** The failure of a scenario that a run was opened at. */
export interface Failed {
  readonly scenario: string;
  readonly expected: string;
  readonly found: string;
  /** How many steps had run. */
  readonly at: number;
  /** What the expectation is about. With no `tree`, a node is in the agent's own. */
  readonly node?: Pick<NodeRef, 'node'> & { readonly tree?: string };
  readonly key?: string;
}

/** The editor's own state, which the debugger's window needs beside the reports of a run. */
export interface Desk {
  readonly running: boolean;
  /** What is in play, or else what Play would start. */
  readonly origin: string | undefined;
  readonly savedAs: string | undefined;
  readonly failed?: Failed;
  /** The games and recordings that can be shown in place of the arena, and the one that is. */
  readonly games: readonly GameEntry[];
  readonly game?: ShownGame;
  readonly nodeTypes: Readonly<Record<string, NodeTypesDocument>>;
  readonly keySets: Readonly<Record<string, KeySetDocument>>;
  /** Between runs: the trees that Play would run, the top one first. */
  readonly trees: Readonly<Record<string, TreeDocument>>;
  /** The names of the keys that those trees have from key sets. */
  readonly setKeys: readonly string[];
  /** The warnings about the files in play. */
  readonly warnings?: readonly Problem[];
}

/** What the editor window may call in the debugger's. */
export interface DebuggerCalls {
  showDesk(desk: Desk): void;
  showBreakpoints(breakpoints: readonly Breakpoint[]): void;
  showPins(names: readonly string[]): void;
  /** With `anew`, these reports replace all earlier ones. */
  showReports(reports: readonly PlayReport[], anew: boolean): void;
}

/** A change to a list of factors. Those that share a `mergeKey` are one undo step. */
export interface ScoresEdit {
  readonly tree: string;
  readonly place: ScoresPlace;
  readonly before: readonly Factor[];
  readonly after: readonly Factor[];
  readonly label: string;
  readonly mergeKey?: string;
}

/** In words for the user: what was done to a file, or why nothing was. */
export type Outcome =
  { readonly done: string; readonly path: string } | { readonly refusal: string };

/** What the debugger window may call in the editor's. */
export interface EditorCalls {
  send(command: Command): void;
  setPins(names: readonly string[]): void;
  give(input: ArenaCommand['input']): void;
  /** Asks for pictures of the arena, with captions for these entities. With no list, for none. */
  look(entities: readonly number[] | undefined): void;
  play(): void;
  stepOn(): void;
  restart(): void;
  stop(): void;
  /** The run so far. Nothing if play stops first. */
  recording(): Promise<SavedRun | undefined>;
  /** Makes this the watched agent's starting value, as an unsaved edit. */
  keepValue(key: string, value: Value): Outcome;
  applyFix(fix: FindingFix): Outcome;
  /** False if the file has changed since. */
  undoFix(path: string): boolean;
  editScores(edit: ScoresEdit): boolean;
  openRun(run: SavedRun, savedAs: string): Promise<void>;
  /** Shows a linked game or a recording, or with no id the arena. */
  showGame(id: number | undefined): void;
  showLinkDialog(): void;
  /** Hands the project's pack to the game on show. */
  sendPack(): void;
  gameRecording(): Promise<GameRecording | undefined>;
  openRecording(name: string, bytes: Uint8Array): Promise<void>;
}
