import { type ScenarioContext, sceneOf } from '../../runtime/arena/scenarios/check-scenario';
import type { Trial } from '../../runtime/arena/scenarios/run-scenario';
import type { ScenarioDocument } from '../../runtime/arena/scenarios/scenario';
import { emptyScene, type SceneDocument } from '../../runtime/arena/scene';
import { changesBetween, sourcesInPlay } from '../../runtime/debug/play/sources';
import type { KeySetDocument } from '../../runtime/document/key-set';
import { type FileKind, fileKind } from '../../runtime/document/paths';
import type { TreeDocument } from '../../runtime/document/tree';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';

function documentAt<D>(kind: FileKind, path: string): D | undefined {
  return fileKind(path) === kind ? useDocuments().get<D>(path) : undefined;
}

/** The project as the user sees it, unsaved edits included. */
export const PROJECT: ScenarioContext = {
  tree: (path) => documentAt<TreeDocument>('tree', path),
  keySet: (path) => documentAt<KeySetDocument>('keySet', path),
  scene: (path) => documentAt<SceneDocument>('scene', path),
  hasScript: (path) => documentAt('script', path) !== undefined,
};

/** Nothing for a scenario that cannot be read. */
export function trialOf(file: string): Trial | undefined {
  const scenario = documentAt<ScenarioDocument>('scenario', file);
  if (!scenario) return undefined;
  const files = { filesOf: useProject().filesOf, get: (path: string) => useDocuments().get(path) };
  const sources = sourcesInPlay(sceneOf(scenario, PROJECT) ?? emptyScene(), files);
  return { file, scenario, scene: PROJECT.scene(scenario.scene ?? ''), sources };
}

/** Whether the two would play alike. */
export function isSameTrial(a: Trial | undefined, b: Trial | undefined): boolean {
  if (!a || !b) return a === b;
  return a.scenario === b.scenario && a.scene === b.scene && !changesBetween(a.sources, b.sources);
}
