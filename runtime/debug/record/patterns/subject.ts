import type { Node, NodeInfo, Template } from '../../../engine/template';
import type { Value } from '../../../expression/values';
import type { AgentEvent } from '../../wire/events';
import type { NodeIndex } from '../node-index';
import { TIME_SLACK } from '../step-times';

/** What surveyed agents did at one node. */
export interface Tally {
  readonly info: NodeInfo;
  entries: number;
  refusals: number;
  success: number;
  /** Its successes in a later step than that of its entry. */
  finishes: number;
  failure: number;
  aborted: number;
  running: number;
  /** Exit times less entry times. Adding the present time for each still running gives its seconds. */
  seconds: number;
}

/** Something that happened in `count` steps, from the time `first` to the time `last`, in the step `at`. */
export interface Streak {
  count: number;
  readonly first: number;
  last: number;
  at: number;
}

/** What one agent did at one node. */
export interface Visits {
  readonly node: Node;
  readonly isWork: boolean;
  /** Of all agents: first for this call of the node's file alone, then for the profile. */
  readonly tallies: readonly Tally[];
  isRunning: boolean;
  /** The time and the step of its latest entry. */
  since: number;
  sinceAt: number;
  /** The time of its latest exit, or else the earliest at which that could have been. */
  until: number;
  /** For a condition: its branch's successes in a row that changed nothing. */
  laps: number;
  success: number;
  failure: number;
  aborted: number;
  /** The steps in a row in which it was aborted, failed at once, or succeeded at once. */
  aborts: Streak | undefined;
  failures: Streak | undefined;
  successes: Streak | undefined;
}

export type Write = Extract<AgentEvent, { event: 'write' }>;

/** A task's failure or a condition's refusal. */
export interface Failure {
  readonly info: NodeInfo;
  readonly because: string | undefined;
  readonly at: number;
}

/** Since this time `branch` could have run, and `keeper` has run in its place. */
export interface Wait {
  readonly since: number;
  readonly branch: Node;
  readonly keeper: Node;
}

/** One surveyed agent. */
export class Subject {
  /** Of its keys that are set. A vector or a list is as it was when it became set. */
  readonly values = new Map<string, Value>();
  /** By key: the latest write that the survey was told. */
  readonly writes = new Map<string, Write>();
  /** By key: the time of that write. */
  readonly writtenAt = new Map<string, number>();
  readonly visits = new Map<NodeInfo, Visits>();
  /** Its running tasks that do something themselves. */
  readonly work = new Set<Visits>();
  /** The Tokens that it holds, and the states that it is in. */
  readonly stays = new Set<Visits>();
  /** The conditions whose latest answer was a refusal, each with its wait if it would pass by now. */
  readonly refused = new Map<Node, Wait | undefined>();
  /** The latest step in which a node of its own, other than a service, changed a key. */
  wroteAt = -1;
  /** The latest step in which a key was unset. */
  clearedAt = -1;
  /** Whether `refused` may need another look. */
  isStirred = false;
  /** The steps with failures since anything went well. */
  idle: Streak | undefined = undefined;
  lastFailure: Failure | undefined = undefined;
  lastTaskFailure: Failure | undefined = undefined;
  /** The latest step in which a task succeeded whose workings are unknown, such as a script. */
  opaqueAt = -1;

  constructor(
    /** What the windows know the agent by, which in a game is not its entity. */
    readonly id: number,
    readonly entity: number,
    readonly template: Template,
    /** The time from which it has been surveyed, or minus infinity if no cooldown had started by then. */
    readonly knownSince: number,
  ) {}

  isRunning({ info }: Node): boolean {
    return this.visits.get(info)?.isRunning === true;
  }

  /**
   * Leaves a pause, from the one time to the other, out of every duration that is being measured
   * for this agent.
   */
  standStill(from: number, to: number): void {
    const gap = (since: number) => to - Math.max(from, since);
    for (const visits of this.visits.values()) {
      if (!visits.isRunning) continue;
      for (const tally of visits.tallies) tally.seconds -= gap(visits.since);
      visits.since += gap(visits.since);
    }
    for (const [node, wait] of this.refused) {
      if (wait) this.refused.set(node, { ...wait, since: wait.since + gap(wait.since) });
    }
  }
}

/** What a pattern of each kind says beyond its node. */
export type Sign =
  | { readonly kind: 'flapping'; readonly by: NodeInfo; readonly keys: readonly string[] }
  | { readonly kind: 'idle' | 'failing'; readonly because: string | undefined }
  /** The node is a condition deep in `branch`, which its refusal failed. */
  | { readonly kind: 'undercut'; readonly branch: Node }
  | { readonly kind: 'restless'; readonly hidden: Failure | undefined }
  /** The node is a condition that held for `seconds` while `keeper` ran in place of `branch`. */
  | {
      readonly kind: 'waiting';
      readonly branch: Node;
      readonly keeper: Node;
      readonly seconds: number;
    }
  | { readonly kind: 'unfinished'; readonly limit: NodeInfo | undefined }
  | { readonly kind: 'value'; readonly key: string; readonly fault: string }
  | { readonly kind: 'token'; readonly task: NodeInfo | undefined; readonly seconds: number }
  | { readonly kind: 'state'; readonly seconds: number }
  /** The node is a condition, and `closer` the last task of its branch. */
  | { readonly kind: 'repeating'; readonly closer: NodeInfo }
  | { readonly kind: 'unheard' }
  | {
      readonly kind: 'twin';
      readonly of: 'key' | 'event';
      readonly name: string;
      readonly twin: string;
    }
  | {
      readonly kind: 'error';
      readonly message: string;
      readonly file?: string;
      readonly line?: number;
    };

/** A sign that some agents showed at a node, with the step and the keys of the first who did. */
export type Pattern = Sign & {
  readonly info: NodeInfo;
  readonly at: number;
  readonly values: Subject['values'];
  readonly writes: Subject['writes'];
  readonly subjects: Set<Subject>;
};

/** What the code that looks for patterns may ask of the survey. */
export interface Lookout {
  readonly nodes: NodeIndex;
  /** The step and the time of the event that is being looked at. */
  readonly at: number;
  readonly time: number;
  /** Files a pattern under `home`, by default its node, unless there is one of that kind already. */
  note(subject: Subject, info: NodeInfo, sign: Sign, home?: NodeInfo | string): void;
  /** How many agents hold a Token of this tag, or infinity where some are not surveyed. */
  holdersOf(tag: unknown): number;
  /** Counts one more of something that happened at a node, over all agents, and gives the count. */
  count(what: string, info: NodeInfo): number;
}

/** Something is stuck when it has gone the same way in this many steps, and for this long. */
export const STUCK = { failures: 10, seconds: 3 };

export function extended({ at, time }: Lookout, streak: Streak | undefined): Streak {
  if (!streak) return { count: 1, first: time, last: time, at };
  if (streak.at !== at) streak.count++;
  streak.at = at;
  streak.last = time;
  return streak;
}

export function isStuck({ count, first, last }: Streak, seconds = STUCK.seconds): boolean {
  return count >= STUCK.failures && last - first >= seconds - TIME_SLACK;
}
