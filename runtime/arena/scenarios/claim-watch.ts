import { runningTasks } from '../../engine/inspect';
import type { NodeInfo } from '../../engine/template';
import type { TraceEvent } from '../../engine/trace';
import { fitsType, isOrdered, type Typed, type Value, zeroOf } from '../../expression/values';
import { valueFor } from '../apply-input';
import type { Arena } from '../arena';
import type { Claim } from './scenario';
import { type NodeNamer, showValue } from './wording';

/** A key of an entity. With no `value` it is unset. */
interface Reading {
  readonly key: Typed;
  readonly value: Value | undefined;
}

/** What one step did to a claim about one agent. */
interface Happened {
  /** How many times the node started. */
  starts: number;
  /** It came to its own end, or it is a service that ran. */
  ended: boolean;
  /** What aborted it. Null where no node did. */
  abortedBy?: NodeInfo | null;
  /** The place in the trace of the node's first start, or of the key's last write. */
  place: number;
}

/** Follows one claim through a run. Ask it after each step, and then call `endStep`. */
export class ClaimWatch {
  /** By agent: how many of its running nodes are the claim's, or are called by it. */
  private readonly depths = new Map<number, number>();
  private readonly happened = new Map<number, Happened>();
  private aborter: NodeInfo | null = null;
  private heard = 0;

  constructor(
    private readonly claim: Claim,
    private readonly arena: Arena,
  ) {}

  hear(event: TraceEvent): void {
    this.heard++;
    const { agent } = event;
    if (event.event === 'abort') this.aborter = event.by ?? null;
    if (event.event === 'write' && event.key === this.claim.key) this.of(agent).place = this.heard;
    if (event.event !== 'enter' && event.event !== 'exit' && event.event !== 'service') return;
    if (!this.isClaimed(event.node)) return;
    const [depth, now] = [this.depths.get(agent) ?? 0, this.of(agent)];
    if (event.event !== 'exit' && depth === 0 && now.starts++ === 0) now.place = this.heard;
    if (event.event === 'enter') return void this.depths.set(agent, depth + 1);
    if (event.event === 'exit') this.depths.set(agent, depth - 1);
    if (event.event === 'service' || event.status !== 'aborted') now.ended = true;
    else if (depth === 1) now.abortedBy = this.aborter;
  }

  endStep(): void {
    this.happened.clear();
  }

  /**
   * The entities that the claim is about: agents in play and, for its health, an entity with no tree.
   * `withFallen` adds, for their health, those that were removed when it ran out.
   */
  members(withFallen = false): number[] {
    const { arena } = this;
    const { names, bodies } = arena.field;
    const counts = (entity: number) =>
      arena.agentOf(entity) >= 0 ||
      (this.isHealthOf(entity) &&
        (bodies.isAlive(entity) || (withFallen && bodies.columns.health[entity]! <= 0)));
    const named = names.find(this.claim.entity);
    if (named >= 0) return counts(named) ? [named] : [];
    const picked = names.pick(this.claim.entity);
    const members: number[] = [];
    for (let entity = 0; entity < bodies.count; entity++) {
      if (picked[bodies.columns.kind[entity]!] && counts(entity)) members.push(entity);
    }
    return members;
  }

  /** A node counts for the step in which it comes to its own end. */
  holds(entity: number): boolean {
    if (this.claim.key !== undefined) return passes(this.arena, this.read(entity), this.claim);
    return this.isRunning(entity) || this.inStep(entity)?.ended === true;
  }

  isRunning(entity: number): boolean {
    return (this.depths.get(this.arena.agentOf(entity)) ?? 0) > 0;
  }

  inStep(entity: number): Readonly<Happened> | undefined {
    return this.happened.get(this.arena.agentOf(entity));
  }

  /** Nothing where the entity has no such key. */
  read(entity: number): Reading | undefined {
    const { arena } = this;
    const agent = arena.agentOf(entity);
    if (agent < 0)
      return { key: { type: 'float' }, value: arena.field.bodies.columns.health[entity] };
    return arena.world.visit(agent, (run) => {
      const key = run.find(this.claim.key!);
      return key && { key: key as Typed, value: run.read(key) };
    });
  }

  /** What was so in place of the claim, to end a sentence. */
  stateOf(entity: number | undefined, nameOf: NodeNamer): string {
    const { arena, claim } = this;
    if (entity === undefined) return `${claim.entity} was not in play`;
    const name = arena.nameOf(entity);
    if (claim.key === undefined) {
      const tasks = runningTasks(arena.world, arena.agentOf(entity));
      const titles = tasks.map((it) => nameOf(it.tree, it.id));
      return `${name} was running ${titles.join(' and ') || 'no task'}`;
    }
    const reading = this.read(entity);
    if (!reading) return `${name} had no key "${claim.key}"`;
    const { key, value } = reading;
    const isEntity = key.type === 'entity' && typeof value === 'number';
    return `${name} had ${claim.key} ${value === undefined ? '' : '= '}${showValue(isEntity ? arena.nameOf(value) : value)}`;
  }

  private of(agent: number): Happened {
    const happened = this.happened.get(agent) ?? { starts: 0, ended: false, place: 0 };
    this.happened.set(agent, happened);
    return happened;
  }

  private isHealthOf(entity: number): boolean {
    const { maxHealth, healthKey } = this.arena.field.kindOf(entity);
    return maxHealth > 0 && healthKey === this.claim.key;
  }

  private isClaimed(node: NodeInfo): boolean {
    const { tree, node: id } = this.claim;
    for (let info: NodeInfo | undefined = node; info; info = info.via) {
      if (info.id === id && (tree ? info.tree === tree : !info.via)) return true;
    }
    return false;
  }
}

/** As the Blackboard condition would have it, except that a key which does not exist is only unset. */
function passes(
  arena: Arena,
  reading: Reading | undefined,
  { test = '==', value: given }: Claim,
): boolean {
  if (test === 'isSet' || test === 'isUnset')
    return (reading?.value !== undefined) === (test === 'isSet');
  const key = reading?.key;
  const value = key && given !== undefined ? valueFor(arena, key, given) : undefined;
  if (!key || !fitsType(value, key)) return false;
  /** A value as it is compared: an option by its place, and a float rounded. */
  const plain = (it: unknown): unknown => {
    if (key.item && Array.isArray(it) && (key.item === 'float' || key.enum)) return it.map(plain);
    if (key.enum) return key.enum.options.indexOf(it as string);
    return (key.item ?? key.type) === 'float' ? Math.fround(it as number) : it;
  };
  const [a, b] = [reading.value ?? zeroOf(key), value].map(plain) as [number, number];
  if (!isOrdered(key.type)) {
    const isEqual = JSON.stringify(a) === JSON.stringify(b);
    return test === '==' ? isEqual : test === '!=' && !isEqual;
  }
  return { '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[test];
}
