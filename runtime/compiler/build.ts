import { normalisePath } from '../document/paths';
import { traitsOf } from '../document/traits';
import { Amount } from '../engine/behaviour';
import type { Behaviour, ConditionBehaviour, ServiceBehaviour } from '../engine/behaviour';
import { addressOf, LISTENERS, NESTING, Node, OBSERVERS, SERVICES } from '../engine/template';
import type { Site } from '../nodes/node-type';
import { placeOf, type Branch, type Part } from './branch';
import type { Compilation } from './compilation';
import { useKey } from './names';
import { resolveParams } from './params';
import { within } from './report';

type Built = Partial<Behaviour & ConditionBehaviour & ServiceBehaviour>;

/** What a node asks of the instance's block. */
export interface Needs {
  readonly bytes: number;
  readonly lastingBytes: number;
}

const FAILS: Built = { tick: () => 'failure' };

/** Makes the engine's nodes, in pre-order, with everything but their places in the block. */
export class Builder {
  readonly nodes: Node[] = [];
  /** By node index. */
  readonly needs: Needs[] = [];
  depth = 0;

  constructor(private readonly compilation: Compilation) {}

  /** Gives the top of the branch's stack. */
  branch(branch: Branch, under: Part | undefined, depth: number): Node {
    const stack = branch.stack.map((part) => this.decorator(part, under));
    const base = this.node(branch.base, branch.children);
    const chain = [...stack, base];
    const top = chain[0]!;
    this.depth = Math.max(this.depth, depth + chain.length);
    if (branch.services.length > 0) {
      base.services = branch.services.map((part) => this.service(part, base));
      base.holds |= SERVICES;
    }
    if (branch.children.length > 0) {
      base.children = branch.children.map((child) =>
        this.branch(child, branch.base, depth + chain.length),
      );
      base.observedChildren = base.children.flatMap((child, i) =>
        child.observers.length > 0 ? i : [],
      );
      if (base.observedChildren.length > 0) base.holds |= OBSERVERS;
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
    this.checkWeight(branch);
    return top;
  }

  private node(part: Part, children: readonly Branch[] = []): Node {
    const built = this.behaviour(part, children);
    const node = new Node(part.info, part.scope.aliases);
    node.index = this.nodes.push(node) - 1;
    this.needs.push({ bytes: built.bytes ?? 0, lastingBytes: built.lastingBytes ?? 0 });
    node.tick = built.tick;
    node.test = built.test;
    node.run = built.run;
    node.enter = built.enter;
    node.exit = built.exit;
    node.resume = built.resume;
    node.restart = built.restart;
    node.onEvent = built.onEvent;
    node.dueAt = built.dueAt;
    node.release = built.release;
    node.timer = built.timer;
    node.runs = built.runs ?? 'inTurn';
    node.nests = built.nests ?? false;
    node.entryOnly = built.entryOnly ?? false;
    node.passive = built.resume !== undefined;
    node.holds = node.nests
      ? OBSERVERS | SERVICES | LISTENERS | NESTING
      : node.onEvent
        ? LISTENERS
        : 0;
    const bound = Object.values(part.args).filter(
      (arg) => arg instanceof Amount && arg.key,
    ) as Amount[];
    if (bound.length > 0 && !node.isCondition) node.bound = bound;
    return node;
  }

  private behaviour(part: Part, children: readonly Branch[]): Built {
    const { compilation } = this;
    const { type, scope, source } = part;
    if (!type || !resolveParams(part, children, compilation)) return FAILS;
    const place = placeOf(part);
    const site: Site = {
      children: children.map(({ head, weight = 1, isTask }) => ({
        id: head.source.id,
        weight,
        isTask,
      })),
      written: source.params ?? {},
      error: (code, message, remedy, param) =>
        compilation.report.error(
          param ? within(place, 'params', param) : place,
          code,
          message,
          remedy,
        ),
      reads: (name) => void part.reads.add(useKey(name, scope, place, compilation)),
      script(written) {
        const path = normalisePath(written);
        const text = path === undefined ? undefined : compilation.sources.script(path);
        if (text !== undefined) part.script = { path: path!, source: text };
        else {
          const message = `${source.type} runs the script "${written}", which is missing or cannot be read.`;
          const remedy = 'Create it, or give the type another. Paths start at the project folder.';
          site.error('missing-script', message, remedy);
        }
        return path ?? written;
      },
      timer: (tag) =>
        tag
          ? compilation.keys.shared(tag, 'cooldown')
          : compilation.keys.private(`/${addressOf(part.info)}`, 'cooldown'),
    };
    const built = type.build(part.args as never, site);
    return type.kind === 'composite' && children.length === 0 ? FAILS : built;
  }

  private decorator(part: Part, under: Part | undefined): Node {
    const node = this.node(part);
    if (!node.isCondition) return node;
    const { args } = part;
    // A condition with no such parameter may still have been given a mode, which is refused below.
    const aborts = Object.hasOwn(part.type!.params, 'aborts')
      ? args.aborts
      : part.source.params?.aborts;
    node.invert = args.invert === true;
    node.continuous = args.continuous === true;
    node.retrigger = args.retrigger === true;
    node.passive = !node.continuous;
    node.abortsSelf = aborts === 'self' || aborts === 'both';
    node.abortsLower = aborts === 'lowerPriority' || aborts === 'both';
    node.reads = [...part.reads];
    if (node.abortsSelf || node.abortsLower) this.observer(node, part, under);
    return node;
  }

  private observer(node: Node, part: Part, under: Part | undefined): void {
    const { report } = this.compilation;
    const place = within(placeOf(part), 'params', 'aborts');
    for (const key of node.timer ? [node.timer, ...node.reads] : node.reads) key.observed = true;
    if (node.entryOnly || (!node.timer && node.reads.length === 0)) {
      const remedy = node.entryOnly
        ? 'Remove aborts.'
        : 'Set aborts to none, and make it continuous to have it tested on every step.';
      report.error(
        place,
        'observer-without-key',
        'It has an abort mode but observes no key, so it can never fire.',
        remedy,
      );
      return;
    }
    const parent = under?.type;
    const allowed =
      under !== undefined && (parent?.kind !== 'composite' || traitsOf(parent).prioritised);
    if (node.abortsLower && !allowed) {
      const message = `Under ${parent ? `this ${parent.type}` : 'the Root'} there are no lower priorities to abort.`;
      const remedy = `Set aborts to ${node.timer ? 'none' : 'self'}, or put the node under a Selector, Sequence or Priority.`;
      report.error(place, 'abort-mode', message, remedy);
    }
  }

  private service(part: Part, owner: Node): Node {
    const node = this.node(part);
    node.parent = owner;
    const { interval, deviation } = part.args as { interval?: Amount; deviation?: Amount };
    Object.assign(node, { interval, deviation });
    if (interval && deviation && !interval.key && deviation.constant > interval.constant) {
      const message = `The deviation, ${deviation.constant} s, is more than the interval, ${interval.constant} s.`;
      this.compilation.report.error(
        within(placeOf(part), 'params', 'deviation'),
        'bad-param',
        message,
        'Lower the deviation or raise the interval.',
      );
    }
    return node;
  }

  private checkWeight({ head, weight = 1 }: Branch): void {
    if (weight >= 0 && weight < Infinity) return;
    const message = `weight must be 0 or more, but it is ${weight}.`;
    this.compilation.report.error(
      within(placeOf(head), 'weight'),
      'bad-param',
      message,
      'Use 0 for a child that is never drawn.',
    );
  }
}
