import { DEFAULT_DT } from '../../runtime/arena/arena';
import { defaultScene } from '../../runtime/arena/default-scene';
import { presetsOfScene } from '../../runtime/arena/presets';
import { contextOf } from '../../runtime/arena/programs';
import type { SavedRun } from '../../runtime/debug/play/messages';
import { useDocuments } from '../shell/documents';
import { sourcesOf } from './playable';
import { usePlaySettings } from './settings';

/** A run of a tree or scene as the user sees it, unsaved edits included. Nothing if it cannot be read. */
export function newRun(origin: string): SavedRun | undefined {
  const documents = useDocuments();
  documents.flush();
  const { agents, seed, presets: chosen } = usePlaySettings();
  const own = documents.get('scene', origin);
  if (!own && !documents.get('tree', origin)) return undefined;
  const scene = own ?? defaultScene(origin, agents);
  const sources = sourcesOf(scene);
  // One that was chosen for another scene must not end up in a scenario recorded from this one.
  const presets = chosen.filter((name) => presetsOfScene(scene, contextOf(sources)).includes(name));
  const setup = { scene, file: own && origin, sources, seed, presets, dt: DEFAULT_DT };
  return { origin, setup, steps: 0, inputs: [] };
}

/** A run that was handed in, such as a scenario's, keeps its seed and inputs and takes in edits. */
export function withEdits(run: SavedRun): SavedRun {
  const documents = useDocuments();
  documents.flush();
  const scene = documents.get('scene', run.origin) ?? run.setup.scene;
  return { ...run, setup: { ...run.setup, scene, sources: sourcesOf(scene) } };
}
