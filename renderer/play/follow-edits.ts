import { watch } from 'vue';
import type { ArenaSources } from '../../runtime/arena/input';
import type { SceneDocument } from '../../runtime/arena/scene';
import { changesBetween, type SourceChanges } from '../../runtime/debug/play/sources';
import { sourcesOf } from './playable';

/** An edit is loaded once this many milliseconds have passed without another. */
const RELOAD_DELAY = 300;
/** Numbers are dragged, so a run of edits to them alone is loaded this often while it lasts. */
const TUNING_PERIOD = 150;

/** Whether the changed trees and key sets are the same but for their numbers. */
function changesOnlyNumbers(before: ArenaSources, changes: SourceChanges): boolean {
  const { trees, keySets, ...others } = changes;
  const outline = (file: unknown) =>
    JSON.stringify(file, (_, value: unknown) => (typeof value === 'number' ? 0 : value));
  const old: Record<string, unknown> = { ...before.trees, ...before.keySets };
  const files = Object.entries({ ...trees, ...keySets });
  return (
    Object.keys(others).length === 0 &&
    files.every(([path, file]) => outline(file) === outline(old[path]))
  );
}

/** Tells of each edit that changes how a scene plays. Returns the way to stop. */
export function followEdits(
  scene: SceneDocument,
  reload: (changes: SourceChanges) => void,
): () => void {
  let told = sourcesOf(scene);
  let timer: ReturnType<typeof setTimeout>;
  let pacer: ReturnType<typeof setTimeout> | undefined;
  function tell(onlyNumbers = false): void {
    const sources = sourcesOf(scene);
    const changes = changesBetween(told, sources);
    if (onlyNumbers && !(changes && changesOnlyNumbers(told, changes))) return;
    told = sources;
    if (changes) reload(changes);
  }
  const unwatch = watch(
    () => sourcesOf(scene),
    () => {
      clearTimeout(timer);
      timer = setTimeout(tell, RELOAD_DELAY);
      pacer ??= setTimeout(() => {
        pacer = undefined;
        tell(true);
      }, TUNING_PERIOD);
    },
  );
  return () => {
    unwatch();
    clearTimeout(timer);
    clearTimeout(pacer);
  };
}
