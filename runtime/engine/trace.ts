import type { Value } from '../expression/values';
import type { Ending } from './behaviour';
import type { KeyRole } from './key-table';
import type { SignalName } from './names';
import type { NodeInfo } from './template';

/**
 * - `self`, `lowerPriority`: the observer `by` fired.
 * - `continuous`: the condition `by` stopped passing.
 * - `rule`: the composite, decorator or dynamic subtree `by` followed its own rule.
 * - `host`: the game aborted, despawned or swapped the agent.
 */
export type AbortReason = 'self' | 'lowerPriority' | 'continuous' | 'rule' | 'host';

/** Why the host aborted an agent. `reload` is a swap to another version of the same tree. */
export type HostReason = 'abort' | 'swap' | 'reload' | 'despawn';

/** What a traced agent did. More kinds and members may be added. */
export type Happening =
  | { readonly event: 'enter'; readonly node: NodeInfo }
  /** `because` is a failed task's own reason, in words for people, where it gave one. */
  | {
      readonly event: 'exit';
      readonly node: NodeInfo;
      readonly status: Ending;
      readonly because?: string;
    }
  | { readonly event: 'service'; readonly node: NodeInfo }
  /** A condition did not pass. With `blocks`, that kept the named observer from taking over. */
  | { readonly event: 'refuse'; readonly node: NodeInfo; readonly blocks?: NodeInfo }
  /** Comes before the exits of the branch that `node` heads. `keys` are those an observer saw change. */
  | {
      readonly event: 'abort';
      readonly node: NodeInfo;
      readonly reason: AbortReason;
      readonly by: NodeInfo | undefined;
      readonly keys: readonly string[];
      /** The observer looked because its test had been tuned. */
      readonly tuned?: true;
    }
  /** A state machine made the state `to` pending. `cause` is the event, the expression or the result. */
  | {
      readonly event: 'transition';
      readonly node: NodeInfo;
      readonly to: string;
      readonly trigger: 'on' | 'when' | 'after';
      readonly cause: string;
    }
  /** A Utility Selector scored its children. `running` and `best` are child numbers, where it has such. */
  | {
      readonly event: 'scores';
      readonly node: NodeInfo;
      readonly children: readonly ScoredChild[];
      readonly running: number | undefined;
      readonly best: number | undefined;
    }
  /** An Uninterruptible begins to hold, or stops while it still runs. */
  | { readonly event: 'hold'; readonly node: NodeInfo; readonly holding: boolean }
  /** An observer saw these keys change, and is not tested while a node that it could abort is held. */
  | { readonly event: 'wait'; readonly node: NodeInfo; readonly keys: readonly string[] }
  /** A Token was tested and did not pass. `holders` are the other agents that hold its tag. */
  | {
      readonly event: 'token';
      readonly node: NodeInfo;
      readonly tag: string;
      readonly holders: readonly number[];
    }
  /** A key changed. A value that is missing is unset. `during` is the event whose `set` wrote it. */
  | ({
      readonly event: 'write';
      readonly key: string;
      readonly role: Exclude<KeyRole, 'token'>;
      readonly value: Value | undefined;
      readonly previous: Value | undefined;
      readonly during: string | undefined;
    } & Author)
  | ({ readonly event: 'event'; readonly name: string } & Author)
  | { readonly event: 'signal'; readonly name: string; readonly node: NodeInfo | undefined }
  | ({ readonly event: 'log' } & LogEntry)
  | ({ readonly event: 'error' } & Fault);

/** What one factor came to: its expression's value, and what the score was multiplied by. */
export type FactorValue = readonly [input: number, output: number];

/** A child that is out, or whose stack refused, is not worked out: it has no weight and no factors. */
export interface ScoredChild {
  /** With the commitment, for the running child. */
  readonly score: number;
  readonly weight: number;
  readonly factors: readonly FactorValue[];
  readonly out: boolean;
  readonly refusedBy: NodeInfo | undefined;
}

/** The node that was running, and whose it is. Both are missing for the game's own calls. */
export interface Author {
  readonly by: NodeInfo | undefined;
  readonly byAgent: number | undefined;
}

/** `step` counts from 0. What happens between steps belongs to the coming one. */
export type TraceEvent = Happening & { readonly step: number; readonly agent: number };

export type LogLevel = 'trace' | 'debug' | 'info' | 'warn' | 'error' | 'critical';

/** A line of a script. */
export interface ScriptPlace {
  readonly file?: string;
  readonly line?: number;
}

export interface LogEntry extends ScriptPlace {
  /** Missing when no agent's tree was running, as in an entity's own script. */
  readonly agent?: number;
  readonly node?: NodeInfo;
  readonly level: LogLevel;
  readonly message: string;
}

export interface Fault extends ScriptPlace {
  readonly agent?: number;
  readonly node?: NodeInfo;
  readonly message: string;
  /** What game code threw. */
  readonly cause?: unknown;
}

export interface Signal {
  readonly name: SignalName;
  /** An entity. */
  readonly sender: number;
  readonly data: Readonly<Record<string, unknown>>;
}
