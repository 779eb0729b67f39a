import { withinNested } from './nested';
import type { Run } from './run';
import { LISTENERS, NESTING, type Node } from './template';
import { isRunning, nextRunning } from './walk';

type Visit = (run: Run, event: string) => void;

/** Applies an event at once. `run` must hold the agent's own instance. */
export function sendEvent(run: Run, event: string): void {
  run.event = event;
  run.setsApplied = 0;
  inEveryInstance(run, writeKeys, event);
  inEveryInstance(run, stamp, event);
  run.event = undefined;
  const top = run.template.nodes[0];
  if (top !== undefined && isRunning(run, top)) deliver(run, top, event);
}

function writeKeys(run: Run, event: string): void {
  const writes = run.template.events.get(event)?.writes;
  if (!writes) return;
  // If a tree further up uses the same key set, that set's writes have been made already.
  const earlier = run.setsApplied;
  for (const { key, expression, set } of writes) {
    if (set !== undefined) {
      const at = run.sets.indexOf(set);
      if (at >= 0 && at < earlier) continue;
      if (at < 0 || at >= run.setsApplied) run.sets[run.setsApplied++] = set;
    }
    run.assign(key, expression);
  }
}

function stamp(run: Run, event: string): void {
  const stamps = run.template.events.get(event)?.stamps;
  if (!stamps) return;
  for (const { timestamp, clears } of stamps) {
    run.setNumber(timestamp, run.clock);
    // A cleared timestamp is set to NaN, which tells it from one that was never set.
    if (clears && run.isSet(clears)) run.setNumber(clears, NaN);
  }
}

function inEveryInstance(run: Run, visit: Visit, event: string): void {
  visit(run, event);
  const top = run.template.nodes[0];
  if (top !== undefined && (top.holds & NESTING) !== 0 && isRunning(run, top)) {
    inNested(run, top, { visit, event });
  }
}

function inNested(run: Run, node: Node, task: { visit: Visit; event: string }): void {
  if ((node.holds & NESTING) === 0) return;
  if (node.nests) withinNested(run, node, visitNested, task, true);
  for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
    inNested(run, node.children[i]!, task);
  }
}

function visitNested(run: Run, _top: Node, task: { visit: Visit; event: string }): void {
  inEveryInstance(run, task.visit, task.event);
}

function deliver(run: Run, node: Node, event: string): void {
  if ((node.holds & LISTENERS) === 0) return;
  if (node.onEvent !== undefined) node.onEvent(run, run.block + node.stateAt, node, event);
  if (node.nests) withinNested(run, node, deliver, event);
  for (let i = nextRunning(run, node, 0); i >= 0; i = nextRunning(run, node, i + 1)) {
    deliver(run, node.children[i]!, event);
  }
}
