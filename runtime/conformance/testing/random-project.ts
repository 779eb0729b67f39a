import { catalogueOf } from '../../catalogue';
import { compileTree } from '../../compiler/compile';
import { loadKeySet } from '../../document/key-set-format';
import { loadTree } from '../../document/load-tree';
import { loadNodeTypes } from '../../document/node-types';
import { fileKind } from '../../document/paths';
import { seenBy } from '../../document/seen';
import { Engine } from '../../engine/world';
import { BUILT_IN_TYPES } from '../../nodes/built-in';
import { MAIN } from './case';
import { Dice } from './dice';
import { withCast } from './random-cast';
import { EVENTS, KEYS, randomWrite } from './random-keys';
import { randomRun } from './random-run';

const PLAYED = BUILT_IN_TYPES.filter(({ kind }) => kind === 'composite' || kind === 'decorator');

/** A team's type for each built-in that one can play as, and two with parameters of their own. */
export const TEAM_NODES = {
  format: 'espalier-nodes',
  version: 1,
  nodes: [
    ...PLAYED.map(({ type, kind }) => ({ type: `Team${type}`, kind, playsAs: { type } })),
    {
      type: 'Again',
      kind: 'decorator',
      params: [
        { name: 'count', type: 'int', default: 2 },
        { name: 'effort', type: 'int', default: 3 },
      ],
      playsAs: { type: 'Loop' },
    },
    {
      type: 'Aim',
      kind: 'task',
      params: [{ name: 'at', type: 'key' }],
      standIn: { seconds: 0.2 },
    },
  ],
};

export const { types: TEAM_TYPES } = catalogueOf(
  new Map([['team.nodes.json', loadNodeTypes('team.nodes.json', TEAM_NODES).document]]),
);

const CALLEES = { [MAIN]: ['outer.bt.json', 'inner.bt.json'], 'outer.bt.json': ['inner.bt.json'] };

/**
 * A random run with what the oracle does not know and edits must keep: a team's types, undeclared
 * keys, keys of another number type, and events and timestamps that subtrees share. Each node is
 * named by its id, since an edit may give it a new one. For every other seed it has key sets, enums,
 * lists and presets, and a tree may have a set's declarations as its own.
 */
export function randomProject(seed: number) {
  const run = seed % 2 === 0 ? randomRun(seed) : withCast(randomRun(seed));
  const { inputs, steps, dt, presets = [] } = run;
  const dice = new Dice(~seed);
  const [trees, sets] = [{}, {}];
  for (const [path, file] of Object.entries(JSON.parse(JSON.stringify(run.trees)))) {
    if (fileKind(path) === 'keySet') sets[path] = loadKeySet(path, file).document;
    else trees[path] = file;
  }
  for (const path of run.presets ? Object.keys(trees) : []) {
    if (dice.chance(0.25)) trees[path] = withoutSets(trees[path], sets);
  }
  const hasDynamic = dice.chance(0.3);
  // An undeclared key may take a type that a later use refuses, so try again with fewer of them.
  for (
    let undeclared = dice.pick(0, 0.1, 0.3);
    ;
    undeclared = undeclared < 0.05 ? 0 : undeclared / 2
  ) {
    const varied = Object.entries(trees).map(([path, tree]) => {
      const file = varyTree(dice, path, tree, { hasDynamic, undeclared });
      return [path, loadTree(path, JSON.parse(JSON.stringify(file))).document];
    });
    const project = { trees: Object.fromEntries(varied), sets, presets, inputs, steps, dt, seed };
    if (compiled(project).template) return project;
  }
}

/** With copies of all that it inherits, as in a project from before its keys were moved to sets. */
function withoutSets({ uses, values, ...tree }, sets) {
  const seen = seenBy({ uses, values, keys: [], events: [], timestamps: [] }, (it) => sets[it]);
  const presets = new Map(seen.presets.map((it) => [it.name, it.declaration]));
  return {
    ...tree,
    enums: seen.enums.map((it) => it.declaration),
    keys: [...tree.keys, ...seen.keys.map(({ declaration, value }) => ({ ...declaration, value }))],
    presets: [...presets.values()],
  };
}

function varyTree(dice: Dice, path: string, tree, { hasDynamic, undeclared }) {
  const callees = CALLEES[path] ?? [];
  function vary(old) {
    const node = { ...old, name: old.id };
    for (const list of ['decorators', 'services', 'children']) node[list] &&= node[list].map(vary);
    const isTask = TEAM_TYPES.get(node.type).kind === 'task';
    if (node.type === 'DynamicSubtree' && !hasDynamic) {
      Object.assign(node, { type: 'Aim', params: { at: 'who' } });
    }
    if (isTask && callees.length > 0 && dice.chance(0.15)) {
      const keys = dice.pick({}, {}, {}, { a: 'b' }, { n: 'n' }, { n: 'm', m: 'n' }, { m: 'n' });
      const values = dice.pick({}, {}, { b: true }, { time: 0.2 }, { count: 2 });
      Object.assign(node, {
        type: 'Subtree',
        params: { tree: dice.pick(...callees), keys, values },
      });
    }
    if (node.type === 'Subtree') node.name = undefined;
    if (node.type === 'Loop' && dice.chance(0.5)) {
      Object.assign(node, { type: 'Again', params: dice.pick({}, { count: 1 }, { effort: 1 }) });
    } else if (TEAM_TYPES.has(`Team${node.type}`) && dice.chance(0.3))
      node.type = `Team${node.type}`;
    // A weight and being disabled count as well under a standing decorator.
    const isStanding = node.children && TEAM_TYPES.get(node.type).kind !== 'composite';
    if (isStanding && dice.chance(0.4)) {
      const { weight } = node;
      const disabled = weight !== undefined && dice.chance(0.2) ? true : node.children[0].disabled;
      Object.assign(node, {
        weight: undefined,
        children: [{ ...node.children[0], weight, disabled }],
      });
    }
    return node;
  }

  const keys = tree.keys
    .filter((key) => !dice.chance(undeclared) || !(key.name in KEYS))
    .map((key) =>
      key.name === 'm' && path.includes('er.') && dice.chance(0.2)
        ? { ...key, type: 'float' }
        : key,
    );
  const root = vary(tree.root);
  if (path === MAIN) return { ...tree, keys, root };
  const events = EVENTS.filter(() => dice.chance(0.25)).map((name) => ({
    name,
    set: Object.fromEntries(dice.several(0, 2, () => Object.values(randomWrite(dice)))),
  }));
  const setOn = dice.pick('', 'Seen', 'Seen', 'Seen', 'Hit');
  if (dice.chance(0.6)) return { ...tree, keys, events, root };
  const sharing = JSON.parse(JSON.stringify(root).replace(/HitIn_\w+/g, 'Saw'));
  return { ...tree, keys, events, timestamps: [{ name: 'Saw', setOn }], root: sharing };
}

export function surroundingsOf({ trees, sets }) {
  return { signatures: TEAM_TYPES, treeAt: (path) => trees[path], keySetAt: (path) => sets[path] };
}

export function compiled({ trees, sets, types = TEAM_TYPES, main = MAIN }) {
  const sources = { tree: (it) => trees[it], keySet: (it) => sets[it], script: () => undefined };
  return compileTree(main, sources, types);
}

/** The names of the keys and timestamps that the game can reach in a project's main tree. */
export function sharedNames(project): Set<string> {
  const slots = compiled(project).template?.keys ?? [];
  return new Set(slots.filter((slot) => !slot.private).map(({ name }) => name));
}

/** One line of a trace, if the event is of a named node or is a message. */
export function lineOf(event): string | undefined {
  if (['enter', 'exit', 'service'].includes(event.event)) {
    return event.node.name && `${event.status ?? event.event} ${event.node.name}`;
  }
  return ['event', 'signal', 'log'].includes(event.event) ? event.event : undefined;
}

/** All that the named nodes do on each step, and what is written to the `watched` keys. */
export function traceOf(project, watched: ReadonlySet<string> = new Set()): string[] {
  const { template, problems } = compiled(project);
  if (!template) return problems.filter((it) => it.severity === 'error').map((it) => it.message);
  const world = new Engine({ seed: project.seed });
  const [lines, writes] = [[], []];
  world.on('error', () => {});
  world.on('trace', (event) => {
    const line = lineOf(event);
    if (line) lines.push(`${event.step} ${line}`);
    if (event.event !== 'write' || !watched.has(event.key)) return;
    writes.push({ key: event.key, line: `${event.step} ${event.key} = ${event.value}` });
  });
  world.trace('all');
  // As a run's own, which an agent ignores if its tree does not know them.
  const presets = project.presets.filter((it) => template.presets.includes(it));
  const agent = world.spawn(template, undefined, { presets });
  for (let step = 0; step < project.steps; step++) {
    for (const { set = {}, send } of project.inputs.filter((input) => input.step === step)) {
      for (const [key, value] of Object.entries(set)) {
        try {
          world.set(agent, key, value);
        } catch {
          // An undeclared key has the type of its first use, which the value may not fit.
        }
      }
      if (send) world.send(agent, send);
    }
    world.step(project.dt);
  }
  world.despawn(agent);
  // Writes to different keys, of which neither reads the other, may change places within an event.
  writes.sort((a, b) => a.key.localeCompare(b.key));
  return [...lines, ...writes.map(({ line }) => line)];
}

/** Counts how an edit's warnings compare with what it did to the trace. */
export class Tally {
  edits = 0;
  warned = 0;
  warnedAndChanged = 0;
  readonly silent = [];

  add(where: unknown, isWarned: boolean, before: string[], after: string[]): void {
    const at = [...before, ''].findIndex((line, i) => line !== (after[i] ?? ''));
    this.edits++;
    if (isWarned) this.warned++;
    if (at >= 0 && isWarned) this.warnedAndChanged++;
    else if (at >= 0) this.silent.push({ where, before: before[at], after: after[at] });
  }

  /** With `RANDOM_TREES` set, it also prints the counts. */
  shareWarned(title: string): number {
    const { edits, warned, warnedAndChanged, silent } = this;
    const counts = { edits, warned, warnedAndChanged, silent: silent.length };
    if (process.env.RANDOM_TREES) console.log(title, JSON.stringify(counts));
    return warned / edits;
  }
}
