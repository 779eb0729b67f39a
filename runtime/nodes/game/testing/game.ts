import { createWorld, Library } from '../../../index';
import { keys } from '../../../testing/trees';

export const tree = (root, declared = { k: 'int' }) => ({
  format: 'espalier-tree',
  version: 1,
  keys: keys(declared),
  root,
});

/** Lets every promise that can settle do so. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

/** Traced agents on one tree. `exits` has each task's ending, with its reason. */
export function start(register, root, count = 1) {
  const library = register(new Library()).load('main.bt.json', tree(root));
  const world = createWorld();
  const [faults, exits] = [[], []];
  world.on('error', (fault) => faults.push(fault));
  world.on('trace', ({ event, agent, node, status, because }) => {
    if (event === 'exit' && node.kind === 'task')
      exits.push([agent, status, node.id, because ?? []].flat().join(' '));
  });
  world.trace('all');
  const template = library.compile('main.bt.json');
  const agents = Array.from({ length: count }, (_, i) => world.spawn(template, 100 + i));
  /** Gives the exits since the last step. */
  const step = (dt = 0.1) => (world.step(dt), exits.splice(0));
  return { library, world, template, agents, faults, step };
}
