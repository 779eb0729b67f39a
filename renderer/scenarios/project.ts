import { type ScenarioContext, sceneOf } from '../../runtime/arena/scenarios/check-scenario';
import type { Trial } from '../../runtime/arena/scenarios/run-scenario';
import { emptyScene } from '../../runtime/arena/scene';
import { changesBetween } from '../../runtime/debug/play/sources';
import { sourcesOf } from '../play/playable';
import { useDocuments } from '../shell/documents';

/** The project as the user sees it, unsaved edits included. */
export const PROJECT: ScenarioContext = {
  tree: (path) => useDocuments().get('tree', path),
  keySet: (path) => useDocuments().get('keySet', path),
  scene: (path) => useDocuments().get('scene', path),
  hasScript: (path) => useDocuments().get('script', path) !== undefined,
};

/** Nothing for a scenario that cannot be read. */
export function trialOf(file: string): Trial | undefined {
  const scenario = useDocuments().get('scenario', file);
  if (!scenario) return undefined;
  const sources = sourcesOf(sceneOf(scenario, PROJECT) ?? emptyScene());
  return { file, scenario, scene: PROJECT.scene(scenario.scene ?? ''), sources };
}

/** Whether the two would play alike. */
export function isSameTrial(a: Trial | undefined, b: Trial | undefined): boolean {
  if (!a || !b) return a === b;
  return a.scenario === b.scenario && a.scene === b.scene && !changesBetween(a.sources, b.sources);
}
