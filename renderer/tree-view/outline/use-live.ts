import { computed } from 'vue';
import type { AgentView, NodeRef } from '../../../runtime/debug/protocol';
import { liveOf, type Live } from './remarks';
import type { Use } from './rows';
import { treesRun, under } from './uses';

/** An agent that runs an outline's tree. */
export interface Watched {
  readonly agent: AgentView;
  /** The calls that lead to the outline's tree from the agent's own. */
  readonly calls: readonly string[];
  /** The time of the run. */
  readonly time: number;
}

const nameOf = ({ tree, calls }: Pick<Use, 'tree' | 'calls'>) => [tree, ...calls].join('\n');

/** What an agent does in and under the outline's tree, with all calls counted from that. */
export function useLive(watched: () => Watched | undefined) {
  const agent = computed(() => watched()?.agent);
  const base = computed(() => watched()?.calls ?? []);
  const scopes = computed(() =>
    (agent.value?.scopes ?? []).flatMap((it) => under(base.value, it) ?? []),
  );
  const lives = computed(() => new Map(scopes.value.map((it) => [nameOf(it), liveOf(it)])));
  const dynamic = computed<ReadonlyMap<string, string>>((before) => {
    const now = treesRun(scopes.value);
    const isSame = before?.size === now.size && [...now].every(([k, v]) => before.get(k) === v);
    return isSame ? before : now;
  });

  return {
    liveIn: (use: Use | undefined): Live | undefined => use && lives.value.get(nameOf(use)),
    runBy: (key: string) => dynamic.value.get(key),
    /** Where the active path ends, and then each running task. */
    ends: computed((): NodeRef[] => {
      const { path = [], tasks = [] } = agent.value ?? {};
      return [...path.slice(-1), ...tasks].flatMap(({ node }) => under(base.value, node) ?? []);
    }),
  };
}
