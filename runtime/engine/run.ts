import { evaluate, result, resultText } from '../expression/evaluate';
import type { Program } from '../expression/program';
import { describeType, fitsKey, typeLabel, typeOfValue, zeroOf } from '../expression/values';
import type { Key, Typed, TypeOrName, Value } from '../expression/values';
import type { Amount } from './behaviour';
import { Blackboard } from './blackboard';
import { sendEvent } from './events';
import { fetchKeyOf } from './key-of';
import type { Slot } from './key-table';
import { MadeKeys } from './made-keys';
import { DRAWS, RANDOM_STEP, wholeDrawAt } from './random';
import { Real, Word } from './roster';
import { shareKey } from './squad-keys';
import type { Node, Template } from './template';
import type { Author, Fault, Happening, HostReason, LogLevel, ScriptPlace, Signal } from './trace';
import type { Engine } from './world';

/** A timer is due this much early, so that summed steps of 0.1 reach 0.3. */
export const TIMER_SLACK = 1e-6;

const NO_DATA = Object.freeze({});
const span = new Float64Array(1);

/**
 * The agent that is being stepped, as behaviours see it. A run is a cursor that the world moves
 * from agent to agent, so it is valid only during the call that it was passed to. The agent that it
 * points at is its "current" agent.
 */
export class Run extends Blackboard {
  /** The time that this step covers for this agent. */
  dt = NaN;
  /** The agent's clock before this step. It is set only when `thorough` is. */
  earlier = NaN;
  /** The template of the current instance: the agent's own, or a dynamic subtree's. */
  template!: Template;
  block = 0;
  /** The node whose behaviour was called last. */
  node: Node | undefined = undefined;
  /** The reason that a traced task gave to `fail`, kept until its exit is traced. */
  because: string | undefined = undefined;
  /** Goes with an abort whose reason is `host`. */
  hostReason: HostReason = 'abort';
  /** This step walks from the top instead of resuming at the running task. */
  thorough = false;
  /** The event whose `set` is being applied. */
  event: string | undefined = undefined;
  /** The key sets whose writes that event has made already. Entries past `setsApplied` are stale. */
  readonly sets: string[] = [];
  setsApplied = 0;
  /** While a service evaluates: the address of the clock at which it last ran. Otherwise 0. */
  lastRunAt = 0;
  /** The changed bits that this step's observers look at, by pair. */
  changes = new Int32Array(1);
  /**
   * While observers are being tested: those whose tests tuning has changed since the last step, if
   * any.
   */
  retests: ReadonlySet<Node> | undefined = undefined;

  constructor(readonly world: Engine) {
    super(world.pools, world.roster.memory, world.texts);
  }

  /** Points the run at the agent with this record. */
  moveTo(record: number): void {
    const { i32 } = this.records;
    const { world } = this;
    this.record = record;
    this.template = world.templates.items[i32[record * 2 + Word.Template]!]!;
    this.block = i32[record * 2 + Word.Block]!;
    this.node = undefined;
    this.traced = world.tracing && world.traces(i32[record * 2 + Word.Id]!);
  }

  get id(): number {
    return this.records.i32[this.record * 2 + Word.Id]!;
  }

  get entity(): number {
    return this.records.i32[this.record * 2 + Word.Entity]!;
  }

  get clock(): number {
    return this.records.f64[this.record + Real.Clock]!;
  }

  /** From 0 up to but not including 1, from the agent's own generator. */
  random(): number {
    return this.draw() / DRAWS;
  }

  /** `random` as a whole number below `DRAWS`. */
  draw(): number {
    const { i32 } = this.records;
    const at = this.record * 2 + Word.Random;
    return wholeDrawAt((i32[at] = (i32[at]! + RANDOM_STEP) | 0));
  }

  amount(amount: Amount): number {
    if (amount.key === undefined) return amount.constant;
    return amount.at < 0 ? this.boundAmount(amount) : this.heap.f64[(this.block + amount.at) >> 3]!;
  }

  /** The value that a bound parameter's key has now. */
  boundAmount(amount: Amount): number {
    const value = this.number(amount.key!) || 0;
    return Math.max(amount.min, Math.min(amount.max, amount.integer ? Math.trunc(value) : value));
  }

  /** `amount`, written to `out[at]`, for a caller that must not allocate. */
  loadAmount({ key, at: boundAt, constant }: Amount, out: Float64Array, at: number): void {
    out[at] = key === undefined ? +constant : this.heap.f64[(this.block + boundAt) >> 3]!;
  }

  /** Whether so many seconds have passed since the clock that the 8 bytes at `at` hold. */
  hasPassed(at: number, seconds: Amount): boolean {
    this.loadAmount(seconds, span, 0);
    const due = this.heap.f64[at >> 3]! + (span[0]! - TIMER_SLACK);
    return this.records.f64[this.record + Real.Clock]! >= due;
  }

  /** `wakeAt` for when `hasPassed` turns true. */
  wakeAfter(at: number, seconds: Amount): void {
    this.loadAmount(seconds, span, 0);
    const { f64 } = this.records;
    const alarm = this.record + Real.Alarm;
    f64[alarm] = Math.min(f64[alarm]!, this.heap.f64[at >> 3]! + (span[0]! - TIMER_SLACK));
  }

  /** Starts a timer in the 8 bytes at `at`. */
  startTimer(at: number, seconds: number): void {
    this.heap.f64[at >> 3] = this.clock + (seconds - TIMER_SLACK);
  }

  isDue(at: number): boolean {
    return this.clock >= this.heap.f64[at >> 3]!;
  }

  /**
   * Asks that the first step to reach this clock walks from the top of the tree. Such a step clears
   * all earlier requests, so a node that still needs waking must ask again in it.
   */
  wakeAt(clock: number): void {
    const { f64 } = this.records;
    if (clock < f64[this.record + Real.Alarm]!) f64[this.record + Real.Alarm] = clock;
  }

  /** `wakeAt` for the timer at `at`. */
  wakeWhenDue(at: number): void {
    const { f64 } = this.records;
    const alarm = this.record + Real.Alarm;
    f64[alarm] = Math.min(f64[alarm]!, this.heap.f64[at >> 3]!);
  }

  locate(entity: number, out: Float64Array, at: number): void {
    out[at] = out[at + 1] = out[at + 2] = NaN;
    if (entity >= 0) this.world.locate(entity, out, at);
  }

  sees(points: Float64Array, from: number, to: number): boolean {
    // An entity that is gone has no position.
    return !Number.isNaN(points[from]! + points[to]!) && this.world.visible(points, from, to);
  }

  loadElapsed(out: Float64Array, at: number): void {
    const { stepper } = this.world;
    if (this.lastRunAt !== 0)
      out[at] = this.records.f64[this.record + Real.Clock]! - this.heap.f64[this.lastRunAt >> 3]!;
    else if (stepper === undefined) out[at] = 0;
    // An event is applied through a run of its own, and may be for an agent that is not the one
    // being stepped.
    else out[at] = stepper.record === this.record ? stepper.dt : this.world.dt;
  }

  loadDraw(out: Float64Array, at: number): void {
    out[at] = this.draw() / DRAWS;
  }

  loadKeyOf(entity: number, key: Key, out: Float64Array, texts: string[], at: number): void {
    fetchKeyOf(this, entity, key as Slot, out, texts, at);
  }

  assign(key: Slot, expression: Program): void {
    evaluate(expression, this);
    this.put(key, result, resultText, 0);
  }

  /** The keys that a script or the game has made on this agent, if any. */
  get made(): MadeKeys | undefined {
    return this.world.madeKeys.get(this.id);
  }

  /** The key that a name means to the running node, if this agent has one. */
  find(name: string): Slot | undefined {
    const place = this.placeFor(name);
    return place ? this.typed(place) : this.made?.find(this, name);
  }

  /** As `find`, creating the key with this type if there is none. An existing one keeps its own. */
  declare(name: string, type: TypeOrName): Slot {
    const place = this.placeFor(name);
    if (place) return this.takeUp(place, type);
    let { made } = this;
    if (!made) this.world.madeKeys.set(this.id, (made = new MadeKeys()));
    return made.find(this, name) ?? made.make(this, name, type);
  }

  override unset(key: Slot): void {
    super.unset(key);
    if (key.address !== 0) this.made!.noteCleared(this, key);
  }

  /** An unset key gives its type's zero, and one that does not exist gives nothing. */
  get(name: string): Value | undefined {
    const key = this.find(name);
    if (!key) return undefined;
    return this.isSet(key) ? this.read(key) : zeroOf(key as Typed);
  }

  override isSet(nameOrKey: string | Key): boolean {
    const key = typeof nameOrKey === 'string' ? this.find(nameOrKey) : (nameOrKey as Slot);
    return key !== undefined && super.isSet(key);
  }

  /** Throws if the value does not fit the key. */
  set(name: string, value: Value): void {
    let key = this.find(name);
    if (!key) {
      const type = typeOfValue(value);
      if (!type) throw new TypeError(`No key can hold ${show(value)}, given for "${name}".`);
      key = this.declare(name, type);
    }
    if (!fitsKey(value, key)) {
      const [type, wanted] = [typeLabel(key as Typed), describeType(key as Typed)];
      throw new TypeError(`Key "${name}" (${type}) takes ${wanted}, not ${show(value)}.`);
    }
    this.write(key, value);
  }

  clear(name: string): void {
    const key = this.find(name);
    if (key) this.unset(key);
  }

  /** Sends an event to this agent. */
  send(event: string): void {
    if (this.traced) this.trace({ event: 'event', name: event, ...this.author() });
    this.world.visit(this.id, sendEvent, event);
  }

  emit(name: string, data: Signal['data'] = NO_DATA): void {
    if (this.traced) this.trace({ event: 'signal', name, node: this.node?.info });
    const { listeners } = this.world;
    if (listeners.hears('signal')) listeners.tell('signal', { name, sender: this.entity, data });
  }

  log(message: string, level: LogLevel = 'info', place?: ScriptPlace): void {
    const { listeners } = this.world;
    if (!this.traced && !listeners.hears('log')) return;
    const entry = { agent: this.id, node: this.node?.info, level, message, ...place };
    if (this.traced) this.trace({ event: 'log', ...entry });
    listeners.tell('log', entry);
  }

  /** A task's failure, with a clause for the debugger to put after "because". Return it at once. */
  fail(because: string): 'failure' {
    if (this.traced) this.because = because;
    return 'failure';
  }

  /** Reports that the running node went wrong. It is for the caller to fail. */
  fault(details: Omit<Fault, 'agent' | 'node'>): void {
    const fault = { agent: this.id, node: this.node?.info, ...details };
    if (this.traced) this.trace({ event: 'error', ...fault });
    this.world.listeners.report(fault);
  }

  /** Call only when `traced`, so that the event is not even built otherwise. */
  trace(happening: Happening): void {
    const { world, id: agent } = this;
    if (world.watched.has(agent)) world.watcher?.happened(this, happening);
    if (!world.traced.has(agent)) return;
    world.listeners.tell('trace', { step: world.steps, agent, ...happening });
  }

  noteAltered(key: Slot): void {
    if (this.traced && this.world.watched.has(this.id)) this.world.watcher?.keyAltered(this, key);
  }

  protected share(key: Slot): void {
    shareKey(this, key);
  }

  protected traceWrite(key: Slot, previous: Value | undefined): void {
    const { name, role } = key;
    if (role === 'token') return;
    const value = this.read(key);
    const during = this.event;
    this.trace({ event: 'write', key: name, role, value, previous, during, ...this.author() });
  }

  /** A key of the agent's own tree, or of a dynamic subtree that this very agent has entered. */
  private placeFor(name: string): Slot | undefined {
    const { table } = this.template;
    const key = this.node?.aliases?.get(name) ?? table.find(name);
    return key && (key.tagAt < table.fixedBytes || this.tagOf(key) !== 0) ? key : undefined;
  }

  private author(): Author {
    const run = this.world.acting();
    return { by: run?.node?.info, byAgent: run?.id };
  }
}

export function show(value: unknown): string {
  if (Array.isArray(value) && value.length > 8) return `these ${value.length} items`;
  return typeof value === 'string' || Array.isArray(value) ? JSON.stringify(value) : String(value);
}
