// The feed: what a running world tells a debugger, and the commands that go back, as plain data.
// `docs/feed.md` specifies it. Agents go by their ids in the world, and trees and nodes by number.
import type { LogLevel } from '../../engine/trace';
import type { Typed, TypeOrName, Value } from '../../expression/values';
import type { KeyRole, PackedExpression } from '../../pack/format';
import type { AgentEvent } from './events';

export const FEED_FORMAT = 'espalier-feed';
export const FEED_VERSION = 1;

/** Where the editor listens, unless both sides are told another port. */
export const DEFAULT_PORT = 7439;
export const LOOPBACK = '127.0.0.1';
export const RECORDING_ENDING = '.espalier-recording';
export const MAX_RECORDING_BYTES = 256 * 1024 * 1024;

export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
/** A step with more is sent as several messages. */
export const MAX_ROWS = 10_000;
export const MAX_BREAKPOINTS = 1000;
/** In one `watch`, `survey` or `ask`. */
export const MAX_LISTED_AGENTS = 10_000;
/** Of all the trees in one feed together. */
export const MAX_FEED_NODES = 1_000_000;

/** What a host can do besides telling: go back to any step, hold its AI, take edits, load a pack. */
export const ABILITIES = ['replay', 'pause', 'edit', 'load'] as const;
export type Ability = (typeof ABILITIES)[number];

export interface Hello {
  readonly type: 'hello';
  readonly format: typeof FEED_FORMAT;
  readonly version: number;
  readonly host: 'arena' | 'game';
  /** For people, to tell two games apart. */
  readonly name: string;
  readonly can: readonly string[];
  /** The hashes of the trees in use. */
  readonly trees: readonly string[];
  /** The seconds that a step usually covers. It only scales views of steps that have not run. */
  readonly dt: number;
}

export interface StepMessage {
  readonly type: 'step';
  /** How many steps are complete, and the seconds that they have covered. */
  readonly step: number;
  readonly time: number;
  /** The rows came after that step and not in it: from the host, or by a person's hand. */
  readonly between?: 'host' | 'hand';
  /** A replay of what has been told before, for the sake of the watched agents. */
  readonly again?: boolean;
  /** The next message goes on with these rows. */
  readonly more?: boolean;
  readonly rows: readonly Row[];
}

export type PastStep = Pick<StepMessage, 'step' | 'time' | 'between' | 'rows'>;

/** The latest steps in which an agent did something before it was watched, from a keyframe on. */
export interface PastMessage {
  readonly type: 'past';
  readonly agent: number;
  readonly steps: readonly PastStep[];
}

/** How many agents a pack tuned in place and how many it made start over, or else why it changed nothing. */
export interface Loaded {
  readonly tuned: number;
  readonly swapped: number;
  readonly refusal?: string;
}

/** The last thing that either side says before it hangs up over a fault. */
export interface Bye {
  readonly type: 'bye';
  readonly reason: string;
}

export type FeedMessage =
  | Hello
  | StepMessage
  | PastMessage
  | Bye
  | ({ readonly type: 'loaded' } & Loaded)
  /** Steps have gone untold, since the debugger fell behind. */
  | { readonly type: 'dropped' }
  /** The first step waits for `ready`. */
  | { readonly type: 'waiting' }
  /** A pack's file. Its trees take the place of earlier ones with the same hashes. */
  | { readonly type: 'pack'; readonly bytes: Uint8Array }
  /** Takes the next tree's number, and its nodes the next numbers of nodes. */
  | { readonly type: 'tree'; readonly hash: string; readonly caller?: number }
  | { readonly type: 'name'; readonly entity: number; readonly name: string }
  | { readonly type: 'tasks'; readonly tasks: readonly (readonly [number, readonly number[]])[] }
  | { readonly type: 'bystanders'; readonly entities: readonly number[] }
  | ({ readonly type: 'memory' } & HostMemory)
  | { readonly type: 'held'; readonly held: boolean }
  /** A breakpoint's condition has no form for an agent whose keys have these types. */
  | { readonly type: 'untested'; readonly breakpoint: string; readonly types: KeyTypes }
  | { readonly type: 'refused'; readonly reason: string };

export interface HostMemory {
  readonly trees: readonly {
    readonly tree: number;
    readonly agents: number;
    readonly templateBytes: number;
    readonly instanceBytes: number;
    readonly blackboardBytes: number;
  }[];
  readonly pools: readonly {
    readonly blockBytes: number;
    readonly used: number;
    readonly capacity: number;
  }[];
}

/** A key that an agent has. With no `value` it is unset. */
export interface KeyState extends Typed {
  readonly name: string;
  readonly role: KeyRole;
  /** For a key that is private to one call of a subtree: its name there. */
  readonly ownName?: string;
  readonly value?: Value;
}

/** All of an agent that a debugger shows. The rows after it keep it up to date. */
export interface Keyframe {
  readonly for: 'watch' | 'survey';
  readonly tree: number;
  readonly clock: number;
  readonly stopped: boolean;
  /** Without services. */
  readonly running: readonly number[];
  /** The agent's clock at which each is due. */
  readonly timers: readonly (readonly [node: number, due: number])[];
  readonly keys: readonly KeyState[];
}

export type EventRow = readonly [kind: AgentEvent['event'], agent: number, ...members: unknown[]];

/** What changes an agent's state with no event. */
export type StateRow =
  | readonly ['keyframe', agent: number, Keyframe]
  | readonly ['key', agent: number, KeyState]
  | readonly ['drop', agent: number, name: string, role: KeyRole]
  | readonly ['timer', agent: number, node: number, due: number | null]
  | readonly ['clock', agent: number, clock: number]
  | readonly ['stop', agent: number]
  | readonly ['unwatch', agent: number];

// prettier-ignore
export type OutputRow = readonly [
  'output', agent: number | null, node: number | null, level: LogLevel, message: string,
  file: string | null, line: number | null,
];

// prettier-ignore
export type SpawnRow = readonly [
  'spawn', agent: number, entity: number, name: string, tree: number,
  squad?: string | null, presets?: readonly string[] | null,
];

export type Row =
  | EventRow
  | StateRow
  | OutputRow
  | SpawnRow
  | readonly ['squad', agent: number, squad: string | null]
  | readonly ['pace', agent: number, paused: boolean, interval: number]
  | readonly ['swap', agent: number, tree: number]
  | readonly ['despawn', agent: number]
  /** With how many of the agent's events, in this step's rows, came before the one that hit and after it. */
  | readonly ['hit', agent: number, breakpoint: string, before: number, after: number];

/** For each key that a condition names: its `briefType`, or null where the agent lacks it. */
export type KeyTypes = readonly (TypeOrName | null)[];

/** A breakpoint's condition. It travels as code, since a game has no expression parser. */
export interface FeedCondition {
  /** By the names that the node's own tree has for them. */
  readonly keys: readonly { readonly name: string; readonly role: KeyRole }[];
  /** A form with no expression says that such an agent cannot be tested. */
  readonly forms: readonly { readonly types: KeyTypes; readonly expression?: PackedExpression }[];
}

export const NODE_TRIGGERS = ['enter', 'success', 'failure', 'abort'] as const;
export type NodeTrigger = (typeof NODE_TRIGGERS)[number];

/** A node goes by its file and id here, so that a breakpoint can wait for a tree that is not yet in use. */
export type BreakpointTarget =
  | { readonly on: NodeTrigger; readonly tree: string; readonly node: string }
  | { readonly on: 'change'; readonly key: string };

export type FeedBreakpoint = BreakpointTarget & {
  readonly id: string;
  /** An agent's name. Left out: every agent. */
  readonly agent?: string;
  readonly condition?: FeedCondition;
};

export type EditCommand = { readonly agent: number } &
  /** With `all`, also for each other agent that has the key as the same type. */
  (
    | { readonly type: 'set'; readonly key: string; readonly value?: Value; readonly all?: boolean }
    | { readonly type: 'send'; readonly event: string }
    | { readonly type: 'force'; readonly node: number; readonly result: 'success' | 'failure' }
  );

export type Question =
  | { readonly type: 'ask'; readonly for: 'tasks'; readonly agents: readonly number[] }
  | { readonly type: 'ask'; readonly for: 'memory' | 'bystanders' };

export type FeedCommand =
  /** The answer to `hello`, with the hashes of the trees that need not be sent. */
  | { readonly type: 'start'; readonly version: number; readonly has: readonly string[] }
  /** Each list takes the place of the one before. */
  | { readonly type: 'watch' | 'survey'; readonly agents: readonly number[] }
  | { readonly type: 'breakpoints'; readonly breakpoints: readonly FeedBreakpoint[] }
  | Question
  | { readonly type: 'pause' | 'resume' | 'step' | 'ready' }
  | Bye
  | EditCommand
  | { readonly type: 'load'; readonly bytes: Uint8Array };
