import { sameType } from '../../expression/values';
import type { Data } from '../../pack/verify-data';
import { giveInstance, withinNested } from '../nested';
import type { Run } from '../run';
import type { Node } from '../template';
import { enterAgain } from '../unsaved';
import { Flag, setCurrent } from '../walk';
import { readFields } from './fields';
import { namesOf } from './format';
import type { FoundTree } from './read-trees';

export type Instances = readonly (readonly [FoundTree, Data])[];

/**
 * Fills the instances of the run's current agent, whose keys are in place. It goes down from the
 * top, so that a forged save cannot leave nodes running that could never run together.
 */
export function readInstances(run: Run, agent: Data, instances: Instances): void {
  const retests = new Set<Node>();
  let unread = instances.length;

  function readInstance([tree, saved]: Instances[number]): void {
    const { template, block, heap } = run;
    const { addresses, lasting } = namesOf(template);
    const find = (list: string, node: Node) => saved.maybe(list)?.maybe(addresses[node.index]!);
    let reached = 0;

    function readObservers(top: Node): void {
      for (const node of top.observers) {
        const state = find('observers', node);
        if (node.answerAt >= 0 && state?.flag('passed')) heap.u8[block + node.answerAt] = 1;
        if (node.waitAt >= 0 && state?.flag('waits')) heap.u8[block + node.waitAt] = 1;
        if (state?.flag('retest') || tree.retests.has(node)) retests.add(node);
      }
    }

    function readRunning(node: Node): void {
      if (node.isCondition) return readRunning(node.children[0]!);
      const state = find('running', node);
      if (!state) return;
      heap.u8[block + node.flagAt] = Flag.Running;
      for (const each of [node, ...node.services]) {
        readState(run, each, saved.get('running').get(addresses[each.index]!));
        reached++;
      }
      let { children } = node;
      children.forEach(readObservers);
      if (node.currentAt >= 0) {
        const child = state.maybe('child')?.index(children.length) ?? 0;
        setCurrent(run, node, child);
        children = [children[child]!];
      }
      children.forEach(readRunning);
      const inner = node.nests && instances.find(([it]) => it.template!.host?.caller === node);
      if (!inner) return;
      for (const key of inner[0].template!.keys) {
        const held = run.typed(key);
        run.reach(key);
        agent.must(!key.type || (held && sameType(held, key)), `with the key "${key.name}"`);
      }
      giveInstance(run, node, template.nested.indexOf(inner[0].template!));
      withinNested(run, node, () => readInstance(inner), undefined, true);
    }

    const top = template.nodes[0];
    if (top) readRunning(top);
    if (reached > 0) readObservers(top!);
    const listed = Object.keys(saved.maybe('running')?.value ?? {}).length;
    saved.get('running').must(reached === listed, 'nodes that can run together');
    for (const node of lasting) {
      const state = find('lasting', node);
      if (state) readFields(heap, block + node.lastingAt, node, state, node.lastingFields);
    }
    unread--;
  }

  readInstance(instances[0]!);
  agent.get('instances').must(unread === 0, 'each run by a task of the one above it');
  if (retests.size > 0) run.world.retests.set(run.id, retests);
}

/** Restores the state of a running node or service. */
function readState(run: Run, node: Node, state: Data): void {
  const { heap, block } = run;
  readFields(heap, block + node.stateAt, node, state, node.fields);
  for (const { at, name } of node.bound) {
    heap.f64[(block + at) >> 3] = state.get('bound').get(name).double();
  }
  const timer = (block + (node.interval ? node.nextRunAt : node.stateAt)) >> 3;
  if (node.interval) heap.f64[timer] = state.get('next').double();
  const length = node.interval ?? node.duration;
  const before = state.maybe('seconds')?.number();
  if (length && !length.key && before !== undefined) heap.f64[timer]! += length.constant - before;
  if (node.tick && node.fields?.vars && !state.maybe('vars')) enterAgain(run, node);
}
