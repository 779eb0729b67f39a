import { isHeld } from './holds';
import type { Slot } from './key-table';
import { withinNested } from './nested';
import type { Run } from './run';
import { OBSERVERS, type Node } from './template';
import { ask, cameDue, interrupt, isRunning, nextRunning, refusalIn, setCurrent } from './walk';

/** Moves the changed bits to `run.changes`, so that a write from here on counts for the next step. */
export function takeChanges(run: Run): void {
  const { pairsAt, observesAll } = run.template.table;
  if (observesAll) run.made?.forgetChanges(run);
  const { i32 } = run.heap;
  const { board, boardBytes } = run;
  if (run.changes.length < pairsAt.length) run.changes = new Int32Array(pairsAt.length);
  for (let pair = 0; pair < pairsAt.length; pair++) {
    const at = pairsAt[pair]! + 4;
    run.changes[pair] = at < boardBytes ? i32[(board + at) >> 2]! : 0;
    if (at < boardBytes) i32[(board + at) >> 2] = 0;
  }
}

/**
 * Tests the observers whose keys have changed, in an instance whose top node is running, and aborts
 * what they fire on.
 */
export function observeTop(run: Run, top: Node): void {
  const fired = lookAtRunning(run, top);
  if (fired === undefined) return observe(run, top);
  fire(run, top, fired, 'self');
}

/**
 * Used in place of `observeTop` in a world in which tuning has changed some observers' tests. The
 * top node need not be running.
 */
export function observeTuned(run: Run, top: Node): void {
  run.retests = run.world.retests.get(run.id);
  run.world.retests.delete(run.id);
  if (isRunning(run, top)) observeTop(run, top);
  run.retests = undefined;
}

function observe(run: Run, node: Node): void {
  if ((node.holds & OBSERVERS) === 0) return;
  if (node.nests) return withinNested(run, node, observeTop, undefined);
  const { children } = node;
  const first = nextRunning(run, node, 0);
  if (first < 0) return;
  if (node.runs === 'together') {
    // Pre-order: a composite looks at all its stacks before anything under it does.
    for (let i = first; i >= 0; i = nextRunning(run, node, i + 1)) {
      const fired = lookAtRunning(run, children[i]!);
      if (fired !== undefined) fire(run, children[i]!, fired, 'self');
    }
    for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
      observe(run, children[i]!);
    }
  } else if (!restarts(run, node, first)) observe(run, children[first]!);
}

function restarts(run: Run, composite: Node, running: number): boolean {
  const { children, observedChildren } = composite;
  const held = isHeld(run, children[running]!);
  for (let i = 0; i < observedChildren.length && observedChildren[i]! <= running; i++) {
    const child = observedChildren[i]!;
    const own = child === running;
    if (held && !own) {
      makeWait(run, children[child]!, true);
      continue;
    }
    const fired = own ? lookAtRunning(run, children[child]!) : lookAtEarlier(run, children[child]!);
    if (fired === undefined) continue;
    fire(run, children[running]!, fired, own ? 'self' : 'lowerPriority');
    if (composite.restart === undefined) setCurrent(run, composite, 0);
    else composite.restart(run, run.block + composite.stateAt, composite);
    return true;
  }
  return false;
}

/** Gives the observer in the running child's stack that fires, if any. */
function lookAtRunning(run: Run, top: Node): Node | undefined {
  if (top.observers.length === 0) return undefined;
  if (isHeld(run, top)) return void makeWait(run, top, false);
  const { stack } = top;
  let running = true;
  for (let i = 0; i < stack.length; i++) {
    const node = stack[i]!;
    running &&= isRunning(run, node);
    if (!(node.abortsSelf || node.abortsLower) || !mustLook(run, node)) continue;
    const passes = ask(run, node);
    if (node.abortsSelf && running && (!passes || node.retrigger)) return node;
  }
  return undefined;
}

/** Gives the observer in an earlier child's stack that takes over, if any. */
function lookAtEarlier(run: Run, top: Node): Node | undefined {
  const { observers } = top;
  for (let i = 0; i < observers.length; i++) {
    const node = observers[i]!;
    if (!node.abortsLower || !mustLook(run, node)) continue;
    // A cooldown whose timer has just started counts as having refused, whatever it answered last.
    const started = node.timer !== undefined && changed(run, node.timer);
    const passed = !started && run.heap.u8[run.block + node.answerAt] !== 0;
    if (!ask(run, node) || (passed && !node.retrigger)) continue;
    const refusal = refusalIn(run, top, false, node);
    if (refusal === undefined) return node;
    if (run.traced) run.trace({ event: 'refuse', node: refusal.info, blocks: node.info });
  }
  return undefined;
}

/** The observers of this stack could abort a held node, so they only remember that they saw a change. */
function makeWait(run: Run, { observers }: Node, isEarlier: boolean): void {
  for (let i = 0; i < observers.length; i++) {
    const node = observers[i]!;
    if ((isEarlier && !node.abortsLower) || !sawChange(run, node)) continue;
    const { u8 } = run.heap;
    u8[run.block + node.waitAt] = 1;
    if (node.timer !== undefined && changed(run, node.timer)) u8[run.block + node.answerAt] = 0;
    if (run.traced) run.trace({ event: 'wait', node: node.info, keys: changedNames(run, node) });
  }
}

/** Whether an observer saw a change, in this step or while it waited. It waits no longer. */
function mustLook(run: Run, observer: Node): boolean {
  const saw = sawChange(run, observer);
  if (observer.waitAt < 0 || run.heap.u8[run.block + observer.waitAt] === 0) return saw;
  run.heap.u8[run.block + observer.waitAt] = 0;
  return true;
}

function changed(run: Run, key: Slot): boolean {
  return key.pair < run.changes.length && (run.changes[key.pair]! & key.bit) !== 0;
}

function sawChange(run: Run, observer: Node): boolean {
  if (observer.timer !== undefined && (cameDue(run, observer) || changed(run, observer.timer))) {
    return true;
  }
  const { reads } = observer;
  for (let i = 0; i < reads.length; i++) if (changed(run, reads[i]!)) return true;
  return run.retests?.has(observer) === true;
}

function fire(run: Run, branch: Node, observer: Node, reason: 'self' | 'lowerPriority'): void {
  interrupt(run, branch, observer, reason, run.traced ? changedNames(run, observer) : undefined);
}

function changedNames(run: Run, observer: Node): string[] {
  return observer.reads.filter((key) => changed(run, key)).map((key) => key.name);
}
