import { writesOf } from '../../../document/event-writes';
import { MAX_DYNAMIC_DEPTH } from '../../../document/limits';
import { MAIN, ofAgent, type Run } from '../case';
import { Blackboard, type Scope } from './blackboard';
import { COMPOSITES, transitionsFrom } from './composites';
import { DECORATORS, testOf, tickCondition } from './decorators';
import { evaluate } from './evaluate';
import { writeBest } from './lists';
import { hold, observe } from './observers';
import { generator } from './random';
import { declaredBy } from './sets';
import { instantiate, type Instance, type Node, type Status } from './splice';
import { TASKS } from './tasks';

export type Rules = Record<string, (walk: Walk, node: Node, isEntering: boolean) => Status>;

/** A node's children, or the Root of the tree that it runs. */
export const below = (node: Node): Node[] =>
  node.run?.instance ? [node.run.instance.root] : node.children;

const everyNode = (node: Node): Node[] => [node, ...below(node).flatMap(everyNode)];

/**
 * The meaning of a tree as a plain walk from its top, for one agent. It is slow on purpose and
 * shares no code with the engine, so that each is a check on the other.
 */
export class Walk {
  readonly board = new Blackboard(() =>
    this.squad.includes(this) ? this.squad.map(({ board }) => board) : [],
  );
  /** Where it says what its tasks and services do. */
  lines: { push(line: string): void } = [];
  clock = 0;
  /** What `dt()` gives now. */
  private elapsed = 0;
  private isStopped = false;
  private readonly main: Instance;
  /** NaN once invalidated. */
  private readonly stamps = new Map<string, number>();
  /** By tag, or else by the cooldown itself. */
  private readonly timers = new Map<string | Node, number>();
  private startedTimers = new Set<string | Node>();
  private changedTags = new Set<string>();
  private cooled = new Set<Node>();

  constructor(
    private readonly trees: Run['trees'],
    readonly random: () => number,
    /** Its squad's members, which it joins. */
    readonly squad: Walk[] = [],
  ) {
    this.main = instantiate(trees, MAIN, this.board);
    // It starts just as the others did, so joining changes no key.
    squad.push(this);
  }

  step(dt: number): void {
    this.clock += dt;
    this.elapsed = dt;
    this.walk();
    this.elapsed = 0;
  }

  applyPreset(name: string): void {
    for (const preset of declaredBy(this.trees, this.trees[MAIN]).presets) {
      for (const [key, value] of Object.entries(preset.name === name ? preset.values : {})) {
        const cell = this.board.scope(key);
        if (value?.times === undefined) cell.write(value);
        else if (cell.value !== undefined) cell.write(+cell.value * value.times);
        cell.changed = false;
      }
    }
  }

  private walk(): void {
    hold(this, this.main.root);
    const changed = [...this.board.takeChanges(), ...this.takeTimers(), ...this.takeTags()];
    observe(this, this.main.root, new Set(changed));
    for (const node of this.running()) {
      for (const service of node.services) {
        if (this.isDue(service.run.start, service.run.period)) this.serve(service);
      }
    }
    const [top] = this.main.root.children;
    if (!top || this.isStopped) return;
    const stops = (this.trees[MAIN] as { whenFinished?: string }).whenFinished === 'stop';
    this.isStopped = this.tick(top) !== 'running' && stops;
  }

  shutDown(): void {
    this.abortBelow(this.main.root);
  }

  tick(node: Node): Status {
    const isEntering = !node.running;
    if (isEntering) this.enter(node);
    let status: Status = 'failure';
    if (node.isDecorator) status = (DECORATORS[node.type] ?? tickCondition)(this, node, isEntering);
    else if (node.type in TASKS) status = TASKS[node.type](this, node, isEntering);
    else if (node.children.length > 0) status = COMPOSITES[node.type](this, node, isEntering);
    if (status !== 'running') this.exit(node, status);
    return status;
  }

  abort(node: Node): void {
    if (node.running) this.exit(node, 'aborted');
  }

  abortBelow(node: Node): void {
    for (const child of (node.run?.instance?.root ?? node).children) this.abort(child);
  }

  private enter(node: Node): void {
    const isTopOfStack = node.chain().at(-1).decorators[0] === node;
    for (const condition of isTopOfStack ? node.conditions() : []) {
      Object.assign(condition, { answer: undefined, isWaiting: false });
    }
    node.entries++;
    for (const service of node.services) {
      service.run = {
        interval: this.number(service, 'interval'),
        deviation: this.number(service, 'deviation'),
      };
      this.serve(service);
    }
    node.running = true;
    node.run = { start: this.clock };
    if (node.type in TASKS) this.lines.push(`enter ${node.id}`);
  }

  private exit(node: Node, status: Status | 'aborted'): void {
    this.abortBelow(node);
    if (node.run.hasToken) this.changeTag(node.params.tag);
    node.running = false;
    node.run = undefined;
    if (node.type in TASKS) this.lines.push(`${status} ${node.id}`);
    for (const decorator of node.decorators) {
      if (decorator.type === 'Cooldown') this.startTimer(timerOf(decorator));
    }
  }

  private serve(service: Node): void {
    const { id, type, run, params, scope } = service;
    this.lines.push(`service ${id}`);
    const stepped = this.elapsed;
    this.elapsed = this.clock - (run.start ?? this.clock);
    if (type === 'KeepBest') writeBest(this, service);
    else scope(params.key).write(this.evaluate(params.expression, scope).value);
    this.elapsed = stepped;
    run.start = this.clock;
    run.period = run.interval + (run.deviation && (this.random() * 2 - 1) * run.deviation);
  }

  send(name: string): void {
    const running = this.running();
    const instances = [this.main, ...running.flatMap((node) => node.run?.instance ?? [])];
    const rules = instances.flatMap(({ events }) => events);
    for (const [index, { event, isOfSet, scope }] of rules.entries()) {
      if (isOfSet && rules.findIndex((it) => it.event === event) < index) continue;
      for (const [key, expression] of event.name === name ? writesOf(event) : []) {
        scope(key).write(this.evaluate(expression, scope).value);
      }
    }
    for (const stamp of instances.flatMap(({ timestamps }) => timestamps)) {
      if (stamp.setOn !== name) continue;
      this.stamps.set(stamp.name, this.clock);
      if (this.stamps.has(stamp.clears)) this.stamps.set(stamp.clears, NaN);
    }
    for (const node of running) {
      if (node.type === 'WaitForEvent' && node.params.event === name) node.run.came = true;
      if (node.type !== 'StateMachine') continue;
      const { pending, current } = node.run;
      const taken = transitionsFrom(node, pending ?? current).find(({ on }) => on === name);
      node.run.pending = taken?.target ?? pending;
    }
  }

  /** Nothing where a `DynamicSubtree` must fail. */
  instantiateBelow(caller: Node, path: string): Instance | undefined {
    const hosts = this.running().filter((it) => it !== caller && everyNode(it).includes(caller));
    const above = [this.main, ...hosts.flatMap((node) => node.run?.instance ?? [])];
    const tree = this.trees[path] as { keys?: { name; type; local }[] } | undefined;
    if (!tree || above.some((it) => it.path === path)) return undefined;
    const clashes = tree.keys?.some(
      ({ name, type, local }) => !local && (this.board.shared.get(name)?.type ?? type) !== type,
    );
    if (clashes || above.length > MAX_DYNAMIC_DEPTH) return undefined;
    return instantiate(this.trees, path, this.board, caller.scope);
  }

  passes(condition: Node): boolean {
    return testOf(this, condition).value !== (condition.params.invert ?? false);
  }

  /** Tests a whole stack without entering it. */
  wouldPass(top: Node): boolean {
    return top.conditions().every((it) => {
      const isExcused = it.type === 'RandomChance' || (it.type === 'Cooldown' && it.running);
      return isExcused || this.passes(it);
    });
  }

  hasCooled(cooldown: Node): boolean {
    const start = this.timers.get(timerOf(cooldown));
    return start === undefined || this.isDue(start, this.number(cooldown, 'seconds'));
  }

  holdsToken(tag: string): boolean {
    return this.running().some(({ run, params }) => run?.hasToken && params.tag === tag);
  }

  changeTag(tag: string): void {
    for (const member of this.squad) member.changedTags.add(tag);
  }

  /** The Tokens whose tags changed since the observers last looked. */
  private takeTags(): Node[] {
    const tags = this.changedTags;
    this.changedTags = new Set();
    return everyNode(this.main.root).filter(
      ({ type, params }) => type === 'Token' && tags.has(params.tag),
    );
  }

  private startTimer(timer: string | Node): void {
    this.timers.set(timer, this.clock);
    this.startedTimers.add(timer);
    for (const it of this.cooldowns()) if (timerOf(it) === timer) it.answer = false;
  }

  /** The cooldowns whose timers started or came due since the observers last looked. */
  private takeTimers(): Node[] {
    const [started, cooledBefore] = [this.startedTimers, this.cooled];
    this.startedTimers = new Set();
    this.cooled = new Set(this.cooldowns().filter((it) => this.hasCooled(it)));
    const cameDue = (it: Node) =>
      this.timers.has(timerOf(it)) && this.cooled.has(it) && !cooledBefore.has(it);
    return this.cooldowns().filter((it) => started.has(timerOf(it)) || cameDue(it));
  }

  private cooldowns(): Node[] {
    return everyNode(this.main.root).filter(({ type }) => type === 'Cooldown');
  }

  private running(): Node[] {
    return everyNode(this.main.root).filter(({ running }) => running);
  }

  isDue(start: number, seconds: number): boolean {
    return this.clock - start >= seconds - 1e-6;
  }

  number({ params, scope }: Node, name: string): number {
    if (typeof params[name] === 'number') return params[name];
    // No parameter that can be bound goes below zero.
    return Math.max(0, +scope(params[name].key).read() || 0);
  }

  evaluate(text: string, scope: Scope) {
    return evaluate(text, scope, {
      since: (name) => this.clock - (this.stamps.get(name) ?? NaN),
      never: (name) => !this.stamps.has(name),
      dt: () => this.elapsed,
      random: this.random,
      keyOf: (entity, key) => {
        // Each agent controls the entity of its own number.
        const [name] = [...this.board.shared].find(([, cell]) => cell === key) ?? [];
        const theirs = this.squad[entity]?.board.shared.get(name);
        return key.like(theirs?.type === key.type ? theirs.value : undefined);
      },
      self: this.squad.indexOf(this),
      enums: this.board.enums,
    });
  }
}

const timerOf = (cooldown: Node): string | Node => cooldown.params.tag || cooldown;

/** The lines of each step, and then those of the final shutdown. `after` adds to each step's. */
export function walkRun(
  run: Run,
  seed: number,
  after: (walk: Walk) => string[] = () => [],
): string[][] {
  const { trees, dt, steps, inputs, agents = 1 } = run;
  const squad: Walk[] = [];
  const said: string[] = [];
  for (let agent = 0; agent < agents; agent++) {
    const walk = new Walk(trees, generator(seed, agent), squad);
    for (const name of run.presets ?? []) walk.applyPreset(name);
    walk.lines = { push: (line) => said.push(ofAgent(run, agent, line)) };
  }
  const lines: string[][] = [];
  const paces = squad.map(() => ({ paused: false, interval: 0, last: 0 }));
  let time = 0;
  for (let step = 0; step < steps; step++) {
    for (const input of inputs.filter((it) => it.step === step)) {
      const { agent = 0, set = {}, send, pause, interval, stepAlone } = input;
      for (const [key, value] of Object.entries(set)) squad[agent].board.scope(key).write(value);
      if (send) squad[agent].send(send);
      if (paces[agent].paused) paces[agent].last = time;
      paces[agent].paused = pause ?? paces[agent].paused;
      paces[agent].interval = interval ?? paces[agent].interval;
      if (stepAlone !== undefined) squad[agent].step(stepAlone);
    }
    const before = time;
    time += dt;
    paces.forEach((pace, agent) => {
      const offset = ((agent * 0x9e3779b9) % 2 ** 32) / 2 ** 32;
      const beat = (at: number) => Math.floor((at + 1e-6) / pace.interval + offset);
      if (pace.paused || (pace.interval > 0 && beat(time) === beat(pace.last))) return;
      squad[agent].step(pace.last === before ? dt : time - pace.last);
      pace.last = time;
    });
    lines.push([...said.splice(0), ...squad.flatMap(after)]);
  }
  for (const walk of squad) walk.shutDown();
  return [...lines, said];
}
