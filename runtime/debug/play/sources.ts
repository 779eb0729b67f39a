import type { ArenaSources } from '../../arena/input';
import type { SceneDocument } from '../../arena/scene';
import { own } from '../../document/json/shape';
import type { KeySetDocument } from '../../document/key-set';
import type { NodeTypesDocument } from '../../document/node-types';
import { fileKind, normalisePath } from '../../document/paths';
import { seenBy } from '../../document/seen';
import { traitsOf } from '../../document/traits';
import { nodesOf, type TreeDocument } from '../../document/tree';
import { BUILT_IN_TYPES } from '../../nodes/built-in';

/** A project as its user sees it. */
export interface ProjectFiles {
  filesOf(kind: 'tree' | 'keySet' | 'script' | 'nodeTypes'): readonly string[];
  /** A tree, a key set, a script's text or a file of node types. Nothing if it is missing or unreadable. */
  get(path: string): unknown;
}

/** A team's type cannot play as a task, so these are all built in. */
const DYNAMIC_CALLS = new Set(
  BUILT_IN_TYPES.filter((it) => traitsOf(it).calls === 'dynamic').map((it) => it.type),
);

const SOURCE_KINDS = ['trees', 'keySets', 'scripts', 'nodeTypes'] as const;

/** The files that differ, by kind and path. A null is a file that is gone. */
export type SourceChanges = {
  readonly [Kind in keyof ArenaSources]?: Readonly<
    Record<string, NonNullable<ArenaSources[Kind]>[string] | null>
  >;
};

/** The files that a scene can come to run, and no others. */
export function sourcesInPlay(scene: SceneDocument, project: ProjectFiles): ArenaSources {
  function gather<D>(paths: Iterable<string>): Record<string, D> {
    const files = [...paths].map((path) => [path, project.get(path)] as const);
    return Object.fromEntries(files.filter(([, file]) => file !== undefined)) as Record<string, D>;
  }
  const nodeTypes = gather<NodeTypesDocument>(project.filesOf('nodeTypes'));
  const team = Object.values(nodeTypes).flatMap((file) => file.nodes);
  const scripted = new Set(team.flatMap(({ type, script }) => (script ? type : [])));
  const trees = new Set(scene.entities.flatMap((it) => it.behaviourTree?.tree || []));
  let runsLua = scene.entities.some((it) => it.luaScript?.script);

  const sets = new Set<string>();
  const keySet = (path: string) =>
    fileKind(path) === 'keySet' ? (sets.add(path), project.get(path) as KeySetDocument) : undefined;
  const addAllTrees = () => project.filesOf('tree').forEach((any) => trees.add(any));

  // A set's loop also visits what is added to it meanwhile.
  for (const path of trees) {
    const tree = fileKind(path) === 'tree' ? (project.get(path) as TreeDocument) : undefined;
    const root = tree?.root;
    const keys = tree ? seenBy(tree, keySet, path).keys : [];
    if (keys.some(({ type, item }) => (item ?? type) === 'tree')) addAllTrees();
    for (const { type, params = {} } of nodesOf(root ? [root] : [])) {
      if (DYNAMIC_CALLS.has(type)) addAllTrees();
      const called = typeof params.tree === 'string' && normalisePath(params.tree);
      if (called) trees.add(called);
      runsLua ||= scripted.has(type) || typeof params.script === 'string';
    }
  }
  return {
    trees: gather([...trees].filter((path) => fileKind(path) === 'tree')),
    keySets: gather(sets),
    // Any script may be a module that another requires.
    scripts: gather(runsLua ? project.filesOf('script') : []),
    nodeTypes,
  };
}

function behavesAlike(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  const drawn = { layout: undefined, notes: undefined, detached: undefined };
  return JSON.stringify({ ...a, ...drawn }) === JSON.stringify({ ...b, ...drawn });
}

/** Nothing if the two run alike: moving a card is no reason to reload. */
export function changesBetween(old: ArenaSources, now: ArenaSources): SourceChanges | undefined {
  const kinds = SOURCE_KINDS.flatMap((kind) => {
    const [before, after]: Record<string, unknown>[] = [old[kind] ?? {}, now[kind] ?? {}];
    const changed = Object.keys({ ...before, ...after })
      .filter((path) => !behavesAlike(own(before!, path), own(after!, path)))
      .map((path) => [path, own(after!, path) ?? null] as const);
    return changed.length > 0 ? [[kind, Object.fromEntries(changed)] as const] : [];
  });
  return kinds.length > 0 ? Object.fromEntries(kinds) : undefined;
}

/** What did not change is shared, so a long run of edits costs only its differences. */
export function withChanges(sources: ArenaSources, changes: SourceChanges): ArenaSources {
  const kinds = SOURCE_KINDS.map((kind) => {
    const files = Object.entries({ ...sources[kind], ...changes[kind] });
    return [kind, Object.fromEntries(files.filter(([, file]) => file !== null))] as const;
  });
  return Object.fromEntries(kinds) as unknown as ArenaSources;
}
