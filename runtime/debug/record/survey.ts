import type { NodeInfo, Template } from '../../engine/template';
import type { AgentEvent } from '../wire/events';
import type { KeyState } from '../wire/messages';
import type { AgentState } from './agent-state';
import { placeOf, type NodeIndex } from './node-index';
import { aborted, cooledDown, failed, outcomesOf, succeededAtOnce } from './patterns/endings';
import { lapped, taskFailed, UNHEARD } from './patterns/endings';
import { lookAtStay, lookAtWork } from './patterns/lasting';
import { Subject, type Lookout, type Pattern, type Sign } from './patterns/subject';
import type { Tally, Visits, Write } from './patterns/subject';
import { lookAtName } from './patterns/twins';
import { lookForWaiting } from './patterns/waiting';
import { paceAt, type Life, type Population } from './population';

/** Tracing costs time, so in a crowd only this many agents are surveyed, and those once watched. */
export const SURVEY_SIZE = 200;

/**
 * How often, in seconds, to look for patterns that show only with time and have no event of their
 * own.
 */
const ROUND = 0.25;
/** How many names are checked for near misses, since a script may make up names without end. */
const MOST_NAMES = 1000;

/** What is the same about a node for every agent. */
interface Facts {
  readonly tallies: readonly Tally[];
  readonly isWork: boolean;
  /** A task whose workings are unknown. */
  readonly isOpaque: boolean;
  readonly isToken: boolean;
  /** A Token or a state. */
  readonly isStay: boolean;
  readonly broadcasts: boolean;
  readonly failsBecause: string | undefined;
}

const fileKey = ({ tree, id }: NodeInfo) => `${tree}\n${id}`;

/** Counts what many agents do as it happens, and notes patterns, in memory that does not grow with the run. */
export class Survey implements Lookout {
  /** For the profile: by a node's file and id, over all calls of that file. */
  readonly tallies = new Map<string, Tally>();
  readonly patterns = new Map<string, Pattern>();
  at = 0;
  time = 0;
  private readonly subjects = new Map<number, Subject>();
  /** The agents that the host has been asked to tell of, and the population's version at the time. */
  private readonly chosen = new Set<number>();
  private chosenFrom = -1;
  private living = 0;
  /** By a node's place, so that each call of a subtree counts apart. */
  private readonly placeTallies = new Map<string, Tally>();
  private readonly facts = new WeakMap<NodeInfo, Facts>();
  private readonly counts = new Map<string, number>();
  /** By tag: the latest time at which a Token refused. */
  private readonly wanted = new Map<unknown, number>();
  /** The nodes whose events have reached another agent. */
  private readonly heard = new Set<string>();
  /** The events and keys whose spelling has been looked at. */
  private readonly names = new WeakMap<Template, Record<'key' | 'event', Set<string>>>();
  private nextRound = 0;
  private fault: (AgentEvent & { event: 'error' }) | undefined;

  constructor(
    readonly nodes: NodeIndex,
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
    this.living = living.size;
    return chosen.size > before ? [...chosen] : undefined;
  }

  /** Takes an agent's keyframe: its first, or one that follows a swap or a tune. */
  admit({ agent, id, entity }: Life, state: AgentState, at: number, time: number): void {
    const isNew = ![...state.keys.values()].some(
      (it) => it.role === 'cooldown' && it.value !== undefined,
    );
    const subject = new Subject(id, entity, state.template, isNew ? -Infinity : time);
    // What runs after a tune was counted when it was entered.
    const isCounted = this.subjects.has(agent);
    this.subjects.set(agent, subject);
    [this.at, this.time] = [at, time];
    for (const key of state.keys.values()) this.noteKey(agent, key);
    for (const info of state.running) this.enter(subject, info, isCounted);
  }

  dismiss(agent: number): void {
    this.subjects.delete(agent);
    this.chosen.delete(agent);
  }

  noteKey(agent: number, { name, role, value }: Pick<KeyState, 'name' | 'role' | 'value'>): void {
    const subject = role === 'key' ? this.subjects.get(agent) : undefined;
    if (!subject) return;
    if (value === undefined) subject.values.delete(name);
    else subject.values.set(name, value);
    subject.isStirred = true;
  }

  /** Of one call of the node's file. */
  tallyOf(info: NodeInfo): Tally | undefined {
    return this.placeTallies.get(placeOf(info));
  }

  wasHeard(info: NodeInfo): boolean {
    return this.heard.has(placeOf(info));
  }

  hear(agent: number, event: AgentEvent, at: number, time: number): void {
    const subject = this.subjects.get(agent);
    if (!subject) return;
    this.at = at;
    this.time = time;
    switch (event.event) {
      case 'service':
        for (const tally of this.factsOf(event.node).tallies) tally.entries++;
        return;
      case 'enter':
        return this.enter(subject, event.node, false);
      case 'exit':
        return this.exit(subject, event);
      case 'refuse':
        return this.refuse(subject, event);
      case 'abort':
        return aborted(this, subject, this.visitsOf(subject, event.node), event);
      case 'write':
        return this.write(agent, subject, event);
      case 'event':
        if (event.by && event.byAgent !== agent) this.heard.add(placeOf(event.by));
        return this.name(subject, 'event', event.name, event.by);
      case 'error': {
        const { node, message, file, line } = (this.fault = event);
        if (node) this.note(subject, node, { kind: 'error', message, file, line }, fileKey(node));
      }
    }
  }

  /** Call it after each step. */
  stepped(at: number, time: number, population: Population): void {
    if (time < this.nextRound) return;
    const lastRound = this.nextRound - ROUND;
    [this.at, this.time, this.nextRound] = [at, time, time + ROUND];
    for (const [agent, subject] of this.subjects) {
      if (paceAt(population.ofAgent(agent), at)?.paused) {
        subject.standStill(lastRound, time);
        continue;
      }
      if (subject.isStirred) lookForWaiting(this, subject);
      for (const visits of subject.work) lookAtWork(this, subject, visits);
      for (const visits of subject.stays) lookAtStay(this, subject, visits, this.wanted);
    }
  }

  note(subject: Subject, info: NodeInfo, sign: Sign, home: NodeInfo | string = info): void {
    const key = `${sign.kind}\n${typeof home === 'string' ? home : placeOf(home)}`;
    const known = this.patterns.get(key);
    if (known) return void (known.subjects.size < SURVEY_SIZE && known.subjects.add(subject));
    const [values, writes] = [new Map(subject.values), new Map(subject.writes)];
    const subjects = new Set([subject]);
    this.patterns.set(key, { ...sign, info, at: this.at, values, writes, subjects });
  }

  holdersOf(tag: unknown): number {
    if (this.subjects.size < this.living) return Infinity;
    const holds = ({ node }: Visits) => !node.timer && this.nodes.paramsOf(node.info).tag === tag;
    return [...this.subjects.values()].filter(({ stays }) => [...stays].some(holds)).length;
  }

  count(what: string, info: NodeInfo): number {
    const key = `${what}\n${placeOf(info)}`;
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count;
  }

  private enter(subject: Subject, info: NodeInfo, isCounted: boolean): void {
    const visits = this.visitsOf(subject, info);
    visits.isRunning = true;
    visits.since = this.time;
    visits.sinceAt = this.at;
    if (visits.isWork) subject.work.add(visits);
    else if (visits.node.isCondition) subject.refused.delete(visits.node);
    if (visits.isStay) subject.stays.add(visits);
    if (isCounted) return;
    for (const tally of visits.tallies) {
      tally.entries++;
      tally.running++;
      tally.seconds -= this.time;
    }
  }

  private exit(subject: Subject, event: AgentEvent & { event: 'exit' }): void {
    const { node: info, status } = event;
    const visits = this.visitsOf(subject, info);
    visits.isRunning = false;
    visits.until = this.time;
    visits[status]++;
    for (const tally of visits.tallies) {
      tally[status]++;
      tally.running--;
      tally.seconds += this.time;
    }
    if (status === 'success' && visits.sinceAt !== this.at) visits.tallies[0]!.finishes++;
    if (visits.isStay) subject.stays.delete(visits);
    if (visits.isWork) {
      subject.work.delete(visits);
      const fault = this.fault?.node === info ? `of an error: ${this.fault.message}` : undefined;
      this.fault = undefined;
      if (status === 'failure')
        return taskFailed(this, subject, visits, event.because ?? fault ?? visits.failsBecause);
      subject.idle = visits.failures = undefined;
      if (visits.isOpaque) subject.opaqueAt = this.at;
      if (visits.broadcasts && visits.tallies[0]!.success >= UNHEARD && !this.wasHeard(info))
        this.note(subject, info, { kind: 'unheard' });
    }
    if (status === 'success' && visits.sinceAt === this.at && subject.work.size === 0)
      succeededAtOnce(this, subject, visits);
    else visits.successes = undefined;
    if (visits.node.isCondition) lapped(this, subject, visits, status);
  }

  private refuse(subject: Subject, { node: info, blocks }: AgentEvent & { event: 'refuse' }): void {
    const visits = this.visitsOf(subject, info);
    const { node, tallies, isToken } = visits;
    visits.laps = 0;
    for (const tally of tallies) tally.refusals++;
    if (isToken) this.wanted.set(this.nodes.paramsOf(info).tag, this.time);
    else if (!node.timer) subject.refused.set(node, undefined);
    else if (!blocks) cooledDown(this, subject, node);
    failed(this, subject, info);
  }

  private write(agent: number, subject: Subject, event: Write): void {
    const { key: name, role, value, by } = event;
    if (role !== 'key') return;
    if (by && by.kind !== 'service' && event.byAgent === agent) subject.wroteAt = this.at;
    if (value === undefined) subject.clearedAt = this.at;
    if (!subject.writes.has(name)) this.name(subject, 'key', name, by);
    if (subject.writes.size < MOST_NAMES || subject.writes.has(name)) {
      subject.writes.set(name, event);
      subject.writtenAt.set(name, this.time);
    }
    this.noteKey(agent, { name, role, value });
  }

  private name(
    subject: Subject,
    of: 'key' | 'event',
    name: string,
    by: NodeInfo | undefined,
  ): void {
    const { template } = subject;
    if (!this.names.has(template)) this.names.set(template, { key: new Set(), event: new Set() });
    const seen = this.names.get(template)![of];
    if (seen.has(name) || seen.size >= MOST_NAMES) return;
    seen.add(name);
    lookAtName(this, subject, of, name, by);
  }

  private visitsOf(subject: Subject, info: NodeInfo): Visits & Facts {
    let visits = subject.visits.get(info) as (Visits & Facts) | undefined;
    if (visits) return visits;
    const { tallies, isWork, isOpaque, isToken, isStay, broadcasts, failsBecause } =
      this.factsOf(info);
    // prettier-ignore
    visits = {
      node: this.nodes.nodeOf(info)!, tallies, isWork, isOpaque, isToken, isStay, broadcasts, failsBecause,
      isRunning: false, since: 0, until: subject.knownSince, laps: 0, sinceAt: -1, success: 0, failure: 0, aborted: 0,
      aborts: undefined, failures: undefined, successes: undefined,
    };
    subject.visits.set(info, visits);
    return visits;
  }

  private factsOf(info: NodeInfo): Facts {
    let facts = this.facts.get(info);
    if (facts) return facts;
    const { nodes } = this;
    const tallyIn = (tallies: Map<string, Tally>, key: string, of: NodeInfo) => {
      const counts = { entries: 0, refusals: 0, success: 0, finishes: 0, failure: 0, aborted: 0 };
      if (!tallies.has(key)) tallies.set(key, { info: of, ...counts, running: 0, seconds: 0 });
      return tallies.get(key)!;
    };
    const own = [info, ...nodes.callsHeadedBy(info)];
    const { decidesBy, event } = nodes.traitsOf(info);
    const parent = info.kind === 'service' ? undefined : nodes.nodeOf(info)?.parent;
    const isState = parent !== undefined && nodes.traitsOf(parent.info).picks === 'byTransition';
    facts = {
      tallies: [
        tallyIn(this.placeTallies, placeOf(info), info),
        ...own.map((each) => tallyIn(this.tallies, fileKey(each), each)),
      ],
      isWork: nodes.isWork(info),
      isOpaque: !outcomesOf(nodes, info),
      isToken: decidesBy === 'token',
      isStay: decidesBy === 'token' || isState,
      broadcasts: event === 'sendsToOthers',
      failsBecause: nodes.failsBecause(info),
    };
    this.facts.set(info, facts);
    return facts;
  }
}
