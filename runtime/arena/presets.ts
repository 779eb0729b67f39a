import { seenBy } from '../document/seen';
import { nearMiss } from '../document/spelling';
import type { SceneContext } from './check-scene';
import type { SceneDocument } from './scene';

type Files = Pick<SceneContext, 'tree' | 'keySet'>;

/** The presets that an agent on one of these trees can be given, each once. */
export function presetsOfTrees(paths: Iterable<string>, files: Files): string[] {
  const presets = [...new Set(paths)].flatMap((path) => {
    const tree = files.tree(path);
    return tree ? seenBy(tree, files.keySet, path).presets : [];
  });
  return [...new Set(presets.map(({ name }) => name))];
}

/** The presets that mean something to a run of this scene. */
export function presetsOfScene(scene: SceneDocument, files: Files): string[] {
  return presetsOfTrees(
    scene.entities.flatMap((it) => it.behaviourTree?.tree || []),
    files,
  );
}

/** What to do about a name that is none of the `known` presets. */
export function presetRemedy(name: string, known: readonly string[]): string {
  const meant = nearMiss(name, known);
  if (meant) return `Did you mean "${meant}"?`;
  return known.length > 0 ? `Pick one of ${known.join(', ')}.` : 'Declare it, or remove it.';
}
