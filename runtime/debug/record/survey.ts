import type { NodeInfo } from '../../engine/template';
import type { AgentEvent } from '../wire/events';
import type { KeyState } from '../wire/messages';
import type { AgentState } from './agent-state';
import type { NodeIndex } from './node-index';
import type { Population } from './population';
import { TIME_SLACK } from './step-times';

/** Tracing costs time, so in a crowd only this many agents are surveyed, and those once watched. */
export const SURVEY_SIZE = 200;

/** A branch flaps when it is aborted this often, each time this soon after the last. */
export const FLAPPING = { aborts: 8, seconds: 1.25 };
/** An agent or a task is stuck when it has only failed, in this many steps and for this long. */
export const STUCK = { failures: 10, seconds: 3 };

/** What all surveyed agents did at one node of one file. */
export interface Tally {
  readonly info: NodeInfo;
  entries: number;
  refusals: number;
  success: number;
  failure: number;
  /** The reason that the task gave for its latest failure. */
  because?: string;
  aborted: number;
  running: number;
  /** Exit times less entry times. Adding the present time for each still running gives its seconds. */
  seconds: number;
}

/** A pattern that some agents showed at a node. */
export interface Pattern {
  readonly kind: 'flapping' | 'idle' | 'failing';
  readonly info: NodeInfo;
  /** For flapping, the node that did the aborting. */
  readonly by: NodeInfo | undefined;
  /** Those that it saw change; or those that a failing node read, and that were unset. */
  readonly keys: readonly string[];
  readonly at: number;
  readonly entities: Set<number>;
}

/** Something that happened in `count` steps, from the time `first` to the time `last`, in the step `at`. */
interface Streak {
  count: number;
  readonly first: number;
  last: number;
  at: number;
}

interface Subject {
  readonly entity: number;
  /** The names of its keys that are set. */
  readonly setKeys: Set<string>;
  busy: number;
  /** The task that was entered last, and when. */
  newest: NodeInfo | undefined;
  newestAt: number;
  /** The steps with failures since anything went well. */
  idle: Streak | undefined;
  lastFailed: NodeInfo | undefined;
  readonly aborts: Map<NodeInfo, Streak>;
  /** By task: the steps in a row in which it failed as soon as it was entered. */
  readonly failures: Map<NodeInfo, Streak>;
}

const fileKey = ({ tree, id }: NodeInfo) => `${tree}\n${id}`;

/** Counts what many agents do as it happens, in memory that does not grow with the run. */
export class Survey {
  readonly tallies = new Map<string, Tally>();
  readonly patterns = new Map<string, Pattern>();
  private readonly subjects = new Map<number, Subject>();
  /** The agents that the host has been asked to tell of, and the population's version at the time. */
  private readonly chosen = new Set<number>();
  private chosenFrom = -1;
  /** The step and the time of the event in hand. */
  private at = 0;
  private time = 0;
  /** For each node, its own tally and those of the subtree calls that it heads. */
  private readonly counted = new WeakMap<NodeInfo, Tally[]>();

  constructor(
    private readonly nodes: NodeIndex,
    readonly since: number,
    private readonly most = SURVEY_SIZE,
  ) {}

  get size(): number {
    return this.subjects.size;
  }

  /** Follows the world's comings and goings. Gives the agents to survey, if any of them is new. */
  choose({ living, version }: Population, watched: Iterable<number>): number[] | undefined {
    const { chosen } = this;
    const before = chosen.size;
    for (const agent of watched) if (living.has(agent)) chosen.add(agent);
    if (version !== this.chosenFrom && chosen.size < Math.min(this.most, living.size)) {
      const others = [...living.keys()].filter((agent) => !chosen.has(agent));
      // An even spread, since a scene lists its agents kind by kind.
      const stride = Math.max(1, others.length / (this.most - chosen.size));
      for (let i = 0; i < others.length - 1e-6; i += stride) chosen.add(others[Math.floor(i)]!);
    }
    this.chosenFrom = version;
    return chosen.size > before ? [...chosen] : undefined;
  }

  /** Takes an agent's keyframe: its first, or one that follows a swap or a tune. */
  admit(agent: number, entity: number, state: AgentState, at: number, time: number): void {
    const subject = {
      entity,
      setKeys: new Set<string>(),
      busy: 0,
      newest: undefined,
      newestAt: 0,
      idle: undefined,
      lastFailed: undefined,
      aborts: new Map(),
      failures: new Map(),
    };
    // What runs after a tune was counted when it was entered.
    const isCounted = this.subjects.has(agent);
    this.subjects.set(agent, subject);
    [this.at, this.time] = [at, time];
    for (const key of state.keys.values()) this.noteKey(agent, key);
    for (const info of state.running) {
      if (!isCounted) this.enter(subject, info);
      else if (this.nodes.isWork(info)) subject.busy++;
    }
  }

  dismiss(agent: number): void {
    this.subjects.delete(agent);
    this.chosen.delete(agent);
  }

  noteKey(agent: number, { name, role, value }: Pick<KeyState, 'name' | 'role' | 'value'>): void {
    const setKeys = role === 'key' ? this.subjects.get(agent)?.setKeys : undefined;
    if (value === undefined) setKeys?.delete(name);
    else setKeys?.add(name);
  }

  tallyOf(info: NodeInfo): Tally | undefined {
    return this.tallies.get(fileKey(info));
  }

  isFailing(info: NodeInfo): boolean {
    return this.patterns.has(`failing\n${fileKey(info)}`);
  }

  hear(agent: number, event: AgentEvent, at: number, time: number): void {
    if (event.event === 'write') {
      return this.noteKey(agent, { name: event.key, role: event.role, value: event.value });
    }
    const subject = this.subjects.get(agent);
    if (!subject) return;
    this.at = at;
    this.time = time;
    if (event.event === 'service') this.talliesOf(event.node)[0]!.entries++;
    else if (event.event === 'enter') this.enter(subject, event.node);
    else if (event.event === 'exit') this.exit(subject, event);
    else if (event.event === 'abort') this.abort(subject, event);
    else if (event.event === 'refuse') {
      for (const tally of this.talliesOf(event.node)) tally.refusals++;
      this.fail(subject, event.node);
    }
  }

  private enter(subject: Subject, info: NodeInfo): void {
    if (this.nodes.isWork(info)) {
      subject.busy++;
      subject.newest = info;
      subject.newestAt = this.at;
    }
    for (const tally of this.talliesOf(info)) {
      tally.entries++;
      tally.running++;
      tally.seconds -= this.time;
    }
  }

  private exit(subject: Subject, event: AgentEvent & { event: 'exit' }): void {
    const { node: info, status } = event;
    for (const tally of this.talliesOf(info)) {
      tally[status]++;
      if (status === 'failure') tally.because = event.because;
      tally.running--;
      tally.seconds += this.time;
    }
    if (!this.nodes.isWork(info)) return;
    subject.busy--;
    if (status === 'failure') this.fail(subject, info);
    else subject.idle = undefined;
    // A task that got as far as running did some work, however it ended.
    const atOnce = subject.newest === info && subject.newestAt === this.at;
    if (status !== 'failure' || !atOnce || this.nodes.traitsOf(info).failsByDesign) {
      return void subject.failures.delete(info);
    }
    const streak = this.extend(subject.failures.get(info));
    subject.failures.set(info, streak);
    if (this.isStuck(streak)) this.notePattern('failing', subject, info);
  }

  private fail(subject: Subject, info: NodeInfo): void {
    const again = subject.idle?.at === this.at;
    subject.idle = subject.busy > 0 ? undefined : this.extend(subject.idle);
    // What failed last in the step before is what left the tree with nothing to do.
    if (subject.idle && !again && this.isStuck(subject.idle)) {
      this.notePattern('idle', subject, subject.lastFailed!);
    }
    subject.lastFailed = info;
  }

  private abort(subject: Subject, event: AgentEvent & { event: 'abort' }): void {
    const { node, by, reason, keys } = event;
    if (!by || this.nodes.traitsOf(by).abortsByDesign) return;
    if (reason === 'self' && this.nodes.nodeOf(by)?.retrigger) return;
    const before = subject.aborts.get(node);
    const soon = before && this.time - before.last <= FLAPPING.seconds + TIME_SLACK;
    const streak = this.extend(soon ? before : undefined);
    subject.aborts.set(node, streak);
    if (streak.count >= FLAPPING.aborts) this.notePattern('flapping', subject, node, by, keys);
  }

  private extend(streak: Streak | undefined): Streak {
    const { at, time } = this;
    if (!streak) return { count: 1, first: time, last: time, at };
    if (streak.at !== at) streak.count++;
    streak.at = at;
    streak.last = time;
    return streak;
  }

  private isStuck({ count, first, last }: Streak): boolean {
    return count >= STUCK.failures && last - first >= STUCK.seconds - TIME_SLACK;
  }

  private notePattern(
    kind: Pattern['kind'],
    { entity, setKeys }: Subject,
    info: NodeInfo,
    by?: NodeInfo,
    changed?: readonly string[],
  ): void {
    // Branches that abort each other in turn are one finding, so it is filed under their parent.
    const home = kind === 'flapping' ? (this.nodes.nodeOf(info)?.parent?.info ?? info) : info;
    const key = `${kind}\n${fileKey(home)}`;
    const known = this.patterns.get(key);
    if (known) return void known.entities.add(entity);
    const keys = changed ?? this.nodes.keysReadBy(info).filter((name) => !setKeys.has(name));
    this.patterns.set(key, { kind, info, by, keys, at: this.at, entities: new Set([entity]) });
  }

  private talliesOf(node: NodeInfo): Tally[] {
    let tallies = this.counted.get(node);
    if (tallies) return tallies;
    tallies = [node, ...this.nodes.callsHeadedBy(node)].map((info) => {
      const counts = { entries: 0, refusals: 0, success: 0, failure: 0, aborted: 0 };
      const tally = this.tallyOf(info) ?? { info, ...counts, running: 0, seconds: 0 };
      this.tallies.set(fileKey(info), tally);
      return tally;
    });
    this.counted.set(node, tallies);
    return tallies;
  }
}
