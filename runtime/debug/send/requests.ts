import { force, memoryUse, runningTasks } from '../../engine/inspect';
import { sizeClass } from '../../engine/pools';
import { addressOf, type Template } from '../../engine/template';
import type { Engine } from '../../engine/world';
import { sameType } from '../../expression/values';
import type { Ability, EditCommand, FeedCommand, FeedMessage, Question } from '../wire/messages';
import type { FeedHost } from './host';
import type { Names } from './names';
import type { Numbers } from './numbers';

// The debugger's questions and edits.

const NEEDS: Partial<Record<FeedCommand['type'], Ability>> = {
  pause: 'pause',
  resume: 'pause',
  step: 'pause',
  set: 'edit',
  send: 'edit',
  force: 'edit',
  load: 'load',
};

export function canObey({ can }: FeedHost, { type }: FeedCommand): boolean {
  const needed = NEEDS[type];
  return !needed || can.includes(needed);
}

export function answer(
  question: Question,
  world: Engine,
  host: FeedHost,
  numbers: Numbers,
  names: Names,
): FeedMessage {
  if (question.for === 'tasks') return tasksOf(world, numbers, question.agents);
  if (question.for === 'memory') return memoryOf(world, numbers);
  const entities = host.bystanders?.() ?? [];
  for (const entity of entities) names.mention(entity);
  return { type: 'bystanders', entities };
}

function tasksOf(world: Engine, numbers: Numbers, agents: readonly number[]): FeedMessage {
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

function memoryOf(world: Engine, numbers: Numbers): FeedMessage {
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

/** The agents that have a key of this name, as the type that it has on this agent. */
function agentsWithKeyOf(world: Engine, agent: number, name: string): number[] {
  const keyOf = (each: number) => world.visit(each, (run) => run.find(name));
  const own = keyOf(agent);
  return world.agents().filter((each) => {
    const key = keyOf(each);
    return own && key && sameType(own, key);
  });
}

/** Carries out an edit from the debugger. If it cannot, it throws the reason. */
export function edit(world: Engine, numbers: Numbers, command: EditCommand): void {
  const { agent } = command;
  if (command.type === 'send') return world.send(agent, command.event);
  if (command.type === 'set') {
    const { key, value, all } = command;
    for (const each of all ? agentsWithKeyOf(world, agent, key) : [agent]) {
      if (value === undefined) world.clear(each, key);
      else world.set(each, key, value);
    }
    return;
  }
  const task = numbers.infoOf(command.node);
  if (task && force(world, agent, addressOf(task), command.result)) return;
  throw new RangeError(`Agent ${agent} is not running that task.`);
}
