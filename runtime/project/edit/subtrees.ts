import type { Signatures } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import {
  emptyTree,
  nodesOf,
  type KeyDeclaration,
  type TreeDocument,
  type TreeNode,
} from '../../document/tree';
import { fitsType, typeOfValue } from '../../expression/values';
import { entriesOf, fileOf } from '../keys/calls';
import { freeName } from '../keys/declarations';
import { indexUses, keysOfTree, type Surroundings } from '../keys/uses';
import { copy, withDeclarations, withKeyNames, type Added } from './clips';
import { idMaker, newNode, withIds } from './ids';
import { depthFault, levelsOf } from './links';
import { ancestorsOf, findNode, isDecorator, placeOf, positionOf } from './places';
import { forgetPositions, patched, rewrite, setPositions, withList } from './rewrite';
import { nodeToRow } from './rows';

/**
 * Moves a branch into a tree of its own, to be saved at `path`, and calls that in its place. The
 * top node's decorators stay on the call, among the siblings that they can abort.
 */
export function extractSubtree(
  tree: TreeDocument,
  surroundings: Surroundings,
  id: string,
  path: string,
): (Added & { readonly subtree: TreeDocument }) | undefined {
  const place = placeOf(tree, id);
  if (place?.slot !== 'children') return undefined;
  const { decorators, disabled, weight, name } = place.node;
  // Disabling a standing decorator spares its branch, and disabling the call would not.
  const off = isDecorator(surroundings.signatures, place.node) ? undefined : disabled;
  const call = patched(newNode(tree, 'Subtree', { tree: path }), {
    name,
    decorators,
    weight,
    disabled: off,
  });
  const root = patched(place.node, {
    decorators: undefined,
    weight: undefined,
    disabled: off ? undefined : disabled,
  });
  const needs = copy({ ...tree, root, detached: [] }, surroundings, [id]);
  const subtree: TreeDocument = {
    ...emptyTree(),
    // The caller and the subtree must go on sharing each key.
    keys: needs.keys.map((key) => patched(key, { local: undefined })),
    events: needs.events,
    timestamps: needs.timestamps,
    root,
    layout: needs.layout,
  };
  const calling = rewrite(tree, [id], () => call);
  const moved = Array.from(nodesOf([root]), (node) => node.id);
  return {
    tree: setPositions(forgetPositions(calling, moved), [[call.id, positionOf(tree, id)]]),
    ids: [call.id],
    subtree,
  };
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
  surroundings: Surroundings,
  id: string,
): Added | { readonly fault: string } {
  const types = surroundings.signatures;
  const call = findNode(tree, id);
  const path = calledPath(types, call);
  if (!call || path === undefined) return { fault: 'Select a Subtree node that names a tree.' };
  const called = surroundings.treeAt?.(path);
  if (!called) return { fault: `${path} is missing or cannot be read.` };
  if (!called.root) return { fault: `${path} has nothing under its Root.` };
  const tooDeep = depthFault(ancestorsOf(tree, id).length + levelsOf(called.root));
  if (tooDeep) return { fault: tooDeep };

  const { names, keys } = keysForCaller(tree, surroundings, call, path, called);
  const running = { ...called, detached: [], keys };
  const uses = indexUses(running, surroundings).key;
  for (const [name, to] of names) {
    const file = uses.get(name)?.find((use) => use.inFile)?.inFile;
    if (file) return { fault: `The key "${name}" would become "${to}", but ${file} uses it too.` };
  }

  // Only a composite or a task can take over the call's rows.
  const carries = call.decorators?.length || call.services?.length || call.disabled;
  const source = withKeyNames(
    carries ? nodeToRow(running, types, called.root.id) : running,
    types,
    names,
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
  });
  const inlined = rewrite(withDeclarations(tree, source), [id], () => top);
  return { tree: forgetPositions(inlined, [id]), ids: [top.id] };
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
  const taken = [...tree.keys, ...ours];
  const names = new Map<string, string>();
  const keys: KeyDeclaration[] = [];
  for (const { name, local, type } of theirs) {
    const declared = called.keys.find((key) => key.name === name);
    const target = mapped.get(name);
    if (typeof target === 'string') {
      if (target !== name) names.set(name, target);
      if (declared) keys.push(patched(declared, { local: undefined }));
    } else if (local || given.has(name)) {
      const free = freeName(name, [...taken, ...theirs.filter((key) => key.name !== name)]);
      taken.push({ name: free });
      if (free !== name) names.set(name, free);
      const value = given.get(name);
      const key = declared ?? { name, type: type ?? typeOfValue(value) ?? 'double' };
      keys.push(
        patched(key, { local: true, value: fitsType(value, key.type) ? value : key.value }),
      );
    } else if (declared) keys.push(declared);
  }
  return { names, keys };
}
