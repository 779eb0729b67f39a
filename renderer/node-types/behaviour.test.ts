import { expect, test } from 'vitest';
import { BUILT_IN, catalogueOf } from '../../runtime/catalogue';
import { Dice } from '../../runtime/conformance/testing/dice';
import { hasErrors } from '../../runtime/document/problem';
import { withDefaults } from '../../runtime/document/signature';
import { readTree } from '../../runtime/document/tree-file';
import { customType } from '../../runtime/nodes/custom';
import { teamTypes } from '../../runtime/nodes/team/types';
import { patched } from '../../runtime/project/edit/rewrite';
import { projectOf, textOf } from '../../runtime/project/index/testing/project';
import { KEEPS_VALUE, TypeChange } from '../../runtime/project/refactor/type-change';
import { writeTreeUnder } from '../../runtime/project/refactor/unsaved-defaults';
import { compile, keys, n, play, served, under } from '../../runtime/testing/trees';
import { withKind, withOptions, withParamType } from './edits';

const SEEDS = Number(process.env.SEEDS ?? 150);
const HOME = 'game.nodes.json';
const KINDS = ['task', 'task', 'condition', 'service', 'composite', 'decorator'];
const TYPES = ['number', 'int', 'bool', 'text', 'choice', 'choice', 'vec2', 'vec3', 'key'];
const OPTIONS = ['Idle', 'Walk', 'Death', 'idle', '2'];
const MODELS = { composite: ['Selector', 'Parallel'], decorator: ['Cooldown', 'Loop'] };
const KEYS = keys({ hp: ['int', 7], pace: ['float', 2.5] });

const filesOf = (nodes) => new Map([[HOME, { format: 'espalier-nodes', version: 1, nodes }]]);

/** A value for a parameter of the team's, or for a built-in's. */
function valueFor(dice, { type, options, size }) {
  if (type === 'choice') return dice.pick(...options);
  if (type === 'bool') return dice.chance(0.5);
  if (type === 'text') return dice.pick('', 'hp', '2', 'Idle');
  if (type === 'key') return dice.pick('hp', 'pace', 'undeclared');
  if (type === 'quota') return dice.pick('all', 'any');
  if (type === 'number' || type === 'int') return dice.between(1, 3);
  const length = size ?? Number(type.at(-1));
  return dice.several(length, length, () => dice.between(0, 1));
}

const optionsFor = (dice) => dice.several(1, 3, () => dice.pick(...OPTIONS)).join('\n');

function paramFor(dice, name) {
  const param = withParamType({ name, type: 'number' }, dice.pick(...TYPES));
  if (param.type === 'choice') return withOptions(param, optionsFor(dice));
  if (param.type === 'key' || dice.chance(0.2)) return { ...param, optional: true };
  return { ...param, default: valueFor(dice, param) };
}

function playsAsFor(dice, kind, type = dice.pick(...MODELS[kind])) {
  const specs = Object.entries(BUILT_IN.types.get(type).params).filter(() => dice.chance(0.5));
  return {
    type,
    params: Object.fromEntries(specs.map(([name, it]) => [name, valueFor(dice, it)])),
  };
}

/** One of the edits that the form allows. Nothing stands for deleting the type. */
function edited(dice, node) {
  const at = dice.between(0, node.params.length - 1);
  const param = node.params[at];
  const withParam = (next) => ({ ...node, params: node.params.with(at, next) });
  const set = (patch) => withParam(patched(param, patch));
  const ofParam = param && {
    remove: () => ({ ...node, params: node.params.toSpliced(at, 1) }),
    retype: () => withParam(withParamType(param, dice.pick(...TYPES))),
    optional: () => set({ optional: !param.optional }),
    ...(param.type === 'key'
      ? {
          access: () => set({ access: dice.pick('write', 'both') }),
          accepts: () => set({ accepts: [dice.pick('int', 'float')] }),
        }
      : { default: () => set({ default: dice.pick(undefined, valueFor(dice, param)) }) }),
    ...(param.options && { options: () => withParam(withOptions(param, optionsFor(dice))) }),
    ...(['number', 'int'].includes(param.type) && {
      range: () => set({ max: dice.between(2, 4) }),
    }),
  };
  const ofPlaying = MODELS[node.kind]
    ? {
        playsAs: () => ({ ...node, playsAs: playsAsFor(dice, node.kind) }),
        settings: () => ({ ...node, playsAs: playsAsFor(dice, node.kind, node.playsAs?.type) }),
      }
    : {
        script: () => patched(node, { script: dice.pick(undefined, 'a.lua', 'b.lua') }),
        standIn: () => ({ ...node, standIn: dice.pick({ result: 'failure' }, { seconds: 0.2 }) }),
      };
  const makers = {
    title: () => ({ ...node, title: 'Other' }),
    add: () => ({ ...node, params: [...node.params, paramFor(dice, `p${dice.between(3, 99)}`)] }),
    kind: () => withKind(node, dice.pick(...KINDS)),
    delete: () => undefined,
    ...ofPlaying,
    ...ofParam,
  };
  const favourites = ['default', 'options', 'settings'].filter((name) => name in makers);
  return dice.make(makers, ...favourites, ...favourites)[1];
}

/** A tree with one node of the type, which gives some of its parameters and leaves out the rest. */
function treeFor(dice, { kind, params }) {
  const given = Object.entries(params).flatMap(([name, spec]) => {
    const isBound = spec.type === 'number' && dice.chance(0.3);
    return dice.chance(0.5) ? [] : [[name, isBound ? { key: 'hp' } : valueFor(dice, spec)]];
  });
  const node = n('it:Team', Object.fromEntries(given));
  const rest = n('rest:Wait', { seconds: 0.1 });
  if (kind === 'service') return { keys: KEYS, root: served(node, rest) };
  if (kind === 'composite')
    return {
      keys: KEYS,
      root: { ...node, children: [rest, n('end:Finish', { result: 'failure' })] },
    };
  return { keys: KEYS, root: kind === 'task' ? node : under(node, rest) };
}

/** What a tree's text does: as played here, and as the game's code for it sees the parameters in `names`. */
function behaviourOf(text, nodes, names) {
  const seen = [];
  const gameCode = (kind, by) => {
    const see = (_, { params }) => (seen.push([by, ...names.map((name) => params[name])]), true);
    return { kind, code: { test: see, run: see, tick: (...args) => see(...args) && 'success' } };
  };
  const scripted = (signature, script) => customType(signature, gameCode(signature.kind, script));
  const inGame = nodes.flatMap(({ kind }) =>
    MODELS[kind] ? [] : [['Team', gameCode(kind, 'game')]],
  );
  const steps = [new Map(), new Map(inGame)].map((code) => {
    const { types } = teamTypes(filesOf(nodes), BUILT_IN.types, { code, scripted });
    const tree = readTree('main.bt.json', text, new Map([...BUILT_IN.types, ...types])).document;
    const options = { types: [...types.values()] };
    return hasErrors(compile(tree, options).problems) ? 'refused' : play(tree, options).steps(45);
  });
  return { steps, seen };
}

function* cases() {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const dice = new Dice(seed);
    const kind = dice.pick(...KINDS);
    const params = dice.several(1, 2, (at) => paramFor(dice, `p${at}`));
    const old = {
      type: 'Team',
      kind,
      params,
      ...(MODELS[kind] && { playsAs: playsAsFor(dice, kind) }),
    };
    const [before, after] = [[old], [edited(dice, old) ?? []].flat()];
    const [was, is] = [before, after].map((nodes) => catalogueOf(filesOf(nodes)));
    // The form refuses an edit that would put the type itself at fault.
    if (hasErrors([...was.problems, ...is.problems])) continue;
    yield { seed, dice, before, after, was, is };
  }
}

test('editing a node type leaves what each node does, or names the node in the preview', () => {
  const counts = { kept: 0, named: 0, light: 0 };
  for (const { seed, dice, before, after, was, is } of cases()) {
    const [closed, unsaved, onDisk] = [0, 1, 2].map(() =>
      textOf('a.bt.json', treeFor(dice, was.types.get('Team'))),
    );
    const project = projectOf({
      [HOME]: { nodes: before },
      'a.bt.json': closed,
      'b.bt.json': unsaved,
    });
    const edit = { kind: 'editTypes', path: HOME, before, after, follow: dice.chance(0.2) };
    const plan = project.ask('plan', edit, new Map([['b.bt.json', onDisk]]));
    const saved = projectOf({ [HOME]: { nodes: before }, 'b.bt.json': onDisk }).ask('plan', edit);
    expect(plan.otherEdits[0]?.after).toBe(saved.edits.find(({ path }) => path !== HOME)?.after);
    const names = Object.keys(was.types.get('Team').params);

    for (const [path, text] of [
      ['a.bt.json', closed],
      ['b.bt.json', unsaved],
    ]) {
      const hits = [...plan.edits, ...plan.affected, ...plan.review].flatMap((it) =>
        it.path === path ? it.hits : [],
      );
      const isLight = !new TypeChange(was, is, edit).concerns(project.get(path));
      expect(isLight, `seed ${seed}`).toBe(hits.length === 0);
      const old = behaviourOf(text, before, names);
      if (old.steps.includes('refused')) continue;
      if (hits.some(({ tag }) => tag !== KEEPS_VALUE)) counts.named++;
      else {
        counts[isLight ? 'light' : 'kept']++;
        const next = plan.edits.find((it) => it.path === path)?.after ?? text;
        expect(behaviourOf(next, after, names), `seed ${seed}`).toEqual(old);
      }
    }
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(SEEDS / 20);
}, 600_000);

test('a tree that is saved before its node types holds the same values with and without their edits', () => {
  let disputed = 0;
  for (const { seed, dice, was, is } of cases()) {
    const [old, now] = [was, is].map(({ types }) => types.get('Team'));
    const specs = (it) =>
      JSON.stringify(it.params, (name, value) => (name === 'default' ? undefined : value));
    if (!now || specs(old) !== specs(now)) continue;
    const tree = readTree('a.bt.json', textOf('a.bt.json', treeFor(dice, now)), is.types).document;
    const nodeIn = ({ root }) => (root.decorators ?? root.services)?.[0] ?? root;
    const values = Object.entries(withDefaults(now, nodeIn(tree).params)).filter(
      ([, it]) => it !== undefined,
    );
    const { params } = nodeIn(JSON.parse(writeTreeUnder(tree, is.types, was.types)));
    for (const signature of [old, now])
      expect(withDefaults(signature, params), `seed ${seed}`).toMatchObject(
        Object.fromEntries(values),
      );
    disputed += Number(JSON.stringify(withDefaults(old)) !== JSON.stringify(withDefaults(now)));
  }
  expect(disputed).toBeGreaterThan(SEEDS / 20);
}, 600_000);
