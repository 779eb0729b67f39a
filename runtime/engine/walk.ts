import type { Ending, Result, Status } from './behaviour';
import { isHeld } from './holds';
import { Real, Resume } from './roster';
import type { Run } from './run';
import { startServices, stopServices } from './services';
import type { Node } from './template';
import type { AbortReason } from './trace';
import { abortNested } from './nested';

/** A node's flag. A debugger may decide a running task's next answer. */
export const enum Flag {
  Idle = 0,
  Running = 1,
  MustSucceed = 2,
  MustFail = 3,
  /** Added to one of the three above: a load or a restore has dropped what the task held. */
  Again = 4,
}

const NO_KEYS: readonly string[] = [];

/** Holds for a child of a running node; among children that run in turn, for the current one. */
export function isRunning(run: Run, node: Node): boolean {
  return run.heap.u8[run.block + node.flagAt] !== Flag.Idle;
}

export function current(run: Run, composite: Node): number {
  return run.heap.i32[(run.block + composite.currentAt) >> 2]!;
}

export function setCurrent(run: Run, composite: Node, child: number): void {
  run.heap.i32[(run.block + composite.currentAt) >> 2] = child;
}

/** The first running child from this number on, or -1. */
export function nextRunning(run: Run, node: Node, from: number): number {
  const { children } = node;
  if (node.runs === 'inTurn') {
    const only = node.currentAt < 0 ? 0 : current(run, node);
    return only >= from && only < children.length && isRunning(run, children[only]!) ? only : -1;
  }
  for (let i = from; i < children.length; i++) if (isRunning(run, children[i]!)) return i;
  return -1;
}

// A block's first word is the index of the node at which the next step resumes. Its bits are inverted,
// making it negative, when that node is running and a call of its own `tick` is all the step takes.

/** Ticks the run's current instance. */
export function advance(run: Run): Status {
  const { i32 } = run.heap;
  let word = i32[run.block >> 2]!;
  // A trace has a line for each refusal, so a traced agent polls on every step.
  if (run.thorough || word === Resume.Stirred || (run.traced && run.template.polls))
    word = i32[run.block >> 2] = 0;
  const node = run.template.nodes[word < 0 ? ~word : word]!;
  return carryOn(run, node, tick(run, node));
}

/** The rest of `advance`, for a caller that called the `tick` of the node to resume at by itself. */
export function finish(run: Run, node: Node, result: Result): Status {
  exit(run, node, result);
  return carryOn(run, node, result);
}

/** Hands a node's answer up to its ancestors, and notes where the next step resumes. */
function carryOn(run: Run, node: Node, status: Status): Status {
  while (status !== 'running' && node.parent !== undefined) {
    node = node.parent;
    status = resume(run, node, status);
  }
  if (run.heap.i32[run.block >> 2] === Resume.Stirred) return status;
  while (status === 'running' && (node.passive || (node.maySettle && isSettled(run, node)))) {
    const child = nextRunning(run, node, 0);
    if (child < 0) break;
    node = node.children[child]!;
  }
  const direct = status === 'running' && !node.passive && !node.isCondition;
  run.heap.i32[run.block >> 2] = direct ? ~node.index : node.index;
  return status;
}

function isSettled(run: Run, node: Node): boolean {
  if (isHeld(run, node)) return false;
  return node.isSettled === undefined || node.isSettled(run, run.block + node.stateAt, node);
}

export function tick(run: Run, node: Node): Status {
  if (node.isCondition) return tickCondition(run, node);
  const flag = run.heap.u8[run.block + node.flagAt]!;
  let status: Status;
  if ((flag & Flag.MustSucceed) !== 0) {
    status = (flag & Flag.MustFail) === Flag.MustFail ? 'failure' : 'success';
    if (node.nests) abortNested(run, node);
  } else {
    if (flag === Flag.Idle) enter(run, node);
    else if (flag !== Flag.Running) reenter(run, node);
    run.node = node;
    status = node.tick!(run, run.block + node.stateAt, node);
  }
  if (status !== 'running') exit(run, node, status);
  return status;
}

function tickCondition(run: Run, node: Node): Status {
  const child = node.children[0]!;
  if (!isRunning(run, node)) {
    if (node.observers.length > 0) forgetAnswers(run, node);
    if (!ask(run, node)) return refuse(run, node);
    enterCondition(run, node);
  } else if (node.continuous && !isHeld(run, node) && !ask(run, node)) return giveUp(run, node);
  const status = tick(run, child);
  return status === 'running' ? status : resume(run, node, status);
}

function resume(run: Run, node: Node, result: Result): Status {
  if (node.isCondition) {
    exitCondition(run, node, result);
    return result;
  }
  const status = node.resume!(run, run.block + node.stateAt, node, result);
  if (status !== 'running') exit(run, node, status);
  return status;
}

function enterCondition(run: Run, node: Node): void {
  if (run.traced) run.trace({ event: 'enter', node: node.info });
  if (node.enter !== undefined) node.enter(run, run.block + node.lastingAt, node);
}

/** A continuous condition has stopped passing. */
function giveUp(run: Run, node: Node): Status {
  refuse(run, node);
  interrupt(run, node.children[0]!, node, 'continuous');
  return resume(run, node, 'failure');
}

function exitCondition(run: Run, node: Node, status: Ending): void {
  if (node.exit !== undefined) node.exit(run, run.block + node.lastingAt, node, status);
  if (run.traced) run.trace({ event: 'exit', node: node.info, status });
}

function refuse(run: Run, condition: Node): 'failure' {
  if (run.traced) run.trace({ event: 'refuse', node: condition.info });
  return 'failure';
}

function passes(run: Run, condition: Node): boolean {
  run.node = condition;
  return condition.test!(run, run.block + condition.lastingAt, condition) !== condition.invert;
}

/** Tests a condition and remembers the answer. */
export function ask(run: Run, condition: Node): boolean {
  const answer = passes(run, condition);
  if (condition.answerAt >= 0) run.heap.u8[run.block + condition.answerAt] = answer ? 1 : 0;
  return answer;
}

/**
 * Tests a child's stack without entering it, and gives the first condition that refuses.
 * `running` says whether this is the running child.
 */
export function refusalIn(run: Run, top: Node, running: boolean, skip?: Node): Node | undefined {
  const { stack } = top;
  for (let i = 0; i < stack.length; i++) {
    const node = stack[i]!;
    running &&= isRunning(run, node);
    if (!node.isCondition || node === skip || node.entryOnly) continue;
    if (!(running && node.timer !== undefined) && !passes(run, node)) return node;
  }
  return undefined;
}

function forgetAnswers(run: Run, top: Node): void {
  const { observers } = top;
  for (let i = 0; i < observers.length; i++) {
    const observer = observers[i]!;
    if (observer.answerAt >= 0) run.heap.u8[run.block + observer.answerAt] = 0;
    if (observer.waitAt >= 0) run.heap.u8[run.block + observer.waitAt] = 0;
    if (observer.timer !== undefined) cameDue(run, observer);
  }
}

/** Whether this step's clock made an observing cooldown due. If that is yet to come, asks to be woken. */
export function cameDue(run: Run, cooldown: Node): boolean {
  const due = cooldown.dueAt!(run, 0, cooldown);
  if (due > run.clock) run.wakeAt(due);
  return due > run.earlier && due <= run.clock;
}

function enter(run: Run, node: Node): void {
  const { block } = run;
  const { u8 } = run.heap;
  for (let at = block + node.spanAt, end = block + node.spanEnd; at < end; at++) u8[at] = 0;
  if (node.observers.length > 0) forgetAnswers(run, node);
  if (node.services.length > 0) startServices(run, node);
  run.heap.u8[block + node.flagAt] = Flag.Running;
  if (run.traced) run.trace({ event: 'enter', node: node.info });
  begin(run, node);
}

/**
 * Enters a task again after a load or a restore. Only the task's own `enter` is called: its
 * services and its bound numbers stay as they were.
 */
function reenter(run: Run, node: Node): void {
  run.heap.u8[run.block + node.flagAt] = Flag.Running;
  run.node = node;
  node.enter?.(run, run.block + node.stateAt, node);
}

/** Reads the bound parameters of a node or service and calls its `enter`. */
export function begin(run: Run, node: Node): void {
  const { bound } = node;
  for (let i = 0; i < bound.length; i++) {
    run.heap.f64[(run.block + bound[i]!.at) >> 3] = run.boundAmount(bound[i]!);
  }
  if (node.enter === undefined) return;
  run.node = node;
  node.enter(run, run.block + node.stateAt, node);
}

function exit(run: Run, node: Node, ending: Ending): void {
  const hasEntered = run.heap.u8[run.block + node.flagAt]! < Flag.Again;
  run.heap.u8[run.block + node.flagAt] = Flag.Idle;
  run.node = node;
  if (node.exit !== undefined && hasEntered) node.exit(run, run.block + node.stateAt, node, ending);
  if (run.traced) traceExit(run, node, ending);
  if (node.services.length > 0) stopServices(run, node, ending);
  const { timers } = node;
  for (let i = 0; i < timers.length; i++) {
    run.store(timers[i]!, run.records.f64, run.record + Real.Clock);
    run.touch(timers[i]!);
  }
}

function traceExit(run: Run, { info: node }: Node, status: Ending): void {
  const { because } = run;
  run.because = undefined;
  run.trace({ event: 'exit', node, status, ...(because && { because }) });
}

/** Aborts a branch if it is running. `by` is the node that decided so. */
export function interrupt(
  run: Run,
  branch: Node,
  by: Node | undefined,
  reason: AbortReason = 'rule',
  keys = NO_KEYS,
): void {
  if (!isRunning(run, branch)) return;
  if (run.traced) traceAbort(run, branch, by, reason, keys);
  abort(run, branch);
}

function traceAbort(
  run: Run,
  { info: node }: Node,
  by: Node | undefined,
  reason: AbortReason,
  keys: readonly string[],
): void {
  const tuned = by && run.retests?.has(by);
  run.trace({ event: 'abort', node, reason, by: by?.info, keys, ...(tuned && { tuned }) });
}

export function abort(run: Run, node: Node): void {
  for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
    abort(run, node.children[i]!);
  }
  if (node.nests) abortNested(run, node);
  if (node.isCondition) exitCondition(run, node, 'aborted');
  else exit(run, node, 'aborted');
}
