import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { emptyScene, type SceneDocument } from '../../runtime/arena/scene';
import { useDocuments } from '../shell/documents';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { idOf, partsOf } from './parts';
import type { Tool, Workbench } from './tools';

/** An open scene, with its selection and the tool in hand. */
export interface Bench extends Workbench {
  readonly path: string;
  edit(label: string, change: (scene: SceneDocument) => SceneDocument, mergeKey?: string): void;
}

/** What all scene editors share. */
export const useSceneEditing = defineStore('scene editing', () => ({
  tool: shallowRef<Tool>('select'),
  box: shallowRef<Workbench['box']>(),
  /** Each new value asks the editor on show to fit its floor. */
  fitRequests: shallowRef(0),
}));

const NO_SCENE = emptyScene();

export function benchOf(path: string): Bench {
  const documents = useDocuments();
  const selection = useSelection();
  const shared = useSceneEditing();
  // A form may commit its last text while its tab is closing.
  const isOpen = () => documents.opened(path)?.form === 'document';
  const scene = computed(() => documents.get('scene', path) ?? NO_SCENE);
  const selected = computed(() => partsOf(scene.value, selection.of(path)));
  return {
    path,
    get scene() {
      return scene.value;
    },
    get selected() {
      return selected.value;
    },
    set selected(parts) {
      selection.select(path, parts.map(idOf));
    },
    get tool() {
      return shared.tool;
    },
    set tool(tool) {
      shared.tool = tool;
    },
    get box() {
      return shared.box;
    },
    set box(box) {
      shared.box = box;
    },
    edit(label, change, mergeKey) {
      if (isOpen()) documents.edit(path, label, change, mergeKey);
    },
    begin(label) {
      const gesture = documents.begin<SceneDocument>(path, label);
      return {
        show: (shown) => gesture.update(() => shown),
        commit: () => gesture.commit(),
        cancel: () => gesture.cancel(),
      };
    },
  };
}

/** The path of the scene on show, if a scene is. */
export function activeScenePath(): string | undefined {
  const tabs = useTabs();
  return tabs.activeKind === 'scene' ? tabs.active : undefined;
}
