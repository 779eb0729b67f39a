// Finds a higher priority that could run, but is never given the turn.
import type { Node } from '../../../engine/template';
import { baseOf, chainOf, topOf } from '../node-index';
import { amountOf } from './amounts';
import { wouldPass } from './answers';
import { outcomesOf } from './endings';
import type { Lookout, Subject } from './subject';

/**
 * How many seconds a condition may be true with its branch not running. A condition that is there
 * to react gets little time. Any other may be meant to wait for the next pass, so it must wait
 * long, or miss its chance twice.
 */
const WAITING = { reflex: 2, plain: 20, missed: 1 };

/**
 * The branch that leads to a condition, and the later sibling that runs in its place and keeps it
 * from being tested.
 */
function rivalsOf({ nodes }: Lookout, subject: Subject, condition: Node) {
  const own = topOf(condition);
  const gates: Node[] = [];
  for (let branch = own; branch.parent; branch = topOf(branch.parent)) {
    const { parent } = branch;
    const { goesOn, reactive } = nodes.traitsOf(parent.info);
    gates.push(...chainOf(branch).filter((node) => node.isCondition));
    if (!subject.isRunning(parent)) {
      // A tick of that branch must be sure to reach the condition.
      if (!goesOn || (goesOn === 'success' && parent.children[0] !== branch)) return undefined;
      continue;
    }
    const keeper = parent.children.find((it) => it.index > branch.index && subject.isRunning(it));
    const isWatched = branch === own && condition.abortsLower;
    if (!keeper || goesOn !== 'failure' || reactive || isWatched) return undefined;
    return { branch, keeper, gates };
  }
  return undefined;
}

/** As `wouldPass`, which knows only tests of keys, and for cooldowns and tokens too. */
function isOpen(lookout: Lookout, subject: Subject, gate: Node): boolean {
  const { nodes, time } = lookout;
  const { decidesBy } = nodes.traitsOf(gate.info);
  if (!decidesBy) return wouldPass(nodes, subject, gate);
  const { tag } = nodes.paramsOf(gate.info);
  const amount = (param: string) => amountOf(nodes, gate.info, param, subject.values)?.value ?? NaN;
  if (decidesBy === 'token') return lookout.holdersOf(tag) < amount('count');
  const ended = subject.visits.get(baseOf(gate).info)?.until ?? subject.knownSince;
  return decidesBy === 'timer' && tag === '' && time - ended > amount('seconds');
}

/** Whether a condition is there to react: it observes, or it reads what a sense or another agent has told. */
function isReflex({ nodes }: Lookout, { writes }: Subject, condition: Node): boolean {
  if (condition.abortsSelf || condition.abortsLower || condition.continuous) return true;
  return condition.reads.some(({ name }) => {
    const { by, previous } = writes.get(name) ?? {};
    const { leavesSet, event } = by ? nodes.traitsOf(by) : {};
    return previous === undefined && (leavesSet !== undefined || event === 'sendsToOthers');
  });
}

export function lookForWaiting(lookout: Lookout, subject: Subject): void {
  const { nodes, time } = lookout;
  const isHeld = (keeper: Node) =>
    [...subject.work].some(({ node }) => isUninterruptible(lookout, node, keeper));
  subject.isStirred = false;
  for (const [condition, wait] of subject.refused) {
    const holds = wouldPass(nodes, subject, condition);
    if (!holds && !wait) continue;
    // The other conditions in its way may open with no key changing.
    subject.isStirred = true;
    const rivals = rivalsOf(lookout, subject, condition);
    const isKept = rivals && (!wait || wait.branch === rivals.branch) && !isHeld(rivals.keeper);
    const couldRun = isKept && holds && rivals.gates.every((it) => isOpen(lookout, subject, it));
    subject.refused.set(condition, couldRun ? (wait ?? { ...rivals, since: time }) : undefined);
    if (!wait || !isKept) continue;
    const seconds = time - wait.since;
    const reacts = isReflex(lookout, subject, condition) || isEndless(lookout, wait.keeper);
    const isPattern = couldRun
      ? seconds >= (reacts ? WAITING.reflex : WAITING.plain)
      : seconds >= WAITING.missed && lookout.count('missed', condition.info) >= (reacts ? 1 : 2);
    const sign = { kind: 'waiting', branch: wait.branch, keeper: wait.keeper, seconds } as const;
    if (isPattern) lookout.note(subject, condition.info, sign, baseOf(condition).info);
  }
}

/** Whether a branch never succeeds, as an Idle or an endless Loop does not, so that there is no next pass to wait for. */
function isEndless({ nodes }: Lookout, keeper: Node): boolean {
  const chain = chainOf(keeper);
  if (chain.some((node) => node.duration && node.info.kind === 'decorator')) return false;
  return chain.some(({ info }) => {
    if (info.kind === 'task') return outcomesOf(nodes, info)?.includes('success') === false;
    const anything = { success: true, failure: true, running: true };
    const outcomes = nodes.guideOf(info)?.prospect?.(anything, nodes.paramsOf(info));
    return nodes.traitsOf(info).loops && outcomes?.success === false;
  });
}

function isUninterruptible({ nodes }: Lookout, task: Node, top: Node): boolean {
  for (let at: Node | undefined = task; at && at !== top.parent; at = at.parent)
    if (nodes.traitsOf(at.info).holdsAbove) return true;
  return false;
}
