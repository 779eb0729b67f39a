import { seenBy, type SeenKey } from '../../document/seen';
import type { Signatures } from '../../document/signature';
import {
  branchesOf,
  emptyTree,
  nodesOf,
  type Point,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { freeName } from '../keys/declarations';
import { renameAll } from '../keys/rename';
import { isSameKeyType } from '../keys/sets';
import { indexUses, type Surroundings } from '../keys/uses';
import { changesBetween, planOf } from './blackboard-plan';
import type { Added, Edited, EditSurroundings } from './edited';
import { idMaker, withIds } from './ids';
import { fittedTo, isNumbered, withDeclarations } from './joining';
import { capacityOf } from './links';
import { withBlackboardOf, withNeedsOnly } from './needs';
import { positionOf, SLOTS, topmost } from './places';
import { patched, rewrite, setPositions, withDetached, withList } from './rewrite';
import { withTransitionsWritten } from './rewrite';
import { leftBehindBy, namedBetweenAgents, unseenKeyUsers } from './unseen-keys';

/** These nodes with their branches, and these rows and notes, all detached and in their positions. */
export function cutOut(tree: TreeDocument, ids: readonly string[]): TreeDocument {
  const chosen = new Set(ids);
  const detached = topmost(tree, ids).map((place) => place.node);
  const notes = tree.notes.filter((note) => chosen.has(note.id));
  return setPositions(
    { ...emptyTree(), detached, notes },
    [...nodesOf(detached), ...notes].map(({ id }) => [id, positionOf(tree, id)] as const),
  );
}

/**
 * The same, with every key set and declaration on which their behaviour depends. The top node
 * stands for its whole tree, and takes them all.
 */
export function copy(
  tree: TreeDocument,
  surroundings: Surroundings,
  ids: readonly string[],
): TreeDocument {
  const clip = withBlackboardOf(tree, cutOut(tree, ids));
  const { whenFinished, root } = tree;
  if (root && clip.detached.includes(root)) return patched(clip, { whenFinished });
  return trimmed(clip, surroundings);
}

/** Without the declarations that its nodes surely do not depend on. */
function trimmed(clip: TreeDocument, surroundings: Surroundings): TreeDocument {
  if (unseenKeyUsers(clip, surroundings).length === 0) return withNeedsOnly(clip, surroundings);
  return patched(clip, { presets: undefined });
}

/**
 * Adds everything in a clip, or in any other tree, detached and with new ids. With `at`, positions
 * are kept and the first card goes there. The pasted nodes share the tree's keys of the same name,
 * except those that cannot be the same key, which are renamed. An empty tree takes all of the
 * clip's declarations, and any other only those that the nodes need.
 */
export function paste(
  tree: TreeDocument,
  surroundings: EditSurroundings,
  whole: TreeDocument,
  at?: Point,
): Edited {
  const isEmpty = branchesOf(tree).length === 0;
  const needed = (it: TreeDocument) => (isEmpty ? it : trimmed(it, surroundings));
  const clip = needed(fittedTo(tree, needed(whole), surroundings));
  const names = namesForPasting(tree, surroundings, clip);
  const written = withTransitionsWritten(clip, surroundings.signatures);
  const source = renameAll(written, 'key', names, surroundings);

  const makeId = idMaker(tree);
  const positions: [string, Point | undefined][] = [];
  const newId = (old: string, type: string) => {
    const id = makeId(type);
    positions.push([id, positionOf(clip, old)]);
    return id;
  };
  const branches = branchesOf(source).map((top) => withIds(top, ({ id, type }) => newId(id, type)));
  const notes = source.notes.map((note) => ({ ...note, id: newId(note.id, 'note') }));

  const declaring = withDeclarations(tree, source, 'tree', surroundings);
  const planFor = (document: TreeDocument, root: TreeNode | undefined) => {
    const plan = planOf(patched(document, { root }), surroundings);
    // Presets are how a tree tunes whatever runs in it, so their effect on the pasted nodes is not
    // reported.
    return plan && root === pasted ? { ...plan, presets: new Map() } : plan;
  };
  const changesFor = (before: TreeDocument, root: TreeNode | undefined) =>
    changesBetween(planFor(before, root), planFor(declaring, root));
  const missing = (source.uses ?? []).filter((it) => !surroundings.keySetAt?.(it));
  const pasted = { id: makeId('all'), type: 'Sequence', children: branches };
  const caveats = [
    ...leftBehindBy(names, clip, surroundings),
    ...namedBetweenAgents(names.keys(), clip, surroundings),
    ...missing
      .filter((it) => !tree.uses?.includes(it))
      .map((it) => `The pasted nodes use the key set ${it}, which this project does not have.`),
    ...changesFor(source, pasted).map((change) => `For the pasted nodes: ${change}`),
    ...(declaring === tree || !tree.root ? [] : changesFor(tree, tree.root)).map(
      (change) => `For the nodes that are here: ${change}`,
    ),
  ];

  let result = withDetached(declaring, branches);
  if (isEmpty) {
    const presets = tree.presets?.length ? tree.presets : source.presets;
    result = patched(result, { presets, whenFinished: clip.whenFinished ?? tree.whenFinished });
  }
  if (notes.length > 0) result = { ...result, notes: [...result.notes, ...notes] };
  const origin = positions.find(([, point]) => point)?.[1];
  if (at && origin) {
    const [dx, dy] = [at[0] - origin[0], at[1] - origin[1]];
    result = setPositions(
      result,
      positions.map(([id, point]) => [id, point && [point[0] + dx, point[1] + dy]] as const),
    );
  }
  const joined = declaring === tree ? undefined : { before: tree, after: declaring };
  return { tree: result, ids: [...branches, ...notes].map(({ id }) => id), caveats, joined };
}

/** New names for the clip's keys that the tree has with another type, or does not keep private. */
function namesForPasting(tree: TreeDocument, surroundings: Surroundings, clip: TreeDocument) {
  const keysOf = (document: TreeDocument) => seenBy(document, surroundings.keySetAt).keys;
  const keys = keysOf(tree);
  const isAlike = (ours: SeenKey, theirs: SeenKey) =>
    isSameKeyType(ours, theirs) && (ours.local || !theirs.local);
  const namesIn = (document: TreeDocument) => [
    ...keysOf(document),
    ...[...indexUses(document, surroundings).key.keys()].map((name) => ({ name })),
  ];
  const names = new Map<string, string>();
  for (const key of keysOf(clip).filter(({ file }) => file === '')) {
    const held = keys.find(({ name }) => name === key.name);
    if (!held || isAlike(held, key)) continue;
    const inClip = [...namesIn(clip), ...[...names.values()].map((name) => ({ name }))];
    // Pasting twice declares the key once.
    const earlier = keys.find(
      (it) =>
        isNumbered(it.name, key.name) &&
        isAlike(it, key) &&
        JSON.stringify(it.value) === JSON.stringify(key.value) &&
        !inClip.some(({ name }) => name === it.name),
    );
    names.set(key.name, earlier?.name ?? freeName(key.name, [...namesIn(tree), ...inClip]));
  }
  return names;
}

const DUPLICATE_OFFSET = 40;

/**
 * Puts a copy of each branch or row right after it, with no positions. Where the parent has no room
 * for another child, the copy is detached instead and lies a little off the original, as a note does.
 */
export function duplicate(before: TreeDocument, types: Signatures, ids: readonly string[]): Added {
  const tree = withTransitionsWritten(before, types);
  const makeId = idMaker(tree);
  const positions: [string, Point | undefined][] = [];
  const offsetId = (old: string, type: string) => {
    const [id, at] = [makeId(type), positionOf(tree, old)];
    positions.push([id, at && [at[0] + DUPLICATE_OFFSET, at[1] + DUPLICATE_OFFSET]]);
    return id;
  };
  const twins = new Map<string, TreeNode>();
  const parents = new Set<string>();
  const loose: TreeNode[] = [];
  for (const { node, parent, slot } of topmost(tree, ids)) {
    if (parent && (slot !== 'children' || capacityOf(tree, types, parent) > 1)) {
      parents.add(parent);
      twins.set(
        node.id,
        withIds(node, ({ type }) => makeId(type)),
      );
    } else loose.push(withIds(node, ({ id, type }) => offsetId(id, type)));
  }
  const notes = tree.notes
    .filter((note) => ids.includes(note.id))
    .map((note) => ({ ...note, id: offsetId(note.id, 'note') }));

  let result = rewrite(tree, parents, (parent) =>
    SLOTS.reduce((node, slot) => {
      const list = node[slot]?.flatMap((each) => [each, twins.get(each.id) ?? []].flat());
      return withList(node, slot, list ?? []);
    }, parent),
  );
  if (notes.length > 0) result = { ...result, notes: [...result.notes, ...notes] };
  return {
    tree: setPositions(withDetached(result, loose), positions),
    ids: [...twins.values(), ...loose, ...notes].map(({ id }) => id),
  };
}
