// No format has key sets, presets, squads, enums or lists. A tree is exported as though it declared
// what its sets hold, and what is left is refused at the nodes that need it.
import { seenBy, type KeySetAt, type SeenKey } from '../../document/seen';
import type { KeyDeclaration, TreeDocument } from '../../document/tree';
import { aboutType } from '../../expression/values';
import { indexUses } from '../../project/keys/uses';
import type { ProjectView } from './format';
import type { TreeWriter } from './tree-writer';

/** Completes "The format has no …", and says what to use instead. Nothing for a key that formats hold. */
function lackFor({ name, type, squad }: SeenKey): [what: string, remedy: string] | undefined {
  if (squad) return [`squad keys such as "${name}"`, 'Use a plain key, and let the game share it.'];
  if (!aboutType(type).needsOf) return undefined;
  const remedy =
    type === 'enum'
      ? 'Use an int or a string key.'
      : 'Use a node type of your own that keeps the list in the game.';
  return [`${type} keys such as "${name}"`, remedy];
}

/** A view's `tree`. Writers go by a document's identity, so each is flattened once. */
export function flatTrees(sources: ProjectView['sources']): ProjectView['tree'] {
  const flat = new WeakMap<TreeDocument, TreeDocument>();
  return (path) => {
    const tree = sources.tree(path);
    if (tree && !flat.has(tree)) flat.set(tree, flattened(tree, sources.keySet));
    return tree && flat.get(tree);
  };
}

/** The tree with the keys that formats hold: its own first, and then those of its sets. */
function flattened(tree: TreeDocument, setAt: KeySetAt): TreeDocument {
  const isPlain = ({ type, squad }: KeyDeclaration) => !squad && !aboutType(type).since;
  if (!tree.uses?.length && tree.keys.every(isPlain)) return tree;
  const seen = seenBy(tree, setAt);
  const ownFirst = <T extends { file: string }>(all: readonly T[]) =>
    all.toSorted((a, b) => Number(a.file !== '') - Number(b.file !== ''));
  const keys = ownFirst(seen.keys.filter((key) => !lackFor(key))).map(
    ({ declaration, type, value }) => ({
      ...declaration,
      type: type === 'tree' ? 'string' : type,
      value,
    }),
  );
  return {
    ...tree,
    keys,
    events: ownFirst(seen.events).map(({ declaration }) => declaration),
    timestamps: ownFirst(seen.timestamps).map(({ declaration }) => declaration),
  };
}

/** Reports what `flattened` left out of the writer's tree. */
export function reportUnflattened(w: TreeWriter): void {
  const { project, path, format } = w;
  const tree = project.sources.tree(path);
  if (!tree || (tree === w.document && !tree.presets?.length)) return;
  const seen = seenBy(tree, project.sources.keySet, path);
  // The rest of its problems are the compiler's to tell, as they are for a tree with no sets.
  if (tree.uses?.length) w.problems.push(...seen.problems.filter((it) => it.severity === 'error'));
  const running = { ...w.document, detached: [] };
  const uses = indexUses(running, { signatures: project.types, treeAt: project.sources.tree }).key;
  for (const key of seen.keys) {
    const [what, remedy] = lackFor(key) ?? [];
    if (!what) continue;
    const at = key.file === path ? ['keys', key.index] : ['uses'];
    const users = (uses.get(key.name) ?? []).filter(
      ({ by }) => by.kind !== 'node' || !by.node.disabled,
    );
    for (const { by } of users) w.refuse(by.kind === 'node' ? by.node : at, what, remedy!);
    if (users.length > 0) continue;
    w.warn(at, `${format.title} has no ${what}. No node uses it, so it is left out.`, remedy!);
  }
  for (const { name, file, index } of seen.presets) {
    const message = `${format.title} has no presets, so "${name}" is left out.`;
    w.warn(
      file === path ? ['presets', index] : ['uses'],
      message,
      'Let the game write its values.',
    );
  }
}
