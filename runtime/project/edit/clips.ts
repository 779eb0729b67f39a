import { writesOf } from '../../document/event-writes';
import type { Signatures } from '../../document/signature';
import {
  branchesOf,
  emptyTree,
  nodesOf,
  type KeyDeclaration,
  type Point,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { freeName } from '../keys/declarations';
import { renameAll } from '../keys/rename';
import { indexUses, type Surroundings } from '../keys/uses';
import { changesBetween, planOf } from './blackboard-plan';
import type { Added, Edited, EditSurroundings } from './edited';
import { idMaker, withIds } from './ids';
import { withDeclarations } from './joining';
import { capacityOf } from './links';
import { positionOf, SLOTS, topmost } from './places';
import { patched, rewrite, setPositions, withDetached, withList } from './rewrite';
import { withTransitionsWritten } from './rewrite';
import { leftBehindBy, unseenKeyUsers } from './unseen-keys';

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
 * The same, with every key, event and timestamp on which their behaviour depends. The top node
 * stands for its whole tree, and takes them all.
 */
export function copy(
  tree: TreeDocument,
  surroundings: Surroundings,
  ids: readonly string[],
): TreeDocument {
  const clip = cutOut(tree, ids);
  const { keys, events, timestamps, whenFinished, root } = tree;
  if (root && clip.detached.includes(root)) {
    return patched(clip, { keys, events, timestamps, whenFinished });
  }
  return trimmed({ ...clip, keys, events, timestamps }, surroundings);
}

/** Without the declarations that its nodes surely do not depend on. */
function trimmed(clip: TreeDocument, surroundings: Surroundings): TreeDocument {
  if (unseenKeyUsers(clip, surroundings).length > 0) return clip;
  return withNeeds({ ...clip, keys: [], events: [], timestamps: [] }, clip, surroundings);
}

/** A key needs the events that set it, whose expressions may need more: so ask until nothing is new. */
function withNeeds(clip: TreeDocument, source: TreeDocument, around: Surroundings): TreeDocument {
  const uses = indexUses(clip, around);
  const keys = source.keys.filter(({ name }) => uses.key.has(name));
  const events = source.events.filter(
    (event) => uses.event.has(event.name) || writesOf(event).some(([key]) => uses.key.has(key)),
  );
  const timestamps = source.timestamps.filter(
    ({ name, clears = name }) => uses.timestamp.has(name) || uses.timestamp.has(clears),
  );
  const grew = events.length > clip.events.length || timestamps.length > clip.timestamps.length;
  const fuller = { ...clip, keys, events, timestamps };
  return grew ? withNeeds(fuller, source, around) : fuller;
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
  const clip = isEmpty ? whole : trimmed(whole, surroundings);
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

  const declaring = withDeclarations(tree, source, 'tree');
  const changesFor = (before: TreeDocument, root: TreeNode | undefined) =>
    changesBetween(
      planOf(patched(before, { root }), surroundings),
      planOf(patched(declaring, { root }), surroundings),
    );
  const pasted = { id: makeId('all'), type: 'Sequence', children: branches };
  const caveats = [
    ...leftBehindBy(names, clip, surroundings),
    ...changesFor(source, pasted).map((change) => `For the pasted nodes: ${change}`),
    ...(declaring === tree || !tree.root ? [] : changesFor(tree, tree.root)).map(
      (change) => `For the nodes that are here: ${change}`,
    ),
  ];

  let result = withDetached(declaring, branches);
  if (isEmpty) result = patched(result, { whenFinished: clip.whenFinished ?? tree.whenFinished });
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
  const isAlike = (ours: KeyDeclaration, theirs: KeyDeclaration) =>
    ours.type === theirs.type && (ours.local || !theirs.local);
  const namesIn = (document: TreeDocument) => [
    ...document.keys,
    ...[...indexUses(document, surroundings).key.keys()].map((name) => ({ name })),
  ];
  const names = new Map<string, string>();
  for (const key of clip.keys) {
    const held = tree.keys.find(({ name }) => name === key.name);
    if (!held || isAlike(held, key)) continue;
    const inClip = [...namesIn(clip), ...[...names.values()].map((name) => ({ name }))];
    // Pasting twice declares the key once.
    const earlier = tree.keys.find(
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

function isNumbered(name: string, stem: string): boolean {
  return name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length));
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
