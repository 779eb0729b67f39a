import { DEFAULT_DT } from '../../arena/arena';
import type { ArenaSources } from '../../arena/input';
import { ARENA_TYPES } from '../../arena/nodes/list';
import type { TimedInput } from '../../arena/scenarios/scenario';
import { RUN_PRESETS, SCENARIO_INPUT } from '../../arena/scenarios/scenario-file';
import { SCENE_FORMAT } from '../../arena/scene-file';
import { defineFormat, versionToSave } from '../../document/json/format';
import { loadJson, type Loaded } from '../../document/json/load';
import { readJson } from '../../document/json/read';
import * as is from '../../document/json/shape';
import { addedIn } from '../../document/json/versions';
import { loadKeySet } from '../../document/key-set-format';
import { loadTree } from '../../document/load-tree';
import { loadNodeTypes } from '../../document/node-types';
import { nodeTypesVersion } from '../../document/node-types-file';
import type { Problem } from '../../document/problem';
import { treeVersion } from '../../document/tree-file';
import { BUILT_IN_TYPES } from '../../nodes/built-in';
import type { Moment } from '../protocol';
import type { SavedRun } from './messages';
import { changesBetween, withChanges, type SourceChanges } from './sources';

export const RUN_ENDING = '.run.json';

/** A day of play at sixty steps a second, and then some. */
const MAX_STEPS = 10_000_000;

/** Inputs are as in a scenario, timed in seconds. */
interface RunFile {
  readonly format: 'espalier-run';
  readonly version: 2;
  readonly origin: string;
  readonly seed: number;
  readonly presets?: readonly string[];
  readonly dt: number;
  readonly steps: number;
  readonly watch?: number;
  readonly moment?: Moment;
  readonly inputs: readonly (Reload | TimedInput)[];
  readonly scene: unknown;
  readonly sources: Files;
}

/** It holds only the files that it changed. */
interface Reload {
  readonly type: 'reload';
  readonly at: number;
  readonly changes: Files;
  /** Left out, the agents whose trees changed are swapped. */
  readonly tune?: boolean;
}

/** By path, each still to be loaded by its own format. */
type Files = { readonly [Kind in keyof SourceChanges]?: is.JsonObject };

const COUNT = is.number({ integer: true, min: 0, max: MAX_STEPS });
const FILES = is.objectOf<Files>({
  trees: is.map(is.ANY),
  keySets: is.since(2, is.implied(is.map(is.ANY), {})),
  scripts: is.map(is.ANY),
  nodeTypes: is.map(is.ANY),
});
const RELOAD = is.objectOf<Reload>({
  type: is.required(is.choice('reload')),
  at: is.required(is.NUMBER),
  changes: is.required(FILES),
  tune: is.since(2, is.BOOL),
});

const RUN_FORMAT = defineFormat<RunFile>({
  name: 'espalier-run',
  version: 2,
  migrations: [addedIn(2)],
  noun: 'a saved run',
  members: {
    origin: is.required(is.PATH),
    seed: is.required(is.NUMBER),
    presets: RUN_PRESETS,
    dt: is.required(is.number({ min: 0.0001, max: 10 })),
    steps: is.required(COUNT),
    watch: COUNT,
    moment: is.objectOf<Moment>({ at: is.required(COUNT), event: COUNT }),
    inputs: is.orElse(is.list(is.either(RELOAD, SCENARIO_INPUT)), []),
    scene: is.required(is.ANY),
    sources: is.required(FILES),
  },
});

/** In memory every document has the latest version, which an older Espalier would refuse for nothing. */
function atSavedVersions(files: SourceChanges, all: ArenaSources): Files {
  const builtIns = new Map([...BUILT_IN_TYPES, ...ARENA_TYPES].map((it) => [it.type, it]));
  const inTrees = new Map(builtIns);
  for (const { nodes } of Object.values(all.nodeTypes ?? {})) {
    for (const { type } of nodes) inTrees.delete(type);
  }
  const marked = <D>(
    documents: Record<string, D | null> | undefined,
    versionOf: (it: D) => number,
  ) =>
    documents &&
    Object.fromEntries(
      Object.entries(documents).map(([path, it]) => [
        path,
        it && { ...it, version: versionOf(it) },
      ]),
    );
  return {
    ...files,
    trees: marked(files.trees, (tree) => treeVersion(tree, inTrees)),
    nodeTypes: marked(files.nodeTypes, (file) => nodeTypesVersion(file, builtIns)),
  };
}

export function writeRun({ origin, setup, steps, inputs, watch, moment }: SavedRun): string {
  const { scene, sources, seed, presets, dt = DEFAULT_DT } = setup;
  let loaded = sources;
  const timed = inputs.map(({ step, input }) => {
    if (input.type !== 'reload') return { at: step * dt, ...input };
    const changes = atSavedVersions(changesBetween(loaded, input.sources) ?? {}, input.sources);
    loaded = input.sources;
    return { at: step * dt, type: input.type, changes, tune: input.tune };
  });
  const head = { format: 'espalier-run', version: 2 } as const;
  const file: RunFile = {
    ...head,
    origin,
    seed,
    presets: presets?.length ? presets : undefined,
    dt,
    steps,
    watch,
    moment,
    inputs: timed,
    scene: { ...scene, version: versionToSave(SCENE_FORMAT, scene) },
    sources: atSavedVersions(sources, sources),
  };
  return `${JSON.stringify({ ...file, version: versionToSave(RUN_FORMAT, file) })}\n`;
}

export function readRun(name: string, text: string | Uint8Array): Loaded<SavedRun> {
  const { document: file, problems } = readJson(name, text, RUN_FORMAT);
  if (!file) return { problems };
  const faults: Problem[] = [];
  const inside = (path: string) => `${name} (${path})`;
  function checked<D>(loaded: Loaded<D>): D {
    if (loaded.document === undefined) faults.push(...loaded.problems);
    return loaded.document!;
  }
  function loadScript(file: string, script: unknown): Loaded<string> {
    if (typeof script === 'string') return { document: script, problems: [] };
    const words = { message: 'This script is not text.', remedy: 'Save the run again.' };
    return { problems: [{ severity: 'error', code: 'wrong-shape', file, ...words }] };
  }
  function loadAll<D>(files: object = {}, load: (file: string, json: unknown) => Loaded<D>) {
    const each = ([path, json]: [string, unknown]) =>
      [path, json === null ? null : checked(load(inside(path), json))] as const;
    return Object.fromEntries(Object.entries(files).map(each));
  }
  const changed = (sources: ArenaSources, changes: Files) =>
    withChanges(sources, {
      trees: loadAll(changes.trees, loadTree),
      keySets: loadAll(changes.keySets, loadKeySet),
      scripts: loadAll(changes.scripts, loadScript),
      nodeTypes: loadAll(changes.nodeTypes, loadNodeTypes),
    });

  const { origin, seed, presets, dt, steps, watch, moment } = file;
  const scene = checked(loadJson(inside('scene'), file.scene, SCENE_FORMAT));
  const sources = changed({ trees: {}, scripts: {} }, file.sources);
  let loaded = sources;
  const inputs = file.inputs
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, ...input }) => {
      const step = Math.max(0, Math.round(at / dt));
      if (input.type !== 'reload') return { step, input };
      loaded = changed(loaded, input.changes);
      return { step, input: { type: input.type, sources: loaded, tune: input.tune } };
    });
  if (faults.length > 0) return { problems: faults };
  const setup = { scene, sources, seed, presets, dt };
  return { document: { origin, setup, steps, inputs, watch, moment }, problems };
}
