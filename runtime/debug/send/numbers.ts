import type { Node, NodeInfo, Template } from '../../engine/template';
import type { Engine } from '../../engine/world';
import { packedTypeOf } from '../../linker/game-types';
import { writePack } from '../../pack/file';
import type { PackedBranch, PackedNode } from '../../pack/format';
import { callsHeadedBy } from '../wire/calls';
import type { FeedMessage } from '../wire/messages';

interface Numbered {
  readonly tree: number;
  /** The number of its first node. */
  readonly first: number;
}

/** Gives a world's trees and nodes their numbers in the feed, and tells of each tree when it is first met. */
export class Numbers {
  /** The hashes of the trees that the debugger has already. */
  known: ReadonlySet<string> = new Set();
  private readonly templates = new WeakMap<Template, Numbered>();
  private readonly nodes = new WeakMap<NodeInfo, { number: number; node: Node }>();
  private readonly infos: NodeInfo[] = [];
  /** How many of a template's dynamic subtrees have numbers. */
  private readonly nestedCounts = new WeakMap<Template, number>();
  private readonly editions = new WeakMap<object, Map<string, Numbered>>();
  private readonly underCallers = new Map<string, Numbered>();
  private trees = 0;

  constructor(
    private readonly world: Engine,
    private readonly tell: (message: FeedMessage) => void,
    private readonly edition: () => object | undefined,
  ) {}

  /** Takes in the templates that are in use now. */
  update(): void {
    for (const template of this.world.users.keys()) this.ofTree(template);
  }

  /** Of an agent's own template. */
  ofTree(template: Template): number {
    const { tree } = this.templates.get(template) ?? this.add(template, undefined);
    const { nested } = template;
    for (let i = this.nestedCounts.get(template) ?? 0; i < nested.length; i++) {
      let caller = nested[i]!.nodes[0]!.info.via!;
      while (!this.nodes.has(caller)) caller = caller.via!;
      this.nestedCounts.set(template, i + 1);
      this.add(nested[i]!, this.ofNode(caller));
    }
    return tree;
  }

  ofNode(info: NodeInfo): number {
    return this.find(info).number;
  }

  nodeOf(info: NodeInfo): Node {
    return this.find(info).node;
  }

  infoOf(number: number): NodeInfo | undefined {
    return this.infos[number];
  }

  /** The node, and the Subtree calls that it stands for. */
  withCalls(info: NodeInfo): NodeInfo[] {
    if (!info.via) return [info];
    return [info, ...callsHeadedBy(this.nodeOf(info), (call) => this.nodes.has(call))];
  }

  private find(info: NodeInfo) {
    const known = this.nodes.get(info);
    if (known) return known;
    this.update();
    return this.nodes.get(info)!;
  }

  /** A replay compiles a reload's trees anew, and they keep the numbers that they had the first time. */
  private add(template: Template, caller: number | undefined): Numbered {
    const earlier = caller === undefined ? this.ofEdition() : this.underCallers;
    const key = `${caller} ${template.packed.hash}`;
    const isNew = !earlier.has(key);
    if (isNew) earlier.set(key, { tree: this.trees++, first: this.infos.length });
    const numbered = earlier.get(key)!;
    this.templates.set(template, numbered);
    for (const node of template.nodes) {
      this.nodes.set(node.info, { number: numbered.first + node.index, node });
      if (isNew) this.infos.push(node.info);
    }
    if (!isNew) return numbered;
    const { hash } = template.packed;
    if (!this.known.has(hash)) this.tell({ type: 'pack', bytes: packOf(template) });
    this.tell({ type: 'tree', hash, caller });
    return numbered;
  }

  private ofEdition(): Map<string, Numbered> {
    const edition = this.edition() ?? {};
    if (!this.editions.has(edition)) this.editions.set(edition, new Map());
    return this.editions.get(edition)!;
  }
}

function packOf({ packed, gameTypes }: Template): Uint8Array {
  const tree = { ...packed, root: packed.root && declaredOnly(packed.root) };
  const types = [...gameTypes.values()].map(packedTypeOf);
  return writePack({ types, trees: [tree], calledOnly: [], scripts: [] });
}

/** A pack's file holds no undeclared parameters. */
function declaredOnly(branch: PackedBranch): PackedBranch {
  const bare = <N extends PackedNode>(node: N): N => ({ ...node, undeclared: undefined });
  return {
    ...bare(branch),
    decorators: branch.decorators?.map(bare),
    services: branch.services?.map(bare),
    children: branch.children?.map(declaredOnly),
  };
}
