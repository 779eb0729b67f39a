import { isBinding } from '../../document/signature';
import type { Agent } from '../../engine/api';
import { Amount } from '../../engine/behaviour';
import { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import type { LogLevel, Signal } from '../../engine/trace';
import type { Value } from '../../expression/values';
import type { NodeParams, NodeState } from '../custom';
import type { Site } from '../node-type';

// The two arguments that game code is called with. They serve every agent, so that a call allocates nothing.

/** The agent that a cursor is on, for as long as that cursor is calling this one node. */
class CalledAgent implements Agent {
  /** What the code gave to `fail`, if the agent is traced. */
  because: string | undefined = undefined;

  constructor(
    private readonly run: Run,
    private readonly node: Node,
  ) {}

  get id(): number {
    return this.isCalled() ? this.run.id : -1;
  }

  get entity(): number {
    return this.isCalled() ? this.run.entity : -1;
  }

  get clock(): number {
    return this.isCalled() ? this.run.clock : NaN;
  }

  get dt(): number {
    return this.isCalled() ? this.run.dt : NaN;
  }

  get(key: string): Value | undefined {
    return this.isCalled() ? this.run.get(key) : undefined;
  }

  isSet(key: string): boolean {
    return this.isCalled() && this.run.isSet(key);
  }

  set(key: string, value: Value): void {
    if (this.isCalled()) this.run.set(key, value);
  }

  clear(key: string): void {
    if (this.isCalled()) this.run.clear(key);
  }

  send(event: string): void {
    if (this.isCalled()) this.run.send(event);
  }

  emit(signal: string, data?: Signal['data']): void {
    if (this.isCalled()) this.run.emit(signal, data);
  }

  log(message: string, level?: LogLevel): void {
    if (this.isCalled()) this.run.log(message, level);
  }

  random(): number {
    return this.isCalled() ? this.run.random() : 0;
  }

  fail(because: string, numbers?: Readonly<Record<string, number>>): 'failure' {
    if (this.isCalled() && this.run.traced) this.because = withNumbers(because, numbers);
    return 'failure';
  }

  /** Reports a fault if not, since the cursor has moved on to other agents by then. */
  isCalled(): boolean {
    return this.run.node === this.node || this.reportLateUse();
  }

  private reportLateUse(): false {
    const node = this.node.info;
    const message = `${node.type} used its agent or its node after the call was over, which does nothing. For work that goes on later, use asyncAction or makeOwn.`;
    this.run.world.listeners.report({ node, message });
    return false;
  }
}

/** Puts each number where its name stands in braces, and the others at the end. */
export function withNumbers(because: string, numbers: Readonly<Record<string, number>> = {}) {
  const others: string[] = [];
  for (const [name, value] of Object.entries(numbers)) {
    const shown = String(
      Math.abs(value) < 1 ? +value.toPrecision(2) : Math.round(value * 100) / 100,
    );
    if (because.includes(`{${name}}`)) because = because.replaceAll(`{${name}}`, shown);
    else others.push(`${name} ${shown}`);
  }
  return others.length > 0 ? `${because} (${others.join(', ')})` : because;
}

/** A parameter's value, or how to read it from the run's current agent. */
type Param = readonly [name: string, value: unknown, read?: (run: Run) => unknown];

/** The node that a cursor is calling. */
export class Call {
  readonly state: NodeState = {};
  readonly params: NodeParams = {};
  readonly agent: CalledAgent;
  /** The address of the agent's state for the node. */
  at = 0;
  own: unknown = undefined;
  private readonly size: number;

  constructor(
    readonly run: Run,
    starts: NodeState,
    params: readonly Param[],
  ) {
    const agent = (this.agent = new CalledAgent(run, run.node!));
    this.size = Object.keys(starts).length;
    Object.keys(starts).forEach((name, i) =>
      Object.defineProperty(this.state, name, {
        enumerable: true,
        get: () => (agent.isCalled() ? run.heap.f64[(this.at >> 3) + i] : NaN),
        set: (value: number) => {
          if (agent.isCalled()) run.heap.f64[(this.at >> 3) + i] = value;
        },
      }),
    );
    for (const [name, value, read] of params) {
      const access = read ? { get: () => (agent.isCalled() ? read(run) : NaN) } : { value };
      Object.defineProperty(this.params, name, { enumerable: true, ...access });
    }
    // A property that the code made up would be shared by all agents.
    Object.preventExtensions(this.state);
    Object.preventExtensions(this.params);
  }

  /** A service keeps the clock of its last run just after its state. */
  get elapsed(): number {
    return this.agent.clock - this.run.heap.f64[(this.at >> 3) + this.size]!;
  }
}

/** A node's `Call` for each cursor. A task may step another world, which runs that very node. */
export class Calls {
  /** The size of the node's state. */
  readonly bytes: number;
  private readonly starts: readonly number[];
  private readonly params: Param[] = [];
  private readonly byRun = new WeakMap<Run, Call>();
  private latest: Call | undefined = undefined;

  constructor(
    private readonly state: NodeState,
    args: Record<string, unknown>,
    site: Site,
  ) {
    this.starts = Object.values(state);
    this.bytes = this.starts.length * 8;
    for (const [name, arg] of Object.entries(args)) {
      const namesKeys = arg instanceof Slot || (Array.isArray(arg) && arg[0] instanceof Slot);
      if (!(arg instanceof Amount)) this.params.push([name, namesKeys ? site.keyName(name) : arg]);
      else this.params.push([name, arg.constant, arg.key && ((run) => run.amount(arg))]);
    }
    // With nothing to say what they are, parameters arrive as the tree has them.
    for (const [name, value] of Object.entries(site.undeclared)) {
      this.params.push([name, value, isBinding(value) ? (run) => run.get(value.key) : undefined]);
    }
  }

  /** `run.node` must be the node. */
  of(run: Run, at: number): Call {
    const call = this.latest?.run === run ? this.latest : this.turnTo(run);
    call.at = at;
    return call;
  }

  reset(run: Run, at: number): void {
    for (let i = 0; i < this.starts.length; i++) run.heap.f64[(at >> 3) + i] = this.starts[i]!;
  }

  private turnTo(run: Run): Call {
    if (!this.byRun.has(run)) this.byRun.set(run, new Call(run, this.state, this.params));
    return (this.latest = this.byRun.get(run)!);
  }
}
