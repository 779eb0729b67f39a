import { BUILT_IN } from '../../catalogue';
import { loadTree } from '../../document/load-tree';
import { ProblemError } from '../../document/problem';
import { runningTasks } from '../../engine/inspect';
import { createArena } from '../arena';
import { ROW, ROW_LENGTH } from '../frame';
import { emptyScene } from '../scene';

export const { types } = BUILT_IN;

/** Sources from trees given as files without their format, or as top nodes alone. */
export function sourcesOf(trees, scripts = {}) {
  const documents = Object.entries(trees).map(([path, tree]) => {
    const members = tree.type ? { root: tree } : tree;
    const { document, problems } = loadTree(path, {
      format: 'espalier-tree',
      version: 1,
      ...members,
    });
    if (!document) throw new ProblemError(problems);
    return [path, document];
  });
  return { trees: Object.fromEntries(documents), scripts };
}

export const agent = (name, position, more = {}) => ({
  name,
  position,
  behaviourTree: { tree: 'main.bt.json' },
  rigidBody: {},
  ...more,
});
export const thing = (name, position, more = {}) => ({ name, position, ...more });
export const wall = (x0, y0, x1, y1) => ({ from: [x0, y0], to: [x1, y1] });

/** An arena in which `main` is the tree of every `agent`. With no entities there is one, "A". */
export function stage(main, options = {}) {
  const { trees = {}, scripts = {}, seed = 1, dt = 0.1, presets, team = [], ...parts } = options;
  const scene = { ...emptyScene(), entities: [agent('A', [0, 0])], ...parts };
  const sources = sourcesOf(
    { 'main.bt.json': { whenFinished: 'stop', ...(main.type ? { root: main } : main) }, ...trees },
    scripts,
  );
  const events = [];
  const faults = [];
  const onWorld = (world) => {
    world.on('trace', (event) => events.push(event));
    world.on('error', (fault) => faults.push(fault));
    world.trace('all');
  };
  const { arena, problems } = createArena(
    { scene, sources, seed, dt, presets },
    { types: new Map([...types, ...team.map((type) => [type.type, type])]), onWorld },
  );
  if (!arena) throw new ProblemError(problems);
  const agentOf = (name) => arena.agentOf(arena.find(name));

  return {
    arena,
    events,
    faults,
    run(seconds) {
      for (let i = Math.round(seconds / dt); i > 0; i--) arena.step();
    },
    apply(input) {
      const refusals = arena.apply(input);
      if (refusals.length > 0) throw new ProblemError(refusals);
    },
    /** An unset key gives nothing. */
    get: (key, name = 'A') =>
      arena.world.isSet(agentOf(name), key) ? arena.world.get(agentOf(name), key) : undefined,
    running: (name = 'A') => runningTasks(arena.world, agentOf(name)).map(({ id }) => id),
    /** How each of a node's runs has ended. */
    endings: (id) =>
      events.filter((it) => it.event === 'exit' && it.node.id === id).map((it) => it.status),
    /** An entity's row of the frame, by column name. */
    body(name = 'A') {
      const { entities } = arena.frame();
      const row = entities.findIndex((id, at) => at % ROW_LENGTH === 0 && id === arena.find(name));
      return Object.fromEntries(
        Object.entries(ROW).map(([column, at]) => [column, entities[row + at]]),
      );
    },
  };
}
