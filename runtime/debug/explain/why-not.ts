import { nodesOf, type Transition, type TreeDocument, type TreeNode } from '../../document/tree';
import type { Node, NodeInfo } from '../../engine/template';
import {
  baseOf,
  callsOf,
  chainOf,
  isSameNode,
  placeOf,
  sourceIn,
  topOf,
} from '../record/node-index';
import type { NodeRef, Sentence } from '../protocol';
import { keyIn, latestNote, nextWrite, type Snapshot } from './snapshot';
import { explainAbort } from './abort';
import { becauseWords, causeOfFailure, originOfFailure } from './failure';
import { boundWords, lastWritersWords } from './keys';
import { resultAt, resultWords } from './result';
import { isWaiting, waitingWords } from './holds';
import { lastChoiceWords, lostWords, wonWords } from './scores';
import { holdersWords, isToken, tokenRefusal } from './tokens';
import { testOf, valuesWords } from './tests';
import { branchWords, joined, keyWords, listed, nodeWords, readKeyWords, say } from './words';
import { stepWords, valueWords } from './words';

/** How many of the conditions that let a running node in are named, nearest first. */
const MOST_CONDITIONS = 4;

/** Why a node runs or, from the top of the tree down, the first thing that keeps it from running. */
export function explainNode(snapshot: Snapshot, ref: NodeRef, tree?: TreeDocument): Sentence {
  const [info, node] = locate(snapshot, ref) ?? [];
  if (!info || !node) return notCompiled(snapshot, ref, tree);
  return joined([standingWords(snapshot, info, node), lastChoiceWords(snapshot, node.info)]);
}

function standingWords(snapshot: Snapshot, info: NodeInfo, node: Node): Sentence {
  const { nodes } = snapshot;
  const name = nodeWords(nodes, info);
  const owner = info.kind === 'service' ? node.parent! : node;
  if (isRunning(snapshot, owner)) return runningWords(snapshot, info, node);

  const path = pathTo(snapshot, node);
  let since = -1;
  for (const branch of path) {
    const base = baseOf(branch);
    const ended = endOf(snapshot, branch);
    const is = ended > since ? snapshot.record.entries[ended]?.is : undefined;
    const passedThrough = is?.event === 'exit' && is.status !== 'aborted' && branch !== path.at(-1);
    if (isRunning(snapshot, base) || passedThrough) {
      since = snapshot.latest.entered.get(placeOf(base.info)) ?? -1;
      continue;
    }
    const card = branchWords(nodes, branch);
    const outcome = is ? outcomeWords(snapshot, branch, ended) : [];
    const turn = turnWords(snapshot, branch, is !== undefined, since);
    const idle = path.filter((each) => !isRunning(snapshot, baseOf(each)));
    const earlier = branch.parent?.children.filter((child) => child.index < branch.index) ?? [];
    const outranked = is?.event === 'refuse' && earlier.some((it) => isRunning(snapshot, it));
    return joined([
      branch === path.at(-1)
        ? say`${node.isCondition && info === node.info ? card : name} is not running.`
        : say`${name} is inside ${card}, which is not running.`,
      // If an earlier sibling is running, that is the main reason, and an old refusal comes second.
      ...(outranked ? [turn, outcome] : [outcome, turn]),
      is?.event === 'refuse' ? sinceWords(snapshot, branch, is.node, ended) : [],
      // That result is from an earlier pass, so also say which branch runs now.
      idle[0] === branch ? [] : holderWords(snapshot, idle[0]!),
      waitingWords(snapshot, idle[0]!),
      reachWords(snapshot, idle),
      is ? authorsWords(snapshot, ended) : [],
    ]);
  }
  return say`${name} is not running.`;
}

/** Who last wrote the keys of the test, or the unset keys of the task, that is behind this ending. */
function authorsWords(snapshot: Snapshot, index: number): Sentence {
  const { record } = snapshot;
  const ending = record.entries[index]!.is;
  if (ending.event === 'exit' && ending.status !== 'failure') return [];
  const { is } = record.entries[originOfFailure(snapshot, index)]!;
  if (is.event !== 'refuse' && (is.event !== 'exit' || is.because)) return [];
  return lastWritersWords(snapshot, is.node);
}

/** The branches from the top of the agent's tree down to this node's own. */
function pathTo({ nodes }: Snapshot, node: Node): Node[] {
  const path: Node[] = [];
  for (let at: Node | undefined = node; at; at = nodes.above(topOf(at))) path.unshift(topOf(at));
  return path;
}

const isRunning = ({ running }: Snapshot, { info }: Node) => running.has(placeOf(info));

/**
 * Whether the branch's parent carries on with a later child, so that only an observer can bring
 * this branch back.
 */
function isPassedOver(snapshot: Snapshot, { parent, index }: Node): boolean {
  const traits = parent && snapshot.nodes.traitsOf(parent.info);
  if (!parent || traits?.picks !== 'inOrder' || traits.reactive) return false;
  return parent.children.some((child) => child.index > index && isRunning(snapshot, child));
}

/** Finds a node, or the call of a spliced subtree with the node that stands in its place. */
function locate(snapshot: Snapshot, ref: NodeRef): [NodeInfo, Node] | undefined {
  const { nodes, template } = snapshot;
  const calls = ref.calls?.join('\n');
  const found: [NodeInfo, Node][] = [];
  for (const each of [template, ...template.nested]) {
    for (const node of each.nodes) {
      for (const info of [node.info, ...nodes.callsHeadedBy(node.info)]) {
        if (info.id !== ref.node || info.tree !== ref.tree) continue;
        if (calls === undefined || calls === callsOf(info).join('\n')) found.push([info, node]);
      }
    }
  }
  return found.find(([, node]) => isRunning(snapshot, node)) ?? found[0];
}

function notCompiled({ nodes }: Snapshot, ref: NodeRef, tree: TreeDocument | undefined): Sentence {
  const source = sourceIn(tree, ref.node);
  if (!tree || !source) return ['That node is not in the tree as it was at this moment.'];
  const wordsFor = (it: TreeNode) => ({
    text: nodes.titleOfSource(it),
    node: { ...ref, node: it.id },
  });
  const name = wordsFor(source);
  const holds = (node: typeof source) => [...nodesOf([node])].includes(source);
  if (tree.detached.some(holds)) return say`${name} is not linked to the Root, so it never runs.`;
  if (source.disabled) return say`${name} is disabled, so it never runs.`;
  const off = [...nodesOf([tree.root!])].find((node) => node.disabled && holds(node));
  if (!off) return say`${name} is in a tree that this agent is not running.`;
  return say`${name} is inside ${wordsFor(off)}, which is disabled.`;
}

function runningWords(snapshot: Snapshot, info: NodeInfo, node: Node): Sentence {
  const { nodes, latest } = snapshot;
  const name = nodeWords(nodes, info);
  const entered = latest.entered.get(placeOf(node.info));
  if (info.kind === 'service') {
    const last = entered === undefined ? [] : say` It last ran at ${stepWords(snapshot, entered)}.`;
    return say`${name} is active, because ${branchWords(nodes, node)} is running.${last}`;
  }
  const subject = node.isCondition && info === node.info ? branchWords(nodes, node) : name;
  if (entered === undefined) return say`${subject} is running.`;
  const passes = pathTo(snapshot, node)
    .reverse()
    .flatMap((branch) =>
      chainOf(branch).flatMap(({ info: each, isCondition }) => {
        const index = latest.entered.get(placeOf(each));
        if (!isCondition || index === undefined || !snapshot.running.has(placeOf(each))) return [];
        const passed = say`${nodeWords(nodes, each)} passed`;
        const values = valuesWords(snapshot, each, index);
        if (branch === topOf(node)) return [say`${passed}${values}.`];
        return [
          say`On ${branchWords(nodes, branch)}, ${passed} at ${stepWords(snapshot, index)}${values}.`,
        ];
      }),
    )
    .slice(0, MOST_CONDITIONS);
  return joined([
    say`${subject} has been running since ${stepWords(snapshot, entered)}.`,
    boundWords(snapshot, node.info, entered),
    ...pathTo(snapshot, node)
      .map((branch) => wonWords(snapshot, branch))
      .filter((words) => words.length > 0)
      .slice(-1),
    ...passes,
  ]);
}

/** The index of the branch's latest refusal, or of its own node's latest exit; else -1. */
function endOf({ latest, record }: Snapshot, branch: Node): number {
  const ends = chainOf(branch).map((node) => {
    const index = latest.ended.get(placeOf(node.info)) ?? -1;
    return node === baseOf(branch) || record.entries[index]?.is.event === 'refuse' ? index : -1;
  });
  return Math.max(...ends);
}

function outcomeWords(snapshot: Snapshot, branch: Node, index: number): Sentence {
  const { nodes, record } = snapshot;
  const { is, at } = record.entries[index]!;
  if (is.event !== 'refuse' && is.event !== 'exit') return [];
  const when = stepWords(snapshot, index);
  const isRefusal = is.event === 'refuse';
  const hasValues = isRefusal
    ? holdersNow(snapshot, is.node).length === 0
    : is.status === 'failure';
  const values = hasValues ? valuesWords(snapshot, is.node, index) : [];
  if (isRefusal && is.blocks) {
    return say`${nodeWords(nodes, is.node)} refused at ${when}${values}, which kept ${nodeWords(nodes, is.blocks)} from taking over.`;
  }
  if (!isRefusal && is.status === 'aborted') {
    const abort = record.findBefore(index, (each) => each.event === 'abort', record.startOf(at));
    if (abort >= 0 && record.countAt(record.afterAbort(abort)) > index) {
      return say`At ${when}, ${explainAbort(snapshot, abort)}`;
    }
  }
  const { rewritten, ...result } = resultAt(snapshot, branch, index);
  const ended = resultWords(snapshot, branch, { ...result, rewritten: [] });
  const fault = record.entries[index - 1]?.is;
  if (fault?.event !== 'error' || fault.node !== is.node) {
    return say`${ended} at ${when}${values}${becauseWords(snapshot, result.is)}${rewritten}${causeOfFailure(snapshot, result.origin)}.`;
  }
  const { file: script, line, message } = fault;
  const place = script ? say` in ${{ text: `${script}:${line ?? 1}`, script, line }}` : [];
  return say`${ended} at ${when}${rewritten}, on an error${place}: ${message.replace(/\.$/, '')}.`;
}

/** Who holds a Token's tag, where the record is sure of it: it was just tested, or it observes the tag. */
function holdersNow(snapshot: Snapshot, info: NodeInfo): Sentence {
  const { record, nodes, moment, count, latest } = snapshot;
  const node = nodes.nodeOf(info);
  if (!node || !isToken(snapshot, info)) return [];
  const index = tokenRefusal(snapshot, info, count);
  const branch = topOf(node);
  const observes =
    node.abortsLower && isPassedOver(snapshot, branch) && !isWaiting(snapshot, branch);
  const isLatest = index >= (latest.ended.get(placeOf(info)) ?? 0) - 1;
  const isSure = isLatest && (observes || record.entries[index]?.at === moment.at);
  return isSure ? holdersWords(snapshot, index, 'now') : [];
}

/** Words on whether anything will test a condition again, now that it has refused. */
function sinceWords(snapshot: Snapshot, branch: Node, info: NodeInfo, index: number): Sentence {
  const { nodes, timers } = snapshot;
  const parent = branch.parent;
  const node = nodes.nodeOf(info);
  const test = testOf(snapshot, info);
  const left = timers.find(({ node }) => placeOf(node) === placeOf(info))?.left;
  const changes = test.keys
    .filter((key) => nextWrite(snapshot, key, index) >= 0)
    .map((key) => {
      const value = valueWords(snapshot, key, keyIn(snapshot, key)?.value);
      return say`${readKeyWords(snapshot, key, info)} is ${value}`;
    });
  let now = changes.length > 0 ? say`By now ${listed(changes)}.` : [];
  if (left !== undefined)
    now = say`The cooldown has ${(Math.ceil(left * 10 - 1e-3) / 10).toFixed(1)} s left.`;
  const holders = holdersNow(snapshot, info);
  if (holders.length > 0) now = joined([now, say`${holders}.`]);
  if (!parent || !node || !isPassedOver(snapshot, branch) || isWaiting(snapshot, branch))
    return now;

  if (!node.abortsLower) {
    const others = branch.observers.filter((it) => it.abortsLower);
    const fire = others.map((it) => say`${nodeWords(nodes, it.info)} fires`);
    const until = joined([...fire, say`${nodeWords(nodes, parent.info)} starts over`], ' or ');
    return joined([
      now,
      say`The condition does not abort lower priorities, so it is not tested again until ${until}.`,
    ]);
  }
  const isAlone = !branch.stack.some(
    (it) => it.isCondition && !it.entryOnly && !isSameNode(it.info, info),
  );
  const keys = joined(
    test.keys.map((key) => [keyWords(nodes, key)]),
    ', ',
    ' or ',
  );
  const change = isToken(snapshot, info)
    ? ['when the token is released']
    : say`when ${keys} changes`;
  const due = node.timer ? ['when it runs out'] : change;
  const again = test.keys.some((key) => isUnseen(snapshot, key)) ? ['in the next step'] : due;
  const blind = test.timestamps.length > 0 || test.seesPositions;
  return joined([
    now,
    say`The condition is tested again ${again}, and takes over if ${isAlone ? 'it passes' : 'every condition on the branch passes'} then.`,
    blind ? ['Time and positions are not keys, so no observer sees them change.'] : [],
  ]);
}

/** Whether a key was written after the observers' latest look, which comes first in an agent's step. */
function isUnseen({ record, latest, moment, agent }: Snapshot, key: string): boolean {
  const { at, between, is } = record.entries[latest.written.get(key) ?? -1] ?? {};
  return (
    at === moment.at && (between !== undefined || (is?.event === 'write' && is.byAgent === agent))
  );
}

/** The sibling that runs in this branch's place, if any. */
function holderWords(snapshot: Snapshot, branch: Node, tried = true): Sentence {
  const { nodes, record } = snapshot;
  const { parent } = branch;
  const holder = parent?.children.find((child) => child !== branch && isRunning(snapshot, child));
  if (!parent || !holder || parent.runs === 'together') return [];
  const [name, other] = [nodeWords(nodes, parent.info), branchWords(nodes, holder)];
  const { picks, goesOn } = nodes.traitsOf(parent.info);
  if (picks === 'byTransition') {
    return say`${name} is in the state ${other}. ${waysInto(snapshot, branch, holder)}`;
  }
  if (picks === 'byWeight') return say`${name} drew ${other}.`;
  if (picks === 'byScore')
    return joined([say`${name} picked ${other}.`, lostWords(snapshot, branch)]);
  if (holder.index > branch.index) {
    const early = !tried && record.from > 0 ? ', from before the steps on record' : '';
    return say`${name} has gone on to ${other}${early}.`;
  }
  const own = branchWords(nodes, branch);
  if (goesOn === 'success')
    return say`${own} waits for ${other}, which comes before it in ${name}.`;
  return say`${other} comes before ${own} in ${name}, and holds priority.`;
}

/** The transitions that lead from the current state to this one. */
function waysInto(snapshot: Snapshot, state: Node, current: Node): Sentence {
  const { nodes } = snapshot;
  const machine = state.parent!.info;
  const isState = (branch: Node, id: string) =>
    chainOf(branch)
      .flatMap(({ info }) => [info, ...nodes.callsHeadedBy(info)])
      .some((info) => info.id === id && info.via === machine.via);
  const transitions = (nodes.paramsOf(machine).transitions ?? []) as readonly Transition[];
  const ways = transitions
    .filter(({ from, to }) => isState(state, to) && (from === '*' || isState(current, from)))
    .map(({ on, when, after }) => {
      if (on !== undefined) return say`on ${on}`;
      if (when === undefined) return say`after ${after === 'any' ? 'any result' : after!}`;
      const values = testOf(snapshot, machine, when).keys.map(
        (key) =>
          say`${keyWords(nodes, key)} is ${valueWords(snapshot, key, keyIn(snapshot, key)?.value)}`,
      );
      return say`when “${when}” holds${values.length > 0 ? say` (${listed(values)})` : []}`;
    });
  const name = branchWords(nodes, state);
  if (ways.length === 0) return say`No transition leads from there to ${name}.`;
  return say`It goes to ${name} ${joined(ways, ', ', ' or ')}.`;
}

/**
 * Words on which sibling runs in place of this branch. `tried` says that the branch has had a turn
 * since its composite was entered, at the entry `since`.
 */
function turnWords(snapshot: Snapshot, branch: Node, tried: boolean, since: number): Sentence {
  const { nodes, stopped } = snapshot;
  const parent = nodes.above(branch);
  if (!parent) {
    if (stopped) return ['The tree has finished, and is set to stop.'];
    return tried ? [] : ['The tree has not started yet.'];
  }
  const name = nodeWords(nodes, parent.info);
  if (parent.nests) return tried ? [] : say`${name} is not running this tree.`;
  const holder = holderWords(snapshot, branch, tried);
  if (holder.length > 0 || tried) return holder;
  const scored =
    latestNote(snapshot, 'scores', parent.info) > since ? lostWords(snapshot, branch) : [];
  if (scored.length > 0) return scored;
  const last = Math.max(...parent.children.map((child) => endOf(snapshot, child)));
  const child = parent.children.find((each) => endOf(snapshot, each) === last);
  const turn = isRunning(snapshot, parent) ? 'has not come to it yet' : 'ended before its turn';
  if (!child || last <= since) return say`${name} ${turn}.`;
  return say`${name} ${turn}: ${outcomeWords(snapshot, child, last)}`;
}

/** `path` leads from the first branch that is not running down to the node. */
function reachWords(snapshot: Snapshot, [outer, ...inner]: Node[]): Sentence {
  const { nodes } = snapshot;
  const observer = inner.flatMap((branch) => branch.observers).find((node) => node.abortsLower);
  const parent = observer && topOf(observer).parent;
  if (!parent || !outer || !isPassedOver(snapshot, outer)) return [];
  const [name, home] = [nodeWords(nodes, observer.info), nodeWords(nodes, parent.info)];
  return say`${name} is out of reach: an observer interrupts only its siblings, and only while ${home} runs. To interrupt from here, put it on ${branchWords(nodes, outer)}.`;
}
