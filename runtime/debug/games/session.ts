import type { Problem } from '../../document/problem';
import { sameValue } from '../../document/same-value';
import type { NodeInfo } from '../../engine/template';
import type { Viewpoint } from '../explain/reporter';
import { TimelineWindow } from '../explain/timeline/window';
import type { Command, Interest, Intervention, Moment, Status } from '../protocol';
import { EVENT_SEARCH, NODE_EVENTS, type AgentRecord } from '../record/agent-record';
import { mainAgentOf } from '../record/main-agent';
import { refOf } from '../record/node-index';
import { templateAt } from '../record/population';
import { Recording, type Hit } from '../record/recording';
import { TIME_SLACK } from '../record/step-times';
import type { Ability, FeedCommand, FeedMessage } from '../wire/messages';
import type { ProjectTrees } from './project-trees';
import { Versions } from './versions';

/** The game goes on telling of this many of the agents that were watched last, so that each keeps its timeline. */
const MOST_WATCHED = 4;
/** Fewer than in the arena, since their events cost the game time. */
const MOST_SURVEYED = 50;
const MOST_HITS = 1000;
/** While a recording plays, the milliseconds between two moments on show. */
const FRAME = 30;

/**
 * The debugger's session on one game's feed. A game cannot go back in time, so its past can only be
 * looked at. With no `tell`, or after `end`, there is no live game, and only that past is left.
 */
export class GameSession implements Viewpoint {
  readonly recording: Recording;
  readonly versions: Versions;
  readonly checkpointUse = { checkpoints: 0, checkpointBytes: 0 };
  readonly window = new TimelineWindow();
  interest: Interest | undefined;
  version = 0;
  refusal: readonly Problem[] | undefined;

  private favourite: string | undefined;
  /** The agents that were watched last, with the one on show first. */
  private watched: number[] = [];
  /** Those that the game has been asked to tell of: the watched ones, and those added to the timeline. */
  private told: readonly number[] = [];
  /** Left out, the moment on show is the latest. */
  private cursor: Moment | undefined;
  /** Whether the watched agent's keyframe is on its way. */
  private isAwaited = false;
  private isPausing = false;
  private hit: string | undefined;
  private hits: readonly Hit[] = [];
  /** While the game is stepped to the watched agent's next event: the time at which to give up. */
  private searchesUntil: number | undefined;
  /**
   * While a feed that has ended is played back: the feed's time less the wall clock's, in seconds.
   */
  private playOffset: number | undefined;
  /** The latest question of each kind, until the game has moved on. */
  private readonly asked = new Map<string, FeedCommand>();

  constructor(
    project: ProjectTrees,
    private readonly now: () => number,
    private tell?: (command: FeedCommand) => void,
  ) {
    this.recording = new Recording({
      guides: () => project.guides(),
      documents: (tree) => project.documentsOf(tree),
      send: (command) => this.send(command),
      mostSurveyed: MOST_SURVEYED,
    });
    this.versions = new Versions(this.recording, project);
  }

  get settled(): boolean {
    return this.recording.end >= 0 && !this.isAwaited;
  }

  get record(): AgentRecord | undefined {
    return this.recordAt(this.agent, this.at);
  }

  get documents() {
    const life = this.recording.population.ofAgent(this.agent);
    const template = this.record?.stateAt(this.moment)?.template;
    return this.versions.documentsOf(template ?? (life && templateAt(life, this.at)));
  }

  get moment(): Moment {
    const { at, record } = this;
    const event = this.cursor?.event;
    const count = record ? record.startOf(at + 1) - record.startOf(at) : 0;
    if (event === undefined || count === 0) return { at };
    return { at, event: Math.max(0, event < 0 ? count + event : Math.min(event, count - 1)) };
  }

  get status(): Status {
    const { moment, hit, agent } = this;
    const { times } = this.recording;
    const end = Math.max(0, this.recording.end);
    return {
      ...moment,
      start: this.start,
      end,
      time: times.timeOf(moment.at),
      endTime: times.timeOf(end),
      speed: 1,
      playing: this.playing,
      ...(agent >= 0 && { watched: agent }),
      ...(hit !== undefined && { hit }),
    };
  }

  get isAtBreakpoint(): boolean {
    return this.hit !== undefined;
  }

  get isLookingBack(): boolean {
    return this.at < this.recording.end;
  }

  get watchedName(): string | undefined {
    return this.recording.population.ofAgent(this.agent)?.name ?? this.favourite;
  }

  can(ability: Ability): boolean {
    return this.tell !== undefined && (this.recording.hello?.can.includes(ability) ?? false);
  }

  /** The agent of this name is watched first, if there is one. */
  prefer(name: string | undefined): void {
    this.favourite = name;
    if (name !== undefined && this.agent >= 0) this.watchFirst();
  }

  recordsOf(agent: number): AgentRecord[] {
    const { records, earlierRecords } = this.recording;
    const latest = records.get(agent);
    return latest ? [...earlierRecords.filter((it) => it.agent === agent), latest] : [];
  }

  tasksThen(agent: number): readonly NodeInfo[] | undefined {
    const { at } = this;
    if (this.tell && at === this.recording.end) return undefined;
    const running = this.recordAt(agent, at)?.stateAt({ at })?.running ?? [];
    return [...running].filter(({ kind }) => kind === 'task');
  }

  /** Throws a `DamageError` for a message that makes no sense where it stands. */
  take(message: FeedMessage): void {
    const { recording } = this;
    const wasHeld = recording.held;
    recording.take(message);
    this.version++;
    if (message.type === 'waiting') this.send({ type: 'ready' });
    else if (message.type === 'held') this.isPausing = false;
    else if (message.type === 'loaded' && message.tuned + message.swapped > 0) this.showChange();
    else if (message.type === 'refused') this.refuse(recording.refusals.pop()!);
    if (message.type !== 'step' || message.more) return;
    this.asked.clear();
    // A game may say hello before it knows how long its steps are.
    const { times, start, end } = recording;
    const covered = times.timeOf(end) - times.timeOf(start);
    if (covered > 0) times.usualDt = covered / (end - start);
    const hits = recording.hits.splice(0).slice(0, MOST_HITS);
    if (!this.tell) return;
    if (this.agent < 0) this.watchFirst();
    else if (this.interest?.added?.length) this.askForAgents();
    this.isAwaited &&=
      recording.population.living.has(this.agent) && !this.recording.isOpen(this.agent);
    // The rest of a game runs on while its AI is held, and the keys that it writes must not move
    // the view.
    const isNoise = (wasHeld && message.between === 'host') || (this.cursor && !this.can('pause'));
    if (hits.length > 0 && !isNoise) this.stopAt(hits);
    else if (this.searchesUntil !== undefined && !message.between) this.search();
  }

  /** No more messages will come. */
  end(): void {
    this.tell = this.searchesUntil = undefined;
    this.isAwaited = false;
    if (this.agent < 0) this.watchFirst();
    this.version++;
  }

  command(command: Command): void {
    this.version++;
    switch (command.type) {
      case 'speed':
        return;
      case 'attend':
        this.interest = command.interest;
        return this.askForAgents();
      case 'breakpoints':
        this.hits = this.hits.filter(({ breakpoint }) =>
          command.breakpoints.some(({ id, disabled }) => id === breakpoint && !disabled),
        );
        return this.recording.breakpoints.set(command.breakpoints);
      case 'pause':
        return this.pause();
      case 'resume':
        return this.resume();
      case 'seek':
        if (command.agent !== undefined) this.watch(command.agent);
        return this.goTo(command);
      case 'move':
        if (command.by === 'step') return this.moveByStep(command.direction);
        return command.direction > 0 ? this.nextEvent() : this.previousEvent();
      case 'watch':
        if (command.agent === this.agent) return;
        this.hit = undefined;
        this.cursor &&= { at: this.cursor.at };
        return this.watch(command.agent);
      default:
        return this.intervene(command);
    }
  }

  /**
   * Plays back a feed that has ended, as far as the wall clock has come. Answers how many
   * milliseconds may pass before the next call.
   */
  work(): number {
    if (this.playOffset === undefined) return Infinity;
    const { times, end } = this.recording;
    const reached = Math.floor(times.stepAt(this.playOffset + this.now() / 1000 + TIME_SLACK));
    this.cursor = { at: Math.max(this.at, Math.min(end, reached)) };
    if (this.cursor.at === end) this.playOffset = undefined;
    this.version++;
    return FRAME;
  }

  private get agent(): number {
    return this.watched[0] ?? -1;
  }

  private get at(): number {
    return this.cursor?.at ?? Math.max(0, this.recording.end);
  }

  /** An agent's past may reach back before the feed began. */
  private get start(): number {
    return Math.min(this.recording.start, ...this.recordsOf(this.agent).map(({ from }) => from));
  }

  private get playing(): boolean {
    if (!this.tell) return this.playOffset !== undefined;
    return !this.cursor && !this.recording.held && !this.isPausing;
  }

  /** Of the agent's records that cover this step, the one that reaches furthest back. */
  private recordAt(agent: number, at: number): AgentRecord | undefined {
    const holding = this.recordsOf(agent).filter(({ from, to }) => from <= at && at <= to);
    return holding.reduceRight<AgentRecord | undefined>(
      (best, it) => (best && (best.from <= it.from || it.to === at) ? best : it),
      undefined,
    );
  }

  /**
   * Sends a command, but not a question that was just asked. Each answer makes a new report, which
   * would ask again without end.
   */
  private send(command: FeedCommand): void {
    if (command.type === 'ask') {
      if (sameValue(this.asked.get(command.for), command)) return;
      this.asked.set(command.for, command);
    }
    this.tell?.(command);
  }

  private watchFirst(): void {
    const { population, records } = this.recording;
    const lives = this.tell
      ? [...population.living.values()]
      : [...records.keys()].map((agent) => population.ofAgent(agent)!);
    const first =
      lives.find(({ name }) => name === this.favourite) ??
      mainAgentOf(lives, ({ trees }) => trees[0]!.template);
    if (first) this.watch(first.agent);
  }

  private watch(agent: number): void {
    const { population } = this.recording;
    if (agent === this.agent || !population.ofAgent(agent)) return;
    this.watched = [agent, ...this.watched.filter((it) => it !== agent)].slice(0, MOST_WATCHED);
    this.searchesUntil = undefined;
    this.isAwaited = !!this.tell && population.living.has(agent) && !this.recording.isOpen(agent);
    this.askForAgents();
  }

  private askForAgents(): void {
    const added = this.interest?.added?.filter((it) => this.recording.population.ofAgent(it));
    const agents = [...new Set([...this.watched, ...(added ?? [])])];
    if (!sameValue(agents, this.told)) this.send({ type: 'watch', agents: (this.told = agents) });
  }

  /** Stops at the first of a step's hits, the watched agent's before others'. */
  private stopAt(hits: readonly Hit[]): void {
    const isOwn = (hit: Hit) => Number(hit.agent === this.agent);
    const [first, ...rest] = hits.toSorted((a, b) => isOwn(b) - isOwn(a));
    this.watch(first!.agent);
    this.recording.breakpoints.countHit(first!.breakpoint);
    this.searchesUntil = undefined;
    this.cursor = first!.moment;
    this.hit = first!.breakpoint;
    this.hits = rest;
  }

  private pause(): void {
    this.playOffset = this.searchesUntil = undefined;
    if (!this.can('pause')) this.cursor ??= { at: this.at };
    else if (this.playing) {
      this.isPausing = true;
      this.send({ type: 'pause' });
    }
  }

  private resume(): void {
    if (this.tell && this.hits.length > 0) return this.stopAt(this.hits);
    const at = this.at < this.recording.end ? this.at : this.start;
    this.hit = this.searchesUntil = undefined;
    this.cursor = this.tell ? undefined : { at };
    if (this.can('pause')) this.send({ type: 'resume' });
    if (!this.tell) this.playOffset = this.recording.times.timeOf(at) - this.now() / 1000;
  }

  /** Looking back holds the game's AI, as it stops the arena. */
  private goTo({ at, event }: Moment): void {
    const goal = Math.max(this.start, Math.min(Math.round(at) || 0, this.recording.end));
    this.pause();
    if (goal !== this.at) this.hits = [];
    this.hit = undefined;
    this.cursor = { at: goal, event };
  }

  private moveByStep(direction: 1 | -1): void {
    const { at, event } = this.moment;
    const goal = direction > 0 && event !== undefined ? at : at + direction;
    if (goal > this.recording.end && this.can('pause')) this.stepGame();
    else this.goTo({ at: goal });
  }

  private stepGame(): void {
    this.isPausing = this.playing;
    this.cursor = this.hit = undefined;
    this.hits = [];
    this.send({ type: 'step' });
  }

  private previousEvent(): void {
    const { record, moment } = this;
    if (!record) return this.pause();
    const end = record.countAt(moment) - (moment.event === undefined ? 0 : 1);
    const index = record.findBefore(end, (is) => NODE_EVENTS.has(is.event));
    this.goTo(index < 0 ? { at: record.from } : record.momentOf(index));
  }

  private nextEvent(): void {
    const { record, recording } = this;
    if (this.goToEventAfter(this.moment)) return;
    if (!this.can('pause') || !this.recording.isOpen(this.agent) || record?.to !== recording.end) {
      return this.goTo({ at: Math.max(this.at, record?.to ?? 0) });
    }
    this.stepGame();
    this.searchesUntil = recording.times.timeOf(recording.end) + EVENT_SEARCH;
  }

  /** A step of the search for the next event has run. */
  private search(): void {
    const { times, end } = this.recording;
    if (this.goToEventAfter({ at: end - 1 })) return;
    if (times.timeOf(end) < this.searchesUntil! && this.recording.isOpen(this.agent))
      this.stepGame();
    else this.searchesUntil = undefined;
  }

  private goToEventAfter(moment: Moment): boolean {
    const { record } = this;
    if (!record) return false;
    const isStop = ({ event }: { event: string }) => NODE_EVENTS.has(event);
    const index = record.findFrom(record.countAt(moment), isStop, record.entries.length);
    if (index >= 0) this.goTo(record.momentOf(index));
    return index >= 0;
  }

  private intervene(it: Intervention): void {
    const { agent, recording } = this;
    if (!this.can('edit')) return this.refuse('This game takes no changes.');
    if (this.isLookingBack) {
      return this.refuse('A game’s past cannot be changed.', 'Go to the latest step first.');
    }
    this.showChange();
    if (it.type !== 'force') return this.send({ ...it, agent });
    const running = [...(this.record?.stateAt({ at: recording.end })?.running ?? [])];
    const task = running.find((info) => sameValue({ ...refOf(info), ...it.node }, refOf(info)));
    if (!task) return this.refuse('That task is no longer running.');
    this.send({ type: 'force', agent, node: recording.trees.numberOf(task), result: it.result });
  }

  /** A change comes after every event of the latest step, so a view of one of those would not have it. */
  private showChange(): void {
    if (this.can('pause') && !this.isLookingBack) this.cursor = this.hit = undefined;
  }

  private refuse(message: string, remedy = 'Nothing was changed.'): void {
    this.refusal = [{ severity: 'error', code: 'refused-by-game', file: '', message, remedy }];
  }
}
