import type { Node } from '../engine/template';
import type { Engine } from '../engine/world';
import { baseOf, refOf, type Atlas } from './atlas';
import { branchWords, keyWords, listed, nodeWords, say } from './explain/words';
import type { Finding, NodeProfile } from './protocol';
import { FLAPPING, STUCK, type Sighting, type Survey, type Tally } from './survey';

/** A child is out of reach once its composite has ended without it this often, or run this long. */
const UNREACHED = { passes: 20, seconds: 30 };
const MOST_FINDINGS = 100;

interface Context {
  readonly survey: Survey;
  readonly atlas: Atlas;
  readonly world: Engine;
  /** The last step that the survey heard. */
  readonly at: number;
  readonly dt: number;
}

const secondsOf = ({ steps, running }: Tally, { at, dt }: Context) => (steps + running * at) * dt;

export function profileOf(context: Context): NodeProfile[] {
  return [...context.survey.tallies.values()].map((tally) => {
    const { info, entries, success, aborted } = tally;
    const node = { tree: info.tree, node: info.id };
    const seconds = Math.max(0, secondsOf(tally, context));
    const failure = tally.failure + tally.refusals;
    return {
      node,
      title: context.atlas.titleOf(info),
      entries,
      seconds,
      success,
      failure,
      aborted,
    };
  });
}

export function findingsOf(context: Context): Finding[] {
  const { survey, world } = context;
  const sighted = [...survey.sightings.values()].flatMap(
    (it) => sightingFinding(it, context) ?? [],
  );
  const unreached = [...world.users.keys()]
    .flatMap((template) => [template, ...template.nested])
    .flatMap((template) => template.nodes.flatMap((node) => unreachedUnder(node, context) ?? []));
  const distinct = new Map(
    [...sighted, ...unreached].map((it) => [`${it.kind}\n${it.node.tree}\n${it.node.node}`, it]),
  );
  return [...distinct.values()].slice(0, MOST_FINDINGS);
}

function sightingFinding(sighting: Sighting, { survey, atlas }: Context): Finding | undefined {
  const { kind, info, by, keys, at } = sighting;
  const common = { node: refOf(info), agents: [...sighting.entities], at };
  const name = nodeWords(atlas, info);
  const unset =
    keys.length > 0 ? say`, with ${listed(keys.map((key) => [keyWords(atlas, key)]))} unset` : [];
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
  const branch = atlas.nodeOf(info);
  const read = keys.length > 0 ? keys : atlas.keysReadBy(by!);
  const over =
    read.length > 0 ? say`, over ${listed(read.map((key) => [keyWords(atlas, key)]))}` : [];
  const sentence = say`${branch ? branchWords(atlas, branch) : name} was aborted ${FLAPPING.aborts} times in quick succession by ${nodeWords(atlas, by!)}${over}. Steady it with a cooldown, or with a gap between the thresholds for entering and leaving.`;
  return {
    ...common,
    node: refOf(branch ? atlas.cardOf(branch) : info),
    kind: 'flapping',
    sentence,
  };
}

/**
 * A branch that waits behind a condition is healthy, however long it waits. One is reported only
 * when it was never even tried, because of an unguarded sibling that has never let it.
 */
function unreachedUnder(parent: Node, context: Context): Finding | undefined {
  const { survey, atlas } = context;
  const { goesOn } = atlas.traitsOf(parent.info);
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
  const each = secondsOf(tally, context) / Math.max(1, tally.running);
  const task = baseOf(blocker).info;
  const outcomes = atlas.guideOf(task)?.outcomes?.(atlas.paramsOf(task));
  const endless = blocking === 'success' || outcomes?.every((it) => it === 'running');
  if (!often && !(endless && each >= UNREACHED.seconds)) return undefined;
  const child = parent.children[first]!;
  const habit = often
    ? `has ${blocking === 'success' ? 'succeeded' : 'failed'} every time`
    : `has never ${blocking === 'success' ? 'failed' : 'finished'}`;
  const sentence = say`${branchWords(atlas, child)} has never been reached: ${branchWords(atlas, blocker)} comes before it in ${nodeWords(atlas, parent.info)}, has no condition and ${habit}.`;
  return { kind: 'unreached', node: refOf(atlas.cardOf(child)), sentence, agents: [] };
}
