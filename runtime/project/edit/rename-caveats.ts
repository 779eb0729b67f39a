import { seenBy } from '../../document/seen';
import { emptyTree, type TreeDocument } from '../../document/tree';
import type { NameKind } from '../keys/mentions';
import { rename } from '../keys/rename';
import { indexUses } from '../keys/uses';
import { changesBetween, planOf } from './blackboard-plan';
import type { EditSurroundings } from './edited';
import { leftBehindBy, namedBetweenAgents } from './unseen-keys';

/** What would run differently in a tree if a name were changed in that file alone, as sentences. */
export function renameCaveats(
  tree: TreeDocument,
  of: NameKind,
  from: string,
  to: string,
  surroundings: EditSurroundings,
): string[] {
  const uses = indexUses(tree, surroundings)[of];
  const sets = seenBy(tree, surroundings.keySetAt).sets.filter((path) => {
    const { events, timestamps } = surroundings.keySetAt!(path)!;
    return indexUses({ ...emptyTree(), events, timestamps }, surroundings)[of].has(from);
  });
  if (sets.length > 0) return sets.map((set) => `${set} would still use the ${of} "${from}".`);
  if (uses.has(to)) return [`The ${of} "${to}" is in use already, and the two would become one.`];
  if (of !== 'key') {
    const files = new Set(uses.get(from)?.flatMap(({ inFile }) => inFile ?? []));
    return [...files].map((file) => `${file} would still use the ${of} "${from}".`);
  }
  const names = new Map([[from, to]]);
  const after = planOf(rename(tree, of, from, to, surroundings), surroundings);
  return [
    ...leftBehindBy(names, tree, surroundings),
    ...namedBetweenAgents([from], tree, surroundings),
    ...changesBetween(planOf(tree, surroundings, { names }), after),
  ];
}
