import { fileKind, normalisePath } from './paths';

/**
 * These files, and all that they name directly or through others: subtrees, key sets, and the trees
 * that a value or a preset holds for a Dynamic Subtree. `contentOf` gives a document or a packed tree.
 */
export function reachedFrom(
  paths: readonly string[],
  contentOf: (path: string) => unknown,
): Set<string> {
  const reached = new Set(paths);
  for (const path of reached) {
    const waiting = [contentOf(path)];
    while (waiting.length > 0) {
      const value = waiting.pop();
      if (typeof value === 'object' && value !== null) {
        for (const member of Object.values(value)) waiting.push(member);
      } else if (typeof value === 'string' && fileKind(value)) {
        const named = normalisePath(value);
        if (named && contentOf(named)) reached.add(named);
      }
    }
  }
  return reached;
}
