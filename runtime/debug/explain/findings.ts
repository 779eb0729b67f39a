import type { Node, Template } from '../../engine/template';
import type { Finding, NodeProfile } from '../protocol';
import { baseOf, isWithin, nodesUnder, placeOf, refOf, topOf } from '../record/node-index';
import { outcomesOf } from '../record/patterns/endings';
import type { Pattern } from '../record/patterns/subject';
import { templateAt } from '../record/population';
import type { Recording } from '../record/recording';
import { patternWords, secondsOf } from './pattern-words';
import { branchWords, nodeWords, say } from './words';

/** A child is out of reach once its composite has ended without it this often, or run this long. */
const UNREACHED = { passes: 20, seconds: 30 };
const MOST_FINDINGS = 100;

export function profileOf(recording: Recording): NodeProfile[] {
  return [...recording.survey.tallies.values()].map((tally) => {
    const { info, entries, success, aborted } = tally;
    const node = { tree: info.tree, node: info.id };
    const seconds = Math.max(0, secondsOf(tally, recording));
    const failure = tally.failure + tally.refusals;
    return {
      node,
      title: recording.nodes.titleOf(info),
      entries,
      seconds,
      success,
      failure,
      aborted,
    };
  });
}

/** The trees that agents run at the recording's end, with their dynamic subtrees. */
export function templatesInUse({ population, end }: Recording): Template[] {
  const inUse = new Set([...population.living.values()].map((life) => templateAt(life, end)));
  return [...inUse].flatMap((template) => [template, ...template.nested]);
}

export function findingsOf(recording: Recording): Finding[] {
  const { survey, nodes } = recording;
  const standing = [...survey.patterns.values()].flatMap((pattern) => {
    const told = patternWords(pattern, recording);
    return told ? { pattern, told, node: nodes.nodeOf(pattern.info)! } : [];
  });
  const noticed = standing
    .filter((it) => !standing.some((other) => other !== it && accountsFor(other, it)))
    .map(({ pattern: { info, at, subjects }, told: { card = info, ...told } }): Finding => {
      return { ...told, node: refOf(card), agents: [...subjects].map((it) => it.id), at };
    });
  // If a branch has a finding already, the siblings that it keeps out need none of their own.
  const isTold = (branch: Node) =>
    standing.some(
      ({ pattern, node }) =>
        isWithin(node, branch) || (pattern.kind === 'restless' && isWithin(branch, node)),
    );
  const unreached = templatesInUse(recording).flatMap((template) =>
    template.nodes.flatMap((node) => unreachedUnder(node, recording, isTold) ?? []),
  );
  const distinct = new Map(
    [...noticed, ...unreached].map((it) => [
      JSON.stringify([it.kind, it.node, it.kind === 'name' && it.sentence]),
      it,
    ]),
  );
  return [...distinct.values()].slice(0, MOST_FINDINGS);
}

interface Noticed {
  readonly pattern: Pattern;
  readonly node: Node;
}

/** Whether one pattern's finding tells all that another's would. */
function accountsFor(
  { pattern: cause, node }: Noticed,
  { pattern, node: other }: Noticed,
): boolean {
  const isSame = placeOf(cause.info) === placeOf(pattern.info);
  switch (cause.kind) {
    case 'restless':
      if (pattern.kind === 'restless') return isWithin(node, other);
      return pattern.kind === 'failing' && cause.hidden?.info === pattern.info;
    case 'repeating':
      return pattern.kind === 'repeating' && isWithin(node, other);
    case 'error':
      return isSame && (pattern.kind === 'failing' || pattern.kind === 'idle');
    case 'failing':
      return isSame && pattern.kind === 'idle';
    case 'value':
      return isSame && pattern.kind === 'unfinished';
    case 'unfinished':
      return pattern.kind === 'state' && isWithin(node, topOf(other));
    default:
      return false;
  }
}

/**
 * A branch that waits behind a condition is healthy, however long it waits. One is reported only
 * when it was never even tried, because of an unguarded sibling that has never let it.
 */
function unreachedUnder(
  parent: Node,
  recording: Recording,
  isTold: (branch: Node) => boolean,
): Finding | undefined {
  const { survey, nodes } = recording;
  const { goesOn } = nodes.traitsOf(parent.info);
  if (!goesOn) return undefined;
  // The result with which a child ends its composite, so that later children get no turn.
  const blocking = goesOn === 'success' ? 'failure' : 'success';
  const first = parent.children.findIndex((child) => !survey.tallyOf(child.info));
  const blocker = parent.children[first - 1];
  const tally = blocker && survey.tallyOf(blocker.info);
  if (!blocker || !tally || blocker.stack.length > 0) return undefined;
  if (tally[goesOn] > 0 || isTold(blocker)) return undefined;

  const often = tally[blocking] >= UNREACHED.passes;
  const each = secondsOf(tally, recording) / Math.max(1, tally.running);
  const task = baseOf(blocker).info;
  const outcomes = outcomesOf(nodes, task);
  const endless = blocking === 'success' || outcomes?.every((it) => it === 'running');
  if (!often && !(endless && each >= UNREACHED.seconds)) return undefined;
  const child = parent.children[first]!;
  const idles = outcomesOf(nodes, child.info)?.every((it) => it === 'running');
  const isLastResort = idles && child === parent.children.at(-1) && outcomes?.includes('failure');
  if ((isLastResort && blocking === 'success') || hasStandIn(blocker, recording)) return undefined;
  const habit = often
    ? `has ${blocking === 'success' ? 'succeeded' : 'failed'} every time`
    : `has never ${blocking === 'success' ? 'failed' : 'finished'}`;
  const sentence = say`${branchWords(nodes, child)} has never been reached: ${branchWords(nodes, blocker)} comes before it in ${nodeWords(nodes, parent.info)}, has no condition and ${habit}.`;
  return { kind: 'unreached', node: refOf(nodes.cardOf(child)), sentence, agents: [] };
}

/** In the arena a game's own task always gives one answer, which says nothing of the tree. */
function hasStandIn(branch: Node, { nodes, hello }: Recording): boolean {
  const isStandIn = ({ info }: Node) =>
    nodes.isWork(info) && !outcomesOf(nodes, info) && !nodes.paramsOf(info).script;
  return hello?.host === 'arena' && nodesUnder(branch).some(isStandIn);
}
