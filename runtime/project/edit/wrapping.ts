import {
  isBinding,
  withDefaults,
  type NodeSignature,
  type Signatures,
} from '../../document/signature';
import { goesByOdds, traitsOf } from '../../document/traits';
import { ROOT_ID, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Surroundings } from '../keys/uses';
import type { Edited } from './edited';
import { wrap, wrapFault } from './links';
import { findNode, isDecorator, placeOf, topmost, type Place } from './places';
import { patched, rewrite, withList, withTransitionsWritten, type Odds } from './rewrite';
import { chainFrom, isLeftOut, oddsOf } from './stacks';
import { calledPath } from './subtrees';

/** Whether a new parent of this type only groups these nodes, and adds no rule of its own. */
export function onlyGroups(
  tree: TreeDocument,
  types: Signatures,
  ids: readonly string[],
  wrapper: NodeSignature | undefined,
): boolean {
  const places = topmost(tree, ids);
  const inner = traitsOf(wrapper);
  const outer = traitsOf(types.get(findNode(tree, places[0]?.parent ?? '')?.type ?? ''));
  if (inner.picks !== 'inOrder') return false;
  return (
    places.length === 1 || (inner.goesOn === outer.goesOn && !inner.reactive === !outer.reactive)
  );
}

/**
 * Wraps siblings, and keeps what depends on their place among the others. Where a single node's
 * decorators would act differently one level down, they go onto the new composite.
 */
export function wrapNodes(
  before: TreeDocument,
  surroundings: Surroundings,
  ids: readonly string[],
  wrapper: TreeNode,
): Edited {
  const types = surroundings.signatures;
  if (wrapFault(before, ids)) return { tree: before, ids: [], caveats: [] };
  const tree = withTransitionsWritten(before, types);
  const places = topmost(tree, ids);
  const nodes = places.map(({ node }) => node);
  const odds = jointOdds(nodes.map((node) => oddsOf(types, node)));
  const wrapped = (change: (parent: TreeNode) => TreeNode) =>
    rewrite(wrap(tree, ids, wrapper), [wrapper.id], (node) => change(patched(node, odds)));
  // A decorator joins the stack of the node under it, so all else stays in its place.
  if (isDecorator(types, wrapper))
    return { tree: wrapped((it) => it), ids: [wrapper.id], caveats: [] };

  const level = new Level(tree, surroundings, places, wrapper);
  const running = nodes.filter((node) => !isLeftOut(types, node));
  const stack = running.flatMap((node) => decoratorsOf(node, surroundings));
  const rows = nodes.length === 1 ? (nodes[0]!.decorators ?? []) : [];
  const moving = level.lossesOf(stack, []).length > 0 ? rows : [];
  const keepsOdds = nodes.length > 1 && goesByOdds(traitsOf(types.get(wrapper.type)));
  const change = (parent: TreeNode) => {
    const children = keepsOdds ? nodes : parent.children!;
    return patched(parent, {
      // With no child that runs it would fail, where they were passed over.
      disabled: running.length === 0 || parent.disabled,
      decorators: moving.length > 0 ? [...(parent.decorators ?? []), ...moving] : parent.decorators,
      children: moving.length > 0 ? [withList(children[0]!, 'decorators', [])] : children,
    });
  };
  const staying = stack.filter((decorator) => !moving.includes(decorator));
  const caveats = [...level.lossesOfPlace(), ...level.lossesOf(staying, moving)];
  const ifCalled = (level.isTop && caveats.length === 0 ? staying : []).map(
    (it) =>
      `${nameOf(it)} would act under ${nameOf(wrapper)}, and no longer on the node that calls this tree.`,
  );
  return {
    tree: wrapped(change),
    ids: [wrapper.id],
    caveats: sentences(caveats),
    ifCalled: ifCalled.length > 0 ? sentences(ifCalled) : undefined,
  };
}

function sentences(texts: readonly string[]): string[] {
  return [...new Set(texts)].map((it) => it[0]!.toUpperCase() + it.slice(1));
}

/** Constant weights add up. Scores, and weights in keys, cannot be joined. */
function jointOdds(all: readonly Odds[]): Odds {
  if (all.length === 1) return all[0]!;
  if (!all.some(({ weight }) => typeof weight === 'number')) return {};
  const weights = all.map(({ weight }) => (typeof weight === 'number' ? weight : 1));
  return { weight: weights.reduce((sum, weight) => sum + weight, 0) };
}

/** The decorators that act on a child of a composite: its own, and those atop the tree that it calls. */
function decoratorsOf(top: TreeNode, surroundings: Surroundings): TreeNode[] {
  const types = surroundings.signatures;
  const stack: TreeNode[] = [];
  const tops = new Set([top]);
  for (const node of tops) {
    const chain = chainFrom(types, node);
    const end = chain.pop()!;
    stack.push(...chain, ...(end.decorators ?? []));
    const path = calledPath(types, end);
    const called = path === undefined ? undefined : surroundings.treeAt?.(path)?.root;
    if (called) tops.add(called);
  }
  return stack.filter(({ disabled }) => !disabled);
}

/** The place among their siblings that the wrapped nodes give up. */
class Level {
  private readonly types: Signatures;
  /** The decorators that stand over a single wrapped node. */
  private readonly above: TreeNode[] = [];
  private readonly parent: TreeNode | undefined;
  /** At the top of a tree, the place is that of whichever node calls it. */
  readonly isTop: boolean;
  /** The indexes of the first and the last of them among the parent's children. */
  private readonly first: number;
  private readonly last: number;

  constructor(
    tree: TreeDocument,
    { signatures }: Surroundings,
    private readonly places: readonly Place[],
    private readonly wrapper: TreeNode,
  ) {
    this.types = signatures;
    let head = places[0]!;
    let parent = placeOf(tree, head.parent ?? '');
    for (
      ;
      parent && isDecorator(signatures, parent.node);
      parent = placeOf(tree, head.parent ?? '')
    ) {
      this.above.push(parent.node);
      head = parent;
    }
    this.parent = parent?.node;
    this.isTop = head.parent === ROOT_ID;
    this.first = head.index;
    this.last = places.length > 1 ? places.at(-1)!.index : head.index;
  }

  private traits(node: TreeNode | undefined) {
    return traitsOf(node && this.types.get(node.type));
  }

  private abortsOf(decorator: TreeNode) {
    const signature = this.types.get(decorator.type);
    const { aborts } = signature ? withDefaults(signature, decorator.params) : {};
    const is = (mode: string) => aborts === mode || aborts === 'both';
    return { self: is('self'), lower: is('lowerPriority') };
  }

  /** What changes for the nodes themselves. */
  lossesOfPlace(): string[] {
    const { places, parent, first, last } = this;
    const { picks } = this.traits(parent);
    const [outer, inner] = [parent && nameOf(parent), nameOf(this.wrapper)];
    const losses: string[] = [];
    if (picks === 'mainAndBackground' && first === 0) {
      losses.push(`The first child of ${outer} must be a task, so the tree would not run.`);
    }
    if (last - first >= places.length) {
      losses.push('The nodes are not neighbours, so those between them would come after them all.');
    }
    if (places.length > 1 && picks === 'byTransition') {
      losses.push('The states would become one state, which takes over all their transitions.');
    }
    const odds = places.length > 1 ? places.map(({ node }) => oddsOf(this.types, node)) : [];
    if (odds.some(({ weight, scores }) => isBinding(weight) || scores !== undefined)) {
      losses.push(
        `${outer ?? 'Their parent'} would no longer go by the nodes' own scores and weights.`,
      );
    } else if (
      odds.some(({ weight }) => weight !== undefined) &&
      !goesByOdds(this.traits(this.wrapper))
    ) {
      losses.push(`The nodes would lose their weights, and ${inner} would have the sum of them.`);
    }
    return losses;
  }

  /** What changes for these decorators one level down, with the rows that move up staying above. */
  lossesOf(decorators: readonly TreeNode[], moving: readonly TreeNode[]): string[] {
    const { parent, first, last, types } = this;
    const above = [...this.above, ...moving].filter(({ disabled }) => !disabled);
    const { picks, reactive } = this.traits(parent);
    const [outer, inner] = [parent && nameOf(parent), nameOf(this.wrapper)];
    const cooldown = above.find((it) => this.traits(it).decidesBy === 'timer');
    const observer = above.find((it) => this.abortsOf(it).lower);
    const hasLater = this.isTop || last < (parent?.children?.length ?? 0) - 1;
    const restartMatters =
      picks === 'inOrder'
        ? !reactive && first > 0
        : picks === 'byWeight' || picks === 'byScore' || picks === 'mainAndBackground';

    return decorators.flatMap((decorator) => {
      const name = nameOf(decorator);
      const { self, lower } = this.abortsOf(decorator);
      const isCondition = types.get(decorator.type)?.kind === 'condition';
      if (lower && !this.traits(this.wrapper).prioritised) {
        return `${name} cannot abort lower priorities under ${inner}, so the tree would not run.`;
      }
      if (lower && hasLater)
        return `${name} would no longer interrupt the nodes to the right of ${inner}.`;
      if (isCondition && (picks === 'firstPassing' || picks === 'byScore')) {
        return `${outer} would no longer test ${name} in order to pick a child.`;
      }
      if (isCondition && parent?.params?.noRepeat === true) {
        return `${outer} would count ${inner} as having run, even when ${name} refuses.`;
      }
      if (isCondition && observer) {
        return `${name} would no longer keep ${nameOf(observer)} from taking over.`;
      }
      if ((self || (lower && last > first)) && (restartMatters || above.length > 0)) {
        return `When ${name} aborts, only ${inner} would start over, and not what is above it.`;
      }
      return cooldown
        ? `${nameOf(cooldown)} would start its timer when ${inner} ends, whatever ${name} does.`
        : [];
    });
  }
}

function nameOf({ name, type }: TreeNode): string {
  return name ? `"${name}"` : `the ${type}`;
}
