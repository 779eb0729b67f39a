import { BUILT_IN_TYPES } from '../../nodes/built-in';
import { compileTree } from '../../compiler/compile';
import { loadTree } from '../../document/load-tree';
import { ProblemError } from '../../document/problem';
import { Engine } from '../../engine/world';
import { addLua, luaNodes } from '../index';

export const task = (script, id = 'task') => ({ id, type: 'LuaTask', params: { script } });

/** Compiles `main.bt.json` from members of tree files by path. */
export function compile(trees, scripts, types = []) {
  const all = [...BUILT_IN_TYPES, ...luaNodes.nodes, ...types];
  const tree = (path) =>
    trees[path] && loadTree(path, { format: 'espalier-tree', version: 1, ...trees[path] }).document;
  const { template, problems } = compileTree(
    'main.bt.json',
    { tree, script: (path) => scripts.get(path) },
    new Map(all.map((type) => [type.type, type])),
  );
  if (!template) throw new ProblemError(problems);
  return template;
}

/** A world with one agent, by default on a tree that runs `a.lua` as a task. */
export function play(files, options = {}) {
  const { root = task('a.lua'), tree, trees, types, seed, scene, onScript, functions } = options;
  const scripts = new Map(Object.entries(typeof files === 'string' ? { 'a.lua': files } : files));
  const template = compile({ 'main.bt.json': { root, ...tree }, ...trees }, scripts, types);
  const world = new Engine({ seed });
  const lua = addLua(world, { scripts, scene, onScript, functions });
  const logs = [];
  const errors = [];
  const exits = [];
  world.on('log', (entry) => logs.push(entry.message));
  world.on('error', ({ file, line, message }) => errors.push(`${file}:${line}: ${message}`));
  world.on('trace', (event) => {
    if (event.event === 'exit') exits.push(`${event.status} ${event.node.id}`);
  });
  world.trace('all');
  const agent = world.spawn(template);
  const game = { world, lua, template, scripts, agent, logs, errors, exits, step };
  function step(count = 1, dt = 0.25) {
    for (let i = 0; i < count; i++) {
      lua.update(dt);
      world.step(dt);
    }
    return game;
  }
  return game;
}

/** What `print` shows of these expressions, or else the error. */
export function shown(expressions, before = '', options = {}) {
  const { logs, errors } = play(`${before} print(${expressions})`, options).step();
  return errors[0] ?? logs.at(-1).replaceAll('\t', ' ');
}
