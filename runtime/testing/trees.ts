import { compileTree } from '../compiler/compile';
import { loadKeySet } from '../document/key-set-format';
import { loadTree } from '../document/load-tree';
import { hasErrors, ProblemError } from '../document/problem';
import { Engine } from '../engine/world';
import { BUILT_IN_TYPES } from '../nodes/built-in';

/** A node as a file has it. `'a:Wait'` gives it the id `a`. */
export function n(idAndType, params = {}, ...children) {
  const [type, id] = idAndType.split(':').reverse();
  return { ...(id && { id }), type, params, ...(children.length > 0 && { children }) };
}

/** The node with rows attached. */
export const under = (decorators, node) => ({ ...node, decorators: [decorators].flat() });
export const served = (services, node) => ({ ...node, services: [services].flat() });

/** Keys from `{ name: 'type' }` or `{ name: ['type', value] }`. A type may be `list of int` or `enum of Alert`. */
export function keys(declared) {
  return Object.entries(declared).map(([name, spec]) => {
    const [written, value] = Array.isArray(spec) ? spec : [spec];
    const [type, of] = written.split(' of ');
    return { name, type, ...(of && { of }), ...(value !== undefined && { value }) };
  });
}

/** `main` is a tree file without its format, or just its top node. */
export function project(main, { trees = {}, sets = {}, scripts = {}, types = [] } = {}) {
  const documents = new Map();
  for (const [path, tree] of Object.entries({ 'main.bt.json': main, ...trees })) {
    const members = tree.type ? { root: tree } : tree;
    const { document, problems } = loadTree(path, {
      format: 'espalier-tree',
      version: 1,
      ...members,
    });
    if (!document) throw new ProblemError(problems);
    documents.set(path, document);
  }
  const keySet = (path) =>
    sets[path] && loadKeySet(path, { format: 'espalier-keys', version: 1, ...sets[path] }).document;
  return {
    sources: { tree: (path) => documents.get(path), keySet, script: (path) => scripts[path] },
    types: new Map([...BUILT_IN_TYPES, ...types].map((type) => [type.type, type])),
  };
}

export function compile(main, options) {
  const { sources, types } = project(main, options);
  return compileTree('main.bt.json', sources, types);
}

export function templateOf(main, options) {
  const { template, problems } = compile(main, options);
  if (hasErrors(problems)) throw new ProblemError(problems);
  return template;
}

/** One traced agent. Each `step` gives what its tasks and services did since the one before. */
export function play(main, options = {}) {
  const template = templateOf(main, options);
  const world = new Engine(options);
  const [events, faults] = [[], []];
  world.on('trace', (event) => events.push(event));
  world.on('error', (fault) => faults.push(fault.message));
  world.trace('all');
  const agent = world.spawn(template);
  let told = 0;

  function news() {
    const lines = events.slice(told).flatMap(({ event, node, status }) => {
      const shown =
        event === 'service' || (['enter', 'exit'].includes(event) && node.kind === 'task');
      return shown ? `${status ?? event} ${node.id}` : [];
    });
    told = events.length;
    return lines.join(', ');
  }

  function step(writes = {}) {
    for (const [key, value] of Object.entries(writes)) world.set(agent, key, value);
    world.step(options.dt ?? 0.1);
    return news();
  }

  return {
    world,
    agent,
    template,
    events,
    faults,
    news,
    step,
    steps: (count) => Array.from({ length: count }, () => step()),
    get: (key) => world.get(agent, key),
  };
}
