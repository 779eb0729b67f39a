import { typedOf, type Typed, type Value } from '../expression/values';
import { keysHeld } from './agent';
import type { KeyInfo, RunningNode } from './api';
import type { Result } from './behaviour';
import type { KeyRole, Slot } from './key-table';
import { withinNested } from './nested';
import { Phase, Word } from './roster';
import { TIMER_SLACK, type Run } from './run';
import { addressOf, type Node, type NodeInfo, type Template } from './template';
import { Flag, isRunning, nextRunning } from './walk';
import type { Engine } from './world';

// The debugger's and the game's view of an agent. Nothing here calls a script, draws a number or changes a run,
// except `force`.

export interface Inspection {
  readonly template: Template;
  readonly clock: number;
  /** Its top node finished, and the tree says to stop. */
  readonly stopped: boolean;
  /** In pre-order, into dynamic subtrees, with decorators and services. */
  readonly running: readonly NodeInfo[];
  /** Seconds left on running timers, on services, and on cooldowns that are not due. */
  readonly timers: readonly { readonly node: NodeInfo; readonly left: number }[];
  /** A timestamp's value is a clock, or NaN when invalidated. A missing value is unset. */
  readonly keys: readonly InspectedKey[];
}

export interface InspectedKey extends Typed {
  readonly name: string;
  /** For a key that is private to one call of a subtree: its name there. */
  readonly ownName?: string;
  readonly role: KeyRole;
  readonly value: Value | undefined;
}

function eachRunning(run: Run, node: Node, visit: (node: Node) => void): void {
  visit(node);
  node.services.forEach(visit);
  if (node.nests) withinNested(run, node, eachRunning, visit);
  for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
    eachRunning(run, node.children[i]!, visit);
  }
}

/**
 * Calls `visit` for each running node, with the run pointing at the instance that the node belongs
 * to.
 */
export function visitRunning(run: Run, visit: (node: Node) => void): void {
  const top = run.template.nodes[0];
  if (top && isRunning(run, top)) eachRunning(run, top, visit);
}

/** As an inspection's `running`. */
export function runningNodes(run: Run): NodeInfo[] {
  const running: NodeInfo[] = [];
  visitRunning(run, (node) => running.push(node.info));
  return running;
}

export function describeRunning(run: Run): RunningNode[] {
  const running: RunningNode[] = [];
  const paths = new Map<Node | undefined, readonly string[]>();
  const labelOf = ({ name, type }: NodeInfo) => name || type;
  visitRunning(run, (node) => {
    const { info } = node;
    const above = node.parent ?? run.template.host?.caller;
    // A Subtree is no node of the template, so it shows only in the `via` of the nodes that it brought.
    const calls: string[] = [];
    for (let call = info.via; call && call !== above?.info.via && call !== above?.info;) {
      calls.unshift(labelOf(call));
      call = call.via;
    }
    const way = [...(paths.get(above) ?? []), ...calls];
    const path = [...way, labelOf(info)];
    paths.set(node, info.kind === 'composite' || info.kind === 'task' ? path : way);
    running.push({ ...info, path });
  });
  return running;
}

export function runningTasks(world: Engine, agent: number): NodeInfo[] {
  const tasks: NodeInfo[] = [];
  world.visit(agent, visitRunning, ({ info }) => void (info.kind === 'task' && tasks.push(info)));
  return tasks;
}

export function isStopped(run: Run): boolean {
  return (run.records.i32[run.record * 2 + Word.Phase]! & Phase.Stage) === Phase.Stopped;
}

/** Calls `visit` for each running timer, service and cooldown, with the clock at which it will be due. */
export function timersOf(run: Run, visit: (node: NodeInfo, due: number) => void): void {
  const { template, clock } = run;
  const addTimer = ({ info }: Node, due: number | undefined) => {
    if (due !== undefined && due > clock) visit(info, due);
  };
  const addCooldowns = () => {
    for (const node of run.template.nodes) {
      if (node.timer) addTimer(node, node.dueAt!(run, 0, node));
    }
  };
  addCooldowns();
  visitRunning(run, (node) => {
    if (node.index === 0 && run.template !== template) addCooldowns();
    if (node.run) addTimer(node, run.heap.f64[(run.block + node.nextRunAt) >> 3]);
    else if (!node.isCondition) addTimer(node, node.dueAt?.(run, run.block + node.stateAt, node));
  });
}

export function inspect(world: Engine, agent: number): Inspection {
  return world.visit(agent, (run) => {
    const { template, clock } = run;
    const running = runningNodes(run);
    const timers: { node: NodeInfo; left: number }[] = [];
    timersOf(run, (node, due) => timers.push({ node, left: due + TIMER_SLACK - clock }));
    return { template, clock, stopped: isStopped(run), running, timers, keys: keysOf(run) };
  });
}

/**
 * The current agent's key of this name. The name is the blackboard's own, and not a subtree's name
 * for it.
 */
export function heldKey(run: Run, name: string, role: KeyRole): Slot | undefined {
  const place = run.template.table.find(name, role);
  return (place && run.typed(place)) ?? (role === 'key' ? run.made?.find(run, name) : undefined);
}

export function inspectKey(run: Run, key: Slot): InspectedKey {
  const { name, ownName, role, type, item, enum: options } = key as Slot & Typed;
  const plain = { name, role, type, value: run.read(key) };
  if (!ownName && !item && !options) return plain;
  return { ...plain, ...typedOf(key as Typed), ...(ownName && { ownName }) };
}

export function keysOf(run: Run): InspectedKey[] {
  return keysInOrder(run).map((key) => inspectKey(run, key));
}

export function describeKeys(run: Run): KeyInfo[] {
  return keysInOrder(run)
    .filter((key) => key.role === 'key' && !key.private)
    .map((key) => ({ name: key.name, type: key.type!, value: run.read(key) }));
}

/**
 * The agent's keys in a repeatable order. Open and made keys come last and by name, since their
 * order in the table depends on other agents.
 */
function keysInOrder(run: Run): Slot[] {
  const held = keysHeld(run);
  const isFixed = (key: Slot) => key.tagAt < 0 && key.address === 0;
  const others = held.filter((key) => !isFixed(key)).sort((a, b) => (a.name < b.name ? -1 : 1));
  return [...held.filter(isFixed), ...others];
}

/** Makes the running task with this `addressOf` answer `result` at its next tick. False if none runs. */
export function force(world: Engine, agent: number, address: string, result: Result): boolean {
  let found = false;
  world.visit(agent, (run) =>
    visitRunning(run, (node) => {
      if (node.info.kind !== 'task' || addressOf(node.info) !== address) return;
      const at = run.block + node.flagAt;
      const forced = result === 'success' ? Flag.MustSucceed : Flag.MustFail;
      run.heap.u8[at] = (run.heap.u8[at]! & Flag.Again) | forced;
      run.wakeAt(-Infinity);
      found = true;
    }),
  );
  return found;
}

export function memoryUse(world: Engine) {
  return {
    /** All that the world holds for its agents, with room not yet used. */
    reservedBytes: world.pools.memory.u8.length + world.roster.memory.u8.length,
    recordBytes: world.roster.memory.top,
    pools: world.pools.list().map(({ bytes, used, free }) => ({ bytes, used, free })),
    templates: [...world.users].map(([{ path, nodes, blockBytes, table }, { agents }]) => {
      return { path, agents, nodes: nodes.length, blockBytes, boardBytes: table.fixedBytes };
    }),
  };
}
