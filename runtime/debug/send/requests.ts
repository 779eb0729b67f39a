import { force, memoryUse, runningTasks } from '../../engine/inspect';
import { sizeClass } from '../../engine/pools';
import { addressOf, type Template } from '../../engine/template';
import type { Engine } from '../../engine/world';
import type { EditCommand, FeedMessage } from '../wire/messages';
import type { Numbers } from './numbers';

// The debugger's questions and edits.

export function tasksOf(world: Engine, numbers: Numbers, agents: readonly number[]): FeedMessage {
  const tasks = agents
    .filter((agent) => world.has(agent))
    .map((agent) => [agent, runningTasks(world, agent).map((it) => numbers.ofNode(it))] as const);
  return { type: 'tasks', tasks };
}

/** A node's members at 8 bytes each. Only the JavaScript engine knows the true size. */
function estimateBytes({ nodes }: Template): number {
  return nodes[0]
    ? nodes.length * 8 * (Object.keys(nodes[0]).length + Object.keys(nodes[0].info).length)
    : 0;
}

export function memoryOf(world: Engine, numbers: Numbers): FeedMessage {
  return {
    type: 'memory',
    trees: [...world.users].map(([template, { agents }]) => ({
      tree: numbers.ofTree(template),
      agents,
      templateBytes: estimateBytes(template),
      instanceBytes: sizeClass(template.blockBytes),
      blackboardBytes: sizeClass(template.table.fixedBytes),
    })),
    pools: memoryUse(world).pools.map(({ bytes, used, free }) => {
      return { blockBytes: bytes, used, capacity: used + free };
    }),
  };
}

/** Throws the reason where it changes nothing. */
export function edit(world: Engine, numbers: Numbers, command: EditCommand): void {
  const { agent } = command;
  if (command.type === 'send') return world.send(agent, command.event);
  if (command.type === 'set') {
    const { key, value } = command;
    return value === undefined ? world.clear(agent, key) : world.set(agent, key, value);
  }
  const task = numbers.infoOf(command.node);
  if (task && force(world, agent, addressOf(task), command.result)) return;
  throw new RangeError(`Agent ${agent} is not running that task.`);
}
