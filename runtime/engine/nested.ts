import { sameType, type Typed } from '../expression/values';
import type { Status } from './behaviour';
import { clashWords } from './key-table';
import type { Run } from './run';
import { adoptKey } from './squad-keys';
import type { Node, Template } from './template';
import { abort, advance, interrupt, isRunning } from './walk';

// A task that runs another tree keeps two words: the address of that tree's instance (0 for none),
// and the index of its template in `Template.nested`.
export const NESTED_BYTES = 8;

function wordsOf(run: Run, caller: Node): number {
  return (run.block + caller.stateAt) >> 2;
}

/** The template of the instance that a running task holds, if it holds one. */
export function nestedIn(run: Run, caller: Node): Template | undefined {
  const { i32 } = run.heap;
  const at = wordsOf(run, caller);
  return i32[at] === 0 ? undefined : run.template.nested[i32[at + 1]!];
}

/** Points a running task at another version of the tree that it holds an instance of. */
export function setNested(run: Run, caller: Node, index: number): void {
  run.heap.i32[wordsOf(run, caller) + 1] = index;
}

/**
 * Calls `visit` with the run pointing at the task's inner instance. Unless `always` is set, it does
 * so only if that instance's top node is running.
 */
export function withinNested<Argument>(
  run: Run,
  caller: Node,
  visit: (run: Run, top: Node, argument: Argument) => void,
  argument: Argument,
  always = false,
): void {
  const inner = nestedIn(run, caller);
  if (inner === undefined) return;
  const { template, block } = run;
  const top = inner.nodes[0]!;
  run.block = run.heap.i32[wordsOf(run, caller)]!;
  run.template = inner;
  if (always || isRunning(run, top)) visit(run, top, argument);
  run.template = template;
  run.block = block;
}

/** Gives a task an instance of the tree at `path`, or reports why it cannot. */
export function openNested(run: Run, caller: Node, path: string): boolean {
  const index = run.template.nest(caller, path);
  if (typeof index !== 'number') {
    run.fault({ message: `${index.message} ${index.remedy}` });
    return false;
  }
  const inner = run.template.nested[index]!;
  for (const key of inner.keys) {
    if (key.role === 'key') run.made?.handOver(run, key);
    const held = run.typed(key);
    if (held === undefined || key.type === undefined || sameType(held, key)) continue;
    const clash = clashWords(key, path, held, 'on the blackboard');
    run.fault({ message: `${clash} Give it one type, or another name.` });
    return false;
  }
  for (const key of inner.keys) {
    if (key.type === undefined) run.reach(key);
    else if (run.typed(key) === undefined) {
      run.takeUp(key, key as Typed);
      if (key.private) run.reset(key, key.start);
      else if (key.start !== undefined) run.write(key, key.start);
    }
    if (key.squad && key.tagAt >= 0 && !run.typed(key)!.squad) {
      run.takeUpForSquad(key);
      adoptKey(run, key);
    }
  }
  const entered = run.world.entered.get(run.id);
  if (!entered?.includes(inner)) run.world.entered.set(run.id, [...(entered ?? []), inner]);
  giveInstance(run, caller, index);
  return true;
}

/** Gives a task that has none a zeroed instance of one of the nested templates. */
export function giveInstance(run: Run, caller: Node, index: number): void {
  const block = run.pools.take(run.template.nested[index]!.blockBytes);
  run.heap.i32[wordsOf(run, caller)] = block;
  setNested(run, caller, index);
}

let answer: Status = 'running';

export function tickNested(run: Run, caller: Node): Status {
  withinNested(run, caller, advanceInner, undefined, true);
  return answer;
}

function advanceInner(run: Run): void {
  answer = advance(run);
}

export function abortNested(run: Run, caller: Node): void {
  withinNested(run, caller, abort, undefined);
}

/** Aborts and frees the task's instance, if it has one. */
export function closeNested(run: Run, caller: Node): void {
  withinNested(run, caller, closeInner, caller, true);
  run.heap.i32[wordsOf(run, caller)] = 0;
  run.node = caller;
}

function closeInner(run: Run, top: Node, caller: Node): void {
  interrupt(run, top, caller);
  freeInstance(run);
  for (const key of run.template.keys) if (key.private) run.drop(key);
}

/** Frees the run's current instance, in which nothing may be running. */
export function freeInstance(run: Run): void {
  for (const node of run.template.releasing) {
    run.node = node;
    node.release!(run, run.block + node.lastingAt, node);
  }
  run.pools.give(run.block, run.template.blockBytes);
}
