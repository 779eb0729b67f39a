import { mapWrites } from '../../document/event-writes';
import type { Declaring } from '../../document/key-set';
import { seenBy } from '../../document/seen';
import type { NodeSignature } from '../../document/signature';
import { isTree, type TreeNode } from '../../document/tree';
import { patched, withParams } from '../edit/rewrite';
import { entriesOf, fileOf, paramOfType } from './calls';
import { declarationsOf, LISTS } from './declarations';
import { mapNodes } from './map-nodes';
import { mapEntries, mapShared, visitExpression, visitNode } from './mentions';
import type { NameKind, Visitor } from './mentions';
import { keysOfTree, mayUse, type CalledName, type Surroundings } from './uses';

/**
 * Renames a key, event or timestamp in its declaration and in every use in this tree or key set. A subtree
 * that shared the key by name is given a mapping, so it goes on sharing it. A name that is declared
 * already, and one that is inherited, are refused: the document comes back unchanged.
 */
export function rename<D extends Declaring>(
  tree: D,
  of: NameKind,
  from: string,
  to: string,
  surroundings: Surroundings,
): D {
  const isInTheWay = ({ name, file }: { name: string; file: string }) =>
    name === to || (name === from && file !== '');
  if (from === to || seenBy(tree, surroundings.keySetAt)[LISTS[of]].some(isInTheWay)) return tree;
  return renameAll(tree, of, new Map([[from, to]]), surroundings);
}

/** Renames several at once, so that two may trade names. */
export function renameAll<D extends Declaring>(
  tree: D,
  of: NameKind,
  names: ReadonlyMap<string, string>,
  surroundings: Surroundings,
): D {
  const visit: Visitor = (mention) =>
    mention.of === of ? (names.get(mention.name) ?? mention.name) : mention.name;
  const renamed = (kind: NameKind, name: string) => visit({ of: kind, name, access: 'read' });
  const called = new Map<string, readonly CalledName[]>();

  function keepSharing(node: TreeNode, signature: NodeSignature): TreeNode {
    const param = paramOfType(signature, 'keyMap');
    const path = fileOf(node, signature, 'tree');
    if (param === undefined || path === undefined) return node;
    if (!called.has(path)) called.set(path, keysOfTree(path, surroundings));
    const shares = (name: string) =>
      called.get(path)!.some((key) => key.name === name && !key.local);
    const mapping = new Map(entriesOf(node, signature, 'keyMap'));
    const given = entriesOf(node, signature, 'keyValues');
    const written = JSON.stringify([...mapping]);
    for (const [from, to] of names) {
      if (shares(from) && !mapping.has(from) && !given.has(from)) mapping.set(from, to);
    }
    // Renaming back makes the mapping needless again.
    for (const to of names.values()) if (shares(to) && mapping.get(to) === to) mapping.delete(to);
    if (JSON.stringify([...mapping]) === written) return node;
    const value = mapping.size > 0 ? Object.fromEntries(mapping) : undefined;
    return withParams(node, { [param]: value });
  }

  const declared = mapShared(declarationsOf(tree, of), (declaration) =>
    patched(declaration, { name: renamed(of, declaration.name) }),
  );
  const inValues = (values: Readonly<Record<string, unknown>>) =>
    mapEntries(values, (key, value) => [renamed('key', key), value]);
  const { values, presets } = tree;
  const declaring = patched<Declaring>(tree, {
    [LISTS[of]]: declared,
    values: values && inValues(values),
    presets: presets && mapShared(presets, (it) => patched(it, { values: inValues(it.values) })),
  });
  const inNode = (node: TreeNode) => {
    const signature = surroundings.signatures.get(node.type);
    if (!signature || ![...names.keys()].some((from) => mayUse(node, signature, from))) return node;
    const visited = visitNode(node, signature, visit);
    return of === 'key' ? keepSharing(visited, signature) : visited;
  };
  const next = isTree(declaring) ? mapNodes(declaring, inNode) : declaring;
  const events = mapShared(next.events, (event) =>
    mapWrites(event, (key, text) => [renamed('key', key), visitExpression(text, visit)]),
  );
  const timestamps = mapShared(next.timestamps, (timestamp) =>
    patched(timestamp, {
      setOn: renamed('event', timestamp.setOn),
      clears: timestamp.clears && renamed('timestamp', timestamp.clears),
    }),
  );
  return patched(next, { events, timestamps }) as D;
}
