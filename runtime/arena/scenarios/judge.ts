import { runningTasks } from '../../engine/inspect';
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import type { NodeInfo } from '../../engine/template';
import type { TraceEvent } from '../../engine/trace';
import { fitsType, isOrdered, type Typed, zeroOf } from '../../expression/values';
import { valueFor } from '../apply-input';
import type { Arena } from '../arena';
import { type Expectation, isInvariant } from './scenario';
import { showTime, showValue, type NodeNamer } from './wording';

type KeyExpectation = Expectation & { type: 'key' };

/** Why an expectation does not hold, as a sentence, and where that shows. */
export interface Breach {
  readonly step: number;
  /** -1 where none is in play. */
  readonly entity: number;
  readonly found: string;
}

/** Follows one expectation through a run. */
export class Judge {
  readonly lastStep: number;
  breach: Breach | undefined;
  private readonly firstStep: number;
  private isMet = false;
  private hasSeenAnyone = false;
  /** By agent: how many of its running nodes are the expected one, or are called by it. */
  private readonly depths = new Map<number, number>();
  /** The agents in which the node ran and finished during this step. */
  private readonly finished = new Set<number>();

  constructor(
    private readonly expectation: Expectation,
    private readonly arena: Arena,
    private readonly nameOf: NodeNamer,
  ) {
    this.firstStep = Math.round((expectation.from ?? 0) / arena.dt);
    this.lastStep = Math.max(this.firstStep, Math.round(expectation.to / arena.dt) - 1);
  }

  hear(event: TraceEvent): void {
    if (event.event !== 'enter' && event.event !== 'exit' && event.event !== 'service') return;
    const { agent } = event;
    if (!this.isExpected(event.node)) return;
    if (event.event !== 'service') {
      this.depths.set(agent, (this.depths.get(agent) ?? 0) + (event.event === 'enter' ? 1 : -1));
    }
    if (event.event !== 'exit' || event.status !== 'aborted') this.finished.add(agent);
  }

  /** To be called after each step. */
  judge(): void {
    const step = this.arena.stepCount - 1;
    if (!this.isMet && !this.breach && step >= this.firstStep && step <= this.lastStep) {
      const members = this.members();
      const wanted = this.expectation.type !== 'neverRuns';
      if (isInvariant(this.expectation)) {
        const culprit = members.find((entity) => this.holds(entity) !== wanted);
        this.hasSeenAnyone ||= members.length > 0;
        // What is never there never runs anything, but that is no pass.
        const isMissing = wanted
          ? members.length === 0
          : step === this.lastStep && !this.hasSeenAnyone;
        if (culprit !== undefined || isMissing) this.fail(step, culprit);
      } else {
        this.isMet = members.some((entity) => this.holds(entity));
        if (!this.isMet && step === this.lastStep) this.fail(step, members[0]);
      }
    }
    this.finished.clear();
  }

  private isExpected(node: NodeInfo): boolean {
    const { expectation } = this;
    if (expectation.type === 'key') return false;
    for (let info: NodeInfo | undefined = node; info; info = info.via) {
      const isInTree = expectation.tree ? info.tree === expectation.tree : !info.via;
      if (isInTree && info.id === expectation.node) return true;
    }
    return false;
  }

  private members(): number[] {
    const { arena } = this;
    const name = this.expectation.entity;
    const named = arena.field.names.find(name);
    if (named >= 0) return arena.agentOf(named) >= 0 ? [named] : [];
    const picked = arena.field.names.pick(name);
    const { kind } = arena.field.bodies.columns;
    const members: number[] = [];
    for (let entity = 0; entity < arena.field.bodies.count; entity++) {
      if (picked[kind[entity]!] && arena.agentOf(entity) >= 0) members.push(entity);
    }
    return members;
  }

  private holds(entity: number): boolean {
    const { arena, expectation } = this;
    const agent = arena.agentOf(entity);
    if (expectation.type === 'key')
      return arena.world.visit(agent, (run) => passes(arena, run, expectation));
    return this.finished.has(agent) || (this.depths.get(agent) ?? 0) > 0;
  }

  private fail(step: number, entity = -1): void {
    const at = `At ${showTime((step + 1) * this.arena.dt)}`;
    this.breach = { step, entity, found: `${at}, ${this.stateOf(entity)}.` };
  }

  private stateOf(entity: number): string {
    const { arena, expectation } = this;
    if (entity < 0) return `${expectation.entity} was not in play`;
    const [agent, name] = [arena.agentOf(entity), arena.nameOf(entity)];
    if (expectation.type === 'neverRuns') return `${name} ran it`;
    if (expectation.type === 'running') {
      const tasks = runningTasks(arena.world, agent).map((it) => this.nameOf(it.tree, it.id));
      return `${name} was running ${tasks.join(' and ') || 'no task'}`;
    }
    return arena.world.visit(agent, (run) => {
      const key = run.find(expectation.key);
      if (!key) return `${name} had no key "${expectation.key}"`;
      const value = run.read(key);
      const isEntity = key.type === 'entity' && typeof value === 'number';
      return `${name} had ${expectation.key} ${value === undefined ? '' : '= '}${showValue(isEntity ? arena.nameOf(value) : value)}`;
    });
  }
}

/** As the Blackboard condition would have it, except that a key which does not exist is only unset. */
function passes(
  arena: Arena,
  run: Run,
  { key: name, test = '==', value: given }: KeyExpectation,
): boolean {
  if (test === 'isSet' || test === 'isUnset') return run.isSet(name) === (test === 'isSet');
  const key = run.find(name) as (Slot & Typed) | undefined;
  const value = key && given !== undefined ? valueFor(arena, key, given) : undefined;
  if (!key || !fitsType(value, key)) return false;
  /** A value as it is compared: an option by its place, and a float rounded. */
  const plain = (it: unknown): unknown => {
    if (key.item && Array.isArray(it) && (key.item === 'float' || key.enum)) return it.map(plain);
    if (key.enum) return key.enum.options.indexOf(it as string);
    return (key.item ?? key.type) === 'float' ? Math.fround(it as number) : it;
  };
  const [a, b] = [run.read(key) ?? zeroOf(key), value].map(plain) as [number, number];
  if (!isOrdered(key.type)) {
    const isEqual = JSON.stringify(a) === JSON.stringify(b);
    return test === '==' ? isEqual : test === '!=' && !isEqual;
  }
  return { '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[test];
}
