import { ProblemError } from '../../document/problem';
import type { Node, NodeInfo, Template } from '../../engine/template';
import type { ScoredChild } from '../../engine/trace';
import { inertType } from '../../linker/game-types';
import { isTemplate, linkTree, type Linkage } from '../../linker/link';
import { readPack } from '../../linker/read';
import { DamageError } from '../../pack/cbor';
import type { Pack, PackedTree, PackedType } from '../../pack/format';
import { packedNodes } from '../../pack/walk';
import { EVENT_FIELDS, type AgentEvent, type ScoreRow } from '../wire/events';
import type { EventRow, Keyframe } from '../wire/messages';
import { keyId, type AgentState } from './agent-state';

/** The trees of a feed, linked with no behaviour, and the nodes that its numbers stand for. */
export class FeedTrees {
  private readonly byHash = new Map<string, { tree: PackedTree; pack: Pack }>();
  /** The node types that the game supplies, by name. */
  readonly gameTypes = new Map<string, PackedType>();
  private readonly templates: Template[] = [];
  private readonly nodes: { node: Node; template: Template }[] = [];
  /** The tree that is being linked. */
  private linking!: { tree: PackedTree; pack: Pack };
  private readonly linkage: Linkage = {
    dynamicTree: () => this.linking.tree,
    gameType: (name) => inertType(this.linking.pack.types.find((type) => type.name === name)!),
  };
  /**
   * Events that have nothing but a node, or a node and a status, are most of all events, so each exists
   * once. By the status or else the kind, and then by the node's number.
   */
  private readonly plainEvents = new Map<string, AgentEvent[]>(
    ['enter', 'service', 'refuse', 'success', 'failure', 'aborted'].map((name) => [name, []]),
  );

  constructor(private readonly mostNodes: number) {}

  get count(): number {
    return this.templates.length;
  }

  has(hash: string): boolean {
    return this.byHash.has(hash);
  }

  addPack(bytes: Uint8Array): void {
    try {
      const pack = readPack(bytes, 'pack');
      for (const tree of pack.trees) this.byHash.set(tree.hash, { tree, pack });
      for (const type of pack.types) this.gameTypes.set(type.name, type);
    } catch (error) {
      throw error instanceof ProblemError ? new DamageError(error.problems[0]!.message) : error;
    }
  }

  /** Links the next tree: an agent's own, or a dynamic subtree under the node of this number. */
  add(hash: string, caller: number | undefined): Template {
    const found = this.byHash.get(hash);
    if (!found) throw new DamageError(`No pack holds the tree with the hash "${hash}".`);
    const size = this.nodes.length + this.templates.length + packedNodes(found.tree.root).length;
    if (size > this.mostNodes) {
      throw new DamageError(`The feed's trees pass the limit of ${this.mostNodes} nodes.`);
    }
    this.linking = found;
    const linked = caller === undefined ? linkTree(found.tree, this.linkage) : this.nest(caller);
    if (!isTemplate(linked)) throw new DamageError(linked.message);
    this.templates.push(linked);
    for (const node of linked.nodes) this.nodes.push({ node, template: linked });
    return linked;
  }

  template(number: number): Template {
    const template = this.templates[number];
    if (!template) throw new DamageError(`There is no tree ${number}.`);
    return template;
  }

  node(number: number): NodeInfo {
    return this.find(number).node.info;
  }

  numberOf(info: NodeInfo): number {
    return this.nodes.findLastIndex(({ node }) => node.info === info);
  }

  eventOf(row: EventRow): AgentEvent {
    const isExit = row[0] === 'exit';
    const plain = this.plainEvents.get(isExit ? (row[3] as string) : row[0]);
    const more = row[isExit ? 4 : 3] ?? null;
    return plain && more === null ? (plain[row[2] as number] ??= this.read(row)) : this.read(row);
  }

  stateOf({ tree, stopped, running, timers, keys }: Keyframe): AgentState {
    return {
      template: this.template(tree),
      stopped,
      running: new Set(running.map((node) => this.node(node))),
      timers: new Map(timers.map(([node, due]) => [this.node(node), due])),
      keys: new Map(keys.map((key) => [keyId(key.name, key.role), key])),
    };
  }

  private read(row: EventRow): AgentEvent {
    const event: Record<string, unknown> = { event: row[0] };
    let at = 2;
    for (const [member, field] of EVENT_FIELDS.get(row[0])!) {
      const item = row[at++];
      if (field === 'value') event[member] = (item as unknown[])[0];
      else if (item === null || item === undefined) continue;
      else if (field === 'scores')
        event[member] = (item as ScoreRow[]).map((it) => this.scored(it));
      else event[member] = field === 'node' || field === 'node?' ? this.node(item as number) : item;
    }
    return event as unknown as AgentEvent;
  }

  private scored([score, weight, factors, out, refusal]: ScoreRow): ScoredChild {
    const refusedBy = typeof refusal === 'number' ? this.node(refusal) : undefined;
    return { score, weight, factors, out, refusedBy };
  }

  private find(number: number) {
    const found = this.nodes[number];
    if (!found) throw new DamageError(`There is no node ${number}.`);
    return found;
  }

  private nest(caller: number) {
    const { node, template } = this.find(caller);
    if (!node.nests) throw new DamageError(`Node ${caller} runs no dynamic subtree.`);
    const { length } = template.nested;
    const index = template.nest(node, this.linking.tree.path);
    if (typeof index !== 'number') return index;
    if (index < length) throw new DamageError(`Node ${caller} has that tree under it already.`);
    return template.nested[index]!;
  }
}
