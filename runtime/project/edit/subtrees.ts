import { emptyKeySet, type KeySetDocument } from '../../document/key-set';
import { fileStem, normalisePath } from '../../document/paths';
import { seenBy } from '../../document/seen';
import type { Signatures } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import {
  nodesOf,
  type KeyDeclaration,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { fitsType, typeOfValue } from '../../expression/values';
import { entriesOf, fileOf } from '../keys/calls';
import { freeName } from '../keys/declarations';
import { renameAll } from '../keys/rename';
import { inheritingFrom, seenThrough, withCopies } from '../keys/sets';
import { indexUses, keysOfTree, type Surroundings } from '../keys/uses';
import { changesBetween, planOf } from './blackboard-plan';
import { cutOut } from './clips';
import type { Edited, EditSurroundings } from './edited';
import { idMaker, newNode, withIds } from './ids';
import { fittedTo, withDeclarations } from './joining';
import { depthFault, levelsOf } from './links';
import { withBlackboardOf, withNeedsOnly } from './needs';
import { ancestorsOf, findNode, isDecorator, placeOf, positionOf } from './places';
import { forgetPositions, patched, rewrite, setPositions, withList } from './rewrite';
import { withTransitionsWritten } from './rewrite';
import { nodeToRow } from './rows';
import { isLeftOut, oddsOf, withoutPlace } from './stacks';
import { leftBehindBy, namedBetweenAgents, unseenKeyUsers } from './unseen-keys';

export interface Extracted extends Edited {
  readonly subtree: TreeDocument;
}

/**
 * Moves a branch into a tree of its own, to be saved at `path`, and calls that in its place. The
 * top node's decorators stay on the call, among the siblings that they can abort. The subtree uses
 * the key sets that it needs, and has copies of the tree's own keys until `sharingSet` moves them.
 */
export function extractSubtree(
  tree: TreeDocument,
  surroundings: Surroundings,
  id: string,
  path: string,
): Extracted | undefined {
  const types = surroundings.signatures;
  const place = placeOf(tree, id);
  if (place?.slot !== 'children') return undefined;
  const { node } = place;
  const call = patched(newNode(tree, 'Subtree', { tree: path }), {
    name: node.name,
    decorators: node.decorators,
    ...oddsOf(types, node),
    disabled: isLeftOut(types, node) || undefined,
  });
  const root = patched(withoutPlace(types, node), { decorators: undefined });
  const bare = { ...cutOut(tree, [id]), root, detached: [] };
  const needs = withNeedsOnly(withBlackboardOf(tree, bare), surroundings, true);
  const inherited = seenThrough(needs.uses ?? [], surroundings.keySetAt).timestamps;
  // A subtree's events and timestamps join its caller's. With a copy of what they do, the subtree
  // would go on doing that after the caller's had been edited, so it declares their names alone.
  const subtree: TreeDocument = {
    ...needs,
    // The caller and the subtree must go on sharing each key.
    keys: needs.keys.map((key) => patched(key, { local: undefined })),
    events: needs.events.map(({ name }) => ({ name })),
    timestamps: [...indexUses(bare, surroundings).timestamp.keys()]
      .filter((name) => !inherited.some((it) => it.name === name))
      .map((name) => ({ name, setOn: '' })),
  };
  const calling = rewrite(withTransitionsWritten(tree, types), [id], () => call);
  const moved = idsOf(root);
  return {
    tree: setPositions(forgetPositions(calling, moved), [[call.id, positionOf(tree, id)]]),
    ids: [call.id],
    caveats: [],
    departures: [{ ids: moved, fate: `which would move to ${path}` }],
    subtree,
  };
}

/**
 * Moves the keys and enums that both trees of an extract declare into a new key set, to be saved at `path`.
 * Nothing if there are none. A key that is local to the caller cannot be in a set, and stays in both.
 */
export function sharingSet(
  extracted: Extracted,
  { keySetAt }: Surroundings,
  path: string,
): (Extracted & { readonly set: KeySetDocument }) | undefined {
  const { tree, subtree } = extracted;
  const keys = tree.keys
    .filter(({ name, local }) => !local && subtree.keys.some((it) => it.name === name))
    .map(({ name }) => name);
  const enums = (subtree.enums ?? []).map(({ name }) => name);
  if (keys.length + enums.length === 0) return undefined;
  const set = withCopies(emptyKeySet(), tree, { keys, enums }, keySetAt);
  const sets = { before: keySetAt, after: (it: string) => (it === path ? set : keySetAt?.(it)) };
  const [caller, called] = [inheritingFrom(tree, path, sets), inheritingFrom(subtree, path, sets)];
  if ('fault' in caller || 'fault' in called) return undefined;
  return { ...extracted, tree: caller.document, subtree: called.document, set };
}

/** The path of the tree that a node calls. */
export function calledPath(types: Signatures, node: TreeNode | undefined): string | undefined {
  const signature =
    node && traitsOf(types.get(node.type)).calls === 'spliced' ? types.get(node.type) : undefined;
  return node && signature && fileOf(node, signature, 'tree');
}

/**
 * Puts a copy of the called tree, with no positions, in the place of a `Subtree` node. Mapped keys
 * take the caller's names, and private ones are declared under names that the caller does not use.
 */
export function inlineSubtree(
  tree: TreeDocument,
  surroundings: EditSurroundings,
  id: string,
): Edited | { readonly fault: string } {
  const types = surroundings.signatures;
  const call = findNode(tree, id);
  const path = calledPath(types, call);
  if (!call || path === undefined) return { fault: 'Select a Subtree node that names a tree.' };
  const called = surroundings.treeAt?.(path);
  if (!called) return { fault: `${path} is missing or cannot be read.` };
  if (!called.root) return { fault: `${path} has nothing under its Root.` };
  if (isLeftOut(types, called.root)) return { fault: `The top node of ${path} is disabled.` };
  const tooDeep = depthFault(ancestorsOf(tree, id).length + levelsOf(called.root));
  if (tooDeep) return { fault: tooDeep };

  const fitted = fittedTo(tree, called, surroundings);
  const { names, keys, privates } = keysForCaller(tree, surroundings, call, path, fitted);
  const before = planOf(tree, surroundings, { call: id, names });
  // Of several subtrees that declare a shared key, the first decides its type and its start.
  const asItRuns = (key: KeyDeclaration) => {
    const planned = before?.keys.get(`key ${key.name}`);
    if (!planned?.isDeclared) return key;
    const { type, item, value, squad } = planned;
    const of = key.type === type && planned.enum ? key.of : (planned.enum?.name ?? item);
    return patched(key, { type, of, value, squad: squad || undefined });
  };
  const root = withoutPlace(types, fitted.root!);
  const running = withTransitionsWritten({ ...fitted, root, detached: [], keys }, types);
  const starts = seenBy(fitted, surroundings.keySetAt).keys.flatMap(({ name, file, value }) => {
    const start = before?.keys.get(`key ${name}`)?.value ?? value;
    return file === '' || start === undefined ? [] : [[name, start] as const];
  });

  // Only a composite or a task can take over the call's rows.
  const carries = call.decorators?.length || call.services?.length || call.disabled;
  const source = renameAll(
    carries ? nodeToRow(running, types, root.id) : running,
    'key',
    names,
    surroundings,
  );
  if (carries && isDecorator(types, source.root!)) {
    return { fault: `${path} ends in a decorator with no child.` };
  }
  const makeId = idMaker(tree);
  let top = withIds(source.root!, ({ type }) => makeId(type));
  for (const slot of ['decorators', 'services'] as const) {
    top = withList(top, slot, [...(call[slot] ?? []), ...(top[slot] ?? [])]);
  }
  top = patched(top, {
    name: call.name ?? top.name,
    comment: [call.comment, top.comment].filter(Boolean).join('\n') || undefined,
    disabled: call.disabled || top.disabled,
    weight: call.weight,
    scores: call.scores,
    silence: call.silence ? [...new Set([...call.silence, ...(top.silence ?? [])])] : top.silence,
  });
  const declaring = withDeclarations(
    tree,
    { ...source, keys: source.keys.map(asItRuns), values: Object.fromEntries(starts) },
    'source',
    surroundings,
  );
  const inlined = rewrite(withTransitionsWritten(declaring, types), [id], () => top);
  const caveats = [
    ...leftBehindBy(names, running, surroundings),
    ...namedBetweenAgents(privates, { ...running, uses: undefined }, surroundings),
    ...changesBetween(before, planOf(inlined, surroundings)),
  ];
  const joined =
    declaring === tree ? undefined : { before: tree, after: inlined, inlined: { call: id, names } };
  const departures = [
    { ids: [id], fate: 'which would be replaced' },
    { tree: normalisePath(path), ids: idsOf(root), fate: 'and would not see its copy here' },
  ];
  return { tree: forgetPositions(inlined, [id]), ids: [top.id], caveats, joined, departures };
}

/** The called tree's declarations as the caller needs them, and the names that must change. */
function keysForCaller(
  tree: TreeDocument,
  surroundings: Surroundings,
  call: TreeNode,
  path: string,
  called: TreeDocument,
) {
  const signature = surroundings.signatures.get(call.type)!;
  const mapped = entriesOf(call, signature, 'keyMap');
  const given = entriesOf(call, signature, 'keyValues');
  const theirs = keysOfTree(path, surroundings);
  const ours = [...indexUses(tree, surroundings).key.keys()].map((name) => ({ name }));
  const seen = seenBy(called, surroundings.keySetAt).keys;
  const inherited = seen.filter(({ file }) => file !== '');
  const taken = [...seenBy(tree, surroundings.keySetAt).keys, ...ours, ...inherited];
  // A script or a dynamic subtree may use the plain name where no file shows it. In that case the
  // private key's new name also has its tree's name.
  const rest = rewrite(tree, [call.id], () => undefined);
  const prefix = unseenKeyUsers(rest, surroundings).length > 0 ? `${stemOf(path)}_` : '';
  const names = new Map<string, string>();
  const keys: KeyDeclaration[] = [];
  const privates: string[] = [];
  for (const name of new Set([
    ...theirs.map((key) => key.name),
    ...mapped.keys(),
    ...given.keys(),
  ])) {
    const found = seen.find((key) => key.name === name);
    const declared = found && patched(found.declaration, { value: found.value });
    const target = mapped.get(name);
    if (typeof target === 'string') {
      if (target !== name) names.set(name, target);
      if (declared) keys.push(patched(declared, { local: undefined }));
    } else if (declared?.local || given.has(name)) {
      const others = [...taken, ...theirs.filter((key) => key.name !== name)];
      const free = freeName(prefix + name, others);
      taken.push({ name: free });
      if (free !== name) names.set(name, free);
      const value = given.get(name);
      const key = declared ?? { name, type: typeOfValue(value) ?? 'double' };
      const start = fitsType(value, found ?? key.type) ? value : key.value;
      keys.push(patched(key, { local: true, squad: undefined, value: start }));
      privates.push(name);
    } else if (found?.file === '') keys.push(found.declaration);
  }
  return { names, keys, privates };
}

function idsOf(top: TreeNode): string[] {
  return Array.from(nodesOf([top]), ({ id }) => id);
}

/** A file's name as the start of a key's. */
function stemOf(path: string): string {
  return fileStem(path).replace(/\W+/g, '_');
}
