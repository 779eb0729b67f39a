import { createWorld, Library, type CompiledTree, type World } from '../../../runtime/index';
import { AGENTS, GATES, KEYS, type Contender, type Crowd } from './workload';

// Through the public API alone, as a game would.

const DT = 1 / 60;
const bools = KEYS.map((name) => ({ name, type: 'bool', value: false }));

function compile(counts: Int32Array, root: object, keys: object[] = []): CompiledTree {
  return new Library()
    .action('Count', {
      params: { leaf: 0 },
      tick(_agent, { params }) {
        counts[params.leaf]!++;
        return 'running';
      },
    })
    .load('main.bt.json', { format: 'espalier-tree', version: 1, keys: [...bools, ...keys], root })
    .compile('main.bt.json');
}

function crowdOf(tree: CompiledTree): Crowd & { readonly world: World } {
  const world = createWorld();
  // A new world numbers its agents from 0.
  for (let i = 0; i < AGENTS; i++) world.spawn(tree);
  return {
    world,
    write: (agent, gate, value) => world.set(agent, KEYS[gate]!, value),
    step: () => world.step(DT),
  };
}

const count = (leaf: number) => ({ type: 'Count', params: { leaf } });

function gated(type: string, mode: object) {
  const branches = KEYS.map((key, gate) => ({
    ...count(gate),
    decorators: [{ type: 'Blackboard', params: { key, test: '==', value: true, ...mode } }],
  }));
  return { type, children: [...branches, count(GATES)] };
}

const observing = gated('Selector', { aborts: 'both' });

export const observingTree = { keys: bools, root: observing };

export const observers = (counts: Int32Array) => crowdOf(compile(counts, observing));

export const polling: Contender = (counts) =>
  crowdOf(compile(counts, gated('Priority', { continuous: true })));

/** The observing tree, whose 18 nodes lie under `levels` more, each with `siblings` that never run. */
export function buried(levels: number, siblings: number): Contender {
  let root: object = observing;
  for (let level = 0; level < levels; level++) {
    root = {
      type: 'Sequence',
      children: [root, ...Array.from({ length: siblings }, () => ({ type: 'Wait' }))],
    };
  }
  return (counts) => crowdOf(compile(counts, root));
}

/** Settled on everything else that a step can do: timers, a service, an expression, action state. */
export const mixed: Contender = (counts) => {
  const expression = 'health < 30.5 and distance(spot, vec2(1, 2)) > 0.5';
  const root = {
    type: 'Parallel',
    services: [
      {
        type: 'UpdateKey',
        params: { key: 'health', expression: 'health * 0.99', interval: 0.1, deviation: 0.02 },
      },
    ],
    children: [
      {
        type: 'Wait',
        params: { seconds: 1e6 },
        decorators: [{ type: 'TimeLimit', params: { seconds: 1e7 } }],
      },
      {
        ...count(0),
        decorators: [{ type: 'Condition', params: { expression, continuous: true } }],
      },
    ],
  };
  const keys = [
    { name: 'health', type: 'float', value: 20.5 },
    { name: 'spot', type: 'vec2', value: [3.5, 4] },
  ];
  return crowdOf(compile(counts, root, keys));
};
