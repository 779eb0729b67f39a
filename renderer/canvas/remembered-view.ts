import { onBeforeUnmount, watch } from 'vue';
import { useProject } from '../shell/project';
import { MAX_ZOOM, type Camera } from '../tree-view/geometry/camera';

const SETTLE_MS = 400;

/** A tree's camera and folds, kept with the user and not in the project. The camera is null while no canvas shows. */
export function rememberedView(path: string, camera: () => Camera | undefined | null) {
  const project = useProject();
  const folds = project.remembered<readonly string[]>(`folds:${path}`, []);
  const firstFolds = project.remembered<readonly string[]>(`firstFolds:${path}`, []);
  const stored = project.remembered<Partial<Camera>>(`camera:${path}`, {});
  const { x = NaN, y = NaN, zoom = NaN, zoomY = NaN } = stored.value;
  const sound = Number.isFinite(x + y) && zoom > 0 && zoom <= zoomY && zoomY <= MAX_ZOOM;

  let timer: ReturnType<typeof setTimeout> | undefined;
  watch(camera, (now) => {
    if (now === null) return;
    clearTimeout(timer);
    timer = setTimeout(() => (stored.value = now ?? {}), SETTLE_MS);
  });
  onBeforeUnmount(() => clearTimeout(timer));

  return { folds, firstFolds, firstCamera: sound ? { x, y, zoom, zoomY } : undefined };
}
