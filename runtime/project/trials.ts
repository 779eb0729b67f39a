import { presetRemedy, presetsOfScene } from '../arena/presets';
import { contextOf } from '../arena/programs';
import { sceneOf } from '../arena/scenarios/check-scenario';
import { setupOf, type Trial } from '../arena/scenarios/run-scenario';
import type { ScenarioDocument } from '../arena/scenarios/scenario';
import { emptyScene } from '../arena/scene';
import { sourcesInPlay } from '../debug/play/sources';
import { fileKind, type FileKind } from '../document/paths';
import { type CatalogueOf, ProjectFiles } from './check/project-files';

/** The files that a scenario is played in: a project's, or those of a commit. */
export interface TrialFiles {
  paths(kind: FileKind): readonly string[];
  get: ProjectFiles['get'];
}

/** One side of a comparison, before it is played. */
export interface Variant {
  readonly label: string;
  readonly trial: Trial;
}

export function trialIn(files: TrialFiles, file: string, scenario: ScenarioDocument): Trial {
  const scene = files.get('scene', scenario.scene ?? '');
  const stage = sceneOf(scenario, { tree: (path) => files.get('tree', path), scene: () => scene });
  const sources = sourcesInPlay(stage ?? emptyScene(), {
    filesOf: (kind) => files.paths(kind),
    get: (path) => files.get(fileKind(path)!, path),
  });
  return { file, scenario, scene, sources };
}

/** The presets that mean something to a scenario's run. */
export function presetsOfTrial(trial: Trial): string[] {
  const scene = setupOf(trial)?.scene;
  return scene ? presetsOfScene(scene, contextOf(trial.sources)) : [];
}

/** Why a scenario cannot be played with this preset, if it cannot. */
export function presetFault(trial: Trial, name: string): string | undefined {
  const known = presetsOfTrial(trial);
  if (name === '' || known.includes(name)) return undefined;
  return `No agent of ${trial.file} has a preset "${name}". ${presetRemedy(name, known)}`;
}

/** The preset takes the place of the scenario's own, which would show through it. "" is for none. */
export function withPreset(trial: Trial, name: string): Variant {
  const scenario = { ...trial.scenario, presets: name ? [name] : [] };
  return { label: name || 'No preset', trial: { ...trial, scenario } };
}

export function filesFrom(
  contents: Readonly<Record<string, Uint8Array>>,
  catalogueOf: CatalogueOf,
): ProjectFiles {
  const files = new ProjectFiles(catalogueOf);
  for (const [path, bytes] of Object.entries(contents)) files.set(path, bytes);
  return files;
}

/** The scenario is today's on both sides, so that a measure which was just added can be used. */
export function againstHead(trial: Trial, head: TrialFiles): [Variant, Variant] {
  return [
    { label: 'HEAD', trial: trialIn(head, trial.file, trial.scenario) },
    { label: 'Edited', trial },
  ];
}
