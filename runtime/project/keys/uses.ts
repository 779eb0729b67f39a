import { writesOf } from '../../document/event-writes';
import { seenBy, type KeySetAt } from '../../document/seen';
import type { NodeSignature, Signatures } from '../../document/signature';
import { branchesOf, nodesOf, type TreeDocument, type TreeNode } from '../../document/tree';
import { entriesOf, fileOf } from './calls';
import { LISTS } from './declarations';
import { joinAccess, NAME_KINDS, visitExpression, visitNode } from './mentions';
import type { Access, Mention, NameKind } from './mentions';
import { mentionsAmong, usesInScript, type ScriptAt } from './script-mentions';

/** What is needed to know a tree's uses. Without the look-ups, other files are not followed. */
export interface Surroundings {
  readonly signatures: Signatures;
  treeAt?(path: string): TreeDocument | undefined;
  readonly keySetAt?: KeySetAt;
  /** The script behind a team's node type. */
  scriptOf?(type: string): string | undefined;
  readonly scriptAt?: ScriptAt;
}

export type User =
  | { readonly kind: 'node'; readonly node: TreeNode }
  | { readonly kind: 'event' | 'timestamp'; readonly name: string };

export interface Use extends Mention {
  readonly by: User;
  /** The script or subtree in which the name is spelled, when it is not spelled in this tree. */
  readonly inFile?: string;
}

export type UseIndex = Readonly<Record<NameKind, ReadonlyMap<string, readonly Use[]>>>;

interface Known {
  readonly signature: NodeSignature;
  readonly uses: readonly Use[];
  readonly script: string | undefined;
  readonly tree: string | undefined;
}

// An edit replaces only the nodes on its path, so every other node's answer still holds.
const known = new WeakMap<TreeNode, Known>();

function read(node: TreeNode, signature: NodeSignature): Known {
  let entry = known.get(node);
  if (entry?.signature === signature) return entry;
  const uses: Use[] = [];
  visitNode(node, signature, (mention) => {
    uses.push({ ...mention, by: { kind: 'node', node } });
    return mention.name;
  });
  const [script, tree] = [fileOf(node, signature, 'script'), fileOf(node, signature, 'tree')];
  known.set(node, (entry = { signature, uses, script, tree }));
  return entry;
}

/** False when a node neither spells this name nor calls a tree that might. Quick once it is known. */
export function mayUse(node: TreeNode, signature: NodeSignature, name: string): boolean {
  const { uses, tree } = read(node, signature);
  return tree !== undefined || uses.some((use) => use.name === name);
}

/** Every use of every key, event and timestamp, in detached and disabled branches too. */
export function indexUses(tree: TreeDocument, surroundings: Surroundings): UseIndex {
  return new Indexer(surroundings).index(tree, branchesOf(tree));
}

/** A name in a called tree, as its caller sees it. */
export interface CalledName extends Mention {
  readonly local: boolean;
}

/** The keys that a tree declares or uses, through its own subtrees too. */
export function keysOfTree(path: string, surroundings: Surroundings): readonly CalledName[] {
  return new Indexer(surroundings).namesOf(path).filter(({ of }) => of === 'key');
}

/** The nodes that read or write a key, or use an event or timestamp, by id. */
export function accessByNode(uses: readonly Use[]): Map<string, Access> {
  const marks = new Map<string, Access>();
  for (const { by, access } of uses) {
    if (by.kind === 'node') marks.set(by.node.id, joinAccess(marks.get(by.node.id), access));
  }
  return marks;
}

class Indexer {
  private readonly called = new Map<string, readonly CalledName[]>();

  constructor(private readonly surroundings: Surroundings) {}

  index(tree: TreeDocument, branches: readonly TreeNode[]): UseIndex {
    const list = () => new Map<string, Use[]>();
    const index = { key: list(), event: list(), timestamp: list() };
    const add = (use: Use) => {
      const uses = index[use.of].get(use.name);
      if (uses) uses.push(use);
      else index[use.of].set(use.name, [use]);
    };
    for (const node of nodesOf(branches)) this.addNode(node, add);
    for (const event of tree.events) {
      const by = { kind: 'event', name: event.name } as const;
      for (const [name, expression] of writesOf(event)) {
        add({ of: 'key', name, access: 'write', by });
        visitExpression(expression, (mention) => (add({ ...mention, by }), mention.name));
      }
    }
    for (const { name, setOn, clears } of tree.timestamps) {
      const by = { kind: 'timestamp', name } as const;
      if (setOn) add({ of: 'event', name: setOn, access: 'read', by });
      if (clears) add({ of: 'timestamp', name: clears, access: 'write', by });
    }
    return index;
  }

  namesOf(path: string): readonly CalledName[] {
    const cached = this.called.get(path);
    if (cached) return cached;
    // A provisional answer while the tree is read, so that a cycle of subtrees ends.
    this.called.set(path, []);
    const tree = this.surroundings.treeAt?.(path);
    if (!tree) return [];
    const index = this.index(tree, tree.root ? [tree.root] : []);
    const seen = seenBy(tree, this.surroundings.keySetAt, path);
    const keys = new Map(seen.keys.map((key) => [key.name, key]));
    const names = NAME_KINDS.flatMap((of) => {
      const declared = seen[LISTS[of]].map(({ name }) => name);
      return [...new Set([...declared, ...index[of].keys()])].map((name): CalledName => {
        const uses = index[of].get(name) ?? [];
        const key = of === 'key' ? keys.get(name) : undefined;
        const access = uses.map((use) => use.access).reduce(joinAccess, uses[0]?.access ?? 'read');
        const type = key?.type ?? uses.find((use) => use.type)?.type;
        const isElsewhere = uses.some((use) => use.isElsewhere) || undefined;
        return { of, name, access, type, isElsewhere, local: key?.local === true };
      });
    });
    this.called.set(path, names);
    return names;
  }

  private addNode(node: TreeNode, add: (use: Use) => void): void {
    const signature = this.surroundings.signatures.get(node.type);
    if (!signature) return;
    const { uses, tree, script = this.surroundings.scriptOf?.(node.type) } = read(node, signature);
    if (script === undefined && tree === undefined) return uses.forEach(add);
    const by = { kind: 'node', node } as const;
    const mapped = entriesOf(node, signature, 'keyMap');
    const given = entriesOf(node, signature, 'keyValues');
    const throughMapping = new Set<string>();
    for (const { local, ...mention } of tree === undefined ? [] : this.namesOf(tree)) {
      const isKey = mention.of === 'key';
      const name = isKey ? mapped.get(mention.name) : undefined;
      if (typeof name === 'string') {
        add({ ...mention, name, by });
        throughMapping.add(name);
      } else if (!local && !(isKey && given.has(mention.name))) {
        add({ ...mention, by, inFile: tree });
      }
    }
    // The called tree knows better than the mapping whether a key is read or written.
    for (const use of uses) if (use.of !== 'key' || !throughMapping.has(use.name)) add(use);
    const { scriptAt } = this.surroundings;
    if (script === undefined || !scriptAt) return;
    for (const [inFile, named] of usesInScript(script, scriptAt)) {
      for (const mention of mentionsAmong(named)) add({ ...mention, by, inFile });
    }
  }
}
