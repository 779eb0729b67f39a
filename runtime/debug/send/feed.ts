import type { Slot } from '../../engine/key-table';
import { intervalOf, isPaused } from '../../engine/pace';
import type { Run } from '../../engine/run';
import type { Fault, Happening, LogEntry } from '../../engine/trace';
import type { Engine } from '../../engine/world';
import { FEED_FORMAT, FEED_VERSION, MAX_ROWS } from '../wire/messages';
import type { FeedCommand, FeedMessage, StepMessage } from '../wire/messages';
import { AgentRows, type Told } from './agent-rows';
import { chooseAgents, join, leave, type Member } from './audience';
import { Breakpoints } from './breakpoints';
import { Hits } from './hits';
import { Hold } from './hold';
import type { FeedHost } from './host';
import { Names } from './names';
import { Numbers } from './numbers';
import type { Past } from './past';
import { answer, canObey, edit } from './requests';

/** In a game, a clock is told only when it has left the world's time by more seconds than this. */
const CLOCK_DRIFT = 1e-9;

const clockOf = (run: Run) => run.clock;

/**
 * A world's half of the debugger: it tells what happens, and obeys commands. The host calls `open`
 * once, and then for each step `mayStep`, `world.step` and `stepped`. It calls `obey` between steps.
 */
export class Feed implements Member {
  private readonly numbers: Numbers;
  private readonly names: Names;
  private readonly out: AgentRows;
  private readonly breakpoints: Breakpoints;
  private readonly hits = new Hits();
  private readonly hold: Hold;
  /** An agent that does not exist has been told nothing. */
  private watched = new Map<number, Told | undefined>();
  private surveyed = new Set<number>();
  private mode = { again: false, breaks: true };
  private stage: 'waiting' | 'started' | 'closed' = 'waiting';
  /** While steps are dropped: the agents that have come, gone or changed, and whether the debugger knows each. */
  private missed: Map<number, boolean> | undefined;
  private unlisten: (() => void)[] = [];

  constructor(
    private readonly world: Engine,
    private readonly host: FeedHost,
    private readonly tell: (message: FeedMessage) => void,
    private readonly past?: Past,
  ) {
    this.numbers = new Numbers(world, tell, () => host.edition?.());
    this.names = new Names(host, tell);
    this.out = new AgentRows(host, this.numbers, (entity) => this.names.mention(entity));
    this.breakpoints = new Breakpoints(host, this.numbers, tell);
    this.hold = new Hold(tell);
  }

  get isStarted(): boolean {
    return this.stage === 'started';
  }

  get isHeld(): boolean {
    return this.hold.isOn;
  }

  get isDropping(): boolean {
    return this.missed !== undefined;
  }

  /** Says hello. Nothing more is told until the debugger answers. */
  open(): void {
    const { host, name, can, dt } = this.host;
    const templates = [...this.world.users.keys()].flatMap((it) => [it, ...it.nested]);
    const trees = [...new Set(templates.map(({ packed }) => packed.hash))];
    const head = { type: 'hello', format: FEED_FORMAT, version: FEED_VERSION } as const;
    this.tell({ ...head, host, name, can, trees, dt });
  }

  /** Leaves the world as if it had never been watched. */
  close(): void {
    const { isStarted } = this;
    this.stage = 'closed';
    this.hold.abandon();
    if (!isStarted) return;
    for (const stop of this.unlisten) stop();
    this.past?.keepFor(undefined);
    leave(this.world, this);
  }

  /**
   * For a debugger that has fallen behind: sends nothing, and lets the AI run, until `recover`.
   * Give it no commands meanwhile.
   */
  drop(): void {
    this.flushHostsOwn();
    if (this.hold.isOn) this.hold.set(false);
    this.missed = new Map();
    this.surveyed.clear();
    for (const agent of this.watched.keys()) this.watched.set(agent, undefined);
    this.chooseAgents();
  }

  /** Says that steps were dropped, and tells how things stand now. */
  recover(): void {
    const { world, out } = this;
    const missed = this.missed ?? [];
    this.missed = undefined;
    this.tell({ type: 'dropped' });
    for (const [agent, isKnown] of missed) {
      if (!world.has(agent)) out.rows.push(['despawn', agent]);
      else if (!isKnown) world.visit(agent, (run) => this.tellSpawn(run));
      else {
        world.visit(agent, (run) => {
          this.tellSwap(run);
          this.changedSquad(run);
          this.changedPace(run);
        });
      }
    }
    this.flush('host');
    this.watch([...this.watched.keys()]);
  }

  /** False while the debugger holds the AI still. */
  mayStep(): boolean {
    return this.hold.takeStep();
  }

  /** Tells of a step, with all that the host has done since the message before. */
  stepped(): void {
    this.flush(undefined);
  }

  /** Tells of what a person has just done to the world, between two steps. */
  edited(): void {
    this.flush('hand');
  }

  /** For a host that replays: whether the coming steps were told before, and whether they hit breakpoints. */
  setMode(again: boolean, breaks: boolean): void {
    if (again === this.mode.again && breaks === this.mode.breaks) return;
    this.mode = { again, breaks };
    this.chooseAgents();
  }

  /** A command that cannot be carried out is answered with the reason, and throws nothing at the game. */
  obey(command: FeedCommand): void {
    if (!canObey(this.host, command)) {
      return this.refuse(`${this.host.name} does not take "${command.type}" commands.`);
    }
    if (this.stage !== (command.type === 'start' ? 'waiting' : 'started')) {
      return this.refuse('A feed takes one "start" command, before any other.');
    }
    switch (command.type) {
      case 'start':
        return this.start(command.has);
      case 'watch':
        return this.watch(command.agents);
      case 'survey':
        return this.survey(command.agents);
      case 'breakpoints':
        // Hits count an agent's events from the last message on, as its past does.
        if (this.past) this.flushHostsOwn();
        this.breakpoints.set(command.breakpoints);
        return this.chooseAgents();
      case 'ask':
        return this.tell(answer(command, this.world, this.host, this.numbers, this.names));
      case 'pause':
      case 'resume':
        return this.hold.set(command.type === 'pause');
      case 'step':
        return this.hold.allowStep();
      case 'load':
        return this.load(command.bytes);
      case 'ready':
      case 'bye':
        // These are for whoever holds the connection.
        return;
      default: {
        const reason = this.byHand(() => edit(this.world, this.numbers, command));
        if (reason !== undefined) this.refuse(reason);
      }
    }
  }

  happened(run: Run, event: Happening): void {
    const { id } = run;
    const told = this.watched.get(id);
    if (told || this.isSurveyed(id)) this.out.event(run, event, told);
    if (this.isBreaking) this.hits.count(id, this.breakpoints.test(run, event));
  }

  keyAltered({ id }: Run, key: Slot): void {
    const told = this.watched.get(id);
    if (told) told.hasActed = true;
    if (told || this.isSurveyed(id)) this.out.noteAltered(id, key);
  }

  spawned(run: Run): void {
    if (this.missed) return void this.missed.set(run.id, false);
    if (!this.mode.again) this.tellSpawn(run);
    this.begin(run);
  }

  swapped(run: Run): void {
    if (this.misses(run.id)) return;
    this.tellSwap(run);
    this.begin(run);
  }

  changedSquad({ id }: Run): void {
    if (this.misses(id) || this.mode.again) return;
    this.out.rows.push(['squad', id, this.world.squads.of(id)?.name ?? null]);
  }

  changedPace(run: Run): void {
    if (this.misses(run.id) || this.mode.again) return;
    this.out.rows.push(['pace', run.id, isPaused(run), intervalOf(run)]);
  }

  despawned({ id, clock }: Run): void {
    const told = this.watched.get(id);
    // One that came and went while steps were dropped is never told.
    if (this.missed?.get(id) === false) return void this.missed.delete(id);
    if (this.misses(id)) return;
    this.out.forgetAltered(id);
    if (told) this.out.rows.push(['clock', id, clock]);
    if (told || !this.mode.again) this.out.rows.push(['despawn', id]);
    // Only a replay brings an agent back.
    if (told && this.host.can.includes('replay')) return void this.watched.set(id, undefined);
    if (told) this.watched.delete(id);
    if (this.host.follows) this.surveyed.delete(id);
    this.world.watch(id, false);
  }

  restored(): void {
    this.host.restored?.();
  }

  enlist(): void {
    const { world } = this;
    if (this.missed) return;
    for (const agent of this.watched.keys()) world.watch(agent);
    if (!this.mode.again) for (const agent of this.surveyed) world.watch(agent);
    if (!this.isBreaking) return;
    for (const agent of world.agents()) if (world.visit(agent, this.concerns)) world.watch(agent);
  }

  /**
   * Sends what the host itself has done since the last message, so that it is not taken for the
   * effect of the command that comes next.
   */
  flushHostsOwn(): void {
    this.past?.close('host');
    if (this.out.hasNews || this.hits.hasCounted) this.flush('host');
  }

  private readonly concerns = (run: Run) => this.breakpoints.concern(run);

  /** While steps are dropped, notes a change to an agent for `recover`. */
  private misses(agent: number): boolean {
    if (this.missed && !this.missed.has(agent)) this.missed.set(agent, true);
    return this.isDropping;
  }

  private tellSpawn(run: Run): void {
    this.out.rows.push(this.names.spawnRow(run, this.numbers.ofTree(run.template)));
    if (isPaused(run) || intervalOf(run) > 0) this.changedPace(run);
    if (!this.host.follows?.(run, this.watched.size)) return;
    this.watched.set(run.id, undefined);
    this.surveyed.add(run.id);
  }

  private tellSwap(run: Run): void {
    const tree = this.numbers.ofTree(run.template);
    if (!this.mode.again) this.out.rows.push(['swap', run.id, tree]);
  }

  private get isBreaking(): boolean {
    return this.mode.breaks && this.breakpoints.any && !this.missed;
  }

  private isSurveyed(agent: number): boolean {
    return !this.mode.again && this.surveyed.has(agent);
  }

  private start(has: readonly string[]): void {
    const { world } = this;
    this.stage = 'started';
    this.numbers.known = new Set(has);
    join(world, this);
    const output = (entry: LogEntry | Fault) => this.output(entry);
    this.unlisten = [
      world.on('log', output),
      this.host.host === 'game'
        ? world.listeners.overhearFaults(output)
        : world.on('error', output),
    ];
    for (const agent of world.agents()) {
      world.visit(agent, (run) => (this.tellSpawn(run), this.begin(run)));
    }
    this.flush('host');
  }

  /** The run's current agent has a fresh instance of its template. */
  private begin(run: Run): void {
    const { id } = run;
    this.out.forgetAltered(id);
    if (this.watched.has(id)) this.watched.set(id, this.out.keyframe(run, 'watch'));
    if (this.isSurveyed(id)) this.out.keyframe(run, 'survey');
    if (this.watched.has(id) || (this.isBreaking && this.breakpoints.concern(run))) {
      this.world.watch(id);
    }
  }

  private watch(agents: readonly number[]): void {
    const { world, out, watched: before } = this;
    this.flushHostsOwn();
    this.watched = new Map(agents.map((agent) => [agent, before.get(agent)]));
    for (const [agent, told] of before) {
      if (told && !this.watched.has(agent)) out.rows.push(['unwatch', agent]);
    }
    for (const [agent, told] of this.watched) {
      if (!told) this.tellPast(agent);
      if (told || !world.has(agent)) continue;
      world.visit(agent, (run) => this.watched.set(agent, out.keyframe(run, 'watch')));
    }
    this.chooseAgents();
    this.send('host');
  }

  private tellPast(agent: number): void {
    const past = this.past?.of(agent, this.numbers);
    if (!past) return;
    for (const entity of past.entities) this.names.mention(entity);
    this.tell({ type: 'past', agent, steps: past.steps });
  }

  private survey(agents: readonly number[]): void {
    const { world, surveyed: before } = this;
    this.flushHostsOwn();
    this.surveyed = new Set(agents.filter((agent) => world.has(agent)));
    for (const agent of this.surveyed) {
      if (!before.has(agent)) world.visit(agent, (run) => this.out.keyframe(run, 'survey'));
    }
    this.chooseAgents();
    this.send('host');
  }

  private chooseAgents(): void {
    this.past?.keepFor(this.isBreaking ? this.concerns : undefined);
    chooseAgents(this.world);
  }

  /**
   * Makes a change that the user asked for in the debugger. If that throws, it returns the reason.
   */
  private byHand(change: () => void): string | undefined {
    this.flushHostsOwn();
    try {
      change();
      return undefined;
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    } finally {
      this.edited();
    }
  }

  private load(bytes: Uint8Array): void {
    let counts = { tuned: 0, swapped: 0 };
    const refusal = this.byHand(() => (counts = this.host.load!(bytes)));
    this.tell({ type: 'loaded', ...counts, refusal });
  }

  private refuse(reason: string): void {
    this.tell({ type: 'refused', reason });
  }

  private output(entry: LogEntry | Fault): void {
    if (this.mode.again || this.missed) return;
    const { agent = null, node, message, file = null, line = null } = entry;
    const level = 'level' in entry ? entry.level : 'error';
    const number = node ? this.numbers.ofNode(node) : null;
    this.out.rows.push(['output', agent, number, level, String(message), file, line]);
  }

  private flush(between: StepMessage['between']): void {
    const { world, out } = this;
    this.past?.close(between);
    if (this.stage !== 'started' || this.missed) return;
    this.numbers.update();
    out.allAlteredKeys(world);
    for (const [agent, told] of this.watched) {
      if (!told) continue;
      if (told.hasActed) world.visit(agent, (run) => out.catchUp(run, told));
      this.tellClock(agent, told);
      if (told.rowsUntilKeyframe > 0) continue;
      world.visit(agent, (run) => this.watched.set(agent, out.keyframe(run, 'watch')));
    }
    const isHit = this.hits.moveTo(out.rows);
    this.send(between, true);
    if (isHit && this.host.can.includes('pause')) this.hold.set(true);
  }

  private tellClock(agent: number, told: Told): void {
    const clock = this.world.visit(agent, clockOf);
    const lead = clock - this.world.time;
    if (this.host.host === 'game' && Math.abs(lead - told.lead) <= CLOCK_DRIFT) return;
    told.lead = lead;
    this.out.rows.push(['clock', agent, clock]);
  }

  private send(between: StepMessage['between'], evenIfEmpty = false): void {
    const { steps: step, time } = this.world;
    const all = this.out.rows;
    if (all.length === 0 && !evenIfEmpty) return;
    this.out.rows = [];
    this.names.fillIn();
    const again = this.mode.again || undefined;
    for (let from = 0; from === 0 || from < all.length; from += MAX_ROWS) {
      const more = from + MAX_ROWS < all.length || undefined;
      const rows = all.length > MAX_ROWS ? all.slice(from, from + MAX_ROWS) : all;
      this.tell({ type: 'step', step, time, between, again, more, rows });
    }
  }
}
