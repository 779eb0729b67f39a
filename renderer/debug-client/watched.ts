import { computed } from 'vue';
import type { Reports } from '../../runtime/debug/protocol';
import type { Watched } from '../tree-view/outline/use-live';
import { scopeOf } from './tint';

/** The watched agent as an outline of the tree at `path` takes it. Nothing until it has been in that tree. */
export function useWatched(
  latest: () => Readonly<Partial<Reports>> | undefined,
  path: () => string | undefined,
) {
  // The status comes with every frame, and the outline has no use for so fine a time.
  const time = computed(() => Math.floor((latest()?.status?.time ?? 0) * 2) / 2);
  return computed((): Watched | undefined => {
    const agent = latest()?.agent;
    const scope = agent && scopeOf(agent.scopes, path() ?? '');
    return scope ? { agent, calls: scope.calls, time: time.value } : undefined;
  });
}
