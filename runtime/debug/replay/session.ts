import type { Problem } from '../../document/problem';
import { sameType } from '../../expression/values';
import type { Viewpoint } from '../explain/reporter';
import { TimelineWindow } from '../explain/timeline/window';
import { Backfill } from './backfill';
import { AddedFill } from './added-fill';
import type { InputLog } from './history';
import { Pace } from './pace';
import {
  type Command,
  type Interest,
  type Intervention,
  type Moment,
  type Status,
} from '../protocol';
import { EVENT_SEARCH, NODE_EVENTS } from '../record/agent-record';
import { mainAgentOf } from '../record/main-agent';
import type { Hit } from '../record/recording';
import { Replay } from './replay';
import type { Target } from './target';

/** Work is done in slices of about this many milliseconds, so that commands get through. */
const SLICE = 12;

type Job = Generator<void>;

/** A debugger's hold on one run: where it stands, whether it plays, and what was asked of it. */
export class Session<Input> implements Viewpoint {
  readonly replay: Replay<Input>;
  readonly window = new TimelineWindow();
  interest: Interest | undefined;
  version = 0;
  refusal: readonly Problem[] | undefined;

  private readonly backfill: Backfill<Input>;
  private readonly addedFill: AddedFill<Input>;
  private playing = false;
  private readonly pace: Pace;
  private event: number | undefined;
  private hit: string | undefined;
  /** Further hits of the step on show. */
  private hits: readonly Hit[] = [];
  /** What takes more than an instant waits here, in order. A `goal` marks one that may be cut short. */
  private jobs: { run: Job; goal?: number }[] = [];

  constructor(
    target: Target<Input>,
    private readonly now: () => number,
    log?: InputLog<Input>,
  ) {
    this.replay = new Replay(target, log);
    this.pace = new Pace(target.dt, now);
    this.backfill = new Backfill(this.replay, now);
    this.addedFill = new AddedFill(this.replay, now);
    const main = mainAgentOf(target.agents(), ({ id }) => target.world.treeOf(target.agentOf(id)));
    this.replay.watch(main?.id ?? -1);
  }

  /** Whether the run stands at a moment that can be shown. */
  get settled(): boolean {
    return this.jobs.length === 0;
  }

  get recording() {
    return this.replay.recording;
  }

  get record() {
    return this.replay.record;
  }

  get documents() {
    return this.replay.target.trees();
  }

  get checkpointUse() {
    const { checkpoints, bytes } = this.replay.history;
    return { checkpoints: checkpoints.count, checkpointBytes: bytes };
  }

  get moment(): Moment {
    return { at: this.replay.history.step, event: this.event };
  }

  /** It goes out after every step, so what does not apply is left out. */
  get status(): Status {
    const { playing, pace, hit, event } = this;
    const { history, watched, recording } = this.replay;
    const seeking = this.jobs[0]?.goal;
    const reached = playing ? pace.reached : undefined;
    return {
      at: history.step,
      end: history.end,
      time: recording.times.timeOf(history.step),
      endTime: recording.times.timeOf(history.end),
      speed: pace.speed,
      playing,
      ...(watched.entity >= 0 && { watched: watched.entity }),
      ...(event !== undefined && { event }),
      ...(seeking !== undefined && { seeking }),
      ...(reached !== undefined && { reached }),
      ...(hit !== undefined && { hit }),
    };
  }

  recordsOf(entity: number) {
    const { watched, added, record } = this.replay;
    const own = entity === watched.entity ? record : added.recordOf(entity);
    return own ? [own] : [];
  }

  command(command: Command): void {
    this.version++;
    switch (command.type) {
      case 'speed':
        if (command.speed > 0) this.pace.start(command.speed);
        return;
      case 'attend':
        this.interest = command.interest;
        return this.replay.added.choose(command.interest?.added ?? []);
      case 'breakpoints':
        this.hits = this.hits.filter(({ breakpoint }) =>
          command.breakpoints.some(({ id, disabled }) => id === breakpoint && !disabled),
        );
        return this.recording.breakpoints.set(command.breakpoints);
      case 'pause':
        this.playing = false;
        return this.start(this.pause(this.dropSeeks()));
      case 'seek':
        this.playing = false;
        this.dropSeeks();
        return this.start(this.seek(command), command.at);
      case 'resume':
        return this.start(this.resume());
      case 'move':
        this.playing = false;
        return this.start(
          this.move(command.by, command.direction),
          command.by === 'event' ? this.moment.at : undefined,
        );
      case 'watch':
        return this.start(this.watch(command.agent));
      default:
        if (command.type === 'set' && command.all) return this.start(this.setForAll(command));
        return this.input(() => this.replay.target.inputFor(this.replay.watched.entity, command));
    }
  }

  /** Plays unseen to the end of the run, and then to this moment. */
  catchUp(moment: Moment & { agent?: number }): void {
    const { end } = this.replay.history;
    this.start(this.goTo({ at: end }), end);
    this.start(this.seek(moment), moment.at);
  }

  /** Applies an input once the run stands still. `then` hears its problems in place of `refusal`. */
  input(make: () => Input, then?: (problems: readonly Problem[]) => void): void {
    this.start(this.apply(make, then));
  }

  /** Does a slice of what is due. Answers how many milliseconds may pass before the next call. */
  work(): number {
    const deadline = this.now() + SLICE;
    if (this.playing && this.settled) this.play(deadline);
    const wasBusy = !this.settled;
    while (!this.settled) {
      this.version++;
      if (this.jobs[0]!.run.next().done) this.jobs.shift();
      else if (this.now() >= deadline) return 0;
    }
    // What was asked for is shown before any time goes into widening the record.
    if (wasBusy) return 0;
    const hasWidened = this.widen(this.playing ? SLICE / 3 : SLICE);
    if (hasWidened) this.version++;
    if (!this.playing) return hasWidened ? 0 : Infinity;
    return this.pace.rest;
  }

  /** What the timeline shows of the watched agent comes first, then the added agents, and then the rest of its record. */
  private widen(milliseconds: number): boolean {
    const { interest, record } = this;
    if (!interest) return false;
    const direction = this.backfill.wanted(!this.playing);
    if (interest.added?.length) {
      const window = this.window.around(this.status, this.recording.times, interest.span);
      const isOwnTurn = direction && record.from > window.from;
      if (!isOwnTurn && this.addedFill.work(window, milliseconds)) return true;
    }
    if (direction) this.backfill.work(direction, milliseconds);
    return direction !== undefined;
  }

  private start(run: Job, goal?: number): void {
    this.jobs.push({ run, goal });
  }

  private dropSeeks(): boolean {
    const before = this.jobs.length;
    while (this.jobs.at(-1)?.goal !== undefined) this.jobs.pop();
    return this.jobs.length < before;
  }

  private play(deadline: number): void {
    const { replay } = this;
    this.pace.keepUp();
    while (this.playing && this.pace.takeStep()) {
      this.version++;
      this.stopAt(replay.step(replay.record, true));
      replay.record.trim();
      if (this.now() >= deadline) break;
    }
  }

  /** Stops at the first of a step's hits, the watched agent's before others'. */
  private stopAt(hits: readonly Hit[]): void {
    if (hits.length === 0) return;
    const isOwn = (hit: Hit) => Number(hit.entity === this.replay.watched.entity);
    const [first, ...rest] = hits.toSorted((a, b) => isOwn(b) - isOwn(a));
    this.playing = false;
    this.start(this.show(first!, rest));
  }

  private *show({ breakpoint, entity, moment }: Hit, rest: readonly Hit[]): Job {
    yield* this.seek({ ...moment, agent: entity });
    this.recording.breakpoints.countHit(breakpoint);
    this.hit = breakpoint;
    this.hits = rest;
  }

  private *resume(): Job {
    const [next, ...rest] = this.hits;
    if (next) return yield* this.show(next, rest);
    this.event = this.hit = undefined;
    this.playing = true;
    this.pace.start();
  }

  /** It waits its turn, so that it also undoes a `resume` that was still waiting for its own. */
  private *pause(cutShort: boolean): Job {
    this.playing = false;
    if (cutShort) yield* this.goTo({ at: this.replay.history.step });
  }

  private *goTo({ at, event }: Moment): Job {
    this.playing = false;
    this.event = this.hit = undefined;
    if (at !== this.replay.history.step) this.hits = [];
    yield* this.replay.seek(at);
    if (event === undefined) return;
    const { record } = this.replay;
    const count = record.startOf(at + 1) - record.startOf(at);
    if (count === 0) return;
    this.event = Math.max(0, event < 0 ? count + event : Math.min(event, count - 1));
  }

  private *seek({ at, event, agent }: Moment & { agent?: number }): Job {
    const { replay } = this;
    const goal = Math.max(0, Math.min(Math.round(at) || 0, replay.history.end));
    if (agent !== undefined && agent !== replay.watched.entity) {
      // The engine knows an agent only while it lives: at the goal or, if that step ended it, before.
      for (const near of [goal, Math.max(0, goal - 1)]) {
        if (replay.target.agentOf(agent) < 0) yield* replay.seek(near);
      }
      if (replay.target.agentOf(agent) >= 0) replay.turnTo(agent);
    }
    yield* this.goTo({ at: goal, event });
  }

  private *watch(entity: number): Job {
    const { replay } = this;
    if (entity === replay.watched.entity || replay.target.agentOf(entity) < 0) return;
    replay.watch(entity);
    this.event = this.hit = undefined;
    // In play the next step starts its record, and its past is filled in without a stall.
    if (!this.playing) yield* replay.seek(replay.history.step);
  }

  private watchFirst(): void {
    const [first] = this.replay.target.world.roster.size > 0 ? this.replay.target.agents() : [];
    if (first) this.start(this.watch(first.id));
  }

  private *apply(make: () => Input, then?: (problems: readonly Problem[]) => void): Job {
    const { replay } = this;
    const { problems, hits } = replay.apply(make());
    if (then) then(problems);
    else if (problems.length > 0) this.refusal = problems;
    if (problems.length > 0) return;
    this.backfill.cancel();
    this.addedFill.cancel();
    this.event = this.hit = undefined;
    this.hits = this.hits.filter(({ moment }) => moment.event! >= 0);
    if (hits.length > 0) return this.stopAt(hits);
    // The watched agent may belong to a future that was just dropped, and its ids to someone else.
    if (
      replay.entityOf(replay.watched.agent) !== replay.watched.entity ||
      replay.watched.entity < 0
    ) {
      replay.watch(-1);
      this.watchFirst();
    }
    yield;
  }

  /** One input for each agent, so that the run's log and a scenario made of it need no other kind. */
  private *setForAll(command: Intervention & { type: 'set' }): Job {
    const { target, watched } = this.replay;
    const keyOf = (entity: number) => {
      const agent = target.agentOf(entity);
      return agent < 0 ? undefined : target.world.visit(agent, (run) => run.find(command.key));
    };
    const own = keyOf(watched.entity);
    for (const { id } of target.agents()) {
      const key = keyOf(id);
      if (own && key && sameType(own, key)) yield* this.apply(() => target.inputFor(id, command));
    }
  }

  private *move(by: 'step' | 'event', direction: 1 | -1): Job {
    const at = this.replay.history.step;
    if (by === 'event') yield* direction > 0 ? this.nextEvent() : this.previousEvent();
    else if (direction < 0) yield* this.goTo({ at: Math.max(0, at - 1) });
    else yield* this.goTo({ at: this.event === undefined ? at + 1 : at });
  }

  private *nextEvent(): Job {
    const { replay } = this;
    const { times } = this.recording;
    const limit = Math.round(times.stepAt(times.timeOf(replay.history.step) + EVENT_SEARCH));
    for (let moment = this.moment; moment.at < limit;) {
      const { record } = replay;
      const passed = record.countAt(moment);
      const index = record.entries.findIndex(
        ({ is }, i) => i >= passed && NODE_EVENTS.has(is.event),
      );
      if (index >= 0) return yield* this.goTo(record.momentOf(index));
      moment = { at: record.to };
      yield* this.goTo({ at: record.to + 1 });
    }
  }

  private *previousEvent(): Job {
    const { replay, moment } = this;
    for (;;) {
      const { record } = replay;
      const end = record.countAt(moment) - (moment.event === undefined ? 0 : 1);
      const index = record.findBefore(end, (is) => NODE_EVENTS.has(is.event));
      if (index >= 0) return yield* this.goTo(record.momentOf(index));
      if (record.from === 0) return yield* this.goTo({ at: 0 });
      this.backfill.work('back', SLICE);
      yield;
    }
  }
}
