import { MAX_LEVELS } from '../../document/limits';
import { isBinding } from '../../document/signature';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { namesIn } from '../../expression/uses';
import { isVectorType, zeroOf, type KeyType, type Value } from '../../expression/values';
import type { ProjectView } from '../shared/format';
import { hasQuirk, markOf } from '../shared/origin';
import { isTest } from '../shared/tree-writer';

// Here every key has its starting value from the spawn on, and a subtree shares all but its local
// keys. There nothing is declared, and each call has a blackboard of its own. So export works out
// which tree each key belongs to, and lets that tree give the key its value.

/** A key as one tree sees it, whether that tree names it or only the trees that it calls. */
export interface SeenKey {
  /** From its first declaration, which is the one that counts. Missing where there is none. */
  readonly type?: KeyType;
  readonly start?: Value;
  /** It is declared local in this very tree. */
  readonly isLocal?: boolean;
  /** A script reaches it as `@name`, so no call has to share it. */
  readonly isRooted?: boolean;
  /** A node of this tree that reads it in a script, or calls a tree that does. */
  readonly reader?: TreeNode;
}

/** The quirk of an imported key that a script reads, which is as safe as it was at home. */
export const READ_UNSET = 'read unset';

/** What a private key must start as. The game cannot write it first, so a script needs its zero. */
export function privateStart({ type, start, reader }: SeenKey): Value | undefined {
  const hasZero = type && type !== 'entity' && !isVectorType(type);
  return start ?? (reader && hasZero ? zeroOf(type) : undefined);
}

export function callParams({ params = {} }: TreeNode) {
  return {
    path: String(params.tree),
    keys: new Map(Object.entries((params.keys ?? {}) as Record<string, string>)),
    values: new Map(Object.entries((params.values ?? {}) as Record<string, Value>)),
  };
}

export class KeyPlan {
  private static readonly plans = new WeakMap<ProjectView, KeyPlan>();
  private readonly seen = new Map<TreeDocument, Map<string, SeenKey>>();
  private readonly calls = new Map<TreeDocument, TreeNode[]>();
  private readonly given = new Map<TreeDocument, Map<TreeDocument, Set<string>>>();
  private depth = 0;

  private constructor(private readonly project: ProjectView) {}

  /** All the trees that are written from one view of a project share a plan. */
  static of(project: ProjectView): KeyPlan {
    if (!KeyPlan.plans.has(project)) KeyPlan.plans.set(project, new KeyPlan(project));
    return KeyPlan.plans.get(project)!;
  }

  /** The trees that `main` calls, directly or not, each with the keys that some call maps or values. */
  givenTo(main: TreeDocument): ReadonlyMap<TreeDocument, ReadonlySet<string>> {
    if (this.given.has(main)) return this.given.get(main)!;
    this.keysOf(main);
    const given = new Map([[main, new Set<string>()]]);
    for (const tree of given.keys()) {
      for (const { path, keys, values } of this.calls.get(tree)?.map(callParams) ?? []) {
        const callee = this.project.tree(path);
        if (callee)
          given.set(
            callee,
            new Set([...(given.get(callee) ?? []), ...keys.keys(), ...values.keys()]),
          );
      }
    }
    given.delete(main);
    this.given.set(main, given);
    return given;
  }

  keysOf(tree: TreeDocument | undefined): ReadonlyMap<string, SeenKey> {
    if (!tree || this.depth > MAX_LEVELS) return new Map();
    if (this.seen.has(tree)) return this.seen.get(tree)!;
    const keys = new Map<string, SeenKey>();
    this.seen.set(tree, keys);
    this.calls.set(tree, []);

    const declared = new Map(tree.keys.map((key) => [key.name, key]));
    const isKey = (name: string) =>
      !/^(enum|implied)$/.test(markOf(declared.get(name), 'btcpp', 'role') ?? '');
    for (const key of tree.keys.filter(({ name }) => isKey(name))) {
      const { name, type, value, local } = key;
      const isRooted = markOf(key, 'btcpp', 'role') === 'root';
      keys.set(name, { type, start: value ?? undefined, isLocal: local, isRooted });
    }
    const add = (name: string, key: SeenKey) => {
      const known = keys.get(name);
      if (isKey(name))
        keys.set(name, { ...(known?.type ? known : key), reader: known?.reader ?? key.reader });
    };

    this.depth++;
    for (const node of this.liveNodes(tree.root)) {
      const { named, scripted } = this.keysNamedBy(node);
      for (const name of named) add(name, {});
      for (const name of scripted) {
        const key = declared.get(name);
        add(name, key && hasQuirk(tree, 'btcpp', key, READ_UNSET) ? {} : { reader: node });
      }
      if (node.type !== 'Subtree') continue;
      const call = callParams(node);
      const callee = this.project.tree(call.path);
      this.calls.get(tree)!.push(node);
      for (const [name, key] of this.keysOf(callee)) {
        const target = call.keys.get(name);
        if (!target && (key.isLocal || call.values.has(name))) continue;
        add(target ?? name, { ...key, isLocal: false, reader: key.reader && node });
      }
    }
    this.depth--;
    return keys;
  }

  /** The nodes that may run, in the order in which the compiler meets them. */
  *liveNodes(top: TreeNode | undefined): Generator<TreeNode> {
    const waiting = top ? [top] : [];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const kind = this.project.types.get(node.type)?.kind;
      if (!node.disabled) yield node;
      else if (kind === 'task' || kind === 'composite') continue;
      for (const each of [...(node.decorators ?? []), ...(node.children ?? [])].reverse())
        waiting.push(each);
    }
  }

  /** `scripted` are those that its script will read; `named` are any others. */
  keysNamedBy(node: TreeNode): { named: string[]; scripted: string[] } {
    const { type, params = {} } = node;
    const [named, scripted]: [string[], string[]] = [[], []];
    for (const [name, spec] of Object.entries(this.project.types.get(type)?.params ?? {})) {
      const value = params[name];
      if (isBinding(value)) (spec.type === 'value' ? scripted : named).push(value.key);
      else if (typeof value !== 'string') continue;
      else if (spec.type === 'expression')
        namesIn(value, spec.perItem !== undefined).forEach((it) => scripted.push(it.name));
      else if (spec.type === 'key') (isTest(node) ? scripted : named).push(value);
    }
    return { named, scripted };
  }
}
