import type { RemovalConflict } from '../../document/conflicts';
import { idStem, nodesOf, type Note, type TreeDocument } from '../../document/tree';
import { separateIds, withIds } from '../edit/ids';
import { findNode, placesOf, type Place } from '../edit/places';
import { patched } from '../edit/rewrite';
import { homeKey, sameHome } from './flat';
import { matchNodes, ownText } from './matching';
import { mapVersions, opposite, SIDES, type Versions } from './sides';

// A node that was written by hand may have no id, and gets one from its position. Such an id says
// nothing about which node it was before a sibling was put in ahead of it.

/** A tree, with the text that it was read from. With no text, its ids are known to be right. */
export interface TreeVersion {
  readonly tree: TreeDocument;
  readonly text?: string;
}

/** A tree in which no two nodes share an id, and which of its ids its file does not give. */
interface Identified {
  readonly tree: TreeDocument;
  readonly unwritten: ReadonlySet<string>;
  readonly isTrusted: boolean;
}

const BY_POSITION = /(^root|\.[ds]?\d+)(_\d+)?$/;

const idsOf = (tree: TreeDocument) => [...placesOf(tree).keys(), ...tree.notes.map(({ id }) => id)];

function identified({ tree: given, text }: TreeVersion): Identified {
  const tree = separateIds(given);
  const quoted = text?.matchAll(/"id"\s*:\s*("(?:[^"\\\n]|\\.)*")/gi);
  const written = quoted && new Set(Array.from(quoted, ([, id]) => id));
  const own = new Set(idsOf(given));
  const isUnwritten = (id: string) =>
    !own.has(id) || (written && BY_POSITION.test(id) && !written.has(JSON.stringify(id)));
  return { tree, unwritten: new Set(idsOf(tree).filter(isUnwritten)), isTrusted: !written };
}

function withNewIds(tree: TreeDocument, ids: ReadonlyMap<string, string>): TreeDocument {
  if ([...ids].every(([old, id]) => old === id)) return tree;
  const idFor = ({ id }: { id: string }) => ids.get(id) ?? id;
  return patched(tree, {
    root: tree.root && withIds(tree.root, idFor),
    detached: tree.detached.map((branch) => withIds(branch, idFor)),
    notes: tree.notes.map((note) => patched(note, { id: idFor(note) })),
    layout: Object.fromEntries(Object.entries(tree.layout).map(([id, at]) => [idFor({ id }), at])),
  });
}

/** The id that a node at this place gets if it has none. */
function idByPosition({ parent, slot, index }: Place): string {
  if (parent === '') return 'root';
  return `${parent ?? 'detached'}.${slot === 'children' ? '' : slot[0]}${index}`;
}

/**
 * Saving writes down the ids that came from positions. They are those of the base if nodes were then
 * moved in the editor, unless one of them is on a node that the base has under another id.
 */
function savedIdsAreFromBase(base: Identified, side: Identified): boolean {
  const [old, now] = [placesOf(base.tree), placesOf(side.tree)];
  const saved = [...now].filter(([id]) => BY_POSITION.test(id) && !side.unwritten.has(id));
  const isUnchanged = (id: string) =>
    old.has(id) && now.has(id) && ownText(old.get(id)!.node) === ownText(now.get(id)!.node);
  const gone = new Set(
    [...old].flatMap(([id, { node }]) => (isUnchanged(id) ? [] : ownText(node))),
  );
  return (
    saved.some(([id, place]) => id !== idByPosition(place)) &&
    saved.every(([id, { node }]) => isUnchanged(id) || (old.has(id) && !gone.has(ownText(node))))
  );
}

/** For each node and note of `side` that the base has too, its id in the base. */
function matchesOf(base: Identified, side: Identified): Map<string, string> {
  if (base.unwritten.size + side.unwritten.size === 0) {
    const inBase = new Set(idsOf(base.tree));
    return new Map(idsOf(side.tree).flatMap((id) => (inBase.has(id) ? [[id, id]] : [])));
  }
  const trustsSaved = side.isTrusted || savedIdsAreFromBase(base, side);
  const mayDiffer = (was: { id: string }, { id }: { id: string }) =>
    side.unwritten.has(id) || (base.unwritten.has(was.id) && !trustsSaved);
  const old = placesOf(base.tree);
  const known = [...placesOf(side.tree).keys()].filter(
    (id) => old.has(id) && !mayDiffer({ id }, { id }),
  );
  const matches = matchNodes(base.tree, side.tree, known, mayDiffer);

  const free = new Set(base.tree.notes);
  let open = side.tree.notes;
  const likenesses: ((was: Note, note: Note) => boolean)[] = [
    (was, note) => was.id === note.id && !mayDiffer(was, note),
    (was, note) => was.text === note.text && mayDiffer(was, note),
    (was, note) => free.size === 1 && open.length === 1 && mayDiffer(was, note),
  ];
  for (const areAlike of likenesses) {
    open = open.filter((note) => {
      const was = [...free].find((it) => areAlike(it, note));
      if (was && free.delete(was)) matches.set(note.id, was.id);
      return !was;
    });
  }
  return matches;
}

/** The FNV-1a hash of a text, as the ending of an id. */
function endingFor(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * The id that each node and note of `side` goes by in a merge. A new one with no id of its own gets
 * one from its parent and its contents, so that a node which both sides added alike is added only
 * once.
 */
function idsFor(
  base: Identified,
  side: Identified,
  matches: ReadonlyMap<string, string>,
  others: readonly string[] = [],
) {
  const ids = new Map(matches);
  const used = new Set([...idsOf(base.tree), ...idsOf(side.tree)]);
  const rivals = new Set([...idsOf(base.tree), ...others]);
  function name(id: string, stem: string, contents: () => string): void {
    const isUnfit = side.unwritten.has(id) || (BY_POSITION.test(id) && rivals.has(id));
    if (ids.has(id) || !isUnfit) return;
    let ending = endingFor(contents());
    while (used.has(`${stem}-${ending}`)) ending = endingFor(ending);
    ids.set(id, `${stem}-${ending}`);
    used.add(`${stem}-${ending}`);
  }
  for (const [id, { node, parent, slot }] of placesOf(side.tree)) {
    const home = homeKey({ parent: ids.get(parent!) ?? parent, slot });
    name(id, idStem(node.type), () => home + Array.from(nodesOf([node]), ownText).join());
  }
  for (const { id, text } of side.tree.notes) name(id, 'note', () => text);
  return ids;
}

/** For a diff: `version`, with the ids that the same nodes have in `model`. In doubt, the position decides. */
export function alignedWith(model: TreeVersion, version: TreeVersion): TreeDocument {
  const [base, side] = [identified(model), identified(version)];
  if (base.unwritten.size + side.unwritten.size === 0) return side.tree;
  const matches = matchesOf(base, side);
  const taken = new Set(matches.values());
  for (const [id, { node }] of placesOf(side.tree)) {
    if (!matches.has(id) && !taken.has(id) && findNode(base.tree, id)?.type === node.type)
      matches.set(id, id);
  }
  return withNewIds(side.tree, idsFor(base, side, matches));
}

/**
 * Three versions of a tree in which one id means one node, and a conflict for each new node that may
 * really be an old one which the other side removed or changed.
 */
export function aligned(versions: Versions<TreeVersion>) {
  const given = mapVersions(versions, identified);
  const { base } = given;
  const ids = mapVersions(given, (side, version) => {
    if (version === 'base') return new Map<string, string>();
    return idsFor(base, side, matchesOf(base, side), idsOf(given[opposite(version)].tree));
  });

  // An id that one side wrote for a node that had none is kept, since transitions may name it.
  const chosen = new Map<string, string>();
  const inUse = new Set(idsOf(base.tree));
  for (const side of SIDES) {
    const other = opposite(side);
    const isNewThere = new Set(idsOf(given[other].tree).filter((id) => !ids[other].has(id)));
    for (const [id, old] of ids[side]) {
      if (BY_POSITION.test(id) || given[side].unwritten.has(id) || chosen.has(old)) continue;
      if (inUse.has(id) || isNewThere.has(id)) continue;
      chosen.set(old, id);
      inUse.add(id);
    }
  }
  const byBase = mapVersions(given, ({ tree }, version) => withNewIds(tree, ids[version]));
  const trees = mapVersions(byBase, (tree) => withNewIds(tree, chosen));
  const hasUnwritten = SIDES.some((side) => given[side].unwritten.size > 0);
  return { trees, doubts: doubtsIn(trees, (id) => hasUnwritten || base.unwritten.has(id)) };
}

function doubtsIn(trees: Versions<TreeDocument>, isLoose: (id: string) => boolean) {
  const places = mapVersions(trees, placesOf);
  const lost = [...places.base].flatMap(([id, place]) =>
    isLoose(id) && !places.ours.has(id) && !places.theirs.has(id) ? place : [],
  );
  return SIDES.flatMap((side) => {
    const removedBy = opposite(side);
    return [...places[side]].flatMap(([node, place]): RemovalConflict[] => {
      if (places.base.has(node) || places[removedBy].has(node)) return [];
      const mayBeOld = lost.some(
        (old) => old.node.type === place.node.type || sameHome(old, place),
      );
      return mayBeOld ? [{ clash: 'removal', node, removedBy }] : [];
    });
  });
}
