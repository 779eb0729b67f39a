import { LIST_TASKS } from './lists';
import type { Node } from './splice';
import type { Rules, Walk } from './walk';

function waitFor(walk: Walk, { run }: Node, seconds: () => number) {
  return walk.isDue(run.start, (run.seconds ??= seconds())) ? 'success' : 'running';
}

const holds = (walk: Walk, { params, scope }: Node) =>
  walk.evaluate(params.expression, scope).value;

export const TASKS: Rules = {
  ...LIST_TASKS,
  Wait: (walk, node) => waitFor(walk, node, () => walk.number(node, 'seconds')),
  RandomWait: (walk, node) =>
    waitFor(walk, node, () => {
      const [min, max] = [walk.number(node, 'min'), walk.number(node, 'max')];
      return min + walk.random() * (max - min);
    }),
  WaitUntil: (walk, node) => (holds(walk, node) ? 'success' : 'running'),
  Check: (walk, node) => (holds(walk, node) ? 'success' : 'failure'),
  WaitForEvent: (_, { run, params }) => (run.came ? params.result : 'running'),
  Finish: (_, { params }) => params.result,
  Idle: () => 'running',
  /** Only the call of an empty tree is left once subtrees are spliced. */
  Subtree: () => 'failure',

  SetKey(walk, { params, scope }) {
    const { key, value, expression } = params;
    scope(key).write(expression ? walk.evaluate(expression, scope).value : value);
    return 'success';
  },

  ClearKey(_, { params, scope }) {
    scope(params.key).write(undefined);
    return 'success';
  },

  SendEvent(walk, { params }, isEntering) {
    if (isEntering) walk.send(params.event);
    return params.stay ? 'running' : 'success';
  },

  EmitSignal(walk, { params }) {
    walk.lines.push(`signal ${params.signal}`);
    return 'success';
  },

  Log(walk, { params }) {
    walk.lines.push(`log ${params.message}`);
    return 'success';
  },

  DynamicSubtree(walk, node) {
    const path = node.scope(node.params.key).read() as string;
    if (node.run.instance?.path !== path) {
      walk.abortBelow(node);
      node.run.instance = walk.instantiateBelow(node, path);
    }
    const top = node.run.instance?.root.children[0];
    return top ? walk.tick(top) : 'failure';
  },
};
