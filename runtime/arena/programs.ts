import { compileTree, type Sources } from '../compiler/compile';
import { own } from '../document/json/shape';
import { formatProblem, type Problem } from '../document/problem';
import type { Template } from '../engine/template';
import type { NodeTypes } from '../nodes/node-type';
import type { SceneContext } from './check-scene';
import type { ArenaSources } from './input';
import type { SceneDocument } from './scene';

/** A compiled tree and the files that went into it. */
interface Program {
  readonly template: Template;
  /** Missing for a tree with dynamic subtrees, which may come to use any file. */
  readonly files: readonly string[] | undefined;
}

/** The trees of a scene, compiled from one state of the sources. Immutable. */
export interface Programs {
  readonly sources: ArenaSources;
  readonly byPath: ReadonlyMap<string, Program>;
}

export function contextOf({ trees, keySets = {}, scripts }: ArenaSources): SceneContext {
  return {
    tree: (path) => own(trees, path),
    keySet: (path) => own(keySets, path),
    hasScript: (path) => Object.hasOwn(scripts, path),
  };
}

/** A tree whose files mean what they meant in `earlier` keeps its template, and so runs on. */
export function compilePrograms(
  scene: SceneDocument,
  sources: ArenaSources,
  types: NodeTypes,
  earlier?: Programs,
): { programs: Programs; problems: Problem[] } {
  const byPath = new Map<string, Program>();
  const problems = new Map<string, Problem>();
  const teamNodes = Object.values(sources.nodeTypes ?? {}).flatMap((file) => file.nodes);
  const scripted = new Set(teamNodes.flatMap(({ type, script }) => (script ? type : [])));
  for (const path of new Set(scene.entities.flatMap((it) => it.behaviourTree?.tree || []))) {
    const kept = earlier?.byPath.get(path);
    if (kept && meansTheSame(earlier!.sources, sources, kept.files)) {
      byPath.set(path, kept);
      continue;
    }
    const files = new Set<string>();
    const noted: Sources = {
      tree: (file) => (files.add(file), own(sources.trees, file)),
      keySet: (file) => (files.add(file), own(sources.keySets ?? {}, file)),
      script: (file) => (files.add(file), own(sources.scripts, file)),
    };
    const { template, problems: found } = compileTree(path, noted, types);
    for (const problem of found) problems.set(formatProblem(problem), problem);
    if (!template) continue;
    // Any script may be a module that the tree's own scripts require.
    const runsLua =
      [...files].some((file) => Object.hasOwn(sources.scripts, file)) ||
      template.nodes.some((node) => scripted.has(node.info.type));
    if (runsLua) for (const script of Object.keys(sources.scripts)) files.add(script);
    const isOpenEnded = template.nodes.some((node) => node.nests);
    byPath.set(path, { template, files: isOpenEnded ? undefined : [...files] });
  }
  return { programs: { sources, byPath }, problems: [...problems.values()] };
}

/** Whether all that runs this tree's scripts and team types is the same in both, numbers apart. */
export function playsAlike(a: Programs, b: Programs, path: string): boolean {
  const typesOf = ({ sources }: Programs) =>
    JSON.stringify(sources.nodeTypes ?? {}, (_, value: unknown) =>
      typeof value === 'number' ? 0 : value,
    );
  const [before, after] = [a.sources.scripts, b.sources.scripts];
  const files = b.byPath.get(path)!.files ?? Object.keys({ ...before, ...after });
  return typesOf(a) === typesOf(b) && files.every((file) => own(before, file) === own(after, file));
}

function meansTheSame(
  a: ArenaSources,
  b: ArenaSources,
  files: readonly string[] | undefined,
): boolean {
  if (a === b) return true;
  const paths =
    files ?? [a, b].flatMap((it) => Object.keys({ ...it.trees, ...it.keySets, ...it.scripts }));
  return (
    JSON.stringify(a.nodeTypes ?? {}) === JSON.stringify(b.nodeTypes ?? {}) &&
    paths.every((path) => meaningOf(a, path) === meaningOf(b, path))
  );
}

function meaningOf(sources: ArenaSources, path: string): string | undefined {
  const tree = own(sources.trees, path);
  const declaring = tree ?? own(sources.keySets ?? {}, path);
  if (!declaring) return own(sources.scripts, path);
  const { uses, enums, values, presets, events, timestamps } = declaring;
  const keys = declaring.keys.map((key) => ({
    ...key,
    group: undefined,
    min: undefined,
    max: undefined,
  }));
  // Among parameters, values and an event's writes, "comment" may be a name like any other.
  const plain = (name: string, value: unknown) =>
    name === 'comment'
      ? undefined
      : name === 'params' || name === 'set' || name === 'values'
        ? JSON.stringify(value)
        : value;
  const declared = { uses, enums, keys, values, presets, events, timestamps };
  return JSON.stringify([tree?.whenFinished, declared, tree?.root], plain);
}
