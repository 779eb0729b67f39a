import type { ValueConflict } from '../../document/conflicts';
import type { Signatures } from '../../document/signature';
import type { TreeDocument } from '../../document/tree';
import { declarationsOf, LISTS } from '../keys/declarations';
import { NAME_KINDS, type NameKind } from '../keys/mentions';
import { rename } from '../keys/rename';
import { indexUses, type UseIndex } from '../keys/uses';
import { opposite, SIDES, type Versions } from './sides';

// Keys, events and timestamps go by name, so a merge by id alone would leave a use without its name.

type Trees = Versions<TreeDocument>;

const declares = (tree: TreeDocument, of: NameKind, name: string) =>
  declarationsOf(tree, of).some((it) => it.name === name);

/** The names that only `tree` declares. */
const namesOnlyIn = (tree: TreeDocument, other: TreeDocument, of: NameKind) =>
  declarationsOf(tree, of).flatMap(({ name }) => (declares(other, of, name) ? [] : name));

const dropsAName = (base: TreeDocument, side: TreeDocument) =>
  NAME_KINDS.some((of) => namesOnlyIn(base, side, of).length > 0);

function usersOf(uses: UseIndex, of: NameKind, name: string): Set<string> {
  const all = uses[of].get(name) ?? [];
  return new Set(all.map(({ by }) => `${by.kind} ${by.kind === 'node' ? by.node.id : by.name}`));
}

/** A name was renamed if it is gone, and exactly one new name of its type has taken over its users. */
function renamesIn(base: TreeDocument, side: TreeDocument, signatures: Signatures) {
  if (!dropsAName(base, side)) return [];
  const [before, after] = [base, side].map((tree) => indexUses(tree, { signatures }));
  const typeOf = (tree: TreeDocument, of: NameKind, name: string) =>
    of === 'key' && tree.keys.find((key) => key.name === name)?.type;
  return NAME_KINDS.flatMap((of) => {
    const added = namesOnlyIn(side, base, of);
    const pairs = namesOnlyIn(base, side, of).flatMap((from) => {
      if (after![of].has(from)) return [];
      const users = [...usersOf(before!, of, from)];
      return added
        .filter((to) => !before![of].has(to) && typeOf(side, of, to) === typeOf(base, of, from))
        .filter((to) => users.some((user) => usersOf(after!, of, to).has(user)))
        .map((to) => ({ of, from, to }));
    });
    return pairs.filter((pair) =>
      pairs.every((it) => it === pair || (it.from !== pair.from && it.to !== pair.to)),
    );
  });
}

/** Makes each side's renames in the other two versions, so that the other side's new uses follow. */
export function withRenamesShared(given: Trees, signatures: Signatures): Trees {
  let trees = given;
  for (const side of SIDES) {
    const other = opposite(side);
    for (const { of, from, to } of renamesIn(trees.base, trees[side], signatures)) {
      const theirs = trees[other];
      const isTaken = declares(theirs, of, to) || indexUses(theirs, { signatures })[of].has(to);
      if (isTaken || !declares(theirs, of, from)) continue;
      const renamed = (tree: TreeDocument) => rename(tree, of, from, to, { signatures });
      trees = { ...trees, base: renamed(trees.base), [other]: renamed(theirs) };
    }
  }
  return trees;
}

/** A conflict for each name that one side removed and the other began to use. */
export function removedYetUsed(
  trees: Trees,
  merged: TreeDocument,
  signatures: Signatures,
): ValueConflict[] {
  return SIDES.flatMap((side) => {
    const other = opposite(side);
    if (!dropsAName(trees.base, trees[side])) return [];
    const [before, theirs, after] = [trees.base, trees[other], merged].map((tree) =>
      indexUses(tree, { signatures }),
    );
    return NAME_KINDS.flatMap((of) =>
      namesOnlyIn(trees.base, trees[side], of).flatMap((name): ValueConflict[] => {
        const kept = declarationsOf(trees[other], of).find((it) => it.name === name);
        const [old, left] = [usersOf(before!, of, name), usersOf(after!, of, name)];
        const isWanted = [...usersOf(theirs!, of, name)].some((it) => !old.has(it) && left.has(it));
        return kept && isWanted ? [{ clash: 'value', path: [LISTS[of], name], [other]: kept }] : [];
      }),
    );
  });
}
