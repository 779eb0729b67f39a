import { withDefaults } from '../../document/signature';
import { traitsOf, type NodeTraits } from '../../document/traits';
import { branchesOf, nodesOf, type Params } from '../../document/tree';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { addressOf, type Node, type NodeInfo, type Template } from '../../engine/template';
import { namesIn } from '../../expression/uses';
import type { Guides, NodeGuide } from '../../nodes/guide';
import { nodeTitle } from '../../nodes/node-title';
import { OPERATIONS } from '../../nodes/operations';
import type { PackedBranch, PackedCall, PackedNode } from '../../pack/format';
import { packedNodes } from '../../pack/walk';
import type { NodeRef } from '../protocol';
import { callsHeadedBy } from '../wire/calls';
import { unpackParams } from './packed-params';

/** Trees' files, by path. */
export type Documents = Readonly<Record<string, TreeDocument>>;

/** Where a node, or the call of a spliced subtree, comes from. */
interface Origin {
  readonly template: Template;
  /** A node is described by the files that it was compiled from, also after a reload. */
  readonly documents: Documents | undefined;
  readonly packed: PackedNode | PackedCall;
  readonly node?: Node;
}

const addresses = new WeakMap<NodeInfo, string>();
const sourcesByTree = new WeakMap<TreeDocument, Map<string, TreeNode>>();

/** Names one of an agent's nodes, before and after a reload. */
export function placeOf(info: NodeInfo): string {
  let address = addresses.get(info);
  if (address === undefined) addresses.set(info, (address = `${info.tree}\n${addressOf(info)}`));
  return address;
}

/** Whether two events name one node. It has another `NodeInfo` in each version of its tree. */
export function isSameNode(a: NodeInfo, b: NodeInfo): boolean {
  return a === b || placeOf(a) === placeOf(b);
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

/** Whether a node is this other one or stands under it, in one template. */
export function isWithin(inner: Node | undefined, outer: Node): boolean {
  return inner !== undefined && (inner === outer || isWithin(inner.parent, outer));
}

/** A node and all under it, services too, in pre-order. */
export function nodesUnder(top: Node): Node[] {
  return [top, ...top.services, ...top.children.flatMap(nodesUnder)];
}

/** Finds, for a node that an event names, its place in its template and its words. */
export class NodeIndex {
  private readonly origins = new Map<NodeInfo, Origin>();
  private readonly titles = new Map<NodeInfo, string>();
  private readonly events = new WeakMap<Template, { name: unknown; isHeard: boolean }[]>();
  private readonly ownNames = new Map<string, string>();

  constructor(private readonly guides: () => Guides) {}

  add(template: Template, documents: Documents | undefined): void {
    for (const { name, ownName } of template.keys) if (ownName) this.ownNames.set(name, ownName);
    const { root, calls } = template.packed;
    packedNodes(root).forEach((packed, index) => {
      const node = template.nodes[index]!;
      this.origins.set(node.info, { template, documents, packed, node });
      let [via, call] = [node.info.via, calls[packed.call ?? -1]];
      for (; call && !this.origins.has(via!); [via, call] = [via!.via, calls[call.call ?? -1]]) {
        this.origins.set(via!, { template, documents, packed: call });
      }
    });
  }

  /** Nothing for the call of a spliced subtree, which leaves no node. */
  nodeOf(info: NodeInfo): Node | undefined {
    return this.origins.get(info)?.node;
  }

  /** A composite's children as the pack has them, with their ids, weights and scores. */
  childrenOf(info: NodeInfo): readonly PackedBranch[] {
    return (this.origins.get(info)?.packed as PackedBranch | undefined)?.children ?? [];
  }

  /** The spliced calls, innermost first, that start and end with this node. */
  callsHeadedBy(info: NodeInfo): NodeInfo[] {
    const node = info.via && this.nodeOf(info);
    return node ? callsHeadedBy(node, (call) => this.nodeOf(call) !== undefined) : [];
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
      const caller = this.above(this.origins.get(node.info)!.template.nodes[0]!);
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

  /** The files as they were when this node was compiled, if the editor had them. */
  documentsOf(info: NodeInfo): Documents | undefined {
    return this.origins.get(info)?.documents;
  }

  /** A subtree's private key is filed under the ids of its call, and shown without them. */
  keyTitle(name: string): string {
    return this.ownNames.get(name) ?? name;
  }

  guideOf(info: NodeInfo): NodeGuide | undefined {
    const [guides, packed] = [this.guides(), this.origins.get(info)?.packed];
    // A team's type that the editor lacks is described as the operation that it runs.
    return guides.get(info.type) ?? guides.get((packed && 'op' in packed && packed.op) || '');
  }

  traitsOf(info: NodeInfo): NodeTraits {
    return traitsOf(this.guideOf(info)?.node);
  }

  /** A task that does something itself. A dynamic subtree only holds the tasks that do. */
  isWork(info: NodeInfo): boolean {
    return info.kind === 'task' && !this.nodeOf(info)?.nests;
  }

  /** Why a task fails, where its parameters tell that. A test with no name is called by its expression, which says it all. */
  failsBecause(info: NodeInfo): string | undefined {
    if (!info.name && this.traitsOf(info).tests) return undefined;
    return this.guideOf(info)?.failsBecause?.(this.paramsOf(info));
  }

  paramsOf(info: NodeInfo): Params {
    const source = sourceIn(this.documentsOf(info)?.[info.tree], info.id);
    const written = (source ? source.params : this.unpackedParamsOf(info)) ?? {};
    const guide = this.guideOf(info);
    return guide ? withDefaults(guide.node, written) : written;
  }

  /** The names on the blackboard of the keys that decide a node's answer. */
  keysReadBy(info: NodeInfo): string[] {
    const node = this.nodeOf(info);
    if (node?.isCondition) return node.reads.flatMap((key) => (key.role === 'key' ? key.name : []));
    const params = this.paramsOf(info);
    const specs = Object.entries(this.guideOf(info)?.node.params ?? {});
    const names = specs.flatMap(([name, spec]) => {
      const value = params[name];
      if (typeof value !== 'string' || value === '') return [];
      if (spec.type === 'expression') return this.keysIn(value, info, spec.perItem !== undefined);
      const read = spec.type === 'key' && spec.access !== 'write';
      return read ? [node?.aliases?.get(value)?.name ?? value] : [];
    });
    return [...new Set(names)];
  }

  /** The same for the keys that its parameters say that it writes. What a script writes is not among them. */
  keysWrittenBy(info: NodeInfo): string[] {
    const [params, aliases] = [this.paramsOf(info), this.nodeOf(info)?.aliases];
    return Object.entries(this.guideOf(info)?.node.params ?? {}).flatMap(([name, spec]) => {
      const value = params[name];
      const writes = spec.type === 'key' && spec.access !== 'read' && typeof value === 'string';
      return writes && value !== '' ? (aliases?.get(value)?.name ?? value) : [];
    });
  }

  /** The events that a tree and its dynamic subtrees listen for or, with `named`, send as well. */
  eventsOf(template: Template, which: 'heard' | 'named'): string[] {
    const names = [template, ...template.nested].flatMap((each) => {
      if (!this.events.has(each)) {
        const uses = each.nodes.flatMap(({ info }) => {
          const { event, transitions } = this.paramsOf(info);
          const triggers = Array.isArray(transitions) ? (transitions as { on?: unknown }[]) : [];
          const isHeard = !this.traitsOf(info).event?.startsWith('sends');
          return [{ name: event, isHeard }, ...triggers.map(({ on }) => ({ name: on, isHeard }))];
        });
        const rules = [...each.events.keys()].map((name) => ({ name, isHeard: true }));
        this.events.set(each, [...rules, ...uses.filter(({ name }) => name)]);
      }
      return this.events.get(each)!.filter(({ isHeard }) => isHeard || which === 'named');
    });
    return [...new Set(names.map(({ name }) => name))].filter((name) => typeof name === 'string');
  }

  /** The expression that a node tests, if it has one. */
  expressionOf(info: NodeInfo): string {
    const { expression } = this.paramsOf(info);
    return typeof expression === 'string' ? expression : '';
  }

  keysIn(expression: string, info: NodeInfo, perItem = false): string[] {
    const aliases = this.nodeOf(info)?.aliases;
    const keys = namesIn(expression, perItem).filter((use) => use.of === 'key' && !use.isElsewhere);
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

  /** The same for a node of a file that is in no template. */
  titleOfSource(source: TreeNode): string {
    return nodeTitle(source, source.params, this.guides().get(source.type));
  }

  private unpackedParamsOf(info: NodeInfo): Params | undefined {
    const { template, packed } = this.origins.get(info) ?? {};
    if (!template || !packed) return undefined;
    if (!('args' in packed)) return { tree: packed.tree };
    const type = packed.op ? OPERATIONS.get(packed.op) : template.gameTypes.get(packed.type);
    return unpackParams(template.packed, packed, type?.params ?? {});
  }
}
