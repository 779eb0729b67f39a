import type { PlayReport, SavedRun } from '../../runtime/debug/play/messages';
import type { Breakpoint, Command, NodeRef } from '../../runtime/debug/protocol';
import type { NodeTypesDocument } from '../../runtime/document/node-types';
import type { TreeDocument } from '../../runtime/document/tree';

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

/** What the editor has to tell beside the reports of a run. */
export interface Desk {
  readonly running: boolean;
  /** What is in play, or else what Play would start. */
  readonly origin: string | undefined;
  readonly savedAs: string | undefined;
  readonly failed?: Failed;
  readonly nodeTypes: Readonly<Record<string, NodeTypesDocument>>;
  /** Between runs: the trees that Play would run, the top one first. */
  readonly trees: Readonly<Record<string, TreeDocument>>;
  /** The names of the keys that those trees have from key sets. */
  readonly setKeys: readonly string[];
}

/** What the editor window may call in the debugger's. */
export interface DebuggerCalls {
  showDesk(desk: Desk): void;
  showBreakpoints(breakpoints: readonly Breakpoint[]): void;
  /** With `anew`, they replace all earlier ones. */
  showReports(reports: readonly PlayReport[], anew: boolean): void;
}

/** What the debugger window may call in the editor's. */
export interface EditorCalls {
  send(command: Command): void;
  play(): void;
  stepOn(): void;
  restart(): void;
  stop(): void;
  /** The run so far. Nothing if play stops first. */
  recording(): Promise<SavedRun | undefined>;
  openRun(run: SavedRun, savedAs: string): Promise<void>;
}
