import { withDefaults } from '../document/signature';
import { traitsOf, type NodeTraits } from '../document/traits';
import { branchesOf, nodesOf, type Params } from '../document/tree';
import type { TreeDocument, TreeNode } from '../document/tree';
import { addressOf, type Node, type NodeInfo, type Template } from '../engine/template';
import { namesIn } from '../expression/uses';
import type { NodeGuide } from '../nodes/guide';
import { nodeTitle } from '../nodes/node-title';
import type { NodeRef } from './protocol';
import type { Target } from './target';

type Trees = Readonly<Record<string, TreeDocument>>;

const addresses = new WeakMap<NodeInfo, string>();
const sourcesByTree = new WeakMap<TreeDocument, Map<string, TreeNode>>();

/** Names one of an agent's nodes, before and after a reload. */
export function placeOf(info: NodeInfo): string {
  let address = addresses.get(info);
  if (address === undefined) addresses.set(info, (address = `${info.tree}\n${addressOf(info)}`));
  return address;
}

export function callsOf({ via }: NodeInfo): string[] {
  return via ? [...callsOf(via), via.id] : [];
}

export function refOf(info: NodeInfo): NodeRef {
  return { tree: info.tree, node: info.id, calls: callsOf(info) };
}

export function sourceIn(tree: TreeDocument | undefined, id: string): TreeNode | undefined {
  if (tree && !sourcesByTree.has(tree)) {
    sourcesByTree.set(tree, new Map([...nodesOf(branchesOf(tree))].map((it) => [it.id, it])));
  }
  return tree && sourcesByTree.get(tree)!.get(id);
}

const isStacked = ({ info, children }: Node) =>
  children.length > 0 && (info.kind === 'condition' || info.kind === 'decorator');

/** A branch's decorators from this one down, then its composite or task. */
export function chainOf(top: Node): Node[] {
  return isStacked(top) ? [top, ...chainOf(top.children[0]!)] : [top];
}

export function baseOf(node: Node): Node {
  return isStacked(node) ? baseOf(node.children[0]!) : node;
}

/** The outermost decorator of the branch that this node is, decorates or serves. */
export function topOf(node: Node): Node {
  const { parent, info } = node;
  return parent && (info.kind === 'service' || isStacked(parent)) ? topOf(parent) : node;
}

/** Finds, for a node that an event names, its place in its template and its words. */
export class Atlas {
  private readonly nodes = new WeakMap<NodeInfo, Node>();
  /** A node is described by the trees that it was compiled from, also after a reload. */
  private readonly origins = new WeakMap<NodeInfo, Trees>();
  private readonly titles = new WeakMap<NodeInfo, string>();
  private readonly ownNames = new Map<string, string>();
  private readonly learned = new WeakSet<Template>();

  constructor(private readonly target: Pick<Target<unknown>, 'world' | 'trees' | 'guides'>) {}

  /** Takes in the templates that are in use now. */
  learn(): void {
    for (const own of this.target.world.users.keys()) {
      for (const template of [own, ...own.nested]) {
        if (this.learned.has(template)) continue;
        this.learned.add(template);
        const trees = this.target.trees();
        for (const { name, ownName } of template.keys)
          if (ownName) this.ownNames.set(name, ownName);
        for (const node of template.nodes) {
          this.nodes.set(node.info, node);
          for (let info = node.info as NodeInfo | undefined; info; info = info.via) {
            if (!this.origins.has(info)) this.origins.set(info, trees);
          }
        }
      }
    }
  }

  /** Nothing for the call of a spliced subtree, which leaves no node. */
  nodeOf(info: NodeInfo): Node | undefined {
    if (!this.origins.has(info)) this.learn();
    return this.nodes.get(info);
  }

  /** The spliced calls, innermost first, that start and end with this node. */
  callsHeadedBy(info: NodeInfo): NodeInfo[] {
    const calls = [];
    const node = info.via && info.kind !== 'service' ? this.nodeOf(info) : undefined;
    const outer = node?.parent?.info.via;
    for (let via = node && info.via; via && via !== outer && !this.nodeOf(via); via = via.via) {
      calls.push(via);
    }
    return calls;
  }

  /** The composite above a branch, or the dynamic subtree that runs it. */
  above(top: Node): Node | undefined {
    let { via } = top.info;
    while (!top.parent && via && !this.nodeOf(via)) via = via.via;
    return top.parent ?? (via && this.nodeOf(via));
  }

  /** Below zero if the walk comes to `a` before `b`, through dynamic subtrees too. */
  order(a: Node, b: Node): number {
    const wayTo = (node: Node): number[] => {
      let top = node;
      while (top.parent) top = top.parent;
      const caller = this.above(top);
      return [...(caller ? wayTo(caller) : []), node.index];
    };
    const [first, second] = [wayTo(a), wayTo(b)];
    const fork = first.findIndex((index, depth) => index !== second[depth]);
    return fork < 0 ? first.length - second.length : first[fork]! - (second[fork] ?? -1);
  }

  /** The card that stands for a branch where its parent is drawn. */
  cardOf(node: Node): NodeInfo {
    const chain = chainOf(topOf(node));
    const [call] = chain.flatMap(({ info }) => this.callsHeadedBy(info).slice(-1));
    return call ?? chain.at(-1)!.info;
  }

  /** The trees as they were when this node was compiled. */
  treesOf(info: NodeInfo): Trees {
    this.nodeOf(info);
    return this.origins.get(info) ?? this.target.trees();
  }

  /** A subtree's private key is filed under the ids of its call, and shown without them. */
  keyTitle(name: string): string {
    return this.ownNames.get(name) ?? name;
  }

  guideOf(info: NodeInfo): NodeGuide | undefined {
    return this.target.guides.get(info.type);
  }

  traitsOf(info: NodeInfo): NodeTraits {
    return traitsOf(this.guideOf(info)?.node);
  }

  /** A task that does something itself. A dynamic subtree only holds the tasks that do. */
  isWork(info: NodeInfo): boolean {
    return info.kind === 'task' && this.traitsOf(info).calls !== 'dynamic';
  }

  paramsOf(info: NodeInfo): Params {
    const written = sourceIn(this.treesOf(info)[info.tree], info.id)?.params ?? {};
    const guide = this.guideOf(info);
    return guide ? withDefaults(guide.node, written) : written;
  }

  /** The names on the blackboard of the keys that decide a node's answer. */
  keysReadBy(info: NodeInfo): string[] {
    const node = this.nodeOf(info);
    if (node?.isCondition) return node.reads.map((key) => key.name);
    const params = this.paramsOf(info);
    const specs = Object.entries(this.guideOf(info)?.node.params ?? {});
    const names = specs.flatMap(([name, spec]) => {
      const value = params[name];
      if (typeof value !== 'string' || value === '') return [];
      if (spec.type === 'expression') return this.keysIn(value, info);
      const read = spec.type === 'key' && spec.access !== 'write';
      return read ? [node?.aliases?.get(value)?.name ?? value] : [];
    });
    return [...new Set(names)];
  }

  /** The expression that a node tests, if it has one. */
  expressionOf(info: NodeInfo): string {
    const { expression } = this.paramsOf(info);
    return typeof expression === 'string' ? expression : '';
  }

  keysIn(expression: string, info: NodeInfo): string[] {
    const aliases = this.nodeOf(info)?.aliases;
    const keys = namesIn(expression).filter((use) => use.of === 'key');
    return [...new Set(keys.map(({ name }) => aliases?.get(name)?.name ?? name))];
  }

  /** Whether a node's answer may turn on where entities stand. */
  seesPositions(info: NodeInfo, isEntity: (key: string) => boolean): boolean {
    const guide = this.guideOf(info);
    const params = this.paramsOf(info);
    const aliases = this.nodeOf(info)?.aliases;
    // A place that is left out means the agent.
    const moves = (key: unknown) =>
      typeof key !== 'string' || isEntity(aliases?.get(key)?.name ?? key);
    const places = Object.entries(guide?.node.params ?? {}).filter(
      ([, spec]) =>
        spec.type === 'key' && spec.accepts?.includes('entity') && spec.accepts.includes('vec2'),
    );
    return guide?.seesWorld === true || places.some(([name]) => moves(params[name]));
  }

  /** Its name, or else what tells it best from its neighbours. */
  titleOf(info: NodeInfo): string {
    if (info.name) return info.name;
    if (!this.titles.has(info))
      this.titles.set(info, nodeTitle(info, this.paramsOf(info), this.guideOf(info)));
    return this.titles.get(info)!;
  }
}
