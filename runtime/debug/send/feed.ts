import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { Fault, Happening, LogEntry } from '../../engine/trace';
import type { Watcher } from '../../engine/watcher';
import type { Engine } from '../../engine/world';
import { FEED_FORMAT, FEED_VERSION, MAX_ROWS } from '../wire/messages';
import type { Ability, FeedCommand, FeedMessage, Question, StepMessage } from '../wire/messages';
import { AgentRows, type Told } from './agent-rows';
import { Breakpoints } from './breakpoints';
import type { FeedHost } from './host';
import { Numbers } from './numbers';
import { edit, memoryOf, tasksOf } from './requests';

const NEEDS: Partial<Record<FeedCommand['type'], Ability>> = {
  pause: 'pause',
  resume: 'pause',
  step: 'pause',
  set: 'edit',
  send: 'edit',
  force: 'edit',
  load: 'load',
};

const clockOf = (run: Run) => run.clock;

/**
 * A world's half of the debugger: it tells what happens, and obeys commands. The host calls `open`
 * once, and then for each step `mayStep`, `world.step` and `stepped`. It calls `obey` between steps.
 */
export class Feed implements Watcher {
  private readonly numbers: Numbers;
  private readonly out: AgentRows;
  private readonly breakpoints: Breakpoints;
  /** An agent that does not exist has been told nothing. */
  private watched = new Map<number, Told | undefined>();
  private surveyed: ReadonlySet<number> = new Set();
  /** While breakpoints are tested: each agent's events since the last message, and the hits among them. */
  private readonly counts = new Map<number, number>();
  private hits: (readonly [agent: number, breakpoint: string, before: number])[] = [];
  private mode = { again: false, breaks: true };
  private held = false;
  private stepsOwed = 0;
  private stage: 'waiting' | 'started' | 'closed' = 'waiting';
  private unlisten: (() => void)[] = [];

  constructor(
    private readonly world: Engine,
    private readonly host: FeedHost,
    private readonly tell: (message: FeedMessage) => void,
  ) {
    this.numbers = new Numbers(world, tell, () => host.edition?.());
    this.out = new AgentRows(host, this.numbers, tell);
    this.breakpoints = new Breakpoints(host, this.numbers, tell);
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
    this.stage = 'closed';
    this.held = false;
    if (this.world.watcher !== this) return;
    for (const stop of this.unlisten) stop();
    this.world.watcher = undefined;
    this.world.watch('all', false);
  }

  /** False while the debugger holds the AI still. */
  mayStep(): boolean {
    if (!this.held) return true;
    if (this.stepsOwed === 0) return false;
    this.stepsOwed--;
    return true;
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
    const needed = NEEDS[command.type];
    if (needed && !this.host.can.includes(needed)) {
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
        this.breakpoints.set(command.breakpoints);
        return this.chooseAgents();
      case 'ask':
        return this.tell(this.answer(command));
      case 'pause':
      case 'resume':
        return this.hold(command.type === 'pause');
      case 'step':
        if (!this.held) this.hold(true);
        return void this.stepsOwed++;
      case 'load':
        return this.byHand(() => this.host.load!(command.bytes));
      default:
        return this.byHand(() => edit(this.world, this.numbers, command));
    }
  }

  happened(run: Run, event: Happening): void {
    const { id } = run;
    const told = this.watched.get(id);
    if (told || this.isSurveyed(id)) this.out.event(run, event, told);
    if (!this.isBreaking) return;
    const before = this.counts.get(id) ?? 0;
    this.counts.set(id, before + 1);
    const breakpoint = this.breakpoints.test(run, event);
    if (breakpoint !== undefined) this.hits.push([id, breakpoint, before]);
  }

  keyAltered({ id }: Run, key: Slot): void {
    const told = this.watched.get(id);
    if (told) told.hasActed = true;
    if (told || this.isSurveyed(id)) this.out.noteAltered(id, key);
  }

  spawned(run: Run): void {
    if (!this.mode.again) this.out.spawn(run);
    this.begin(run);
  }

  swapped(run: Run): void {
    const tree = this.numbers.ofTree(run.template);
    if (!this.mode.again) this.out.rows.push(['swap', run.id, tree]);
    this.begin(run);
  }

  despawned({ id, clock }: Run): void {
    const told = this.watched.get(id);
    this.out.forgetAltered(id);
    if (told) this.out.rows.push(['clock', id, clock]);
    if (told || !this.mode.again) this.out.rows.push(['despawn', id]);
    if (told) this.watched.set(id, undefined);
    else this.world.watch(id, false);
  }

  private get isBreaking(): boolean {
    return this.mode.breaks && this.breakpoints.any;
  }

  private isSurveyed(agent: number): boolean {
    return !this.mode.again && this.surveyed.has(agent);
  }

  private start(has: readonly string[]): void {
    const { world } = this;
    if (world.watcher) return this.refuse(`${this.host.name} has another debugger already.`);
    this.stage = 'started';
    this.numbers.known = new Set(has);
    world.watcher = this;
    const output = (entry: LogEntry | Fault) => this.output(entry);
    this.unlisten = [world.on('log', output), world.on('error', output)];
    for (const agent of world.agents()) world.visit(agent, (run) => this.out.spawn(run));
    this.flush('host');
  }

  /** The agent in hand has a fresh instance of its template. */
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
      if (told || !world.has(agent)) continue;
      world.visit(agent, (run) => this.watched.set(agent, out.keyframe(run, 'watch')));
    }
    this.chooseAgents();
    this.send('host');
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

  /** Has the engine make events for those agents alone that somebody wants to hear of. */
  private chooseAgents(): void {
    const { world } = this;
    world.watch('all', false);
    for (const agent of this.watched.keys()) world.watch(agent);
    if (!this.mode.again) for (const agent of this.surveyed) world.watch(agent);
    if (!this.isBreaking) return;
    const concerns = (run: Run) => this.breakpoints.concern(run);
    for (const agent of world.agents()) if (world.visit(agent, concerns)) world.watch(agent);
  }

  private answer(question: Question): FeedMessage {
    const { world, numbers } = this;
    if (question.for === 'tasks') return tasksOf(world, numbers, question.agents);
    if (question.for === 'memory') return memoryOf(world, numbers);
    const entities = this.host.bystanders?.() ?? [];
    for (const entity of entities) this.out.name(entity);
    return { type: 'bystanders', entities };
  }

  private byHand(change: () => void): void {
    this.flushHostsOwn();
    try {
      change();
    } catch (error) {
      this.refuse(error instanceof Error ? error.message : String(error));
    }
    this.edited();
  }

  private hold(held: boolean): void {
    this.held = held;
    this.stepsOwed = 0;
    this.tell({ type: 'held', held });
  }

  private refuse(reason: string): void {
    this.tell({ type: 'refused', reason });
  }

  private output(entry: LogEntry | Fault): void {
    if (this.mode.again) return;
    const { agent = null, node, message, file = null, line = null } = entry;
    const level = 'level' in entry ? entry.level : 'error';
    const number = node ? this.numbers.ofNode(node) : null;
    this.out.rows.push(['output', agent, number, level, String(message), file, line]);
  }

  /** What the host has done since the last step must not be taken for what a command does next. */
  private flushHostsOwn(): void {
    const isPending = this.out.hasNews || this.counts.size > 0;
    if (isPending) this.flush('host');
  }

  private flush(between: StepMessage['between']): void {
    const { world, out } = this;
    if (this.stage !== 'started') return;
    this.numbers.update();
    out.allAlteredKeys(world);
    for (const [agent, told] of this.watched) {
      if (!told) continue;
      if (told.hasActed) world.visit(agent, (run) => out.catchUp(run, told));
      out.rows.push(['clock', agent, world.visit(agent, clockOf)]);
      if (told.rowsUntilKeyframe > 0) continue;
      world.visit(agent, (run) => this.watched.set(agent, out.keyframe(run, 'watch')));
    }
    const { hits } = this;
    if (hits.length > 0) this.hits = [];
    for (const [agent, breakpoint, before] of hits) {
      out.rows.push(['hit', agent, breakpoint, before, this.counts.get(agent)! - before - 1]);
    }
    if (this.counts.size > 0) this.counts.clear();
    this.send(between, true);
    if (hits.length > 0 && this.host.can.includes('pause')) this.hold(true);
  }

  private send(between: StepMessage['between'], evenIfEmpty = false): void {
    const { steps: step, time } = this.world;
    const all = this.out.rows;
    if (all.length === 0 && !evenIfEmpty) return;
    this.out.rows = [];
    const again = this.mode.again || undefined;
    for (let from = 0; from === 0 || from < all.length; from += MAX_ROWS) {
      const more = from + MAX_ROWS < all.length || undefined;
      const rows = all.length > MAX_ROWS ? all.slice(from, from + MAX_ROWS) : all;
      this.tell({ type: 'step', step, time, between, again, more, rows });
    }
  }
}
