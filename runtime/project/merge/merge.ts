import type { Conflict, ValueConflict } from '../../document/conflicts';
import { own } from '../../document/json/shape';
import { isKeySet, type Declaring } from '../../document/key-set';
import { sameValue } from '../../document/same-value';
import type { Signatures } from '../../document/signature';
import { isTree, ROOT_ID, type TreeDocument } from '../../document/tree';
import { separateIds } from '../edit/ids';
import { placesOf } from '../edit/places';
import { withoutNodes } from './flat';
import { removedYetUsed, withRenamesShared } from './names';
import { mergeNodes } from './nodes';
import { FILE_ROLE } from './roles';
import { mapVersions, type Versions } from './sides';
import { mergeValue } from './values';

/**
 * A three-way merge of any of Espalier's JSON documents, in which one id means one node. Clashes are
 * listed in the result's `conflicts`. `mergeVersions` prepares the texts of a file for it.
 */
export function mergeDocuments<D extends object>(
  { base, ours, theirs }: Versions<D>,
  types: Signatures,
): D {
  const conflicts: Conflict[] = [];
  const values = (versions: Versions<object>) =>
    mergeValue(versions, FILE_ROLE, (path, ours, theirs) =>
      conflicts.push({ clash: 'value', path, ours, theirs }),
    ) as D;

  function noteRemovals(versions: Versions<Declaring>, result: Declaring): void {
    const isListed = ({ path }: ValueConflict) =>
      conflicts.some((it) => it.clash === 'value' && !it.node && sameValue(it.path, path));
    conflicts.push(...removedYetUsed(versions, result, types).filter((it) => !isListed(it)));
  }

  let merged: D;
  if (isTree(base) && isTree(ours) && isTree(theirs)) {
    // Merging goes by id, so the second holder of one would be lost.
    const trees = withRenamesShared(mapVersions({ base, ours, theirs }, separateIds), types);
    const declarations = values(mapVersions(trees, withoutNodes));
    const tree = { ...declarations, ...mergeNodes(trees, types, conflicts) } as D & TreeDocument;
    noteRemovals(trees, tree);
    merged = { ...tree, layout: layoutOf(tree, trees) };
  } else if (isKeySet(base) && isKeySet(ours) && isKeySet(theirs)) {
    const sets = withRenamesShared({ base, ours, theirs }, types);
    merged = values(sets);
    noteRemovals(sets, merged as D & Declaring);
  } else merged = values({ base, ours, theirs });
  return withConflicts(merged, conflicts);
}

/** A document with these conflicts after those that it has. */
export function withConflicts<D extends object>(document: D, added: readonly Conflict[]): D {
  if (added.length === 0) return document;
  const { conflicts } = document as { conflicts?: unknown };
  return { ...document, conflicts: [...(Array.isArray(conflicts) ? conflicts : []), ...added] };
}

/** A place for all that is left. One of theirs that would lie exactly on one of ours finds its own. */
function layoutOf(
  tree: TreeDocument,
  { ours, theirs }: Versions<TreeDocument>,
): TreeDocument['layout'] {
  const ids = [ROOT_ID, ...placesOf(tree).keys(), ...tree.notes.map(({ id }) => id)];
  const isOurs = (id: string) => own(ours.layout, id) !== undefined;
  const pointOf = (id: string) => {
    // A branch that one side removed and the other kept has its places from the keeper.
    const keeper = [ours, theirs].filter((side) => placesOf(side).has(id));
    return own(tree.layout, id) ?? (keeper.length === 1 ? own(keeper[0]!.layout, id) : undefined);
  };
  const taken = new Set(
    ids.filter((id) => isOurs(id) && !own(theirs.layout, id)).map((id) => String(pointOf(id))),
  );
  return Object.fromEntries(
    ids.flatMap((id) => {
      const point = pointOf(id);
      return point && (isOurs(id) || !taken.has(String(point))) ? [[id, point]] : [];
    }),
  );
}
