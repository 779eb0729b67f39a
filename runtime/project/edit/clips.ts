import { mapWrites } from '../../document/event-writes';
import type { Signatures } from '../../document/signature';
import {
  branchesOf,
  emptyTree,
  nodesOf,
  type EventDeclaration,
  type Point,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { isNumberType } from '../../expression/values';
import { declare, freeName } from '../keys/declarations';
import { mapNodes } from '../keys/map-nodes';
import { visitExpression, visitNode, type Visitor } from '../keys/mentions';
import { indexUses, type Surroundings } from '../keys/uses';
import { idMaker, withIds } from './ids';
import { capacityOf } from './links';
import { positionOf, SLOTS, topmost } from './places';
import { patched, rewrite, setPositions, withDetached, withList } from './rewrite';

/** An edited tree, and the ids of the branches, rows and notes that the edit added. */
export interface Added {
  readonly tree: TreeDocument;
  readonly ids: readonly string[];
}

/**
 * These nodes with their branches, and these rows and notes, as a tree of their own: all detached,
 * with their positions and with the keys, events and timestamps that they need.
 */
export function copy(
  tree: TreeDocument,
  surroundings: Surroundings,
  ids: readonly string[],
): TreeDocument {
  const chosen = new Set(ids);
  const detached = topmost(tree, ids).map((place) => place.node);
  const notes = tree.notes.filter((note) => chosen.has(note.id));
  const clip = setPositions(
    { ...emptyTree(), detached, notes },
    [...nodesOf(detached), ...notes].map(({ id }) => [id, positionOf(tree, id)] as const),
  );
  return withNeeds(clip, tree, surroundings);
}

/** A timestamp needs its event, whose expressions may need more: so ask until nothing is new. */
function withNeeds(clip: TreeDocument, source: TreeDocument, around: Surroundings): TreeDocument {
  const uses = indexUses(clip, around);
  const keys = source.keys.filter(({ name }) => uses.key.has(name));
  const events = source.events.filter(({ name }) => uses.event.has(name));
  const timestamps = source.timestamps.filter(({ name }) => uses.timestamp.has(name));
  const grew = events.length > clip.events.length || timestamps.length > clip.timestamps.length;
  const fuller = { ...clip, keys, events, timestamps };
  return grew ? withNeeds(fuller, source, around) : fuller;
}

/**
 * Adds everything in a clip, or in any other tree, detached and with new ids. With `at`, positions
 * are kept and the first card goes there. A key whose name is taken by another type is renamed.
 */
export function paste(
  tree: TreeDocument,
  types: Signatures,
  clip: TreeDocument,
  at?: Point,
): Added {
  const names = new Map<string, string>();
  for (const { name, type } of clip.keys) {
    const taken = tree.keys.find((key) => key.name === name)?.type ?? type;
    if (taken === type || (isNumberType(taken) && isNumberType(type))) continue;
    const earlier = tree.keys.find((key) => key.type === type && isNumbered(key.name, name));
    names.set(name, earlier?.name ?? freeName(name, [...tree.keys, ...clip.keys]));
  }
  const source = withKeyNames(clip, types, names);

  const makeId = idMaker(tree);
  const positions: [string, Point | undefined][] = [];
  const newId = (old: string, type: string) => {
    const id = makeId(type);
    positions.push([id, positionOf(clip, old)]);
    return id;
  };
  const branches = branchesOf(source).map((top) => withIds(top, ({ id, type }) => newId(id, type)));
  const notes = source.notes.map((note) => ({ ...note, id: newId(note.id, 'note') }));

  let result = withDetached(withDeclarations(tree, source), branches);
  if (notes.length > 0) result = { ...result, notes: [...result.notes, ...notes] };
  const origin = positions.find(([, point]) => point)?.[1];
  if (at && origin) {
    const [dx, dy] = [at[0] - origin[0], at[1] - origin[1]];
    result = setPositions(
      result,
      positions.map(([id, point]) => [id, point && [point[0] + dx, point[1] + dy]] as const),
    );
  }
  return { tree: result, ids: [...branches, ...notes].map(({ id }) => id) };
}

function isNumbered(name: string, stem: string): boolean {
  return name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length));
}

/** Renames keys all at once, so that two may trade names. */
export function withKeyNames(
  tree: TreeDocument,
  types: Signatures,
  names: ReadonlyMap<string, string>,
): TreeDocument {
  if (names.size === 0) return tree;
  const renamed = (name: string) => names.get(name) ?? name;
  const visit: Visitor = ({ of, name }) => (of === 'key' ? renamed(name) : name);
  const inEvent = (event: EventDeclaration) =>
    mapWrites(event, (key, text) => [renamed(key), visitExpression(text, visit)]);
  return {
    ...mapNodes(tree, (node) => {
      const signature = types.get(node.type);
      return signature ? visitNode(node, signature, visit) : node;
    }),
    keys: tree.keys.map((key) => patched(key, { name: renamed(key.name) })),
    events: tree.events.map(inEvent),
  };
}

/** Declares what `source` does and `tree` does not. */
export function withDeclarations(tree: TreeDocument, source: TreeDocument): TreeDocument {
  let result = tree;
  for (const key of source.keys) result = declare(result, 'key', key);
  for (const event of source.events) result = declare(result, 'event', event);
  for (const timestamp of source.timestamps) result = declare(result, 'timestamp', timestamp);
  return result;
}

const DUPLICATE_OFFSET = 40;

/**
 * Puts a copy of each branch or row right after it, with no positions. Where the parent has no room
 * for another child, the copy is detached instead and lies a little off the original, as a note does.
 */
export function duplicate(tree: TreeDocument, types: Signatures, ids: readonly string[]): Added {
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
