import { defineStore } from 'pinia';
import { computed } from 'vue';
import { defaultScene } from '../../runtime/arena/default-scene';
import type { ArenaSources } from '../../runtime/arena/input';
import type { SceneDocument } from '../../runtime/arena/scene';
import { sourcesInPlay } from '../../runtime/debug/play/sources';
import { fileKind } from '../../runtime/document/paths';
import { useDocuments } from '../shell/documents';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { usePlaySettings } from './settings';

const isPlayable = (path: string | undefined) => ['tree', 'scene'].includes(fileKind(path ?? '')!);

/** The files that a scene can come to run, unsaved edits included. */
export function sourcesOf(scene: SceneDocument): ArenaSources {
  return sourcesInPlay(scene, { filesOf: useProject().filesOf, get: useDocuments().documentAt });
}

/** While a large project is being read, whether all that this file can come to run is here. */
function hasAllSources(path: string): boolean {
  const [project, documents] = [useProject(), useDocuments()];
  const scene = fileKind(path) === 'scene' ? documents.get('scene', path) : defaultScene(path, 1);
  if (!scene) return true;
  const { unread } = project;
  let hasAll = true;
  sourcesInPlay(scene, {
    filesOf(kind) {
      hasAll &&= ![...unread].some((it) => fileKind(it) === kind);
      return hasAll ? project.filesOf(kind) : [];
    },
    get(it) {
      hasAll &&= !unread.has(it);
      return documents.documentAt(it);
    },
  });
  return hasAll;
}

/** Which tree or scene Play would start. */
export const usePlayable = defineStore('playable', () => {
  const [project, documents, tabs, settings] = [
    useProject(),
    useDocuments(),
    useTabs(),
    usePlaySettings(),
  ];

  /** The tree or scene on show; from any other file, the one that was on show last. */
  const subject = computed(() => {
    const files = [...project.filesOf('scene'), ...project.filesOf('tree')];
    return [tabs.active, ...tabs.visited, ...files].find(isPlayable);
  });

  const path = computed(() => {
    const { stage } = settings;
    const scene = project.filesOf('scene').includes(stage) && documents.get('scene', stage);
    const isStaged = scene && Object.hasOwn(sourcesOf(scene).trees, subject.value ?? '');
    const chosen = isStaged ? stage : subject.value;
    return chosen && (project.isLoaded || hasAllSources(chosen)) ? chosen : undefined;
  });

  return { path };
});
