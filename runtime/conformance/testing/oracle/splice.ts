import type { EventDeclaration, TimestampDeclaration } from '../../../document/tree';
import type { Blackboard, Scope } from './blackboard';
import { declaredBy } from './sets';

export type Status = 'success' | 'failure' | 'running';

/** What a parameter is when a file leaves it out. */
const DEFAULTS = {
  Parallel: { succeedOn: 'all', failOn: 'any' },
  SimpleParallel: { finish: 'immediate' },
  UtilitySelector: { interval: 0.25, commitment: 0.15, retry: 1 },
  Token: { count: 1 },
  StateMachine: { transitions: [] },
  Repeater: { limit: 0 },
  Loop: { count: 0, onFailure: 'stop' },
  UntilSuccess: { attempts: 0 },
  UpdateKey: { interval: 0.5, deviation: 0 },
  KeepBest: { interval: 0.5, deviation: 0 },
  Wait: { seconds: 1 },
  WaitForEvent: { result: 'success' },
  Finish: { result: 'success' },
};

// prettier-ignore
const CONDITIONS = [
  'Blackboard', 'CompareKeys', 'Condition', 'IsAtLocation', 'InCone', 'RandomChance', 'Cooldown',
  'Token',
];

// prettier-ignore
const DECORATORS = [
  ...CONDITIONS, 'Inverter', 'ForceSuccess', 'ForceFailure', 'TimeLimit', 'Repeater', 'Loop',
  'UntilSuccess', 'UntilFailure', 'Uninterruptible', 'ForEach',
];

/** A node of one agent. A decorator, however it is drawn, is a node with one child. */
export class Node {
  readonly id: string;
  readonly type: string;
  readonly params;
  isDecorator = false;
  children: Node[] = [];
  services: Node[] = [];
  /** The decorators of its stack, on the node that they decorate. */
  decorators: Node[] = [];
  /** On the top of a stack: the id, weight and scores of the parent's direct child in the file. */
  seat: { id: string; weight: number | { key: string }; scores: object[]; scope: Scope };
  entries = 0;
  /** Of a random composite: the child whose own node it last entered. */
  lastEntered: Node | undefined;
  running = false;
  /** Whatever its rule keeps from entry to exit. */
  run;
  /** A condition's remembered answer. */
  answer: boolean | undefined;
  /** An observer saw a change while it could have aborted a held node. */
  isWaiting = false;

  constructor(
    source,
    readonly scope: Scope,
  ) {
    this.id = source.id;
    this.type = source.type;
    this.params = { ...DEFAULTS[source.type], ...source.params };
  }

  /** The decorators from this node down, and the node that they decorate. */
  chain(): Node[] {
    return this.isDecorator ? [this, ...this.children[0].chain()] : [this];
  }

  conditions(): Node[] {
    return this.chain().filter((node) => node.isDecorator && CONDITIONS.includes(node.type));
  }
}

/** A tree with its static subtrees spliced in. */
export interface Instance {
  readonly path: string;
  /** Stands for the Root: its one child, if any, is the top node. */
  readonly root: Node;
  readonly events: { event: EventDeclaration; isOfSet: boolean; scope: Scope }[];
  readonly timestamps: TimestampDeclaration[];
}

/** A dynamic subtree is given its caller's scope, and so sees keys as its caller does. */
export function instantiate(trees, path: string, board: Blackboard, caller?: Scope): Instance {
  const events: Instance['events'] = [];
  const timestamps: TimestampDeclaration[] = [];

  function open(tree, outer: Scope, { keys = {}, values = {} }, hasLocals = true): Scope {
    const own = new Map();
    const declared = declaredBy(trees, tree);
    for (const [name, options] of declared.enums) board.enums.set(name, options);
    for (const key of declared.keys) {
      if (key.isOfSet) board.share(key);
      if (key.name in keys) continue;
      if (key.name in values) own.set(key.name, board.create({ ...key, value: values[key.name] }));
      else if (key.local && hasLocals) own.set(key.name, board.create(key));
      else board.share(key);
    }
    const scope = (name) => own.get(name) ?? outer(keys[name] ?? name);
    for (const { event, isOfSet } of declared.events)
      events.push({ event, isOfSet, scope: isOfSet ? board.scope : scope });
    timestamps.push(...declared.timestamps);
    return scope;
  }

  function build(source, scope: Scope): Node | undefined {
    if (!source) return undefined;
    const enabled = (list = []) => list.filter((item) => !item.disabled);
    const failing = () => new Node({ id: source.id, type: 'Nothing' }, scope);
    let top: Node | undefined;
    if (DECORATORS.includes(source.type)) {
      const child = build(source.children?.[0], scope);
      top = source.disabled ? child : child ? decorate(source, scope, child) : failing();
    } else if (!source.disabled) {
      if (source.type === 'Subtree') {
        const tree = trees[source.params.tree];
        top = build(tree.root, open(tree, scope, source.params)) ?? new Node(source, scope);
      } else {
        top = new Node(source, scope);
        top.children = (source.children ?? []).flatMap((child) => build(child, scope) ?? []);
      }
      const services = enabled(source.services).map((service) => new Node(service, scope));
      const decorated = top.chain().at(-1);
      decorated.services.unshift(...services);
      top = enabled(source.decorators).reduceRight((below, it) => decorate(it, scope, below), top);
    }
    const under = DECORATORS.includes(source.type)
      ? top?.chain().find((it) => it.seat)?.seat
      : undefined;
    const { weight = under?.weight ?? 1, scores = under?.scores ?? [] } = source;
    if (top) top.seat = { id: source.id, weight, scores, scope };
    return top;
  }

  const root = new Node(
    { id: '', type: 'Root' },
    open(trees[path], caller ?? board.scope, {}, !!caller),
  );
  root.children = [build(trees[path].root, root.scope) ?? []].flat();
  root.running = true;
  return { path, root, events, timestamps };
}

function decorate(source, scope: Scope, below: Node): Node {
  const decorator = new Node(source, scope);
  decorator.isDecorator = true;
  decorator.children = [below];
  below.chain().at(-1).decorators.unshift(decorator);
  return decorator;
}
