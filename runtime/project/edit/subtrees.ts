import { fileStem, normalisePath } from '../../document/paths';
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
import { indexUses, keysOfTree, type Surroundings } from '../keys/uses';
import { changesBetween, planOf } from './blackboard-plan';
import { cutOut } from './clips';
import type { Edited, EditSurroundings } from './edited';
import { idMaker, newNode, withIds } from './ids';
import { withDeclarations } from './joining';
import { depthFault, levelsOf } from './links';
import { ancestorsOf, findNode, isDecorator, placeOf, positionOf } from './places';
import { forgetPositions, patched, rewrite, setPositions, withList } from './rewrite';
import { withTransitionsWritten } from './rewrite';
import { nodeToRow } from './rows';
import { isLeftOut, oddsOf, withoutPlace } from './stacks';
import { leftBehindBy, unseenKeyUsers } from './unseen-keys';

/**
 * Moves a branch into a tree of its own, to be saved at `path`, and calls that in its place. The
 * top node's decorators stay on the call, among the siblings that they can abort.
 */
export function extractSubtree(
  tree: TreeDocument,
  surroundings: Surroundings,
  id: string,
  path: string,
): (Edited & { readonly subtree: TreeDocument }) | undefined {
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
  const uses = indexUses(bare, surroundings);
  // A subtree's events and timestamps join its caller's. With a copy of what they do, the subtree
  // would go on doing that after the caller's had been edited, so it declares their names alone.
  const subtree: TreeDocument = {
    ...bare,
    // The caller and the subtree must go on sharing each key.
    keys: tree.keys
      .filter(({ name }) => uses.key.has(name))
      .map((key) => patched(key, { local: undefined })),
    events: tree.events.filter(({ name }) => uses.event.has(name)).map(({ name }) => ({ name })),
    timestamps: [...uses.timestamp.keys()].map((name) => ({ name, setOn: '' })),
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

  const { names, keys } = keysForCaller(tree, surroundings, call, path, called);
  const before = planOf(tree, surroundings, { call: id, names });
  // Of several subtrees that declare a shared key, the first decides its type and its start.
  const asItRuns = (key: KeyDeclaration) => {
    const planned = before?.keys.get(`key ${key.name}`);
    return planned?.isDeclared ? patched(key, { type: planned.type, value: planned.value }) : key;
  };
  const root = withoutPlace(types, called.root);
  const running = withTransitionsWritten({ ...called, root, detached: [], keys }, types);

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
    { ...source, keys: source.keys.map(asItRuns) },
    'source',
  );
  const inlined = rewrite(withTransitionsWritten(declaring, types), [id], () => top);
  const caveats = [
    ...leftBehindBy(names, running, surroundings),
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
  const taken = [...tree.keys, ...ours];
  // A plain name may be in use where no file shows it, so there a private key takes its tree's too.
  const rest = rewrite(tree, [call.id], () => undefined);
  const prefix = unseenKeyUsers(rest, surroundings).length > 0 ? `${stemOf(path)}_` : '';
  const names = new Map<string, string>();
  const keys: KeyDeclaration[] = [];
  for (const name of new Set([
    ...theirs.map((key) => key.name),
    ...mapped.keys(),
    ...given.keys(),
  ])) {
    const declared = called.keys.find((key) => key.name === name);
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
      keys.push(
        patched(key, { local: true, value: fitsType(value, key.type) ? value : key.value }),
      );
    } else if (declared) keys.push(declared);
  }
  return { names, keys };
}

function idsOf(top: TreeNode): string[] {
  return Array.from(nodesOf([top]), ({ id }) => id);
}

/** A file's name as the start of a key's. */
function stemOf(path: string): string {
  return fileStem(path).replace(/\W+/g, '_');
}
