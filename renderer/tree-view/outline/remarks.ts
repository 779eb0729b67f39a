import type { NodeStatus, RefusalView, Scope, ScoreView } from '../../../runtime/debug/protocol';
import { traitsOf } from '../../../runtime/document/traits';
import { ROOT_ID, type TreeNode } from '../../../runtime/document/tree';
import { namesIn } from '../../../runtime/expression/uses';
import type { Guides } from '../../../runtime/nodes/guide';
import { nodeTitle } from '../../../runtime/nodes/node-title';
import { summarise } from '../../../runtime/nodes/wording';
import { transitionsOf, withOwnTransitions } from '../../../runtime/project/edit/rewrite';
import type { Row } from './rows';

// What a row says of its node while an agent runs it.

/** One use of a tree by an agent, to look things up in. */
export function liveOf(scope: Scope) {
  return {
    statuses: new Map(scope.statuses),
    secondsLeft: new Map(scope.secondsLeft),
    since: new Map(scope.since),
    refusals: new Map(scope.refusals),
    reasons: new Map(scope.reasons),
    tokens: new Map(scope.tokens),
    scores: new Map(scope.scores),
  };
}

export type Live = ReturnType<typeof liveOf>;

/** Some of a test's words. The value is that of the key with which they end. */
export interface Piece {
  readonly text: string;
  readonly value?: string;
}

export interface Remark {
  /** The node's status. A decorator's refusal counts too, since it keeps the whole row from running. */
  readonly status: NodeStatus | undefined;
  readonly text: string;
  /** It is the state that its machine is in. */
  readonly isState?: true;
  /** What a tooltip adds. */
  readonly more?: string;
  /** The test that said no: one of the row's decorators, its own node, or one that its fold hides. */
  readonly test?: { readonly id: string; readonly pieces: readonly Piece[] };
  /** `share` is of the best score among its siblings. */
  readonly score?: { readonly text: string; readonly share: number; readonly best: boolean };
}

export const secondsText = (seconds: number) => `${seconds.toFixed(1)} s`;

function clockText(time: number): string {
  if (time < 60) return secondsText(time);
  return `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, '0')}`;
}

const isOn = (status: NodeStatus | undefined) => status === 'running' || status === 'path';

/** `inner` is the use of the tree that the row calls. */
export function remarkOn(row: Row, guides: Guides, live: Live, inner?: Live): Remark | undefined {
  if (!row.node) return undefined;
  const remark = standingOf(row, row.node, guides, live, inner);
  const scored = live.scores.get(row.id);
  return scored && !scored.out && !scored.refusedBy
    ? { ...remark, score: scoreOf(row, scored, live) }
    : remark;
}

function standingOf(row: Row, node: TreeNode, guides: Guides, live: Live, inner?: Live): Remark {
  const own = live.statuses.get(node.id);
  // A call that is open shows the task that runs.
  const status = own === 'running' && row.open ? 'path' : own;
  if (isOn(status)) {
    const [left, since] = [live.secondsLeft.get(node.id), live.since.get(node.id)];
    if (left !== undefined) return { status, text: `${secondsText(left)} left` };
    // A branch that began with the one above it has nothing to add.
    const isCalled = row.parent && row.parent.use !== row.use;
    const above = isCalled ? since : live.since.get(row.parent?.id ?? ROOT_ID);
    const isNews = status === 'running' || since !== above;
    const isState = machineOf(row, guides) !== undefined;
    const time = since !== undefined && (isNews || isState) ? `since ${clockText(since)}` : '';
    return { status, text: time, ...(isState && { isState }) };
  }
  const way = wayInto(row, guides, live);
  if (way !== undefined) return { status, text: way };
  const refused = refusalOf(node, guides, live);
  if (refused && isOutranked(row, guides, live) && !live.secondsLeft.has(refused.test!.id)) {
    return { status: undefined, text: '' };
  }
  if (refused) return refused;
  if (status === 'aborted') return { status, text: 'aborted' };
  if (status !== 'failure' && status !== 'refused') return { status, text: '' };

  const top = row.called?.document.root;
  const within = top && inner ? inner : live;
  const cause = row.open === false ? causeOfFailure(top && inner ? top : node, within) : node;
  const test = cause === node ? undefined : refusalOf(cause, guides, within);
  if (test) return { ...test, status };
  const at = cause === node ? '' : ` at ${nodeTitle(cause, cause.params, guides.get(cause.type))}`;
  const reason = within.reasons.get(cause.id);
  return { status, text: `failed${at}${reason ? `: ${reason}` : ''}` };
}

const runs = (node: TreeNode, { statuses }: Live) =>
  [node, ...(node.decorators ?? [])].some((it) => isOn(statuses.get(it.id)));

/** An earlier sibling runs in its place, so what its test once said is no longer the reason. */
function isOutranked({ parent, use, index }: Row, guides: Guides, live: Live): boolean {
  const above = parent?.use === use ? parent.node : undefined;
  const { picks } = traitsOf(above && guides.get(above.type)?.node);
  if (picks !== 'inOrder' && picks !== 'firstPassing') return false;
  return above!.children!.slice(0, index).some((sibling) => runs(sibling, live));
}

const refuserOf = (node: TreeNode, { refusals }: Live) =>
  [...(node.decorators ?? []), node].find(({ id }) => refusals.has(id));

/** The node under this one at which its latest pass gave up. */
function causeOfFailure(node: TreeNode, live: Live): TreeNode {
  if (refuserOf(node, live)) return node;
  const failed = node.children?.findLast(
    (child) => live.statuses.get(child.id) === 'failure' || refuserOf(child, live),
  );
  return failed ? causeOfFailure(failed, live) : node;
}

function refusalOf(node: TreeNode, guides: Guides, live: Live): Remark | undefined {
  const refuser = refuserOf(node, live);
  if (!refuser) return undefined;
  const { id, type, name, params } = refuser;
  const refusal = live.refusals.get(id)!;
  const guide = guides.get(type);
  const own = guide && summarise(guide, { ...params, aborts: 'none', continuous: false });
  const words = refusal.clause ?? (own || name) ?? guide?.title ?? type;
  const test = { id, pieces: piecesOf(words, refusal.values) };
  const [status, left, { token }] = ['refused' as const, live.secondsLeft.get(id), refusal];
  if (refusal.waits) {
    return { status, test, text: 'waiting', more: 'An uninterruptible branch must end first.' };
  }
  if (token)
    return { status, test, text: `${token.taken} of ${token.of} taken`, more: token.holders };
  return { status, test, text: left === undefined ? 'refused' : `${secondsText(left)} left` };
}

/** Puts each value after the first mention of its key, and those of the other keys at the end. */
function piecesOf(words: string, values: RefusalView['values']): Piece[] {
  const waiting = new Map(values);
  const pieces: Piece[] = [];
  let from = 0;
  for (const { name, end } of namesIn(words)) {
    if (!waiting.has(name)) continue;
    pieces.push({ text: words.slice(from, end), value: waiting.get(name) });
    waiting.delete(name);
    from = end;
  }
  if (from < words.length) pieces.push({ text: words.slice(from) });
  return [...pieces, ...[...waiting].map(([name, value]) => ({ text: `, ${name}`, value }))];
}

/** The state machine of which a row is a state, with its transitions. */
function machineOf({ parent, use }: Row, guides: Guides): TreeNode | undefined {
  const node = parent?.use === use ? parent.node : undefined;
  const signature = node && guides.get(node.type)?.node;
  const isMachine = traitsOf(signature).picks === 'byTransition';
  return isMachine ? withOwnTransitions(node!, signature) : undefined;
}

/** For a state of a machine that is in another: what would take it there. */
function wayInto(row: Row, guides: Guides, live: Live): string | undefined {
  const [{ id }, machine] = [row, machineOf(row, guides)];
  if (!machine) return undefined;
  const current = machine.children!.find((state) => runs(state, live));
  if (!current || current.id === id) return undefined;
  const ways = transitionsOf(machine)
    .filter((way) => way?.to === id && (way.from === '*' || way.from === current.id))
    .map(({ on, when, after }) => {
      if (on !== undefined) return `on ${on}`;
      return when === undefined
        ? `after ${after === 'any' ? 'any result' : after}`
        : `when ${when}`;
    });
  if (ways.length > 0) return `enters ${ways.join(', or ')}`;
  return `no transition from ${nodeTitle(current, current.params, guides.get(current.type))}`;
}

function scoreOf({ parent }: Row, { score, best }: ScoreView, { scores }: Live) {
  const siblings = parent?.node?.children ?? [];
  const most = siblings.reduce((max, { id }) => Math.max(max, scores.get(id)?.score ?? 0), 1);
  return { text: score.toFixed(score < 10 ? 2 : 0), share: Math.max(0, score / most), best };
}
