import type { Typed } from '../expression/values';
import type { Amount } from './behaviour';
import type { KeyTable, Slot } from './key-table';
import { nestedIn, setNested, withinNested } from './nested';
import { Word } from './roster';
import type { Run } from './run';
import { writeNewStarts } from './starts';
import type { Node, Template } from './template';
import { tuningUnder, type Tuning } from './tuning';
import { isRunning, nextRunning } from './walk';

// Tuning in place: an agent goes on with another version of its tree, and nothing is aborted.

/** One of an agent's instances: its own, or that of a dynamic subtree that it is running. */
interface Instance {
  readonly tuning: Tuning;
  readonly block: number;
  /** Nodes of the old template, with their services. */
  readonly running: Node[];
  /** Its running Dynamic Subtrees, each with the place of its tree in the new `nested`. */
  readonly nests: (readonly [caller: Node, index: number])[];
}

/** The agent's own instance comes first. */
export type TunePlan = readonly Instance[];

/**
 * Works out how to tune the run's current agent in place to this template, and changes nothing yet.
 * Undefined if that cannot be done.
 */
export function planTune(run: Run, template: Template): TunePlan | undefined {
  const plan: Instance[] = [];

  /** Adds the run's current instance to the plan. False if it cannot be tuned in place. */
  function addInstance(): boolean {
    const tuning = tuningUnder(run.template, template);
    if (!tuning) return false;
    const instance = { tuning, block: run.block, running: [], nests: [] };
    plan.push(instance);
    const top = run.template.nodes[0];
    return !top || !isRunning(run, top) || addRunning(instance, top);
  }

  function addRunning(instance: Instance, node: Node): boolean {
    instance.running.push(node, ...node.services);
    for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
      if (!addRunning(instance, node.children[i]!)) return false;
    }
    if (!node.nests || !nestedIn(run, node)) return true;
    const next = plan.length;
    let fits = false;
    withinNested(run, node, () => (fits = addInstance()), undefined, true);
    if (fits) instance.nests.push([node, template.nested.indexOf(plan[next]!.tuning.to)]);
    return fits;
  }

  const fits = addInstance() && (keepsBoard(plan[0]!.tuning) || hasRoom(run, template.table));
  return fits ? plan : undefined;
}

/** The usual case, in which the blackboard can stay as it is. */
function keepsBoard({ from, keysStay }: Tuning): boolean {
  return keysStay && from.table.slots.length === from.keys.length;
}

/** Whether the table can take the types that the agent has its open keys as. */
function hasRoom(run: Run, table: KeyTable): boolean {
  return run.template.table.slots.every((slot) => {
    const held = slot.tagAt < 0 ? undefined : run.typed(slot);
    if (!held) return true;
    const place = table.open(slot.name, slot.role);
    return place.tagFor(held as Typed) !== 0 && place.tagFor(held as Typed, held.squad) !== 0;
  });
}

/**
 * Carries out a plan for the run's current agent, whose record names the new template already. The
 * `kept` keys do not get their new starting values.
 */
export function applyTune(run: Run, plan: TunePlan, kept: readonly string[]): void {
  const { world, id } = run;
  const own = plan[0]!.tuning;
  if (!keepsBoard(own)) moveKeys(run, own.from.table, own.to.table);
  const waiting = world.retests.get(id);
  const retests = new Set<Node>();
  for (const instance of plan) {
    const { from, to, changed, listening } = instance.tuning;
    run.template = to;
    run.block = instance.block;
    for (const [caller, index] of instance.nests) setNested(run, caller, index);
    for (const old of instance.running) retime(run, old, to.nodes[old.index]!);
    for (const node of listening) node.tuned!(run, node, changed.get(node) ?? []);
    for (const node of changed.keys()) if (node.abortsSelf || node.abortsLower) retests.add(node);
    for (const old of waiting ?? []) {
      if (from.nodes[old.index] === old) retests.add(to.nodes[old.index]!);
    }
  }
  run.moveTo(run.record);
  if (retests.size > 0 && plan[0]!.running.length > 0) world.retests.set(id, retests);
  else world.retests.delete(id);
  // The step walks from the top, since timers have moved and a node may no longer be passive.
  run.wakeAt(-Infinity);
  const inner = world.entered.get(id)?.flatMap((from) => tuningUnder(from, own.to) ?? []);
  if (inner)
    world.entered.set(
      id,
      inner.map(({ to }) => to),
    );
  world.watcher?.swapped(run);
  for (const tuning of [own, ...(inner ?? [])]) writeNewStarts(run, tuning, kept);
}

/** Lays the blackboard out anew, since each table places keys in the order in which it met them. */
function moveKeys(run: Run, from: KeyTable, to: KeyTable): void {
  const { board, boardBytes, heap } = run;
  const held = from.slots
    .filter(({ tagAt }) => tagAt < 0 || (tagAt < boardBytes && heap.u8[board + tagAt] !== 0))
    .map((slot) => [slot, run.typed(slot)] as const);
  run.records.i32[run.record * 2 + Word.Board] = 0;
  run.resize(to.fixedBytes);
  for (const [old, typed] of held) {
    const place = to.open(old.name, old.role);
    run.reach(place);
    if (!typed) continue;
    const key = run.takeUp(place, typed as Typed);
    if (typed.squad && key.tagAt >= 0) run.takeUpForSquad(key);
    copyKey(run, board, typed, key);
  }
  run.pools.give(board, boardBytes);
}

/** Copies a key's value, and the bits that say that it is set and that it has changed. */
function copyKey(run: Run, oldBoard: number, old: Slot, key: Slot): void {
  const { u8, i32 } = run.heap;
  const start = oldBoard + old.valueAt;
  u8.copyWithin(run.board + key.valueAt, start, start + old.bytes);
  for (let word = 0; word < 2; word++) {
    const isOn = i32[((oldBoard + old.bitsAt) >> 2) + word]! & old.bit;
    if (isOn) i32[((run.board + key.bitsAt) >> 2) + word]! |= key.bit;
  }
}

/** Moves a running node's timer by as much as its length has changed. */
function retime(run: Run, old: Node, node: Node): void {
  const shift = (at: number, before: Amount | undefined, after: Amount | undefined) => {
    if (!before || !after || after.key) return;
    run.heap.f64[(run.block + at) >> 3]! += after.constant - before.constant;
  };
  shift(node.stateAt, old.duration, node.duration);
  // A service with a deviation has drawn the time until its next run.
  if (old.deviation && run.amount(old.deviation) <= 0) {
    shift(node.nextRunAt, old.interval, node.interval);
  }
}
