import type { Problem } from '../../document/problem';
import { sameValue } from '../../document/same-value';
import type { NodeInfo } from '../../engine/template';
import type { AgentEntry, Interest, Moment, Report, Reports, Status } from '../protocol';
import type { AgentRecord } from '../record/agent-record';
import type { Documents } from '../record/node-index';
import { paceAt, squadAt, templateAt, type Life } from '../record/population';
import type { Recording } from '../record/recording';
import { agentViewOf } from './agent-view';
import { insightsOf, memoryOf, type CheckpointUse } from './insights';
import { snapshotOf, type Snapshot } from './snapshot';
import { Timelines } from './timeline/timeline';
import { ticksOf, type TimelineWindow } from './timeline/window';
import { whyOf } from './why';

/** Where in a recording a debugger stands, and what it has on show. */
export interface Viewpoint {
  readonly recording: Recording;
  /** The watched agent's record. */
  readonly record: AgentRecord | undefined;
  readonly moment: Moment;
  readonly status: Status;
  readonly interest: Interest | undefined;
  readonly window: TimelineWindow;
  /** Goes up whenever there may be something new to report. */
  readonly version: number;
  /** Whether the moment can be shown yet. */
  readonly settled: boolean;
  /** The trees' files as they were at the end of the moment's step. */
  readonly documents: Documents;
  readonly checkpointUse: CheckpointUse;
  /** The problems of the latest input that was refused, until they are reported. */
  refusal: readonly Problem[] | undefined;
  /** All that is at hand of the watched agent, or of one that has been added to the timeline. */
  recordsOf(id: number): readonly AgentRecord[];
  /**
   * The tasks that an agent ran at the moment on show. Only a host that is itself at another moment
   * has this.
   */
  tasksThen?(agent: number): readonly NodeInfo[] | undefined;
}

/** During play, the milliseconds between reports: on the watched agent, on the listed ones, and the rest. */
const PERIODS = { agent: 100, list: 250, tables: 500 };

/** During play, making timelines takes at most this share of the time, so a long and busy one moves less often. */
const TIMELINE_SHARE = 0.1;

/**
 * Makes a session's reports for the windows, and leaves out those that have not changed since they
 * were last sent.
 */
export class Reporter {
  private readonly told = new Map<keyof Reports, unknown>();
  private readonly versions = { status: -1, agent: -1, list: -1, tables: -1 };
  private readonly times = { agent: -Infinity, list: -Infinity, tables: -Infinity };
  private readonly sources = { log: -1, survey: -1 };
  private readonly timelines = new Timelines();
  private nextTimeline: { interest: Interest; watched: number; due: number } | undefined;
  private listed: { lives: readonly Life[]; entries: readonly AgentEntry[] } | undefined;
  private reports: Report[] = [];

  constructor(
    private readonly session: Viewpoint,
    private readonly now: () => number,
  ) {}

  /** Whether `collect` has anything to look at. */
  get behind(): boolean {
    return Object.values(this.versions).some((version) => version !== this.session.version);
  }

  collect(): Report[] {
    const { session } = this;
    this.reports = [];
    this.versions.status = session.version;
    const { status } = session;
    this.tell('status', status);
    if (session.refusal) this.reports.push({ type: 'refusal', body: session.refusal });
    session.refusal = undefined;
    if (!session.settled) return this.reports;
    if (this.isDue('agent', status)) this.tellOfAgent();
    if (this.isDue('list', status)) this.tellList();
    if (this.isDue('tables', status)) this.tellTables();
    return this.reports;
  }

  /** What each of these agents is doing, in a few words. */
  tasksOf(ids: readonly number[]): string[] {
    const { recording } = this.session;
    const { population, nodes } = recording;
    const agents = ids.map((id) => population.withId(id)?.agent);
    recording.send({ type: 'ask', for: 'tasks', agents: agents.filter((it) => it !== undefined) });
    return agents.map((agent) => {
      const tasks = this.session.tasksThen?.(agent ?? -1) ?? recording.tasks.get(agent ?? -1) ?? [];
      const leaves = tasks.filter((task) => tasks.length === 1 || nodes.isWork(task));
      const titles = leaves.map((task) => nodes.titleOf(task)).join(' + ');
      const isPaused = paceAt(population.ofAgent(agent ?? -1), this.session.moment.at)?.paused;
      return isPaused ? ['Paused', titles].filter(Boolean).join(': ') : titles;
    });
  }

  private isDue(group: keyof typeof PERIODS, { playing }: Status): boolean {
    const { version } = this.session;
    if (this.versions[group] === version) return false;
    if (playing && this.now() - this.times[group] < PERIODS[group]) return false;
    this.versions[group] = version;
    this.times[group] = this.now();
    return true;
  }

  private tellOfAgent(): void {
    const { recording, interest, moment } = this.session;
    const snapshot = snapshotOf(this.session, moment);
    const trees = (snapshot && this.earlierDocuments(snapshot)) ?? this.session.documents;
    this.tell('trees', trees, Object.is);
    recording.send({ type: 'ask', for: 'bystanders' });
    const id = recording.population.ofAgent(snapshot?.agent ?? -1)?.id ?? -1;
    this.tell('agent', snapshot ? agentViewOf(snapshot, id, recording.bystanders) : null);
    this.tell('breakpoints', recording.breakpoints.states);
    if (!interest) return;
    const { node } = interest;
    this.tell(
      'why',
      snapshot ? whyOf(snapshot, interest, node && trees[node.tree]) : { aborts: [] },
    );
    this.tellTimeline(snapshot, interest);
  }

  /** An event belongs to the trees that had it, though a reload may have followed in its step. */
  private earlierDocuments({ template, moment, agent, nodes }: Snapshot): Documents | undefined {
    const life = this.session.recording.population.ofAgent(agent);
    const wasSwapped = life && templateAt(life, moment.at) !== template;
    return wasSwapped && template.nodes[0] ? nodes.documentsOf(template.nodes[0].info) : undefined;
  }

  private tellList(): void {
    const { recording, interest, moment } = this.session;
    if (interest) {
      const tasks = this.tasksOf(interest.agents);
      this.tell(
        'tasks',
        interest.agents.map((id, index) => [id, tasks[index]!]),
      );
    }
    // Listing a crowd is dear, so it is done only when its members, their trees' paths or their squads have changed.
    const at = Math.max(moment.at, recording.start);
    const lives = recording.population.at(at);
    const { listed } = this;
    const isSame = (life: Life, i: number) =>
      life === listed?.lives[i] &&
      templateAt(life, at).path === listed.entries[i]!.tree &&
      squadAt(life, at) === listed.entries[i]!.squad;
    if (lives.length === listed?.lives.length && lives.every(isSame)) return;
    const entries = lives.map((life): AgentEntry => {
      const [{ id, entity, name, presets }, squad] = [life, squadAt(life, at)];
      return {
        id,
        name,
        tree: templateAt(life, at).path,
        ...(entity !== id && { entity }),
        ...(squad !== undefined && { squad }),
        ...(presets && { presets }),
      };
    });
    this.listed = { lives, entries };
    this.reports.push({ type: 'roster', body: entries });
  }

  private tellTimeline(snapshot: Snapshot | undefined, interest: Interest): void {
    const { session, timelines } = this;
    const { recording, status } = session;
    const [watched, started, next] = [status.watched ?? -1, this.now(), this.nextTimeline];
    const isSameView = next?.interest === interest && next.watched === watched;
    if (status.playing && isSameView && started < next.due) return;
    const { span, added = [], plotted = [] } = interest;
    const window = session.window.around(status, recording.times, span);
    const timelineOf = (id: number, snapshot?: Snapshot) =>
      timelines.of(recording, { id, records: session.recordsOf(id), window, plotted, snapshot });
    const ids = added.filter((id) => id !== watched && recording.population.withId(id));
    timelines.keepOnly([watched, ...ids]);
    this.tell('ticks', ticksOf(recording.times, window));
    this.tell('timeline', timelineOf(watched, snapshot));
    this.tell(
      'timelines',
      ids.map((id) => timelineOf(id)),
    );
    const due = started + (this.now() - started) / TIMELINE_SHARE;
    this.nextTimeline = { interest, watched, due };
  }

  private tellTables(): void {
    const { recording, interest, checkpointUse } = this.session;
    const { log } = recording;
    if (this.hasChanged('log', log.version)) this.tell('log', log.lines);
    if (!interest) return;
    recording.send({ type: 'ask', for: 'memory' });
    this.tell('memory', memoryOf(recording, checkpointUse));
    if (this.hasChanged('survey', recording.surveyVersion))
      this.tell('insights', insightsOf(recording));
  }

  /** A body is kept to compare the next one with, so it must never be changed. */
  private tell<Type extends keyof Reports>(
    type: Type,
    body: Reports[Type],
    isSame = sameValue,
  ): void {
    if (isSame(this.told.get(type), body)) return;
    this.told.set(type, body);
    this.reports.push({ type, body } as Report);
  }

  /** For a report that is dear to make, and whose source counts its changes. */
  private hasChanged(source: 'log' | 'survey', version: number): boolean {
    const before = this.sources[source];
    this.sources[source] = version;
    return version !== before;
  }
}
