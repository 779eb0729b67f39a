import { inspect } from '../engine/inspect';
import type { NodeInfo } from '../engine/template';
import type { TraceEvent } from '../engine/trace';
import type { Engine } from '../engine/world';
import type { Atlas } from './atlas';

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
  /** Exit steps less entry steps. Adding the present step for each still running gives its time. */
  steps: number;
}

/** A pattern that some agents showed at a node. */
export interface Sighting {
  readonly kind: 'flapping' | 'idle' | 'failing';
  readonly info: NodeInfo;
  /** For flapping, the node that did the aborting. */
  readonly by: NodeInfo | undefined;
  /** Those that it saw change; or those that a failing node read, and that were unset. */
  readonly keys: readonly string[];
  readonly at: number;
  readonly entities: Set<number>;
}

interface Streak {
  count: number;
  first: number;
  last: number;
}

interface Subject {
  readonly entity: number;
  readonly agent: number;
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

function extend(streak: Streak | undefined, at: number): Streak {
  if (!streak) return { count: 1, first: at, last: at };
  if (streak.last !== at) streak.count++;
  streak.last = at;
  return streak;
}

const fileKey = ({ tree, id }: NodeInfo) => `${tree}\n${id}`;

/** Counts what many agents do as it happens, in memory that does not grow with the run. */
export class Survey {
  readonly tallies = new Map<string, Tally>();
  readonly sightings = new Map<string, Sighting>();
  readonly subjects = new Map<number, Subject>();
  /** For each node, its own tally and those of the subtree calls that it heads. */
  private readonly counted = new WeakMap<NodeInfo, Tally[]>();

  constructor(
    private readonly world: Engine,
    private readonly atlas: Atlas,
    private readonly dt: number,
    readonly since: number,
  ) {}

  /** Follows the world's comings and goings. Call it between steps. */
  enrol(at: number, watched: number): void {
    const { world } = this;
    for (const agent of this.subjects.keys()) if (!world.has(agent)) this.subjects.delete(agent);
    if (world.has(watched)) this.admit(watched, at);
    if (this.subjects.size >= Math.min(SURVEY_SIZE, world.roster.size)) return;
    const others = world.agents().filter((agent) => !this.subjects.has(agent));
    // An even spread, since a scene lists its agents kind by kind.
    const stride = Math.max(1, others.length / (SURVEY_SIZE - this.subjects.size));
    for (let i = 0; i < others.length - 1e-6; i += stride) {
      this.admit(others[Math.floor(i)]!, at);
    }
  }

  tallyOf(info: NodeInfo): Tally | undefined {
    return this.tallies.get(fileKey(info));
  }

  isFailing(info: NodeInfo): boolean {
    return this.sightings.has(`failing\n${fileKey(info)}`);
  }

  hear(event: TraceEvent, at: number): void {
    if (event.event === 'write') return;
    const subject = this.subjects.get(event.agent);
    if (!subject) return;
    if (event.event === 'service') this.talliesOf(event.node)[0]!.entries++;
    else if (event.event === 'enter') this.enter(subject, event.node, at);
    else if (event.event === 'exit') this.exit(subject, event, at);
    else if (event.event === 'abort') this.abort(subject, event, at);
    else if (event.event === 'refuse') {
      for (const tally of this.talliesOf(event.node)) tally.refusals++;
      this.fail(subject, event.node, at);
    }
  }

  private admit(agent: number, at: number): void {
    const { world } = this;
    if (this.subjects.has(agent)) return;
    const entity = world.visit(agent, (run) => run.entity);
    const subject = {
      entity,
      agent,
      busy: 0,
      newest: undefined,
      newestAt: 0,
      idle: undefined,
      lastFailed: undefined,
      aborts: new Map(),
      failures: new Map(),
    };
    this.subjects.set(agent, subject);
    for (const info of inspect(world, agent).running) {
      if (info.kind !== 'service') this.enter(subject, info, at);
    }
  }

  private enter(subject: Subject, info: NodeInfo, at: number): void {
    if (this.atlas.isWork(info)) {
      subject.busy++;
      subject.newest = info;
      subject.newestAt = at;
    }
    for (const tally of this.talliesOf(info)) {
      tally.entries++;
      tally.running++;
      tally.steps -= at;
    }
  }

  private exit(subject: Subject, event: TraceEvent & { event: 'exit' }, at: number): void {
    const { node: info, status } = event;
    for (const tally of this.talliesOf(info)) {
      tally[status]++;
      if (status === 'failure') tally.because = event.because;
      tally.running--;
      tally.steps += at;
    }
    if (!this.atlas.isWork(info)) return;
    subject.busy--;
    if (status === 'failure') this.fail(subject, info, at);
    else subject.idle = undefined;
    // A task that got as far as running did some work, however it ended.
    const atOnce = subject.newest === info && subject.newestAt === at;
    if (status !== 'failure' || !atOnce || this.atlas.traitsOf(info).failsByDesign) {
      return void subject.failures.delete(info);
    }
    const streak = extend(subject.failures.get(info), at);
    subject.failures.set(info, streak);
    if (this.isStuck(streak)) this.sight('failing', subject, info, at);
  }

  private fail(subject: Subject, info: NodeInfo, at: number): void {
    const again = subject.idle?.last === at;
    subject.idle = subject.busy > 0 ? undefined : extend(subject.idle, at);
    // What failed last in the step before is what left the tree with nothing to do.
    if (subject.idle && !again && this.isStuck(subject.idle)) {
      this.sight('idle', subject, subject.lastFailed!, at);
    }
    subject.lastFailed = info;
  }

  private abort(subject: Subject, event: TraceEvent & { event: 'abort' }, at: number): void {
    const { node, by, reason, keys } = event;
    if (!by || this.atlas.traitsOf(by).abortsByDesign) return;
    if (reason === 'self' && this.atlas.nodeOf(by)?.retrigger) return;
    const before = subject.aborts.get(node);
    const soon = before && (at - before.last) * this.dt <= FLAPPING.seconds;
    const streak = extend(soon ? before : undefined, at);
    subject.aborts.set(node, streak);
    if (streak.count >= FLAPPING.aborts) this.sight('flapping', subject, node, at, by, keys);
  }

  private isStuck({ count, first, last }: Streak): boolean {
    return count >= STUCK.failures && (last - first) * this.dt >= STUCK.seconds;
  }

  private sight(
    kind: Sighting['kind'],
    { entity, agent }: Subject,
    info: NodeInfo,
    at: number,
    by?: NodeInfo,
    changed?: readonly string[],
  ): void {
    // Branches that abort each other in turn are one finding, so it is filed under their parent.
    const home = kind === 'flapping' ? (this.atlas.nodeOf(info)?.parent?.info ?? info) : info;
    const key = `${kind}\n${fileKey(home)}`;
    const known = this.sightings.get(key);
    if (known) return void known.entities.add(entity);
    const keys =
      changed ?? this.atlas.keysReadBy(info).filter((name) => !this.world.isSet(agent, name));
    this.sightings.set(key, { kind, info, by, keys, at, entities: new Set([entity]) });
  }

  private talliesOf(node: NodeInfo): Tally[] {
    let tallies = this.counted.get(node);
    if (tallies) return tallies;
    tallies = [node, ...this.atlas.callsHeadedBy(node)].map((info) => {
      const counts = { entries: 0, refusals: 0, success: 0, failure: 0, aborted: 0 };
      const tally = this.tallyOf(info) ?? { info, ...counts, running: 0, steps: 0 };
      this.tallies.set(fileKey(info), tally);
      return tally;
    });
    this.counted.set(node, tallies);
    return tallies;
  }
}
