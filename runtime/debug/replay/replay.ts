import type { Problem } from '../../document/problem';
import { AgentRecord } from '../record/agent-record';
import { Recording, type Hit } from '../record/recording';
import { Feed } from '../send/feed';
import type { FeedMessage } from '../wire/messages';
import { AddedAgents, NO_RECORDS } from './added-agents';
import { History, type InputLog } from './history';
import type { Target } from './target';

/** A seek leaves a bookmark up to this many steps before its goal, for stepping back from there. */
const NEAR_STEPS = 60;

/**
 * A run that can be wound to any step, with its feed and the recording of that. A step is told in full
 * the first time that it runs. A replay tells it again, of the watched and the added agents alone, to widen their records.
 */
export class Replay<Input> {
  readonly history: History<Input>;
  readonly recording: Recording;
  record = new AgentRecord(-1, 0);
  /** Its entity and its id in the engine, which a replay gives it again. */
  watched = { entity: -1, agent: -1 };
  /** While one of them is watched, its record is `record` and not among these. */
  readonly added = new AddedAgents();

  private readonly feed: Feed;
  /** The records that the feed is adding to: the watched agent's, and those of added ones. */
  private sink: AgentRecord | undefined;
  private addedSinks = NO_RECORDS;
  /** While an input is tried: what the feed told of it. */
  private onTrial: FeedMessage[] | undefined;

  constructor(
    readonly target: Target<Input>,
    log?: InputLog<Input>,
  ) {
    this.history = new History(target, log);
    this.recording = new Recording({
      guides: () => target.guides,
      documents: () => target.trees(),
      send: (command) => this.feed.obey(command),
      // Every edit during play adds its trees, and they come from no stranger.
      mostNodes: Infinity,
    });
    this.feed = new Feed(target.world, target.host, (message) => {
      if (this.onTrial && message.type === 'step') this.onTrial.push(message);
      else this.recording.take(message);
    });
    this.feed.open();
    this.listen(undefined, true);
    this.settle(true);
  }

  /** The furthest step that has run. */
  get frontier(): number {
    return this.recording.end;
  }

  /** An added agent brings its record. A new one has no step in it until the next `seek`. */
  watch(entity: number): void {
    this.turnTo(entity);
    if (!this.record.covers(this.history.step)) this.use(this.startRecord());
  }

  /** As `watch`, where a `seek` follows: a new record covers nothing until then, which spares a keyframe. */
  turnTo(entity: number): void {
    this.listen(undefined);
    const { added, record, watched } = this;
    const isOwn = this.recording.population.withId(watched.entity)?.agent === record.agent;
    if (isOwn && record.from >= 0 && record.to >= record.from) added.keep(watched.entity, record);
    this.watched = { entity, agent: this.target.agentOf(entity) };
    this.use(added.recordOf(entity) ?? new AgentRecord(this.watched.agent, -1));
    added.keep(entity, undefined);
  }

  /** A record from here on. One from the start holds the inputs that came before the first step. */
  startRecord(): AgentRecord {
    const record = new AgentRecord(this.watched.agent, this.history.step);
    this.begin(record);
    return record;
  }

  /** The same for these added agents, in place of the records that they had. */
  startAdded(entities: readonly number[]): void {
    const records = entities.map((entity) => {
      const { agent } = this.recording.population.withId(entity)!;
      const record = new AgentRecord(agent, this.history.step);
      this.added.keep(entity, record);
      return record;
    });
    this.begin(undefined, records);
  }

  /** Runs one step and the inputs logged after it. `record`, and each added agent's, takes it in if it ends just here. */
  step(record: AgentRecord | null = this.record, breaks = false): Hit[] {
    const { history } = this;
    const sink = record?.to === history.step ? record : undefined;
    const others = this.added.endingAt(history.step);
    const isNew = history.step === this.frontier;
    this.listen(sink, isNew, breaks, others);
    history.advance();
    this.feed.stepped();
    // Also while the agent does not exist, and the feed has nothing to say of it.
    if (sink) sink.to = history.step;
    for (const other of others) other.to = history.step;
    this.settle(isNew);
    for (const other of others) other.trim();
    return this.recording.hits.splice(0);
  }

  /** Goes to a step, with the record covering it. Yields after each step of the replay. */
  *seek(at: number): Generator<void> {
    const { history } = this;
    if (at !== history.step && history.step === this.frontier) history.remember();
    this.windTo(this.record.covers(at) ? at : at - 1);
    if (history.step < this.record.from || history.step > this.record.to) {
      this.use(this.startRecord());
    }
    const near = Math.floor((at - 1) / NEAR_STEPS) * NEAR_STEPS;
    while (history.step < at) {
      this.step();
      this.record.trim();
      if (history.step === near) history.remember();
      yield;
    }
  }

  /** Goes to the latest known state at or before this step. */
  windTo(at: number): void {
    this.move(() => this.history.windTo(at));
    this.settle(false);
  }

  /** Every jump of the history goes through here, since the feed must not be midway through an agent. */
  move(jump: () => void): void {
    this.listen(undefined);
    jump();
    this.recording.records.set(this.record.agent, this.record);
  }

  /** Applies a new input here. If it is taken, what followed is dropped. */
  apply(input: Input): { problems: readonly Problem[]; hits: readonly Hit[] } {
    const { history, recording, target } = this;
    const at = history.step;
    const branches = at < history.end;
    // The record can take a keyframe from here only once its later steps are dropped.
    const isFollowing = this.sink === this.record && this.record.to === at;
    const others = this.added.endingAt(at);
    const isNew = isFollowing && at === this.frontier;
    this.listen(isFollowing ? this.record : undefined, isNew, isNew, others);
    const told = (this.onTrial = []);
    this.listen(this.record, true, true, others);
    const { problems, dropped } = history.apply(input);
    const reload = dropped.findLast((entry) => target.isReload(entry.input));
    if (reload && !target.isReload(input)) history.apply(reload.input);
    this.feed.edited();
    if (problems.length > 0 && !isFollowing) this.listen(undefined, false, false, others);
    this.onTrial = undefined;
    if (problems.length > 0) return { problems, hits: [] };

    this.added.dropFrom(at, others);
    recording.dropAfter(at);
    for (const message of told) recording.take(message);
    if (branches || target.isReload(input)) recording.restartSurvey();
    return { problems, hits: recording.hits.splice(0) };
  }

  /** -1 for one that is gone. */
  entityOf(agent: number): number {
    const { world } = this.target;
    return world.has(agent) ? world.visit(agent, (run) => run.entity) : -1;
  }

  private begin(sink: AgentRecord | undefined, others = NO_RECORDS): void {
    const { history } = this;
    if (history.step === 0 && history.inputsHere().length > 0) this.move(() => history.reset());
    this.listen(sink, false, false, others);
    this.settle(false);
  }

  /** The recording keeps no record that is not in use, since a replay can bring any back. */
  private use(record: AgentRecord): void {
    this.recording.records.clear();
    for (const other of this.addedSinks) this.recording.records.set(other.agent, other);
    this.recording.records.set(record.agent, (this.record = record));
  }

  /** Applies the logged inputs that are due. */
  private settle(isNew: boolean): void {
    const { history, target } = this;
    if (!history.settle()) return;
    this.feed.edited();
    const wasReloaded = history.inputsHere().some((input) => target.isReload(input));
    if (isNew && wasReloaded) this.recording.restartSurvey();
  }

  /** Says where the agents' coming events go, and whether the run is telling them for the first time. */
  private listen(
    sink: AgentRecord | undefined,
    isNew = false,
    breaks = false,
    others = NO_RECORDS,
  ): void {
    const { feed, addedSinks } = this;
    feed.setMode(!isNew, breaks);
    const areOthersSame =
      others.length === addedSinks.length && others.every((it, i) => it === addedSinks[i]);
    if (sink === this.sink && areOthersSame) return;
    const before = this.sink ? [this.sink, ...addedSinks] : addedSinks;
    const after = sink && sink.agent >= 0 ? [sink, ...others] : others;
    const watch = (records: readonly AgentRecord[]) =>
      feed.obey({ type: 'watch', agents: records.map(({ agent }) => agent) });
    // An agent whose events go to another record is let go first, so that this one gets a keyframe.
    const staying = after.filter((it) => before.includes(it));
    if (staying.length < before.length) watch(staying);
    [this.sink, this.addedSinks] = [sink, others];
    for (const record of after) this.recording.records.set(record.agent, record);
    if (staying.length < after.length) watch(after);
  }
}
