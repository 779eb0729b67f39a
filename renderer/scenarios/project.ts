import type { ScenarioContext } from '../../runtime/arena/scenarios/check-scenario';
import type { Trial } from '../../runtime/arena/scenarios/run-scenario';
import { changesBetween } from '../../runtime/debug/play/sources';
import { type TrialFiles, trialIn } from '../../runtime/project/trials';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';

/** The project as the user sees it, unsaved edits included. */
export const PROJECT: ScenarioContext = {
  tree: (path) => useDocuments().get('tree', path),
  keySet: (path) => useDocuments().get('keySet', path),
  scene: (path) => useDocuments().get('scene', path),
  hasScript: (path) => useDocuments().get('script', path) !== undefined,
};

/** Nothing for a scenario that cannot be read. */
export function trialOf(file: string): Trial | undefined {
  const { get } = useDocuments();
  const scenario = get('scenario', file);
  return scenario && trialIn({ paths: useProject().filesOf, get } as TrialFiles, file, scenario);
}

/** Whether the two would play alike. */
export function isSameTrial(a: Trial | undefined, b: Trial | undefined): boolean {
  if (!a || !b) return a === b;
  return a.scenario === b.scenario && a.scene === b.scene && !changesBetween(a.sources, b.sources);
}
