import type { Agent } from '../../engine/api';
import type { Run } from '../../engine/run';
import type { Node } from '../../engine/template';
import type { LogLevel, Signal } from '../../engine/trace';
import type { Engine } from '../../engine/world';
import type { Value } from '../../expression/values';
import type { NodeParams, TaskSignal } from '../custom';
import { withNumbers } from './call';

declare const AbortController: new () => { readonly signal: TaskSignal; abort(): void };

const byWorld = new WeakMap<Engine, Map<number, Job>>();

/** A world's jobs, each by the address of its task's state. */
export function jobsOf({ world }: Run): Map<number, Job> {
  let jobs = byWorld.get(world);
  if (!jobs) byWorld.set(world, (jobs = new Map()));
  return jobs;
}

/**
 * One entry of a task that keeps an object or a promise, and the handle on its agent that the task may
 * keep. The handle belongs to that entry, not to an id, which a load could give to another agent.
 */
export class Job implements Agent {
  readonly id: number;
  readonly entity: number;
  dt: number;
  node: Node;
  own: unknown = undefined;
  because: string | undefined = undefined;
  /** The task's own code has given its result. */
  isFinished = false;
  /** Nothing once the task has ended. */
  private world: Engine | undefined;
  private controller: InstanceType<typeof AbortController> | undefined = undefined;

  constructor(
    run: Run,
    readonly params: NodeParams,
  ) {
    ({ id: this.id, entity: this.entity, dt: this.dt, world: this.world } = run);
    this.node = run.node!;
  }

  get signal(): TaskSignal {
    return (this.controller ??= new AbortController()).signal;
  }

  abort(): void {
    (this.controller ??= new AbortController()).abort();
  }

  close(): void {
    this.world = undefined;
  }

  get clock(): number {
    return this.act((run) => run.clock) ?? NaN;
  }

  get(key: string): Value | undefined {
    return this.act((run) => run.get(key));
  }

  isSet(key: string): boolean {
    return this.act((run) => run.isSet(key)) ?? false;
  }

  set(key: string, value: Value): void {
    this.act((run) => run.set(key, value));
  }

  clear(key: string): void {
    this.act((run) => run.clear(key));
  }

  send(event: string): void {
    this.act((run) => run.send(event));
  }

  emit(signal: string, data?: Signal['data']): void {
    this.act((run) => run.emit(signal, data));
  }

  log(message: string, level?: LogLevel): void {
    this.act((run) => run.log(message, level));
  }

  random(): number {
    return this.act((run) => run.random()) ?? 0;
  }

  fail(because: string, numbers?: Readonly<Record<string, number>>): 'failure' {
    this.because = withNumbers(because, numbers);
    return 'failure';
  }

  private act<Answer>(action: (run: Run) => Answer): Answer | undefined {
    return this.world?.visit(this.id, (run) => {
      run.node = this.node;
      return action(run);
    });
  }
}
