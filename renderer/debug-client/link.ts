import type { PlayReport, Run } from '../../runtime/debug/play/messages';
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
}

export type ToDebugger =
  | { readonly type: 'desk'; readonly desk: Desk }
  | { readonly type: 'breakpoints'; readonly breakpoints: readonly Breakpoint[] }
  /** With `anew`, they replace all earlier ones. */
  | { readonly type: 'reports'; readonly reports: readonly PlayReport[]; readonly anew?: boolean }
  | { readonly type: 'recorded'; readonly run: Run };

export type ToEditor =
  | Command
  | { readonly type: 'play' | 'stepOn' | 'restart' | 'stop' | 'record' }
  | { readonly type: 'open'; readonly run: Run; readonly savedAs: string };
