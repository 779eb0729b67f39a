import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultScene } from '../../arena/default-scene';
import { readScene } from '../../arena/scene-file';
import { BUILT_IN, catalogueOf } from '../../catalogue';
import { emptyKeySet } from '../../document/key-set';
import { loadTree } from '../../document/load-tree';
import { readKeySet } from '../../document/key-set-file';
import { fileKind } from '../../document/paths';
import { ProblemError } from '../../document/problem';
import { readTree } from '../../document/tree-file';
import { arenaTarget } from '../play/arena-target';
import { Player } from '../play/player';
import { sourcesInPlay } from '../play/sources';
import { plainText } from '../protocol';

export const MAIN = 'main.bt.json';
const SAMPLE = join(import.meta.dirname, '../../../assets/sample');

/** From a tree file without its format, or just its top node. */
export function treeOf(tree) {
  const members = tree.type ? { root: tree } : tree;
  const { document, problems } = loadTree(MAIN, {
    format: 'espalier-tree',
    version: 1,
    ...members,
  });
  if (!document) throw new ProblemError(problems);
  return document;
}

/** A run of test agents on one tree, ten steps a second. `trees` may hold key sets too. */
export function runOf(main, { trees = {}, scripts = {}, agents = 1 } = {}) {
  const ofKind = (kind, load) =>
    Object.fromEntries(
      Object.entries({ [MAIN]: main, ...trees })
        .filter(([path]) => fileKind(path) === kind)
        .map(([path, it]) => [path, load(it)]),
    );
  const keySets = ofKind('keySet', (set) => ({ ...emptyKeySet(), ...set }));
  const sources = { trees: ofKind('tree', treeOf), keySets, scripts };
  const setup = { scene: defaultScene(MAIN, agents), sources, seed: 1, dt: 0.1 };
  return { origin: MAIN, setup, steps: 0, inputs: [] };
}

/** The same with an agent of each of these names, all in one squad. */
export function squadRunOf(main, names, options) {
  const run = runOf(main, options);
  const { scene } = run.setup;
  const entities = names.map((name, i) => {
    return { name, position: [i, 0], behaviourTree: { tree: MAIN, squad: 'Squad' } };
  });
  return { ...run, setup: { ...run.setup, scene: { ...scene, entities } } };
}

export function sampleProject() {
  const paths = readdirSync(SAMPLE, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  return {
    filesOf: (kind) => paths.filter((path) => fileKind(path) === kind),
    get(path) {
      const text = readFileSync(join(SAMPLE, path), 'utf8');
      if (fileKind(path) === 'scene') return readScene(path, text).document;
      if (fileKind(path) === 'keySet') return readKeySet(path, text).document;
      return fileKind(path) === 'tree' ? readTree(path, text, BUILT_IN.types).document : text;
    },
  };
}

/** A run of one of the sample's scenes, or of one of its trees in the default arena. */
export function sampleRun(origin, seed = 1) {
  const project = sampleProject();
  const scene = fileKind(origin) === 'scene' ? project.get(origin) : defaultScene(origin);
  const setup = { scene, sources: sourcesInPlay(scene, project), seed };
  return { origin, setup, steps: 0, inputs: [] };
}

/** The arena of a run. With `dtOf`, each step gives the agents and scripts that many seconds. */
export function targetOf(run, { dtOf, ...options } = {}) {
  const { target, problems } = arenaTarget(run.setup, { catalogueOf, ...options });
  if (!target) throw new ProblemError(problems);
  const { arena } = target;
  if (dtOf) Object.defineProperty(arena, 'dt', { get: () => dtOf(arena.stepCount) });
  return target;
}

/** A debugger on a run, speaking the protocol, with a clock that moves only when told. */
export function debug(run, options = {}) {
  const target = targetOf(run, options);
  let now = 0;
  const player = new Player(run, target, () => now);
  const seen = {};

  function rest() {
    while (player.work() === 0 && !player.session.status.playing);
    for (const { type, body } of structuredClone(player.collect())) seen[type] = body;
    return seen;
  }

  function send(...commands) {
    for (const command of commands) player.command(command);
    return rest();
  }

  /** Plays until this many more steps have run, or a breakpoint is hit. */
  function play(steps) {
    const { session } = player;
    const goal = session.status.at + steps;
    player.command({ type: 'resume' });
    for (player.work(); session.status.playing && session.status.at < goal; player.work()) {
      now += target.dt * 999;
    }
    return send({ type: 'pause' });
  }

  const attend = (more) => send({ type: 'attend', interest: { agents: [], span: 30, ...more } });
  attend();
  return {
    target,
    player,
    seen,
    send,
    play,
    attend,
    set: (key, value) => send({ type: 'set', key, value }),
    breakAt: (...list) =>
      send({
        type: 'breakpoints',
        breakpoints: list.map((it, i) => ({ id: `b${i}`, tree: MAIN, ...it })),
      }),
    /** The latest abort, explained. */
    why: () => plainText(seen.why.aborts[0].sentence),
    whyNot: (node, tree = MAIN) => plainText(attend({ node: { tree, node } }).why.node),
    event: () => plainText(seen.why.event),
    statuses: (scope = 0) => Object.fromEntries(seen.agent.scopes[scope].statuses),
    key: (name) => seen.agent.keys.find((key) => key.name === name).value,
    findings: () =>
      seen.insights.findings.map(({ kind, sentence }) => `${kind}: ${plainText(sentence)}`),
  };
}

/** As `n`, with the id for a name, so that sentences read well. */
export function named(idAndType, params = {}, ...children) {
  const [id, type] = idAndType.split(':');
  return { id, name: id, type, params, children };
}
