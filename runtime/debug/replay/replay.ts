import type { Problem } from '../../document/problem';
import { AgentRecord } from '../record/agent-record';
import { Recording, type Hit } from '../record/recording';
import { Feed } from '../send/feed';
import type { FeedMessage } from '../wire/messages';
import { History, type InputLog } from './history';
import type { Target } from './target';

/** A seek leaves a bookmark up to this many steps before its goal, for stepping back from there. */
const NEAR_STEPS = 60;

/**
 * A run that can be wound to any step, with its feed and the recording of that. A step is told in full
 * the first time that it runs. A replay tells it again, of the watched agent alone, to widen its record.
 */
export class Replay<Input> {
  readonly history: History<Input>;
  readonly recording: Recording;
  record = new AgentRecord(-1, 0);
  /** Its entity and its id in the engine, which a replay gives it again. */
  watched = { entity: -1, agent: -1 };

  private readonly feed: Feed;
  /** The record that the feed is adding to. */
  private sink: AgentRecord | undefined;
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

  /** The new record has no step in it until the next `seek`. */
  watch(entity: number): void {
    this.turnTo(entity);
    this.use(this.startRecord());
  }

  /** As `watch`, where a `seek` follows: the record covers nothing until then, which spares a keyframe. */
  turnTo(entity: number): void {
    this.listen(undefined);
    this.watched = { entity, agent: this.target.agentOf(entity) };
    this.use(new AgentRecord(this.watched.agent, -1));
  }

  /** A record from here on. One from the start holds the inputs that came before the first step. */
  startRecord(): AgentRecord {
    const { history } = this;
    const record = new AgentRecord(this.watched.agent, history.step);
    if (history.step === 0 && history.inputsHere().length > 0) this.move(() => history.reset());
    this.listen(record);
    this.settle(false);
    return record;
  }

  /** Runs one step and the inputs logged after it. `record` takes it in if it ends just here. */
  step(record = this.record, breaks = false): Hit[] {
    const { history } = this;
    const appends = record.to === history.step;
    const isNew = history.step === this.frontier;
    this.listen(appends ? record : undefined, isNew, breaks);
    history.advance();
    this.feed.stepped();
    // Also while the agent does not exist, and the feed has nothing to say of it.
    if (appends) record.to = history.step;
    this.settle(isNew);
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
    if (!isFollowing) this.listen(undefined);
    const told = (this.onTrial = []);
    this.listen(this.record, true, true);
    const { problems, dropped } = history.apply(input);
    const reload = dropped.findLast((entry) => target.isReload(entry.input));
    if (reload && !target.isReload(input)) history.apply(reload.input);
    this.feed.edited();
    if (problems.length > 0 && !isFollowing) this.listen(undefined);
    this.onTrial = undefined;
    if (problems.length > 0) return { problems, hits: [] };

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

  /** Only the watched agent's record is kept, since a replay can bring any other back. */
  private use(record: AgentRecord): void {
    this.recording.records.clear();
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

  /** Says where the watched agent's coming events go, and whether the run is telling them for the first time. */
  private listen(sink: AgentRecord | undefined, isNew = false, breaks = false): void {
    const { feed } = this;
    feed.setMode(!isNew, breaks);
    if (sink === this.sink) return;
    if (this.sink) feed.obey({ type: 'watch', agents: [] });
    this.sink = sink;
    if (!sink || sink.agent < 0) return;
    this.recording.records.set(sink.agent, sink);
    feed.obey({ type: 'watch', agents: [sink.agent] });
  }
}
