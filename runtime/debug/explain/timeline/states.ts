import type { Node, NodeInfo } from '../../../engine/template';
import type { Bar } from '../../protocol';
import { baseOf, chainOf, isSameNode, topOf, type NodeIndex } from '../../record/node-index';
import type { Turn } from './bars';
import type { Excerpt } from './excerpt';

/**
 * The roles that a branch can have in the state lane. Of the branches that run, the lane names the
 * one whose role ranks highest.
 */
const RANKS = { tree: 0, part: 1, choice: 2, state: 3 };

/** Where a composite or a task stands in its tree. */
interface Standing {
  /** The last thing that the way down to it has passed: no fork, forks that choose nothing, a choice or a state machine. */
  readonly under: keyof typeof RANKS;
  /** Left out for a branch that the lane never names. */
  readonly rank?: number;
  /** Its number among its siblings, counted on from its group's. */
  readonly hue: number;
  readonly top: NodeInfo;
  readonly card: NodeInfo;
}

const standings = new WeakMap<NodeInfo, Standing | undefined>();

function isChoice(nodes: NodeIndex, { info, children }: Node): boolean {
  const { picks, goesOn, drawsOn } = nodes.traitsOf(info);
  const picksOne =
    picks === 'firstPassing' || picks === 'byScore' || (goesOn ?? drawsOn) === 'failure';
  return picksOne && children.length > 1;
}

/** A choice within a choice that has no condition of its own only groups the branches under it. */
function isGroup(nodes: NodeIndex, base: Node): boolean {
  const isPlain = (node: Node) => !node.isCondition && nodes.callsHeadedBy(node.info).length === 0;
  return isChoice(nodes, base) && chainOf(topOf(base)).every(isPlain);
}

/** Nothing for a decorator or a service. */
function standingOf(nodes: NodeIndex, info: NodeInfo): Standing | undefined {
  if (info.kind !== 'composite' && info.kind !== 'task') return undefined;
  if (!standings.has(info)) {
    const base = nodes.nodeOf(info);
    standings.set(info, base && findStanding(nodes, base));
  }
  return standings.get(info);
}

function findStanding(nodes: NodeIndex, base: Node): Standing {
  const top = topOf(base);
  const parent = nodes.above(top);
  const above = parent && standingOf(nodes, parent.info);
  const own = { top: top.info, card: nodes.cardOf(base) };
  if (!parent || !above) return { ...own, under: 'tree', rank: RANKS.tree, hue: 0 };
  const hue = Math.max(0, parent.children.indexOf(top));
  const named = (under: Standing['under'], offset = 0) => {
    return { ...own, under, rank: RANKS[under], hue: hue + offset };
  };
  const { under } = above;
  if (under !== 'state' && nodes.traitsOf(parent.info).picks === 'byTransition')
    return named('state');
  if (under === 'state' || under === 'choice' || parent.children.length < 2)
    return { ...own, under, hue: above.hue };
  if (!isChoice(nodes, parent)) return under === 'tree' ? named('part') : { ...own, under, hue };
  return isGroup(nodes, base)
    ? { ...own, under: 'part', hue: hue + above.hue }
    : named('choice', above.hue);
}

/**
 * The bars of the state lane, which says broadly what an agent was doing. That is the state of its
 * outermost state machine, or else the branch under its first choice. Outside both it is a child of
 * its top composite, or else the tree itself.
 */
export function stateTurns(nodes: NodeIndex, excerpt: Excerpt): Turn[] {
  const { record, before, first, end } = excerpt;
  const turns: Turn[] = [];
  /** With the number of turns that there were when each began. */
  const open: { standing: Standing; after: number }[] = [];
  let shown: (typeof open)[number] | undefined;
  let since = excerpt.from;

  function enter(info: NodeInfo): boolean {
    const standing = standingOf(nodes, info);
    if (standing?.rank === undefined) return false;
    // Under a loop, a branch goes on while its composite ends and begins again.
    if (open.some((it) => isSameNode(it.standing.top, standing.top))) return false;
    open.push({ standing, after: turns.length });
    return true;
  }

  /** A branch that only leads into or out of the named one takes no time, and gets no bar. */
  function endTurn(at: number, status: Bar['status']): void {
    if (!shown || (at === since && (status === 'running' || shown.after < turns.length))) return;
    const { card, hue } = shown.standing;
    turns.push({ info: card, from: since, to: at, status, hue });
  }

  function showBest(at: number): void {
    let best = open[0];
    for (const it of open) if (it.standing.rank! > best!.standing.rank!) best = it;
    if (best === shown) return;
    endTurn(at, 'running');
    [shown, since] = [best, at];
  }

  const running = [...(before?.running ?? [])].map((info) => baseOf(nodes.nodeOf(info)!));
  for (const { info } of running.sort((a, b) => nodes.order(a, b))) enter(info);
  showBest(since);
  for (let index = first; index < end; index++) {
    const { at, is } = record.entries[index]!;
    if (is.event === 'enter' && enter(is.node)) showBest(at);
    if (is.event !== 'exit') continue;
    const place = open.findIndex((it) => isSameNode(it.standing.top, is.node));
    if (place < 0) continue;
    if (open.splice(place, 1)[0] !== shown) continue;
    endTurn(at, is.status);
    shown = undefined;
    showBest(at);
  }
  if (shown) {
    const { card, hue } = shown.standing;
    turns.push({ info: card, from: since, to: excerpt.to, status: 'running', hue });
  }
  return turns;
}
