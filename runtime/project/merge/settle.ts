import type { Conflict, Side, Spot } from '../../document/conflicts';
import { conflictsIn } from '../../document/conflicts';
import type { Signatures } from '../../document/signature';
import { isTree, type TreeDocument, type TreeNode } from '../../document/tree';
import { capacityOf, deleteBranches } from '../edit/links';
import { ancestorsOf, findNode, placesOf, SLOTS } from '../edit/places';
import { patched, rewrite } from '../edit/rewrite';
import { assemble, DETACHED, idsAt, ownPart, sameHome, type Home } from './flat';
import { FILE_ROLE, nodeRole } from './roles';
import { withValue } from './values';

/** What a conflict is settled for: a side, or whatever the document holds at present. */
export type Choice = Side | 'current';

/** Settles one of a document's conflicts. Conflicts about nodes that this removes go too. */
export function settle<D extends object>(
  document: D,
  conflict: Conflict,
  choice: Choice,
  types: Signatures,
): D {
  const changed = choice === 'current' ? document : choose(document, conflict, choice, types);
  const chosen = changed as D & { conflicts?: unknown[] };
  const gone = conflictsIn(chosen).filter(
    ({ node }) => node !== undefined && isTree(chosen) && !findNode(chosen, node),
  );
  const left = chosen.conflicts!.filter(
    (each) => each !== conflict && !gone.includes(each as Conflict),
  );
  return patched(chosen, { conflicts: left.length > 0 ? left : undefined } as never);
}

function choose(document: object, conflict: Conflict, side: Side, types: Signatures): object {
  const { node } = conflict;
  if (conflict.clash === 'value' && node === undefined)
    return withValue(document, FILE_ROLE, conflict.path, conflict[side]) as object;
  if (!isTree(document) || !findNode(document, node!)) return document;
  switch (conflict.clash) {
    case 'value':
      return rewrite(document, [node!], (old) => {
        const role = nodeRole(types.get(old.type));
        const own = withValue(ownPart(old), role, conflict.path, conflict[side]) as TreeNode;
        const lists = Object.fromEntries(
          SLOTS.flatMap((slot) => (old[slot] ? [[slot, old[slot]]] : [])),
        );
        return { ...own, id: old.id, type: own?.type ?? old.type, ...lists };
      });
    case 'removal':
      return conflict.removedBy === side ? deleteBranches(document, [conflict.node]) : document;
    case 'order': {
      const rank = new Map(conflict[side].map((id, i) => [id, i]));
      return rewrite(document, [conflict.node], (old) => {
        const list = old[conflict.list] ?? [];
        const ranked = list
          .filter(({ id }) => rank.has(id))
          .sort((a, b) => rank.get(a.id)! - rank.get(b.id)!);
        return {
          ...old,
          [conflict.list]: list.map((each) => (rank.has(each.id) ? ranked.shift()! : each)),
        };
      });
    }
    case 'place': {
      const { parent, list: slot } = conflict[side];
      const isThere = sameHome(placesOf(document).get(conflict.node), { parent, slot });
      return isThere ? document : moved(document, conflict.node, conflict[side], types);
    }
  }
}

/** Puts a node at a spot. What is in the way is not lost: it takes the node's old place, or is detached. */
function moved(
  tree: TreeDocument,
  id: string,
  { parent, list: slot, after }: Spot,
  types: Signatures,
): TreeDocument {
  const places = placesOf(tree);
  const from = places.get(id)!;
  const to = parent && !places.has(parent) ? DETACHED : { parent, slot };
  const lists: [Home, string[]][] = [];
  const listAt = (home: Home) => lists.find(([it]) => sameHome(it, home))?.[1];
  const open = (home: Home) => listAt(home) ?? lists[lists.push([home, idsAt(tree, home)]) - 1]![1];
  const take = (home: Home, node: string) => open(home).splice(open(home).indexOf(node), 1);
  if (parent === id) return tree;

  take(from, id);
  if (to.parent && ancestorsOf(tree, to.parent).includes(id)) {
    // Its new parent lies under it, so that one rises to where it was.
    take(places.get(to.parent)!, to.parent);
    open(from).splice(from.index, 0, to.parent);
  }
  if (to.parent !== undefined && slot === 'children' && capacityOf(tree, types, to.parent) === 1) {
    open(DETACHED).push(...open(to).splice(0));
  }
  open(to).splice(open(to).indexOf(after!) + 1, 0, id);
  const branches = assemble(
    (node) => ownPart(places.get(node)!.node),
    (home) => listAt(home) ?? idsAt(tree, home),
  );
  return patched(tree, branches);
}
