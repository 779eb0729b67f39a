import { requireEntity, type Value } from '../expression/values';
import { bytesOf } from '../pack/file';
import { abortAgent, equip, keepKeys, unequip } from './agent';
import type { Checkpoint, CompiledTree, KeyInfo, Reloaded, RunningNode } from './api';
import type { LoadReport, SpawnOptions, TreeSource, World, WorldOptions } from './api';
import { restoreWorld, saveWorld, type Extension } from './checkpoint';
import { describeKeys, describeRunning } from './inspect';
import { Controllers } from './key-of';
import { Listeners, type WorldEvents } from './listeners';
import type { MadeKeys } from './made-keys';
import { changeSquad } from './membership';
import { changePace, intervalOf, isPaused } from './pace';
import { Pools } from './pools';
import { NO_PRESETS, requirePresets } from './presets';
import { seedFor } from './random';
import { reloadWorld, upToDate, type Reload } from './reload';
import { Phase, Real, Roster, Word } from './roster';
import { Run, show } from './run';
import { loadSave } from './save/read';
import { writeSave } from './save/write';
import { Shelf } from './shelf';
import { adoptKeys } from './squad-keys';
import { Squads } from './squads';
import { stepAgent, stepCrowd } from './step';
import type { Node, Template } from './template';
import type { HostReason } from './trace';
import { applyTune, planTune } from './tune';
import { AgentSet, Sieve, type StepHook, type Watcher } from './watcher';

/** The `World` with its insides, which the arena, Lua and the debugger also use. */
export class Engine implements World {
  readonly pools = new Pools();
  readonly roster = new Roster();
  readonly texts = new Shelf<string>();
  readonly templates = new Shelf<Template>();
  /**
   * Each template that has agents, with its handle and their number. It is released when the last
   * one goes.
   */
  readonly users = new Map<Template, { handle: number; agents: number }>();
  /** By agent, for those that have any. */
  readonly madeKeys = new Map<number, MadeKeys>();
  readonly squads = new Squads();
  /** By agent, for those that were spawned with any. */
  readonly presets = new Map<number, readonly string[]>();
  /** By agent: the dynamic subtrees that it has entered, whose keys outlast them. Each list is replaced, never changed. */
  readonly entered = new Map<number, readonly Template[]>();
  /** By agent, until its next turn: the observers whose tests have been tuned. */
  readonly retests = new Map<number, ReadonlySet<Node>>();
  readonly controllers = new Controllers(this.roster);
  readonly extensions = new Map<string, Extension>();
  readonly listeners = new Listeners();
  /** Where its trees come from, once that is known. */
  source: TreeSource | undefined;
  reloaded: Reload | undefined = undefined;
  seed: number;
  /** How many steps are complete. */
  steps = 0;
  time = 0;
  /** During a step: the cursor that goes from agent to agent, the step's seconds, and the time before it. */
  stepper: Run | undefined = undefined;
  dt = NaN;
  before = NaN;
  /** The record with which a budgeted step begins. */
  turn = 0;
  /** Whether a budget has left some agents behind the world's time. */
  lagging = false;
  /** The agents whose events go to the `trace` listeners. */
  readonly traced = new AgentSet();
  watcher: Watcher | undefined = undefined;
  /** The agents whose events go to the watcher. */
  readonly watched = new AgentSet();
  /** Whether either set has any agent. */
  tracing = false;
  /**
   * A quick filter, indexed by the low bits of an agent's id: 0 means that no such agent is traced
   * or watched. It spares the hot loop asking both sets.
   */
  readonly sieve = new Uint8Array(Sieve.Mask + 1);
  /** The list is replaced, never changed. */
  hooks: readonly StepHook[] = [];

  /** One cursor for each call that is under way, since a node may call the world in turn. */
  private readonly runs: Run[] = [];
  private depth = 0;
  private readonly deferred: (() => void)[] = [];

  constructor(private readonly options: WorldOptions = {}) {
    this.seed = (options.seed ?? 0) | 0;
  }

  spawn(compiled: CompiledTree, entity?: number, options?: SpawnOptions): number {
    if (entity !== undefined) requireEntity(entity);
    const template = upToDate(this, templateOf(compiled));
    this.source ??= template.edition?.source;
    const presets = options?.presets ?? NO_PRESETS;
    requirePresets(template, presets);
    const record = this.roster.add();
    const { i32, f64 } = this.roster.memory;
    const id = i32[record * 2 + Word.Id]!;
    i32[record * 2 + Word.Entity] = entity ?? id;
    i32[record * 2 + Word.Random] = seedFor(this.seed, id);
    f64[record + Real.LastTurn] = this.time;
    this.assign(record, template);
    this.controllers.add(record);
    if (presets.length > 0) this.presets.set(id, [...presets]);
    if (this.depth > 0 && i32[record * 2 + Word.Phase] === Phase.Active) {
      i32[record * 2 + Word.Phase] = Phase.Newborn;
      this.deferred.push(() => this.roster.setStage(record, Phase.Active));
    }
    this.visit(id, equipNewcomer);
    return id;
  }

  step(dt: number, budget = Infinity): void {
    requireSeconds('dt', dt);
    if (!(budget >= 1)) throw new RangeError(`A budget must be at least 1 agent, not ${budget}.`);
    this.requireIdle('step');
    if (this.hooks.length === 0) return this.runStep(dt, budget);
    let mayStep = true;
    for (const hook of this.hooks) mayStep = hook.mayStep() && mayStep;
    if (!mayStep) return;
    try {
      this.runStep(dt, budget);
    } finally {
      for (const hook of this.hooks) hook.stepped();
    }
  }

  private runStep(dt: number, budget: number): void {
    const run = (this.stepper = this.push());
    this.dt = dt;
    try {
      stepCrowd(run, dt, budget);
    } finally {
      this.stepper = undefined;
      this.steps++;
      this.close();
    }
  }

  stepAgent(agent: number, dt: number): void {
    requireSeconds('dt', dt);
    this.requireIdle('stepAgent');
    for (const hook of this.hooks) if (hook.held) return;
    const run = (this.stepper = this.open(agent));
    run.dt = this.dt = dt;
    try {
      stepAgent(run, run.record);
    } finally {
      this.stepper = undefined;
      this.close();
    }
  }

  pause(agent: number, on = true): void {
    this.whenIdle(agent, (run) => changePace(run, on, intervalOf(run)));
  }

  isPaused(agent: number): boolean {
    return this.visit(agent, isPaused);
  }

  setInterval(agent: number, seconds: number): void {
    requireSeconds('An interval', seconds);
    this.whenIdle(agent, (run) => changePace(run, isPaused(run), seconds));
  }

  intervalOf(agent: number): number {
    return this.visit(agent, intervalOf);
  }

  get(agent: number, key: string): Value | undefined {
    return this.visit(agent, getKey, key);
  }

  isSet(agent: number, key: string): boolean {
    return this.visit(agent, hasKey, key);
  }

  set(agent: number, key: string, value: Value): void {
    const run = this.open(agent);
    try {
      run.set(key, value);
    } finally {
      this.close();
    }
  }

  clear(agent: number, key: string): void {
    this.visit(agent, clearKey, key);
  }

  send(agent: number, event: string): void {
    this.visit(agent, sendTo, event);
  }

  abort(agent: number): void {
    this.abortFor(agent, 'abort');
  }

  /** For a host that aborts agents ahead of despawning them, and wants the debugger to know. */
  abortFor(agent: number, reason: HostReason): void {
    this.whenIdle(agent, (run) => abortAgent(run, reason));
  }

  swap(agent: number, compiled: CompiledTree): void {
    this.swapTo(agent, upToDate(this, templateOf(compiled)));
  }

  private swapTo(agent: number, template: Template): void {
    this.whenIdle(agent, (run) => {
      const kept = unequip(run, template.path === run.template.path ? 'reload' : 'swap');
      this.dismiss(run.template);
      this.assign(run.record, template);
      run.moveTo(run.record);
      equip(run);
      keepKeys(run, kept);
      this.watcher?.swapped(run);
      adoptKeys(run);
    });
  }

  reload(source: TreeSource | Uint8Array | ArrayBuffer): Reloaded {
    this.requireIdle('reload');
    return reloadWorld(this, source);
  }

  /**
   * Moves one agent to another version of its tree: tuned in place if it can be, and else swapped.
   * `kept` names the keys to which the host gave starting values of its own.
   */
  reloadAgent(
    agent: number,
    compiled: CompiledTree,
    kept: readonly string[] = [],
  ): 'tuned' | 'swapped' {
    this.requireIdle('reload');
    const template = templateOf(compiled);
    const isTuned = this.visit(agent, (run) => {
      if (run.template === template) return true;
      const plan = planTune(run, template);
      if (!plan) return false;
      this.dismiss(run.template);
      this.employ(run.record, template);
      applyTune(run, plan, kept);
      return true;
    });
    if (!isTuned) this.swapTo(agent, template);
    return isTuned ? 'tuned' : 'swapped';
  }

  running(agent: number): RunningNode[] {
    return this.visit(agent, describeRunning);
  }

  keysOf(agent: number): KeyInfo[] {
    return this.visit(agent, describeKeys);
  }

  treeOf(agent: number): Template {
    return this.visit(agent, (run) => run.template);
  }

  entityOf(agent: number): number {
    return this.visit(agent, (run) => run.entity);
  }

  setSquad(agent: number, squad: string | null): void {
    if (squad !== null && (typeof squad !== 'string' || squad === '')) {
      throw new TypeError(`A squad is a name, or null for none, not ${JSON.stringify(squad)}.`);
    }
    this.whenIdle(agent, (run) => {
      changeSquad(run, squad ?? undefined);
      this.watcher?.changedSquad(run);
    });
  }

  squadOf(agent: number): string | null {
    return this.visit(agent, () => this.squads.of(agent)?.name ?? null);
  }

  despawn(agent: number): void {
    if (!this.has(agent)) return;
    this.whenIdle(agent, (run) => {
      unequip(run, 'despawn');
      this.watcher?.despawned(run);
      this.dismiss(run.template);
      this.squads.remove(agent);
      this.presets.delete(agent);
      this.controllers.remove(run.record);
      this.roster.remove(run.record);
      this.traced.forget(agent);
      this.noteTracing();
    });
  }

  has(agent: number): boolean {
    return this.roster.find(agent) >= 0;
  }

  agents(): number[] {
    return this.roster.ids();
  }

  on<Kind extends keyof WorldEvents>(kind: Kind, listener: (event: WorldEvents[Kind]) => void) {
    return this.listeners.on(kind, listener);
  }

  trace(agent: number | 'all', on = true): void {
    this.traced.set(agent, Boolean(on));
    if (on) this.sift(agent);
    this.noteTracing();
  }

  /** As `trace`, for the watcher, except that no agent is left out of `all`. */
  watch(agent: number | 'all', on = true): void {
    if (on) this.sift(agent);
    if (on || agent === 'all') this.watched.set(agent, on);
    else this.watched.forget(agent);
    this.noteTracing();
  }

  traces(agent: number): boolean {
    return this.traced.has(agent) || this.watched.has(agent);
  }

  use(extension: Extension): void {
    if (this.extensions.has(extension.name)) {
      throw new Error(`This world already uses an extension named "${extension.name}".`);
    }
    extension.attach?.(this);
    this.extensions.set(extension.name, extension);
  }

  checkpoint(): Checkpoint {
    this.requireIdle('checkpoint');
    return saveWorld(this);
  }

  restore(checkpoint: Checkpoint): void {
    this.requireIdle('restore');
    restoreWorld(this, checkpoint);
    this.watcher?.restored?.();
  }

  save(): Uint8Array {
    this.requireIdle('save');
    return writeSave(this);
  }

  load(bytes: Uint8Array | ArrayBuffer, source: TreeSource): LoadReport {
    this.requireIdle('load');
    if (typeof source?.edition !== 'function') {
      throw new TypeError('A save holds no trees. Pass the Library or the Pack that has them.');
    }
    const report = loadSave(this, new Engine(), bytesOf(bytes, 'save'), source.edition());
    this.source = source;
    this.watcher?.restored?.();
    return report;
  }

  dispose(): void {
    this.requireIdle('dispose');
    for (const hook of this.hooks) hook.close();
    // Exit hooks may use other agents' blackboards, so all of them run before any agent is gone.
    for (const agent of this.agents()) if (this.has(agent)) this.abortFor(agent, 'despawn');
    for (const extension of this.extensions.values()) extension.stop?.();
    for (const agent of this.agents()) this.despawn(agent);
    for (const extension of this.extensions.values()) extension.dispose?.();
    this.extensions.clear();
    restoreWorld(this, saveWorld(new Engine(this.options)));
    this.runs.length = 0;
  }

  locate(entity: number, out: Float64Array, at: number): void {
    try {
      this.options.locate?.(entity, out, at);
      // A flat game writes no z.
      if (Number.isNaN(out[at + 2]) && !Number.isNaN(out[at])) out[at + 2] = 0;
    } catch (cause) {
      this.listeners.report({ message: `Locating entity ${entity} threw ${String(cause)}`, cause });
    }
  }

  visible(points: Float64Array, from: number, to: number): boolean {
    try {
      return this.options.visible?.(points, from, to) ?? false;
    } catch (cause) {
      this.listeners.report({ message: `Asking for a clear line threw ${String(cause)}`, cause });
      return false;
    }
  }

  /**
   * Calls `action` with a run that points at this agent. Safe at any time, also from another
   * agent's node.
   */
  visit<Answer>(agent: number, action: (run: Run) => Answer): Answer;
  visit<Answer, T>(agent: number, action: (run: Run, argument: T) => Answer, argument: T): Answer;
  visit(agent: number, action: (run: Run, argument: unknown) => unknown, argument?: unknown) {
    const run = this.open(agent);
    try {
      return action(run, argument);
    } finally {
      this.close();
    }
  }

  /** The run of the innermost node that is calling the world, if any. */
  acting(): Run | undefined {
    for (let i = this.depth - 1; i >= 0; i--) if (this.runs[i]!.node) return this.runs[i];
    return undefined;
  }

  private noteTracing(): void {
    const wasTracing = this.tracing;
    this.tracing = !this.traced.isEmpty || !this.watched.isEmpty;
    if (wasTracing && !this.tracing) this.sieve.fill(0);
  }

  private sift(agent: number | 'all'): void {
    if (agent === 'all') this.sieve.fill(1);
    else this.sieve[agent & Sieve.Mask] = 1;
  }

  private open(agent: number): Run {
    const record = this.roster.find(agent);
    if (record < 0) throw new RangeError(`There is no agent ${agent} in this world.`);
    const run = this.push();
    run.moveTo(record);
    run.dt = 0;
    return run;
  }

  private push(): Run {
    if (this.depth === this.runs.length) this.runs.push(new Run(this));
    return this.runs[this.depth++]!;
  }

  private close(): void {
    // An idle run has no node. That is how game code that kept its `agent` past a call is detected.
    if (this.depth > 1) return void (this.runs[--this.depth]!.node = undefined);
    // The outermost call stays open while it does the work that was put off, since that work may
    // put off more.
    this.runs[0]!.node = undefined;
    try {
      for (let i = 0; i < this.deferred.length; i++) this.deferred[i]!();
    } finally {
      if (this.deferred.length > 0) this.deferred.length = 0;
      this.depth = 0;
    }
    this.listeners.rethrow();
  }

  private whenIdle(agent: number, action: (run: Run) => void): void {
    this.visit(agent, () =>
      this.deferred.push(() => {
        if (this.has(agent)) this.visit(agent, action);
      }),
    );
  }

  private requireIdle(method: string): void {
    if (this.depth > 0)
      throw new Error(`world.${method} cannot be called from a node or listener.`);
  }

  assign(record: number, template: Template): void {
    this.employ(record, template);
    this.roster.setStage(record, template.nodes.length > 0 ? Phase.Active : Phase.Stopped);
  }

  private employ(record: number, template: Template): void {
    let use = this.users.get(template);
    if (!use) this.users.set(template, (use = { handle: this.templates.add(template), agents: 0 }));
    use.agents++;
    this.roster.memory.i32[record * 2 + Word.Template] = use.handle;
  }

  private dismiss(template: Template): void {
    const use = this.users.get(template)!;
    if (--use.agents > 0) return;
    this.users.delete(template);
    this.templates.remove(use.handle);
  }
}

function requireSeconds(name: string, seconds: number): void {
  if (Number.isFinite(seconds) && seconds >= 0) return;
  throw new RangeError(`${name} must be 0 or more seconds, not ${show(seconds)}.`);
}

function equipNewcomer(run: Run): void {
  equip(run);
  run.world.watcher?.spawned(run);
}

function templateOf(compiled: CompiledTree): Template {
  if (Array.isArray((compiled as Template | undefined)?.nodes)) return compiled as Template;
  throw new TypeError('That is not a compiled tree. Pass what library.compile returns.');
}

const getKey = (run: Run, key: string) => run.get(key);
const hasKey = (run: Run, key: string) => run.isSet(key);
const clearKey = (run: Run, key: string) => run.clear(key);
const sendTo = (run: Run, event: string) => run.send(event);
