import { own } from '../../document/json/shape';
import { seenBy } from '../../document/seen';
import { traitsOf } from '../../document/traits';
import { attachedNodes, branchesOf, nodesOf, type TreeDocument } from '../../document/tree';
import { ITEM_NAME } from '../../expression/uses';
import { fileOf } from '../keys/calls';
import { usesInScript } from '../keys/script-mentions';
import { indexUses, type Surroundings } from '../keys/uses';

/**
 * What may use any key of a tree under a name that no file shows: a Dynamic Subtree, a script that
 * works names out, or a missing file, in the tree or its subtrees. Each is worded as a sentence's subject.
 */
export function unseenKeyUsers(tree: TreeDocument, surroundings: Surroundings): string[] {
  const { signatures, scriptAt } = surroundings;
  const users = new Set<string>();
  const called = new Set<string>();
  const waiting = [nodesOf(branchesOf(tree))];
  for (const nodes of waiting) {
    for (const node of nodes) {
      const signature = signatures.get(node.type);
      if (!signature) continue;
      if (traitsOf(signature).calls === 'dynamic') users.add('A tree that a Dynamic Subtree runs');
      const path = fileOf(node, signature, 'tree');
      if (path !== undefined && !called.has(path)) {
        called.add(path);
        const subtree = surroundings.treeAt?.(path);
        if (!subtree) users.add(`${path}, which cannot be read,`);
        waiting.push(attachedNodes(subtree));
      }
      const script = fileOf(node, signature, 'script') ?? surroundings.scriptOf?.(node.type);
      if (script && scriptAt?.(script) === undefined) users.add(`${script}, which cannot be read,`);
      for (const [file, uses] of script && scriptAt ? usesInScript(script, scriptAt) : []) {
        const isUnseen = uses.some(
          ({ of, string, param = '' }) =>
            of === 'key' && !string && own(signature.params, param)?.type !== 'key',
        );
        if (isUnseen) users.add(`${file}, which works out the names of keys,`);
      }
    }
  }
  return [...users];
}

/** Where renaming these keys of a tree cannot follow, as sentences. */
export function leftBehindBy(
  names: ReadonlyMap<string, string>,
  tree: TreeDocument,
  surroundings: Surroundings,
): string[] {
  if (names.size === 0) return [];
  // A subtree is given a mapping, which serves its scripts too.
  const uses = indexUses(tree, { ...surroundings, treeAt: undefined }).key;
  const inScripts = [...names].flatMap(([from, to]) =>
    [...new Set(uses.get(from)?.flatMap(({ inFile }) => inFile ?? []))].map(
      (file) => `The key "${from}" would be called "${to}", but ${file} would still use "${from}".`,
    ),
  );
  const changes = [...names].map(([from, to]) => `"${from}" becomes "${to}"`).join(', ');
  const unseen = unseenKeyUsers(tree, surroundings).map(
    (user) => `${user} may use a key by its old name: ${changes}.`,
  );
  const captured = [...names].flatMap(([from, to]) =>
    to === ITEM_NAME && uses.get(from)?.some((use) => use.isPerItem)
      ? `The key "${from}" would be called "${to}", which means a list's item where it is read.`
      : [],
  );
  return [...inScripts, ...unseen, ...captured];
}

/** Which of these keys pass between agents, and so go by their names in other trees too, as sentences. */
export function namedBetweenAgents(
  names: Iterable<string>,
  tree: TreeDocument,
  surroundings: Surroundings,
): string[] {
  const { keys, events } = seenBy(tree, surroundings.keySetAt);
  const uses = indexUses({ ...tree, events }, surroundings).key;
  return [...names].flatMap((name) => {
    if (keys.some((key) => key.name === name && key.squad))
      return `The squad key "${name}" would no longer be shared with members on other trees.`;
    const isRead = uses.get(name)?.some((use) => use.isElsewhere);
    return isRead ? `keyOf would look for "${name}" on other agents as another key.` : [];
  });
}
