import { nearTwin } from '../../document/spelling';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import { IS_SET, type Expression } from '../../expression/program';
import type { CompiledTransition } from '../../nodes/node-type';
import type { CompiledFactor } from '../../nodes/scores';
import type { Findings } from '../analyse';
import { branchesIn, partsOf, placeOf, type Branch, type Part } from '../branch';
import type { Survey } from './survey';
import { partsIn, type Writers } from './writers';

// Traps in who reads and writes the blackboard.

/** Whether something beyond this tree and its subtrees may write the key of this name. */
export type WrittenOutside = (name: string) => boolean;

/** What to ask `WrittenOutside` for a key's writers among scripts and scenarios alone. */
export const writtenByHand = (name: string) => `\nhand\n${name}`;

type Beyond = (key: Slot) => boolean;

/** The keys of which a node asks whether they are set. */
function askedIfSet(part: Part, survey: Survey): Slot[] {
  const { type, args } = part;
  if (type && survey.guideOf(part)?.asksIfSet?.(survey.paramsOf(part))) return [...part.reads];
  const expressions = Object.entries(type?.params ?? {}).flatMap(([name, spec]) => {
    if (spec.type === 'expression') return (args[name] as Expression | undefined) ?? [];
    if (spec.type === 'scores')
      return ((args[name] ?? []) as CompiledFactor[]).map(({ expression }) => expression);
    const transitions =
      spec.type === 'transitions' ? (args[name] as CompiledTransition[] | undefined) : undefined;
    return transitions?.flatMap(({ when }) => when ?? []) ?? [];
  });
  return expressions.flatMap(({ code }) =>
    code.flatMap(({ op, key }) => (op === IS_SET ? (key as Slot) : [])),
  );
}

function listsWrittenInLoops(branch: Branch, writers: Writers, survey: Survey): void {
  branch.stack.forEach((loop, at) => {
    const list = traitsOf(loop.type).perItem ? [...loop.reads].find(({ item }) => item) : undefined;
    if (!list || !writers.of.has(list)) return;
    for (const part of branchesIn(branch)
      .flatMap(partsOf)
      .slice(at + 1)) {
      if (!writers.of.get(list)!.has(part)) continue;
      survey.report.warn(
        placeOf(part),
        'list-written-in-loop',
        `${survey.label(part)} writes "${list.name}" while ${survey.label(loop)} goes through it, so items may be skipped or repeated.`,
        'Copy the list to another key first and go through that, or write it after the loop.',
      );
    }
  });
}

/**
 * Keys that are read and start unset, and that no preset gives a value, nor anything that `isGiven`
 * knows of. With `once`, each is told at one of its readers, by choice a condition.
 */
export function unwrittenKeys(
  findings: Findings,
  survey: Survey,
  isGiven: (key: Slot) => boolean,
  once = false,
): void {
  const { keys, outline } = findings;
  const parts = partsIn(findings);
  const byPresets = new Set(
    outline.scopes[0]!.seen.presets.flatMap(({ values }) => Object.keys(values)),
  );
  const told = new Set<Slot>();
  const isCondition = ({ info }: Part) => Number(info.kind === 'condition');
  for (const part of once ? parts.toSorted((a, b) => isCondition(b) - isCondition(a)) : parts) {
    for (const key of part.reads) {
      if (key.start !== undefined || !keys.declared.has(key) || byPresets.has(key.name)) continue;
      if (told.has(key) || isGiven(key)) continue;
      if (once) told.add(key);
      survey.report.warn(
        placeOf(part),
        'never-written',
        `Key "${key.name}" is read, but starts unset and is never written.${writingHint(key, parts, survey)}`,
        'Write it with a node, an event or a script. If your game writes it, give it a starting value or silence this.',
      );
    }
  }
}

/** What is written in its place: a key of nearly its name, or of its type by a sense. */
function writingHint(key: Slot, parts: readonly Part[], survey: Survey): string {
  const writes = parts.flatMap((part) =>
    traitsOf(part.type).unsets ? [] : [...part.writes].map((written) => ({ part, written })),
  );
  const twin = nearTwin(key.name, new Set(writes.map(({ written }) => written.name)));
  const instead = writes.filter(({ part, written }) =>
    twin ? written.name === twin : traitsOf(part.type).leavesSet && written.type === key.type,
  );
  if (instead.length === 0) return '';
  const told = new Set(instead.map((it) => `${survey.label(it.part)} writes "${it.written.name}"`));
  return ` ${twin ? 'But' : 'No sense writes it:'} ${[...told].join(', and ')}.`;
}

/** A branch that follows up what a sense has left in a key, and leaves it there. */
function unclearedLeads(parent: Branch, writers: Writers, survey: Survey, beyond: Beyond): void {
  if (traitsOf(parent.base.type).goesOn !== 'failure') return;
  for (const branch of parent.children) {
    const [gate, ...others] = branch.stack.filter(({ info }) => info.kind === 'condition');
    if (!gate || others.length > 0 || gate.args.test !== 'isSet' || gate.args.invert) continue;
    const [key] = gate.reads;
    const sense = [...(writers.of.get(key!) ?? [])].find(({ type, args }) => {
      const { leavesSet } = traitsOf(type);
      return leavesSet !== undefined && args[leavesSet] === key;
    });
    if (!key || !sense || !survey.prospect(branch).success) continue;
    const inside = new Set(branchesIn(branch).flatMap(partsOf));
    const clearers = [...(writers.clearers.get(key) ?? [])];
    // A lower sibling cannot clear it, since it never gets a turn.
    const siblings = new Set(branchesIn(parent).flatMap(partsOf));
    const helps = (part: Part) =>
      inside.has(part) || !siblings.has(part) || part.info.kind === 'service';
    const isOpen = [...inside].some(({ type }) => traitsOf(type).calls === 'dynamic');
    if (isOpen || clearers.some(helps) || beyond(key)) continue;
    const cleared = [...inside].flatMap((it) => (traitsOf(it.type).unsets ? [...it.writes] : []));
    const instead = cleared[0] ? ` It clears "${cleared[0].name}" instead.` : '';
    survey.report.warn(
      placeOf(gate),
      'never-cleared',
      `${survey.label(sense)} leaves "${key.name}" set and ${survey.labelOf(branch)} never clears it, so that branch runs again and again.${instead}`,
      'Clear the key at the end of the branch. If a subtree should, check what its call maps.',
    );
  }
}

export function keyTraps(
  top: Branch,
  findings: Findings,
  writers: Writers,
  survey: Survey,
  outside: WrittenOutside,
): void {
  const { report } = survey;
  const { byEvents } = writers;
  const branches = branchesIn(top);
  const beyond = (key: Slot) => writers.unknown || (!key.private && outside(key.name));
  const byHand = (key: Slot) => writers.hasOpenScript || outside(writtenByHand(key.name));

  unwrittenKeys(findings, survey, (key) => writers.of.has(key) || byEvents.has(key) || beyond(key));
  for (const part of branches.flatMap(partsOf)) {
    for (const key of askedIfSet(part, survey)) {
      if (key.start === undefined || writers.clearers.has(key) || writers.unknown) continue;
      report.warn(
        placeOf(part),
        'always-set',
        `Key "${key.name}" has a starting value and nothing clears it, so it is always set.`,
        key.type === 'bool'
          ? 'To ask whether it is true, compare it with true.'
          : 'Remove its starting value, or compare it with a value.',
      );
    }
  }

  for (const branch of branches) {
    listsWrittenInLoops(branch, writers, survey);
    unclearedLeads(branch, writers, survey, byHand);
    for (const gate of branch.stack) {
      for (const key of gate.info.kind === 'condition' ? gate.reads : []) {
        const all = [...(writers.of.get(key) ?? [])];
        const service = all.find((writer) => writer.info.kind === 'service');
        if (!service || byEvents.has(key) || beyond(key)) continue;
        const inside = new Set(branchesIn(branch).flatMap(partsOf));
        if (!all.every((writer) => inside.has(writer))) continue;
        report.warn(
          placeOf(service),
          'service-behind-its-gate',
          `${survey.label(service)} writes "${key.name}", but runs only while a condition on that key lets its branch in.`,
          "Move the service to the branch's parent, where it runs whether or not the condition passes.",
        );
      }
    }
  }
}
