import { normalisePath } from '../../document/paths';
import type { TreeDocument } from '../../document/tree';
import { changesBetween, planOf } from './blackboard-plan';
import type { EditSurroundings, Joined } from './edited';

export interface JoinedFile extends Joined {
  readonly path: string;
}

/**
 * What would change for the trees that call an edited one, beyond what changes for that tree itself,
 * as sentences. Its declarations join theirs, and those of their other subtrees.
 */
export function changesForCallers(
  { path, before, after, inlined }: JoinedFile,
  callers: ReadonlyMap<string, TreeDocument>,
  surroundings: EditSurroundings,
): string[] {
  const holding = (tree: TreeDocument): EditSurroundings => ({
    ...surroundings,
    treeAt: (it) => (normalisePath(it) === path ? tree : surroundings.treeAt?.(it)),
  });
  if (callers.size === 0) return [];
  const own = changesBetween(planOf(before, surroundings, inlined), planOf(after, surroundings));
  const found = new Map<string, string[]>();
  for (const [file, caller] of callers) {
    const changes = changesBetween(
      planOf(caller, holding(before), inlined && { ...inlined, file: path }),
      planOf(caller, holding(after)),
    );
    for (const change of changes) {
      if (!own.includes(change)) found.set(change, [...(found.get(change) ?? []), file]);
    }
  }
  return [...found].map(([change, [first, ...others]]) => {
    const who = others.length > 0 ? `s ${first} and ${others.length} more` : ` ${first}`;
    return `For the calling tree${who}: ${change}`;
  });
}
