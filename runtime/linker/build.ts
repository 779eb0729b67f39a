import { own } from '../document/json/shape';
import { isDecoratorKind, type NodeKind } from '../document/signature';
import { Amount } from '../engine/behaviour';
import type { Behaviour, ConditionBehaviour, ServiceBehaviour } from '../engine/behaviour';
import type { Slot } from '../engine/key-table';
import { HOLDERS, LISTENERS, NESTING, Node, OBSERVERS, SERVICES } from '../engine/template';
import type { NodeInfo } from '../engine/template';
import type { CheckSite, NodeType, Site } from '../nodes/node-type';
import { FAIL, OPERATIONS } from '../nodes/operations';
import { DamageError } from '../pack/cbor';
import type { KeyArg, PackedBranch, PackedNode, PackedTree } from '../pack/format';
import { isKeyArg, linkArg, linkFactors } from './args';
import type { LinkedKeys } from './keys';

type Built = Partial<Behaviour & ConditionBehaviour & ServiceBehaviour>;
type Args = Record<string, unknown>;

/** What a node asks of the instance's block. */
export interface Needs {
  readonly bytes: number;
  readonly lastingBytes: number;
}

/** One use of a tree's file: the top tree, or one call of a subtree. */
interface Scope {
  readonly tree: string;
  readonly via: NodeInfo | undefined;
  readonly aliases: ReadonlyMap<string, Slot> | undefined;
}

/** Makes the engine's nodes, in pre-order, with everything but their places in the block. */
export class Builder {
  readonly nodes: Node[] = [];
  /** By node index. */
  readonly needs: Needs[] = [];
  readonly gameTypes = new Map<string, NodeType>();
  /** The types for which the game has no code, with their kinds. The tree cannot run with any. */
  readonly lacking = new Map<string, NodeKind>();
  /** The longest chain of nodes. */
  depth = 0;
  /** The top tree's, and then each call's. */
  private readonly scopes: Scope[];

  constructor(
    tree: PackedTree,
    via: NodeInfo | undefined,
    private readonly keys: LinkedKeys,
    private readonly gameType: (name: string) => NodeType | undefined,
  ) {
    this.scopes = [{ tree: tree.path, via, aliases: keys.aliases }];
    for (const call of tree.calls) {
      const outer = this.scopeOf(call).aliases;
      const own = call.keys.map(({ name, key }) => [name, keys.at(key)] as const);
      const aliases = own.length === 0 ? outer : new Map([...(outer ?? []), ...own]);
      this.scopes.push({ tree: call.tree, via: this.infoOf({ ...call, kind: 'task' }), aliases });
    }
    if (tree.root) this.branch(tree.root, 0);
  }

  /** Gives the top of the branch's stack. */
  private branch(branch: PackedBranch, depth: number): Node {
    const { decorators = [], services = [], children = [] } = branch;
    const stack = decorators.map((decorator) => this.node(decorator));
    const base = this.node(branch, children);
    const chain = [...stack, base];
    const top = chain[0]!;
    this.depth = Math.max(this.depth, depth + chain.length);
    if (services.length > 0) {
      base.services = services.map((service) => this.node(service));
      for (const service of base.services) service.parent = base;
      base.holds |= SERVICES;
    }
    if (children.length > 0) {
      base.children = children.map((child) => this.branch(child, depth + chain.length));
      base.observedChildren = base.children.flatMap((child, i) =>
        child.observers.length > 0 ? i : [],
      );
      if (base.observedChildren.length > 0) base.holds |= OBSERVERS;
      if (base.childEntered) base.children.forEach((child, i) => reportEntry(child, base, i));
    }
    if (stack.length > 0) {
      stack.forEach((node, i) => (node.children = [chain[i + 1]!]));
      base.timers = stack.flatMap((node) => node.timer ?? []);
      top.stack = stack.slice(0, stack.findLastIndex((node) => node.isCondition) + 1);
      top.observers = stack.filter((node) => node.abortsSelf || node.abortsLower);
    }
    for (const node of chain.reverse()) {
      for (const child of node.children) {
        child.parent = node;
        node.holds |= child.holds;
      }
    }
    return top;
  }

  private node(packed: PackedNode, children: readonly PackedBranch[] = []): Node {
    const type = packed.kind === 'composite' && children.length === 0 ? FAIL : this.typeOf(packed);
    const args: Args = {};
    for (const [name, spec] of Object.entries(type.params)) {
      if (name !== '__proto__') args[name] = linkArg(spec, own(packed.args, name), this.keys);
    }
    const reads = new Set(packed.reads?.map((key) => this.keys.at(key)));
    const site = this.siteOf(packed, children, reads);
    type.check?.(args as never, site);
    const built: Built = type.build(args as never, site);

    const node = new Node(this.infoOf(packed), this.scopeOf(packed).aliases);
    node.index = this.nodes.push(node) - 1;
    this.needs.push({ bytes: built.bytes ?? 0, lastingBytes: built.lastingBytes ?? 0 });
    takeBehaviour(node, built);
    if (node.isCondition) setUpCondition(node, args, [...reads]);
    else {
      for (const [name, arg] of Object.entries(args)) {
        if (arg instanceof Amount && arg.key)
          node.bound = [...node.bound, Object.assign(arg, { name })];
      }
    }
    if (packed.kind === 'service') {
      node.interval = args.interval as Amount;
      node.deviation = args.deviation as Amount;
    }
    return node;
  }

  private typeOf({ op, type, kind }: PackedNode): NodeType {
    if (op !== undefined) return OPERATIONS.get(op)!;
    const supplied = this.gameTypes.get(type) ?? this.gameType(type);
    if (supplied) this.gameTypes.set(type, supplied);
    else this.lacking.set(type, kind);
    return supplied ?? FAIL;
  }

  private siteOf(
    packed: PackedNode,
    children: readonly PackedBranch[],
    reads: Set<Slot>,
  ): CheckSite & Site {
    const { keys } = this;
    const { aliases, tree } = this.scopeOf(packed);
    return {
      // A pack does not say whether a child was a Subtree call, which counts as a task. The
      // compiler has checked that already.
      children: children.map(({ id, state = id, weight = 1, scores = [] }) => ({
        id: state,
        weight: isKeyArg(weight) ? new Amount(0, keys.at(weight.key)) : new Amount(weight),
        factors: linkFactors(scores, keys),
        isTask: true,
      })),
      undeclared: packed.undeclared ?? {},
      keyName(param) {
        const arg = own(packed.args, param);
        const nameOf = ({ key, name }: KeyArg) => name ?? keys.at(key).name;
        return isKeyArg(arg) ? nameOf(arg) : (arg as KeyArg[]).map(nameOf);
      },
      error(_code, message) {
        throw new DamageError(`Node "${packed.id}" of ${tree} cannot run. ${message}`);
      },
      reads: (name) => void reads.add(aliases?.get(name) ?? keys.named(name)),
      timer: () => keys.at(packed.timer!),
      token() {
        reads.add(keys.at(packed.token!));
        return keys.at(packed.token!);
      },
    };
  }

  private scopeOf({ call = -1 }: Pick<PackedNode, 'call'>): Scope {
    return this.scopes[call + 1]!;
  }

  private infoOf(origin: Omit<PackedNode, 'args'>): NodeInfo {
    const { id, type, kind, name } = origin;
    const { tree, via } = this.scopeOf(origin);
    return { tree, id, type, kind, name, via };
  }
}

/** Wraps the `enter` of the node under this stack, so that the other nodes pay nothing for it. */
function reportEntry(top: Node, parent: Node, child: number): void {
  let base = top;
  while (isDecoratorKind(base.info.kind) && base.children[0]) base = base.children[0];
  const { enter } = base;
  base.enter = (run, at, node) => {
    parent.childEntered!(run, parent, child);
    enter?.(run, at, node);
  };
}

function takeBehaviour(node: Node, built: Built): void {
  node.tick = built.tick;
  node.test = built.test;
  node.run = built.run;
  node.enter = built.enter;
  node.exit = built.exit;
  node.resume = built.resume;
  node.restart = built.restart;
  node.childEntered = built.childEntered;
  node.decideHold = built.decideHold;
  node.onEvent = built.onEvent;
  node.dueAt = built.dueAt;
  node.duration = built.duration;
  node.release = built.release;
  node.tuned = built.tuned;
  node.fields = built.fields;
  node.lastingFields = built.lastingFields;
  node.loaded = built.loaded;
  node.unsaved = built.unsaved;
  node.dropped = built.dropped;
  node.bytes = built.bytes ?? 0;
  node.timer = built.timer;
  node.runs = built.runs ?? 'inTurn';
  node.nests = built.nests ?? false;
  node.entryOnly = built.entryOnly ?? false;
  node.isSettled = built.isSettled;
  node.testedKeys = built.testedKeys;
  node.passive = built.resume !== undefined && !built.isSettled;
  if (node.nests) node.holds = OBSERVERS | SERVICES | LISTENERS | NESTING | HOLDERS;
  else if (node.onEvent) node.holds = LISTENERS;
  else if (node.decideHold) node.holds = HOLDERS;
}

function setUpCondition(node: Node, args: Args, reads: readonly Slot[]): void {
  const { aborts } = args;
  node.invert = args.invert === true;
  node.continuous = args.continuous === true;
  node.retrigger = args.retrigger === true;
  node.passive = !node.continuous;
  node.abortsSelf = aborts === 'self' || aborts === 'both';
  node.abortsLower = aborts === 'lowerPriority' || aborts === 'both';
  node.reads = reads;
  if (!node.abortsSelf && !node.abortsLower) return;
  for (const key of node.timer ? [node.timer, ...reads] : reads) key.observed = true;
}
