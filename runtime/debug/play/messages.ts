import type { ArenaSetup } from '../../arena/arena';
import type { Frame } from '../../arena/frame';
import type { ArenaInput, ReloadCounts } from '../../arena/input';
import type { SceneDocument } from '../../arena/scene';
import type { Problem } from '../../document/problem';
import type { InputLog } from '../replay/history';
import type { Command, Moment, ReportOf, Reports } from '../protocol';
import type { PinnedKey } from './pins';
import type { SourceChanges } from './sources';
import type { AgentStarts } from './starts';

/** All that it takes to play a run again. */
export interface SavedRun extends InputLog<ArenaInput> {
  /** The path of the tree or scene that was played. */
  readonly origin: string;
  readonly setup: ArenaSetup;
  /** The entity that was watched, and the moment that was on show: by default, the end. */
  readonly watch?: number;
  readonly moment?: Moment;
}

export interface ArenaCommand {
  readonly type: 'input';
  readonly input: Exclude<ArenaInput, { type: 'reload' }>;
}

/** The debug protocol, and what playing in the arena adds to it. */
export type PlayCommand =
  | Command
  | ArenaCommand
  | { readonly type: 'reload'; readonly changes: SourceChanges }
  /** Asks for the names, tasks and paths of these entities with each frame. */
  | { readonly type: 'look'; readonly entities: readonly number[] }
  /** Asks for these keys of every agent with each frame. */
  | { readonly type: 'pin'; readonly keys: readonly string[] }
  /** Asks for a `run` report. */
  | { readonly type: 'record' };

export interface Caption {
  readonly entity: number;
  readonly name: string;
  readonly task: string;
  /** The pinned keys that it has, each in a few characters. */
  readonly pinned: ReadonlyMap<string, string>;
}

export interface PlayReports extends Reports {
  /** Told once. A run that has none is not of the arena. */
  scene: SceneDocument;
  picture: {
    readonly frame: Frame;
    readonly captions: readonly Caption[];
    readonly pinned: readonly PinnedKey[];
  };
  /** Of the watched agent. */
  starts: AgentStarts | null;
  /** What kept the latest edit from being loaded. Empty when it was. */
  reload: readonly Problem[];
  /** What the latest edit that was loaded did to the agents. */
  reloaded: ReloadCounts;
  /** As they were at the moment on show, by path. */
  scripts: Readonly<Record<string, string>>;
  run: SavedRun;
}

export type PlayReport = ReportOf<PlayReports>;
