import type { Node } from '../../engine/template';
import { baseOf, refOf } from '../record/node-index';
import { branchWords, keyWords, listed, nodeWords, say } from './words';
import type { Finding, NodeProfile } from '../protocol';
import { templateAt } from '../record/population';
import type { Recording } from '../record/recording';
import { FLAPPING, STUCK, type Pattern, type Tally } from '../record/survey';

/** A child is out of reach once its composite has ended without it this often, or run this long. */
const UNREACHED = { passes: 20, seconds: 30 };
const MOST_FINDINGS = 100;

/** Rounded, since it is a difference of sums. */
function secondsOf({ seconds, running }: Tally, { times, end }: Recording): number {
  return Math.round((seconds + running * times.timeOf(end)) * 1e5) / 1e5;
}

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

export function findingsOf(recording: Recording): Finding[] {
  const { survey, population, end } = recording;
  const inUse = new Set([...population.living.values()].map((life) => templateAt(life, end)));
  const noticed = [...survey.patterns.values()].flatMap(
    (it) => patternFinding(it, recording) ?? [],
  );
  const unreached = [...inUse]
    .flatMap((template) => [template, ...template.nested])
    .flatMap((template) => template.nodes.flatMap((node) => unreachedUnder(node, recording) ?? []));
  const distinct = new Map(
    [...noticed, ...unreached].map((it) => [`${it.kind}\n${it.node.tree}\n${it.node.node}`, it]),
  );
  return [...distinct.values()].slice(0, MOST_FINDINGS);
}

function patternFinding(pattern: Pattern, { survey, nodes }: Recording): Finding | undefined {
  const { kind, info, by, keys, at } = pattern;
  const common = { node: refOf(info), agents: [...pattern.entities], at };
  const name = nodeWords(nodes, info);
  const unset =
    keys.length > 0 ? say`, with ${listed(keys.map((key) => [keyWords(nodes, key)]))} unset` : [];
  const because = survey.tallyOf(info)?.because;
  if (kind === 'idle') {
    const sentence = say`The agent did nothing but fail for ${STUCK.seconds} s or more. Its last resort was ${name}${because ? `, which failed because ${because}` : unset}. Give the tree a branch that can always run.`;
    return { ...common, kind: 'stuck', sentence };
  }
  if (kind === 'failing') {
    const tally = survey.tallyOf(info)!;
    if (tally.success + tally.aborted > 0) return undefined;
    const sentence = say`${name} has failed all ${tally.failure} times that it ran${because ? `, last because ${because}` : unset}.`;
    return { ...common, kind: 'stuck', sentence };
  }
  const branch = nodes.nodeOf(info);
  const read = keys.length > 0 ? keys : nodes.keysReadBy(by!);
  const over =
    read.length > 0 ? say`, over ${listed(read.map((key) => [keyWords(nodes, key)]))}` : [];
  const remedy =
    nodes.traitsOf(by!).picks === 'byScore'
      ? 'more commitment, or a longer interval'
      : 'a cooldown, or with a gap between the thresholds for entering and leaving';
  const sentence = say`${branch ? branchWords(nodes, branch) : name} was aborted ${FLAPPING.aborts} times in quick succession by ${nodeWords(nodes, by!)}${over}. Steady it with ${remedy}.`;
  return {
    ...common,
    node: refOf(branch ? nodes.cardOf(branch) : info),
    kind: 'flapping',
    sentence,
  };
}

/**
 * A branch that waits behind a condition is healthy, however long it waits. One is reported only
 * when it was never even tried, because of an unguarded sibling that has never let it.
 */
function unreachedUnder(parent: Node, recording: Recording): Finding | undefined {
  const { survey, nodes } = recording;
  const { goesOn } = nodes.traitsOf(parent.info);
  if (!goesOn) return undefined;
  // The result with which a child keeps the later ones from their turn.
  const blocking = goesOn === 'success' ? 'failure' : 'success';
  const first = parent.children.findIndex((child) => !survey.tallyOf(child.info));
  const blocker = parent.children[first - 1];
  const tally = blocker && survey.tallyOf(blocker.info);
  if (!blocker || !tally || blocker.stack.length > 0) return undefined;
  // What waits behind a task that is stuck is that finding over again.
  if (survey.isFailing(blocker.info)) return undefined;
  if (tally[goesOn] > 0) return undefined;

  const often = tally[blocking] >= UNREACHED.passes;
  const each = secondsOf(tally, recording) / Math.max(1, tally.running);
  const task = baseOf(blocker).info;
  const outcomes = nodes.guideOf(task)?.outcomes?.(nodes.paramsOf(task));
  const endless = blocking === 'success' || outcomes?.every((it) => it === 'running');
  if (!often && !(endless && each >= UNREACHED.seconds)) return undefined;
  const child = parent.children[first]!;
  const habit = often
    ? `has ${blocking === 'success' ? 'succeeded' : 'failed'} every time`
    : `has never ${blocking === 'success' ? 'failed' : 'finished'}`;
  const sentence = say`${branchWords(nodes, child)} has never been reached: ${branchWords(nodes, blocker)} comes before it in ${nodeWords(nodes, parent.info)}, has no condition and ${habit}.`;
  return { kind: 'unreached', node: refOf(nodes.cardOf(child)), sentence, agents: [] };
}
