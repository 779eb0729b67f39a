import { watch } from 'vue';
import type { SceneDocument } from '../../runtime/arena/scene';
import { changesBetween, type SourceChanges } from '../../runtime/debug/play/sources';
import { sourcesOf } from './playable';

/** An edit is loaded once this many milliseconds have passed without another. */
const RELOAD_DELAY = 300;

/** Tells of each edit that changes how a scene plays. Returns the way to stop. */
export function followEdits(
  scene: SceneDocument,
  reload: (changes: SourceChanges) => void,
): () => void {
  let told = sourcesOf(scene);
  let timer: ReturnType<typeof setTimeout>;
  function tell(): void {
    const sources = sourcesOf(scene);
    const changes = changesBetween(told, sources);
    told = sources;
    if (changes) reload(changes);
  }
  const unwatch = watch(
    () => sourcesOf(scene),
    () => {
      clearTimeout(timer);
      timer = setTimeout(tell, RELOAD_DELAY);
    },
  );
  return () => {
    unwatch();
    clearTimeout(timer);
  };
}
