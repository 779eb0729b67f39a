// What each pattern of a survey says, and how to mend it.
import { isBinding } from '../../document/signature';
import type { Node, NodeInfo } from '../../engine/template';
import type { Finding, FindingFix, Sentence } from '../protocol';
import { baseOf, chainOf, nodesUnder, topOf } from '../record/node-index';
import { amountOf, isMove, reachOf, taskBefore } from '../record/patterns/amounts';
import { FLAPPING, wrappersOf } from '../record/patterns/endings';
import { waysOutOf } from '../record/patterns/lasting';
import { STUCK, type Pattern, type Tally } from '../record/patterns/subject';
import type { Recording } from '../record/recording';
import { amountWords, numbersWords } from './numbers';
import { branchWords, HOSTS, joined, keyWords, listed, nodeWords, say } from './words';
import { shortNumber, valueText } from './words';

type Told = Pick<Finding, 'kind' | 'sentence' | 'fix'> & { readonly card?: NodeInfo };
type Of<Kind> = Pattern & { readonly kind: Kind };

/** Rounded, since it is a difference of sums. */
export function secondsOf({ seconds, running }: Tally, { times, end }: Recording): number {
  return Math.round((seconds + running * times.timeOf(end)) * 1e5) / 1e5;
}

const about = (seconds: number) => `${seconds < 10 ? seconds.toFixed(1) : Math.round(seconds)} s`;

const setting = (title: string, info: NodeInfo, params: FindingFix['params']): FindingFix => ({
  title,
  node: { tree: info.tree, node: info.id },
  params,
});

/** The words for a pattern. Undefined if the rest of the run has proved the pattern harmless. */
export function patternWords(pattern: Pattern, recording: Recording): Told | undefined {
  switch (pattern.kind) {
    case 'flapping':
      return flapping(pattern, recording);
    case 'idle':
      return idle(pattern, recording);
    case 'failing':
      return failing(pattern, recording);
    case 'undercut':
      return undercut(pattern, recording);
    case 'restless':
      return restless(pattern, recording);
    case 'repeating':
      return repeating(pattern, recording);
    case 'waiting':
      return waiting(pattern, recording);
    case 'unfinished':
      return unfinished(pattern, recording);
    case 'value':
      return oddValue(pattern, recording);
    case 'token':
      return token(pattern, recording);
    case 'state':
      return state(pattern, recording);
    case 'unheard':
      return unheard(pattern, recording);
    case 'twin':
      return twin(pattern, recording);
    case 'error':
      return fault(pattern, recording);
  }
}

/** "noise is set, by Hearing", with the values of the agent that showed the pattern. */
function valueWords({ values, writes, subjects }: Pattern, recording: Recording, key: string) {
  const { nodes, population } = recording;
  const [value, write] = [values.get(key), writes.get(key)];
  const type = [...subjects][0]!.template.keys.find(({ name }) => name === key);
  const nameOf = (entity: number) => population.nameOf(entity);
  // A survey is not told of each change to a vector or a list.
  const text = Array.isArray(value)
    ? 'set'
    : valueText(value, type?.type && (type as never), nameOf);
  const author = write?.by ? nodeWords(nodes, write.by) : [HOSTS[recording.hello!.host]];
  const verb = value === undefined ? 'cleared' : 'written';
  const source = write ? say`${verb} by ${author}` : ['unchanged'];
  return say`${keyWords(nodes, key)} is ${text} (${source})`;
}

function reasonWords(pattern: Pattern, recording: Recording, info: NodeInfo, because?: string) {
  if (because) return say`because ${because.replace(/\.$/, '')}`;
  const { nodes } = recording;
  const unset = nodes.keysReadBy(info).filter((key) => !pattern.values.has(key));
  return unset.length > 0
    ? say`with ${listed(unset.map((key) => [keyWords(nodes, key)]))} unset`
    : [];
}

const clause = (words: Sentence) => (words.length > 0 ? say`, ${words}` : []);

function flapping({ info, by, keys }: Of<'flapping'>, { nodes }: Recording): Told {
  const [branch, decider] = [nodes.nodeOf(info)!, nodes.nodeOf(by)];
  const read = keys.length > 0 ? keys : nodes.keysReadBy(by);
  const named = listed(read.map((key) => [keyWords(nodes, key)]));
  const told = say`${branchWords(nodes, branch)} was aborted ${FLAPPING.aborts} times in quick succession by ${nodeWords(nodes, by)}`;
  const common = { kind: 'flapping', card: nodes.cardOf(branch) } as const;
  if (decider?.retrigger) {
    const sentence = say`${told}. It has Retrigger on, so it fires whenever ${named} changes, even while it goes on passing.`;
    return {
      ...common,
      sentence,
      fix: setting('Turn Retrigger off', by, { retrigger: undefined }),
    };
  }
  const remedy =
    nodes.traitsOf(by).picks === 'byScore'
      ? 'more commitment, or a longer interval'
      : 'a cooldown, or with a gap between the thresholds for entering and leaving';
  const over = read.length > 0 ? say`, over ${named}` : [];
  return { ...common, sentence: say`${told}${over}. Steady it with ${remedy}.` };
}

function idle(pattern: Of<'idle' | 'failing'>, recording: Recording): Told {
  const { info, because } = pattern;
  const reason = reasonWords(pattern, recording, info, because);
  const sentence = say`The agent did nothing but fail for ${STUCK.seconds} s or more. Its last resort was ${nodeWords(recording.nodes, info)}${clause(because ? say`which failed ${reason}` : reason)}.`;
  const stale = staleGate(pattern, recording);
  const remedy = stale.fix ? stale.sentence : ['Give the tree a branch that can always run.'];
  return { kind: 'stuck', sentence: joined([sentence, remedy]), fix: stale.fix };
}

function failing(pattern: Of<'idle' | 'failing'>, recording: Recording): Told | undefined {
  const { nodes, survey, population } = recording;
  const { info, values, because, subjects } = pattern;
  const [task, tally] = [nodes.nodeOf(info)!, survey.tallyOf(info)!];
  const reach = reachOf(nodes, task, values);
  const name = nodeWords(nodes, info);
  const luckless = [...subjects].find(({ visits }) => {
    const own = visits.get(info);
    return own?.success === 0 && own.aborted === 0 && own.failure >= STUCK.failures;
  });
  let record: Sentence;
  if (tally.success + tally.aborted === 0)
    record = say`has failed all ${tally.failure} times that it ran`;
  else if (tally.success === 0) record = say`has failed ${tally.failure} times and never succeeded`;
  else if (reach) record = say`has failed ${tally.failure} times`;
  else if (!luckless) return undefined;
  else
    record = say`has failed all ${luckless.visits.get(info)!.failure} times that ${population.nameOfId(luckless.id)} ran it`;

  const told = [
    say`${name}${callWords(info, recording)} ${record}${clause(reasonWords(pattern, recording, info, because))}.`,
  ];
  const before = taskBefore(nodes, task)?.info;
  const stale = staleGate(pattern, recording);
  let { fix } = stale;
  told.push(stale.sentence);
  if (reach) {
    const { mover, param, gap, range } = reach;
    const reaches = amountWords(nodes, info, nodes.traitsOf(info).reaches!, values);
    told.push(
      say`${nodeWords(nodes, mover)} before it stops within ${amountWords(nodes, mover, param, values)}, and ${name} reaches only ${reaches}.`,
    );
    const within = Number((range.value * 0.75).toPrecision(2));
    if (!gap.key) fix = setting(`Stop within ${within} m`, mover, { [param]: within });
  } else if (before && because && isMove(nodes, before)) {
    const numbers = numbersWords(nodes, before, values);
    if (numbers.length > 0)
      told.push(say`${nodeWords(nodes, before)} runs before it, with ${numbers}.`);
  }
  const wrappers = wrappersOf(nodes, task);
  const cover = wrappers.find((it) => nodes.traitsOf(it.info).coversFailure);
  const cooldown = wrappers.find((it) => it.timer);
  if (cover) told.push(say`${nodeWords(nodes, cover.info)} hides the failure.`);
  if (cooldown)
    told.push(say`Each failure starts ${nodeWords(nodes, cooldown.info)} all the same.`);
  return { kind: 'stuck', sentence: joined(told), fix };
}

/** ", in Check the noise,": which call of its subtree a node is in. */
function callWords({ via }: NodeInfo, { nodes }: Recording): Sentence {
  return via ? say`, in ${nodeWords(nodes, via)},` : [];
}

function undercut({ info, branch }: Of<'undercut'>, { nodes }: Recording): Told {
  const step = topOf(nodes.nodeOf(info)!);
  const next = step.parent!.children.find(({ index }) => index > step.index)!;
  const own = branchWords(nodes, step);
  const cover = chainOf(step).find((it) => nodes.traitsOf(it.info).coversFailure);
  const remedy = cover
    ? say`Move ${nodeWords(nodes, cover.info)} above the cooldown.`
    : say`If ${own} is optional, put a Force Success above the cooldown.`;
  const sentence = say`${branchWords(nodes, branch)} was let in and failed, because ${nodeWords(nodes, info)} on ${own} refused, so ${branchWords(nodes, next)} did not run. ${remedy}`;
  return { kind: 'blocked', sentence };
}

function restless(pattern: Of<'restless'>, recording: Recording): Told {
  const { nodes } = recording;
  const { info, hidden, values } = pattern;
  const gate = nodes.nodeOf(info)!;
  const name = branchWords(nodes, gate);
  const told = [
    say`${name}${callWords(nodes.cardOf(gate), recording)} ends at once and starts again, over and over.`,
  ];
  const keys = gate.isCondition ? nodes.keysReadBy(info) : [];
  const inside = nodesUnder(gate).map((it) => it.info);
  let fix: FindingFix | undefined;
  if (keys.length > 0) {
    const isKept = !inside.some((it) => nodes.keysWrittenBy(it).some((key) => keys.includes(key)));
    const held = listed(
      keys.map((key) => {
        const by = pattern.writes.get(key)?.by;
        if (!by || by.kind === 'service' || !inside.includes(by))
          return valueWords(pattern, recording, key);
        return say`${nodeWords(nodes, by)} changes ${keyWords(nodes, key)}, but it is changed back`;
      }),
    );
    told.push(
      say`${nodeWords(nodes, info)} keeps passing: ${held}${isKept ? ', and nothing in the branch changes that' : ''}.`,
    );
    const clearer = isKept ? inside.find((it) => nodes.traitsOf(it).unsets) : undefined;
    const [cleared] = clearer ? nodes.keysWrittenBy(clearer) : [];
    if (clearer && cleared) {
      const { key: written } = nodes.paramsOf(clearer);
      const isMapped =
        clearer.via && typeof written === 'string' && written !== nodes.keyTitle(cleared);
      const mapping = isMapped
        ? say`, which ${nodeWords(nodes, clearer.via)} maps ${written} to`
        : [];
      told.push(
        say`${nodeWords(nodes, clearer)} clears ${keyWords(nodes, cleared)} instead${mapping}.`,
      );
      fix = clearingFix(recording, gate, clearer);
    }
  } else {
    const numbers = numbersWords(nodes, baseOf(gate).info, values);
    told.push(
      say`It keeps scoring best${numbers.length > 0 ? say`, and runs with ${numbers}` : []}.`,
    );
  }
  if (hidden) {
    const reason = reasonWords(pattern, recording, hidden.info, hidden.because);
    told.push(
      say`Each time ${nodeWords(nodes, hidden.info)} fails${clause(reason)}, which does not fail ${name}.`,
    );
  }
  return { kind: 'restless', sentence: joined(told), fix, card: nodes.cardOf(gate) };
}

function repeating(pattern: Of<'repeating'>, recording: Recording): Told {
  const { nodes } = recording;
  const { info, closer } = pattern;
  const gate = nodes.nodeOf(info)!;
  const held = listed(nodes.keysReadBy(info).map((key) => valueWords(pattern, recording, key)));
  const written = keyWords(nodes, nodes.keysWrittenBy(closer)[0]!);
  const sentence = say`${branchWords(nodes, gate)} runs again and again, since ${nodeWords(nodes, info)} keeps passing: ${held}. It ends with ${nodeWords(nodes, closer)}, whose write to ${written} changes nothing.`;
  return { kind: 'repeating', sentence, card: nodes.cardOf(gate) };
}

/** A condition above a failing task that asked for the key which the task lacks, and has not noticed its loss. */
function staleGate(
  { info, values }: Pattern,
  { nodes }: Recording,
): Pick<Told, 'sentence' | 'fix'> {
  const unset = nodes.keysReadBy(info).filter((key) => !values.has(key));
  for (let gate = nodes.nodeOf(info)?.parent; gate; gate = gate.parent) {
    if (!gate.reads.some(({ name }) => unset.includes(name)) || gate.invert) continue;
    if (gate.abortsSelf || gate.continuous || nodes.paramsOf(gate.info).test !== 'isSet') continue;
    return {
      sentence: say`${nodeWords(nodes, gate.info)} let ${branchWords(nodes, gate)} in, and does not abort it when it stops passing.`,
      fix: setting('Abort itself too', gate.info, { aborts: gate.abortsLower ? 'both' : 'self' }),
    };
  }
  return { sentence: [] };
}

/** Points a Clear Key, or the call that it is in, at the key that lets the branch in. */
function clearingFix({ nodes }: Recording, { info: gate }: Node, clearer: NodeInfo) {
  const [{ key, test }, { key: own }] = [nodes.paramsOf(gate), nodes.paramsOf(clearer)];
  if (test !== 'isSet' || typeof key !== 'string' || typeof own !== 'string') return undefined;
  if (clearer.via === gate.via) return setting(`Clear ${key} instead`, clearer, { key });
  const call = clearer.via;
  const keys = call && call.via === gate.via && (nodes.paramsOf(call).keys as object | undefined);
  return keys
    ? setting(`Map ${own} to ${key}`, call, { keys: { ...keys, [own]: key } })
    : undefined;
}

function waiting({ info, branch, keeper, seconds }: Of<'waiting'>, { nodes }: Recording): Told {
  const condition = nodes.nodeOf(info)!;
  const [name, own] = [nodeWords(nodes, info), branchWords(nodes, condition)];
  const held = say`${own} could have run for ${about(seconds)}, since ${name} held, but ${branchWords(nodes, keeper)}, which has a lower priority, ran on.`;
  const common = { kind: 'blocked', card: nodes.cardOf(condition) } as const;
  if (branch !== topOf(condition)) {
    const sentence = say`${held} An observer interrupts only its siblings, so put one on ${branchWords(nodes, branch)}.`;
    return { ...common, sentence };
  }
  const aborts = condition.abortsSelf ? 'both' : 'lowerPriority';
  return {
    ...common,
    sentence: say`${held} The condition ${condition.abortsSelf ? 'aborts only itself, and ' : ''}does not abort lower priorities.`,
    fix: setting('Abort lower priorities', info, { aborts }),
  };
}

function unfinished({ info, limit, values }: Of<'unfinished'>, recording: Recording) {
  const { nodes, survey } = recording;
  const tally = survey.tallyOf(info)!;
  if (limit ? survey.tallyOf(limit)!.success > 0 : tally.finishes > 0) return undefined;
  const name = say`${nodeWords(nodes, info)}${callWords(info, recording)}`;
  const numbers = numbersWords(nodes, info, values);
  const record = limit
    ? say`${name} keeps being cut short after ${amountWords(nodes, limit, 'seconds', values)} by ${nodeWords(nodes, limit)}, whose branch has never finished.`
    : say`${name} has run for ${about(secondsOf(tally, recording))} in all, and has never arrived.`;
  const sentence = joined([record, numbers.length > 0 ? say`It runs with ${numbers}.` : []]);
  return { kind: 'unfinished', sentence } as const;
}

function oddValue({ info, key, fault, values }: Of<'value'>, { nodes, hello }: Recording): Told {
  const sentence = say`${nodeWords(nodes, info)} runs with ${numbersWords(nodes, info, values, 'bound')}. ${keyWords(nodes, key)} is ${fault}: ${HOSTS[hello!.host]} gave the agent ${shortNumber(Number(values.get(key)))}.`;
  return { kind: 'value', sentence };
}

function token({ info, task, seconds, subjects, values }: Of<'token'>, recording: Recording): Told {
  const { nodes, population } = recording;
  const holder = population.nameOfId([...subjects][0]!.id);
  const count = amountOf(nodes, info, 'count', values)?.value;
  const doing = task ? say`, running ${nodeWords(nodes, task)},` : [];
  const only = isBinding(nodes.paramsOf(info).count) ? ` Only ${count} may hold it.` : '';
  const sentence = say`${holder}${doing} has held ${nodeWords(nodes, info)} for ${about(seconds)} while others were refused it.${only} A token is freed only when ${branchWords(nodes, nodes.nodeOf(info)!)} ends, so give that an end or a Time Limit.`;
  return { kind: 'token', sentence };
}

function state(pattern: Of<'state'>, recording: Recording): Told | undefined {
  const { nodes, survey } = recording;
  const top = topOf(nodes.nodeOf(pattern.info)!);
  const { entries, running } = survey.tallyOf(top.info)!;
  if (entries > running) return undefined;
  const ways = waysOutOf(nodes, top).map(({ on, when, after }) => {
    if (on !== undefined) return say`on ${on}, which has not come`;
    if (when === undefined)
      return say`after ${after === 'any' ? 'any result' : after!}, but it has not ended`;
    const values = nodes
      .keysIn(when, top.parent!.info)
      .map((key) => valueWords(pattern, recording, key));
    return say`when “${when}” holds${values.length > 0 ? say`, but ${listed(values)}` : []}`;
  });
  const sentence = say`No agent has left the state ${branchWords(nodes, top)} in ${about(pattern.seconds)} or more. It is left ${joined(ways, '; ', '; or ')}.`;
  return { kind: 'state', sentence, card: nodes.cardOf(top) };
}

function unheard({ info, values }: Of<'unheard'>, recording: Recording): Told | undefined {
  const { nodes, survey, population } = recording;
  // Agents outside the sample may have heard the broadcast, and an agent on its own has nobody to
  // tell.
  if (survey.wasHeard(info) || survey.size < Math.max(2, population.living.size)) return undefined;
  const params = nodes.paramsOf(info);
  const to = params[nodes.traitsOf(info).namesEntities ?? ''];
  const whom = typeof to === 'string' && to !== '' ? `, and only to “${to}”` : '';
  const sentence = say`${nodeWords(nodes, info)} has sent ${String(params.event)} ${survey.tallyOf(info)!.success} times, and reached nobody. It is sent with ${numbersWords(nodes, info, values)}${whom}.`;
  return { kind: 'unheard', sentence };
}

function twin({ info, of, name, twin, writes }: Of<'twin'>, { nodes, hello }: Recording): Told {
  const write = of === 'key' ? writes.get(name) : undefined;
  const isTop = nodes.nodeOf(info)?.parent === undefined && info.kind !== 'task';
  const script =
    write?.script === undefined ? undefined : [{ text: write.script, script: write.script }];
  const author = isTop
    ? (script ?? [HOSTS[hello!.host].replace('the', 'The')])
    : nodeWords(nodes, info);
  const sentence =
    of === 'key'
      ? say`${author} wrote a key “${name}” that the tree does not have. The tree has ${keyWords(nodes, twin)}.`
      : say`${author} sent an event “${name}” that the tree does not listen for. It listens for “${twin}”.`;
  return { kind: 'name', sentence };
}

function fault({ info, message, file: script, line }: Of<'error'>, { nodes }: Recording): Told {
  const place = script ? say` in ${{ text: `${script}:${line ?? 1}`, script, line }}` : [];
  const sentence = say`${nodeWords(nodes, info)} went wrong${place}: ${message.replace(/\.$/, '')}.`;
  return { kind: 'error', sentence };
}
