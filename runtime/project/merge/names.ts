import type { ValueConflict } from '../../document/conflicts';
import type { Declaring } from '../../document/key-set';
import type { Signatures } from '../../document/signature';
import { visitDeclaring } from '../index/in-tree';
import { declarationsOf, LISTS } from '../keys/declarations';
import { NAME_KINDS, type NameKind } from '../keys/mentions';
import { rename } from '../keys/rename';
import { opposite, SIDES, type Versions } from './sides';

// Keys, events and timestamps go by name, so a merge by id alone would leave a use without its name.

const declares = (tree: Declaring, of: NameKind, name: string) =>
  declarationsOf(tree, of).some((it) => it.name === name);

/** The names that only `tree` declares. */
const namesOnlyIn = (tree: Declaring, other: Declaring, of: NameKind) =>
  declarationsOf(tree, of).flatMap(({ name }) => (declares(other, of, name) ? [] : name));

const dropsAName = (base: Declaring, side: Declaring) =>
  NAME_KINDS.some((of) => namesOnlyIn(base, side, of).length > 0);

/** Gives the nodes and declarations that use a name. */
function usersIn(document: Declaring, signatures: Signatures) {
  const users = new Map<string, Set<string>>();
  visitDeclaring(document, signatures, ({ of, name, role, tree, node, label }) => {
    if (role === 'declares' || tree !== undefined) return undefined;
    const id = `${of} ${name}`;
    users.set(id, (users.get(id) ?? new Set<string>()).add(node ? `Node ${node.id}` : label!));
    return undefined;
  });
  return (of: NameKind, name: string) => [...(users.get(`${of} ${name}`) ?? [])];
}

/** A name was renamed if it is gone, and exactly one new name of its type has taken over its users. */
function renamesIn(base: Declaring, side: Declaring, signatures: Signatures) {
  if (!dropsAName(base, side)) return [];
  const [before, after] = [base, side].map((tree) => usersIn(tree, signatures));
  const typeOf = (tree: Declaring, of: NameKind, name: string) =>
    of === 'key' && tree.keys.find((key) => key.name === name)?.type;
  return NAME_KINDS.flatMap((of) => {
    const added = namesOnlyIn(side, base, of);
    const pairs = namesOnlyIn(base, side, of).flatMap((from) => {
      if (after!(of, from).length > 0) return [];
      const users = before!(of, from);
      return added
        .filter(
          (to) => before!(of, to).length === 0 && typeOf(side, of, to) === typeOf(base, of, from),
        )
        .filter((to) => users.some((user) => after!(of, to).includes(user)))
        .map((to) => ({ of, from, to }));
    });
    return pairs.filter((pair) =>
      pairs.every((it) => it === pair || (it.from !== pair.from && it.to !== pair.to)),
    );
  });
}

/** Makes each side's renames in the other two versions, so that the other side's new uses follow. */
export function withRenamesShared<D extends Declaring>(
  given: Versions<D>,
  signatures: Signatures,
): Versions<D> {
  let trees = given;
  for (const side of SIDES) {
    const other = opposite(side);
    for (const { of, from, to } of renamesIn(trees.base, trees[side], signatures)) {
      const theirs = trees[other];
      const isTaken = declares(theirs, of, to) || usersIn(theirs, signatures)(of, to).length > 0;
      if (isTaken || !declares(theirs, of, from)) continue;
      const renamed = (tree: D) => rename(tree, of, from, to, { signatures });
      trees = { ...trees, base: renamed(trees.base), [other]: renamed(theirs) };
    }
  }
  return trees;
}

/** A conflict for each name that one side removed and the other began to use. */
export function removedYetUsed(
  trees: Versions<Declaring>,
  merged: Declaring,
  signatures: Signatures,
): ValueConflict[] {
  return SIDES.flatMap((side) => {
    const other = opposite(side);
    if (!dropsAName(trees.base, trees[side])) return [];
    const [before, mine, theirs, after] = [trees.base, trees[side], trees[other], merged].map(
      (tree) => usersIn(tree, signatures),
    );
    const hasNewSet = trees[side].uses?.some((path) => !trees.base.uses?.includes(path));
    return NAME_KINDS.flatMap((of) =>
      namesOnlyIn(trees.base, trees[side], of).flatMap((name): ValueConflict[] => {
        const kept = declarationsOf(trees[other], of).find((it) => it.name === name);
        // One that is still used beside a new key set has moved into that.
        if (hasNewSet && mine!(of, name).length > 0) return [];
        const [old, left] = [before!(of, name), after!(of, name)];
        const isWanted = theirs!(of, name).some((it) => !old.includes(it) && left.includes(it));
        return kept && isWanted ? [{ clash: 'value', path: [LISTS[of], name], [other]: kept }] : [];
      }),
    );
  });
}
