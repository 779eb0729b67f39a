import type { ScoredChild } from '../engine/trace';
import type { Problem } from '../document/problem';
import type { TreeDocument } from '../document/tree';
import type { Typed, Value } from '../expression/values';
import { NODE_TRIGGERS, type BreakpointTarget, type NodeTrigger } from './wire/messages';
import type { HostMemory } from './wire/messages';

// What the debugger's windows and the session that holds a recording say to each other, as plain data.
// Commands go to the session. Each report replaces the last one of its type.

/**
 * A point of a run: after `at` steps and the inputs that followed them or, with `event`, just after
 * that one of the watched agent's events in the last of those steps, counted from 0.
 */
export interface Moment {
  readonly at: number;
  readonly event?: number;
}

export interface NodeRef {
  /** The node's own file. */
  readonly tree: string;
  readonly node: string;
  /** The ids of the subtree calls that lead to it from the agent's tree. Left out: any way. */
  readonly calls?: readonly string[];
}

/** Plain words, or words that stand for something that a debugger can show. */
export type Phrase =
  | string
  | ({ readonly text: string } & (
      | { readonly node: NodeRef }
      | { readonly key: string }
      | { readonly script: string; readonly line?: number }
      | { readonly moment: Moment }
    ));

export type Sentence = readonly Phrase[];

export { NODE_TRIGGERS, type NodeTrigger };

export type Breakpoint = {
  readonly id: string;
  readonly disabled?: boolean;
  /** An expression over the agent's blackboard as it is at the event. */
  readonly condition?: string;
  /** An agent's name. Left out: every agent. */
  readonly agent?: string;
} & BreakpointTarget;

/** These act on the watched agent. Made in the past, one drops the rest of the run. */
export type Intervention =
  /** With no `value`, unsets the key. With `all`, it is for each agent that has the key as that type. */
  | { readonly type: 'set'; readonly key: string; readonly value?: Value; readonly all?: boolean }
  | { readonly type: 'send'; readonly event: string }
  | { readonly type: 'force'; readonly node: NodeRef; readonly result: 'success' | 'failure' };

export type Command =
  | Intervention
  | { readonly type: 'resume' | 'pause' }
  /** As a multiple of real time. */
  | { readonly type: 'speed'; readonly speed: number }
  | ({ readonly type: 'seek'; readonly agent?: number } & Moment)
  | { readonly type: 'move'; readonly by: 'step' | 'event'; readonly direction: 1 | -1 }
  | { readonly type: 'watch'; readonly agent: number }
  | { readonly type: 'breakpoints'; readonly breakpoints: readonly Breakpoint[] }
  /** With no `interest`, only what an editor needs is worked out and sent. */
  | { readonly type: 'attend'; readonly interest?: Interest };

/** What a debugger has on show. */
export interface Interest {
  /** The agents whose tasks it wants. */
  readonly agents: readonly number[];
  /** The node to explain. */
  readonly node?: NodeRef;
  /** The key to tell the story of. */
  readonly key?: string;
  /** How many seconds the timeline covers. */
  readonly span: number;
  /** The agents that have been added to the timeline. The watched one may be among them. */
  readonly added?: readonly number[];
  /** The names of the keys that the timeline plots. */
  readonly plotted?: readonly string[];
}

export interface Reports {
  status: Status;
  /** The trees as they were at the moment on show, by path. */
  trees: Readonly<Record<string, TreeDocument>>;
  roster: readonly AgentEntry[];
  /** What each agent that was asked for is doing. */
  tasks: readonly (readonly [agent: number, task: string])[];
  /** Null when the watched agent does not exist at this moment. */
  agent: AgentView | null;
  why: Why;
  /** The watched agent's. */
  timeline: Timeline;
  /** Those of the other agents that have been added to it. */
  timelines: readonly Timeline[];
  /** The round times on the timeline, each with its place among the steps. */
  ticks: readonly (readonly [at: number, time: number])[];
  log: readonly LogLine[];
  breakpoints: Readonly<Record<string, BreakpointState>>;
  insights: Insights;
  memory: Memory;
  /** An intervention that changed nothing. */
  refusal: readonly Problem[];
}

export type ReportOf<Table> = {
  [Type in keyof Table]: { readonly type: Type; readonly body: Table[Type] };
}[keyof Table];

export type Report = ReportOf<Reports>;

export interface Status extends Moment {
  readonly playing: boolean;
  /** The earliest step that can be shown. Left out, 0. */
  readonly start?: number;
  /** How many steps the whole run has. */
  readonly end: number;
  /** The world's time, in seconds, at this moment and at the end. */
  readonly time: number;
  readonly endTime: number;
  readonly speed: number;
  /** The speed that play reaches, while it cannot keep up with `speed`. */
  readonly reached?: number;
  readonly watched?: number;
  /** Where a long replay is heading. */
  readonly seeking?: number;
  /** The breakpoint at which play stands. */
  readonly hit?: string;
}

export interface AgentEntry {
  /** Never used for another agent in the same run. */
  readonly id: number;
  readonly name: string;
  readonly tree: string;
  /** Left out, it is the `id`. */
  readonly entity?: number;
  readonly squad?: string;
  readonly presets?: readonly string[];
}

/** `path` is a node that runs because something under it does, and `refused` a condition that said no. */
export type NodeStatus = 'running' | 'path' | 'success' | 'failure' | 'aborted' | 'refused';

export interface AgentView {
  readonly id: number;
  readonly name: string;
  /** Where a game has paused it, or given it an interval: that, in a few words. */
  readonly pace?: string;
  /** The agent's own tree first, then each subtree call that it has been in. */
  readonly scopes: readonly Scope[];
  /** The node of the event on show, or else a task that runs, or else where the agent was last. */
  readonly current?: NodeRef;
  /** From the top of its tree down to the composite or task at `current`. */
  readonly path: readonly PathPart[];
  /** The running tasks. */
  readonly tasks: readonly { readonly node: NodeRef; readonly title: string }[];
  readonly keys: readonly KeyView[];
  readonly timestamps: readonly TimestampView[];
  /** The events that its trees name. */
  readonly events: readonly string[];
  /** The names of the entities that its keys hold, and of a few that run no tree. */
  readonly entities: readonly (readonly [entity: number, name: string])[];
}

export interface PathPart {
  readonly node: NodeRef;
  readonly title: string;
  /** The path goes on in this tree. `number` counts, from 1, the calls in a file that share a title. */
  readonly call?: { readonly tree: string; readonly number?: number };
}

/** What made a condition or a Check say no. */
export interface RefusalView {
  /** Of an expression that asks several things, the one that was false. */
  readonly clause?: string;
  /** The keys that it read, by their names in its own tree. */
  readonly values: readonly (readonly [key: string, value: string])[];
  readonly token?: { readonly taken: number; readonly of: number; readonly holders: string };
  /** Its keys have changed since, and an Uninterruptible keeps it from being tested. */
  readonly waits?: true;
}

/** One use of one tree. */
export interface Scope {
  readonly tree: string;
  readonly calls: readonly string[];
  readonly running: boolean;
  readonly statuses: readonly (readonly [node: string, status: NodeStatus])[];
  readonly secondsLeft: readonly (readonly [node: string, seconds: number])[];
  /** The world's time at which each running composite, task and call was entered. */
  readonly since: readonly (readonly [node: string, time: number])[];
  /** Of each branch that was refused, the latest test that did so. */
  readonly refusals: readonly (readonly [node: string, RefusalView])[];
  /** The tasks that failed and said why. */
  readonly reasons: readonly (readonly [node: string, reason: string])[];
  /** Each Token that the agent holds, with how many may hold it. */
  readonly tokens: readonly (readonly [node: string, count: number])[];
  /** The latest scoring of each Utility Selector's children, by the ids of its direct children. */
  readonly scores: readonly (readonly [child: string, ScoreView])[];
  /** The latest scoring of each node that picks the best item of a list. */
  readonly candidates: readonly (readonly [node: string, CandidatesView])[];
  /** The last transition of each state machine, since it was entered. */
  readonly transitions: readonly (readonly [machine: string, TransitionView])[];
}

export interface TransitionView {
  /** A state's id. Left out where the record does not reach back to it. */
  readonly from?: string;
  readonly to: string;
  readonly trigger: 'on' | 'when' | 'after';
  /** The event, the expression or the result. */
  readonly cause: string;
  readonly time: number;
}

export interface ScoreView extends Omit<ScoredChild, 'refusedBy'> {
  /** It won that scoring. */
  readonly best: boolean;
  readonly refusedBy?: NodeRef;
  /** The expression of each factor, as it was then. */
  readonly sources: readonly string[];
  /** The seconds since. */
  readonly age: number;
}

export interface CandidatesView {
  readonly itemType: Typed['item'];
  /** In the list's order. One that is `out` did not pass the node's filter. */
  readonly items: readonly (Omit<ScoreView, 'age'> & {
    readonly value: Value | undefined;
    readonly title: string;
  })[];
  readonly age: number;
}

export interface KeyView extends Typed {
  readonly name: string;
  /** For a key that is private to one call of a subtree: its name there. */
  readonly ownName?: string;
  /** The agent's tree shares it with the squad. */
  readonly squad?: true;
  /** Left out while it is unset. */
  readonly value?: Value;
  /** Its latest change on record. */
  readonly changed?: Moment & { readonly time: number };
}

export interface TimestampView {
  readonly name: string;
  /** Seconds since it was set. */
  readonly age: number | 'never' | 'cleared';
}

export interface Why {
  /** What happened at this very moment, when that is an event. */
  readonly event?: Sentence;
  /** Why the node that was asked for runs, or why not. */
  readonly node?: Sentence;
  /** The key that was asked for. */
  readonly key?: KeyStory;
  /** The latest aborts up to this moment, newest first. */
  readonly aborts: readonly Occurrence[];
  /** Nothing is known of the steps up to this one. Left out where the agent does not exist. */
  readonly recordedFrom?: number;
}

/** Something that happened, or the latest of `count` like things in a row. */
export interface Occurrence {
  readonly moment: Moment;
  readonly time: number;
  readonly sentence: Sentence;
  readonly count: number;
}

export interface KeyStory {
  /** Its value, and who writes and reads it. */
  readonly sentence: Sentence;
  /** Its latest changes, newest first. */
  readonly history: readonly Occurrence[];
}

/** The steps after `from`, up to and including `to`. */
export interface Steps {
  readonly from: number;
  readonly to: number;
}

export interface Timeline extends Steps {
  readonly agent?: { readonly id: number; readonly name: string };
  /** The parts of the agent's life for which its events are not at hand. */
  readonly gaps: readonly Steps[];
  /** Its state, or else its top branch. */
  readonly states: readonly Bar[];
  /** Its tasks. */
  readonly bars: readonly Bar[];
  readonly marks: readonly Mark[];
  readonly plots: readonly Plot[];
}

/** One run of a node or, with `parts`, several that are too brief to draw apart. */
export interface Bar extends Steps {
  readonly title: string;
  readonly lane: number;
  readonly seconds: number;
  /** Of several, the worst. */
  readonly status: Exclude<NodeStatus, 'path'>;
  /** How often each node ended in each way, the worst first. Only the first few are listed. */
  readonly parts?: readonly (Pick<Bar, 'title' | 'status'> & { readonly count: number })[];
  /** For a state: a number that tells it from its siblings, and is the same for every agent of its tree. */
  readonly hue?: number;
}

export interface Mark {
  readonly kind: 'abort' | 'write' | 'event';
  readonly moment: Moment;
  readonly text: string;
  /** It is the first of this many that are too close to draw apart. */
  readonly count: number;
  /** What was aborted. */
  readonly node?: NodeRef;
}

/** A number's value from this step on. It is null where there is none. */
export type PlotPoint = readonly [at: number, value: number | null];

/** The steps for which a key held one value or, with `isMany`, several that are too brief to draw apart. */
export interface Segment extends Steps {
  readonly text: string;
  readonly isMany?: true;
}

export type Plot = { readonly name: string } & (
  | { readonly look: 'line'; readonly points: readonly PlotPoint[] }
  | { readonly look: 'segments'; readonly segments: readonly Segment[] }
);

export interface LogLine {
  readonly at: number;
  readonly time: number;
  readonly level: 'info' | 'warn' | 'error';
  readonly message: string;
  /** How many times in a row it came. */
  readonly count: number;
  readonly agent?: { readonly id: number; readonly name: string };
  readonly source?: Extract<Phrase, object>;
}

export interface BreakpointState {
  readonly hits: number;
  /** Why its condition cannot be tested. */
  readonly fault?: string;
}

export interface Insights {
  /** Findings and the profile cover this many agents, since this step. */
  readonly surveyed: number;
  readonly since: number;
  readonly seconds: number;
  /** The tasks of the trees in use, and how many of them have run. Nothing is known of the others. */
  readonly tasks: number;
  readonly tasksRun: number;
  readonly findings: readonly Finding[];
  readonly profile: readonly NodeProfile[];
}

/** Each kind of finding, with its heading. */
export const FINDING_TITLES = {
  error: 'Error',
  flapping: 'Flapping',
  stuck: 'Stuck failing',
  restless: 'Ends at once',
  repeating: 'Never done',
  blocked: 'Held back',
  unreached: 'Never reached',
  unfinished: 'Never finishes',
  token: 'Token kept',
  state: 'State never left',
  value: 'Odd value',
  unheard: 'Reached nobody',
  name: 'Near name',
};

/** An edit to one node's parameters. One that is `undefined` goes back to its default. */
export interface FindingFix {
  readonly title: string;
  readonly node: NodeRef;
  readonly params: Readonly<Record<string, unknown>>;
}

export interface Finding {
  readonly kind: keyof typeof FINDING_TITLES;
  readonly fix?: FindingFix;
  readonly node: NodeRef;
  readonly sentence: Sentence;
  /** Who showed it, and when the first of them did. */
  readonly agents: readonly number[];
  readonly at?: number;
}

export interface NodeProfile {
  readonly node: NodeRef;
  readonly title: string;
  /** For a service, its runs. */
  readonly entries: number;
  /** Simulated seconds spent running, summed over agents. */
  readonly seconds: number;
  readonly success: number;
  readonly failure: number;
  readonly aborted: number;
}

export interface Memory {
  readonly templates: readonly {
    readonly tree: string;
    readonly nodes: number;
    readonly agents: number;
    /** An estimate. The other sizes are exact, and for each agent. */
    readonly templateBytes: number;
    readonly instanceBytes: number;
    readonly blackboardBytes: number;
  }[];
  readonly pools: HostMemory['pools'];
  readonly checkpoints: number;
  readonly checkpointBytes: number;
  readonly recordedEvents: number;
}

export function plainText(sentence: Sentence): string {
  return sentence.map((phrase) => (typeof phrase === 'string' ? phrase : phrase.text)).join('');
}

/** Steps are numbered from 0, as in a trace. */
export function stepName(at: number): string {
  return at === 0 ? 'the start' : `step ${at - 1}`;
}
