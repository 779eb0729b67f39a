import { defineStore } from 'pinia';
import { computed, ref, shallowReactive } from 'vue';
import type { Problem } from '../../runtime/document/problem';

const NONE: readonly Problem[] = [];

/** The project's problems. They follow an edit after a moment, since checking runs in a worker. */
export const useProblems = defineStore('problems', () => {
  const byFile = shallowReactive(new Map<string, readonly Problem[]>());
  const byNode = new WeakMap<readonly Problem[], Map<string | undefined, Problem[]>>();

  /** The same array for as long as the file's problems stay the same. */
  const of = (path: string | undefined) => (path && byFile.get(path)) || NONE;

  /** Problems with no node are under `undefined`. */
  function nodesOf(path: string): ReadonlyMap<string | undefined, readonly Problem[]> {
    const problems = of(path);
    if (!byNode.has(problems))
      byNode.set(
        problems,
        Map.groupBy(problems, ({ node }) => node),
      );
    return byNode.get(problems)!;
  }

  return {
    /** Whether every file has been checked once. */
    checked: ref(false),
    /** Whether the problems lag behind an edit. */
    checking: ref(true),
    /** About how many files have yet to be checked. */
    left: ref(0),
    of,
    nodesOf,
    ofNode: (path: string, id: string) => nodesOf(path).get(id) ?? NONE,
    files: computed(() => [...byFile.keys()]),
    all: computed(() => [...byFile.values()].flat()),
    set(path: string, problems: readonly Problem[]): void {
      if (problems.length > 0) byFile.set(path, problems);
      else byFile.delete(path);
    },
  };
});
