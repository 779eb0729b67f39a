// Patterns in how nodes end: aborts that come thick and fast, failures, and successes that take no time.
import type { Node, NodeInfo } from '../../../engine/template';
import type { AgentEvent } from '../../wire/events';
import { baseOf, chainOf, isWithin, nodesUnder, topOf, type NodeIndex } from '../node-index';
import { TIME_SLACK } from '../step-times';
import { isMove, reachOf } from './amounts';
import { wouldPass } from './answers';
import { extended, isStuck, type Lookout, type Subject, type Visits } from './subject';

/** A branch flaps when it is aborted this often, each time this soon after the last. */
export const FLAPPING = { aborts: 8, seconds: 1.25 };
/** A task that nobody has seen succeed is failing after this many failures, or fewer with a plain cause. */
const FAILURES = { any: 6, explained: 3 };
const RESTLESS_SECONDS = 0.5;
const IDLE_LAPS = 3;
const CUT_SHORT = 3;
/** A broadcast that has reached nobody this often is unheard. */
export const UNHEARD = 3;

type Abort = Extract<AgentEvent, { event: 'abort' }>;

export function aborted(lookout: Lookout, subject: Subject, visits: Visits, abort: Abort): void {
  const { nodes, time } = lookout;
  const { node, by, keys } = abort;
  const decider = by && nodes.nodeOf(by);
  if (!by || !decider) return;
  if (nodes.traitsOf(by).abortsByDesign) {
    if (decider.duration) cutShort(lookout, subject, decider);
    return;
  }
  // A single move that Retrigger restarts, because its goal has moved, is working as meant.
  const task = baseOf(decider).info;
  if (decider.retrigger && abort.reason === 'self' && task.kind === 'task') {
    if (isMove(nodes, task) || !outcomesOf(nodes, task)) return;
  }
  const soon = visits.aborts && time - visits.aborts.last <= FLAPPING.seconds + TIME_SLACK;
  visits.aborts = extended(lookout, soon ? visits.aborts : undefined);
  if (visits.aborts.count < FLAPPING.aborts) return;
  // Branches that abort each other in turn are one finding, so it is filed under their parent.
  lookout.note(subject, node, { kind: 'flapping', by, keys }, visits.node.parent?.info);
}

export const outcomesOf = (nodes: NodeIndex, task: NodeInfo) =>
  nodes.guideOf(task)?.outcomes?.(nodes.paramsOf(task));

/** Notes a task that could finish, but which a time limit seldom lets finish. */
function cutShort(lookout: Lookout, subject: Subject, limit: Node): void {
  const { nodes } = lookout;
  for (const { node, tallies } of subject.work) {
    if (!isWithin(node, limit)) continue;
    if (!node.duration && !isMove(nodes, node.info)) continue;
    if (!outcomesOf(nodes, node.info)?.includes('success')) continue;
    if (lookout.count('cut short', node.info) < CUT_SHORT * (tallies[0]!.finishes + 1)) continue;
    lookout.note(subject, node.info, { kind: 'unfinished', limit: limit.info });
  }
}

/** For a task's failure or a condition's refusal. */
export function failed(lookout: Lookout, subject: Subject, info: NodeInfo, because?: string): void {
  const { at } = lookout;
  const again = subject.idle?.at === at;
  subject.idle = subject.work.size > 0 ? undefined : extended(lookout, subject.idle);
  // When the whole tree fails, blame the node that failed last in the step before.
  if (subject.idle && !again && isStuck(subject.idle)) {
    const last = subject.lastFailure!;
    lookout.note(subject, last.info, { kind: 'idle', because: last.because });
  }
  subject.lastFailure = { info, because, at };
}

export function taskFailed(lookout: Lookout, subject: Subject, visits: Visits, because?: string) {
  const { nodes, at } = lookout;
  const { info } = visits.node;
  failed(lookout, subject, info, because);
  const { failsByDesign } = nodes.traitsOf(info);
  // A task that fails by design and gives no reason is only a test.
  if (failsByDesign && !nodes.paramsOf(info).scores) return;
  subject.lastTaskFailure = subject.lastFailure;
  // A sense has just lost its target, and observers look only in the next step.
  const isLost = (key: string) => !subject.values.has(key) && subject.writes.has(key);
  if (subject.clearedAt === at && nodes.keysReadBy(info).some(isLost)) return;
  // A task that got as far as running did some work, however it ended.
  const atOnce = visits.sinceAt === at;
  visits.failures = atOnce ? extended(lookout, visits.failures) : undefined;
  const { success, failure } = visits.tallies[0]!;
  const isFailing =
    (visits.success === 0 && !failsByDesign && visits.failures && isStuck(visits.failures)) ||
    (success === 0 && isRepeated(lookout, visits)) ||
    (failure === FAILURES.explained && reachOf(nodes, visits.node, subject.values));
  if (isFailing) lookout.note(subject, info, { kind: 'failing', because });
}

/**
 * Whether a task has failed on separate occasions, and not just once while an agent was not ready
 * yet.
 */
function isRepeated(lookout: Lookout, { node, failures, tallies }: Visits): boolean {
  if (failures && failures.count > 1 && failures.last - failures.first < failures.count / 2)
    return false;
  // A lone task with a later sibling as its fallback is an attempt, which may well fail.
  const { parent } = node;
  const goesOn = parent && lookout.nodes.traitsOf(parent.info).goesOn;
  if (goesOn === 'failure' && parent!.children.at(-1) !== node) return false;
  const spendsCooldown = wrappersOf(lookout.nodes, node).some((it) => it.timer);
  const { failure, aborted } = tallies[0]!;
  const count = lookout.count('failed', node.info);
  return failure > aborted && count >= (spendsCooldown ? FAILURES.explained : FAILURES.any);
}

/** The decorators that a task's failure passes through, innermost first, up to one that ends it. */
export function wrappersOf(nodes: NodeIndex, task: Node): Node[] {
  const wrappers: Node[] = [];
  for (let at = task.parent; at; at = at.parent) {
    const { goesOn, coversFailure } = nodes.traitsOf(at.info);
    if (at.info.kind === 'composite' && goesOn !== 'success') break;
    if (at.info.kind !== 'composite') wrappers.push(at);
    if (coversFailure) return [...wrappers, ...chainOf(topOf(at)).filter((it) => it.timer)];
  }
  return wrappers;
}

/** A cooldown on one step of a guarded sequence, whose refusal keeps the later steps from running. */
export function cooledDown(lookout: Lookout, subject: Subject, cooldown: Node): void {
  const { nodes } = lookout;
  const step = topOf(cooldown);
  const { parent } = step;
  if (!parent || nodes.traitsOf(parent.info).goesOn !== 'success') return;
  const branch = topOf(parent);
  const isCovered = (it: Node) => it.index < cooldown.index && !it.isCondition;
  if (
    parent.children.at(-1) === step ||
    [branch, step].flatMap(chainOf).some((it) => it !== parent && isCovered(it))
  )
    return;
  if (!chainOf(branch).some((it) => it.abortsLower && !it.timer)) return;
  lookout.note(subject, cooldown.info, { kind: 'undercut', branch });
}

/** For a node that has succeeded in the step in which it was entered, while the agent runs no task. */
export function succeededAtOnce(lookout: Lookout, subject: Subject, visits: Visits): void {
  const { nodes, at, time } = lookout;
  const { node, successes } = visits;
  const soon = successes && time - successes.last <= FLAPPING.seconds / 2;
  visits.successes = extended(lookout, soon ? successes : undefined);
  if (!isStuck(visits.successes, RESTLESS_SECONDS)) return;
  // Check once for each run of such successes.
  visits.successes = undefined;
  const failure = subject.lastTaskFailure;
  const isHidden = failure?.at === at && isWithin(nodes.nodeOf(failure.info), node);
  if ((subject.opaqueAt === at && !isHidden) || !starvesOthers(nodes, node)) return;
  lookout.note(
    subject,
    node.info,
    { kind: 'restless', hidden: isHidden ? failure : undefined },
    baseOf(node).info,
  );
}

/** Whether it is a guarded or a best-scoring branch, with a rival that would take time. A last resort may well end at once. */
function starvesOthers(nodes: NodeIndex, node: Node): boolean {
  const takesTime = (branch: Node) =>
    nodesUnder(branch).some(
      ({ info }) => info.kind === 'task' && (outcomesOf(nodes, info)?.includes('running') ?? true),
    );
  const { parent } = node;
  if (parent && nodes.traitsOf(parent.info).picks === 'byScore') return takesTime(node);
  if (!node.isCondition || !node.reads.some(({ role }) => role === 'key')) return false;
  if (nodes.traitsOf(node.info).decidesBy) return false;
  for (let branch = topOf(node); branch.parent; branch = topOf(branch.parent)) {
    const later = branch.parent.children.filter(({ index }) => index > branch.index);
    if (nodes.traitsOf(branch.parent.info).goesOn === 'failure' && later.some(takesTime))
      return true;
  }
  return false;
}

/**
 * For a condition's exit. A branch that closes by writing a key usually does so to let itself out,
 * and so is stuck if that write, and all others, change nothing on pass after pass.
 */
export function lapped(lookout: Lookout, subject: Subject, visits: Visits, status: string): void {
  const { nodes } = lookout;
  const isIdle = status === 'success' && subject.wroteAt < visits.sinceAt;
  visits.laps = isIdle && visits.sinceAt < lookout.at ? visits.laps + 1 : 0;
  if (visits.laps !== IDLE_LAPS) return;
  const gate = visits.node;
  let closer = baseOf(gate);
  while (nodes.traitsOf(closer.info).goesOn === 'success' && closer.children.length > 0)
    closer = baseOf(closer.children.at(-1)!);
  const [written] = nodes.keysWrittenBy(closer.info);
  const keys = nodes.keysReadBy(gate.info);
  // If a sense or the game writes the condition's key, the branch will be let out in time.
  const isOwnAffair = (key: string) => subject.writes.get(key)?.by?.kind === 'task';
  if (!written || !(keys.includes(written) || keys.every(isOwnAffair))) return;
  if (!wouldPass(nodes, subject, gate) || !starvesOthers(nodes, gate)) return;
  lookout.note(subject, gate.info, { kind: 'repeating', closer: closer.info });
}
