import { readScript } from '../../document/lua/names';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import { IS_SET, type Expression } from '../../expression/program';
import type { CompiledTransition } from '../../nodes/node-type';
import type { CompiledFactor } from '../../nodes/scores';
import type { Findings } from '../analyse';
import { branchesIn, partsOf, placeOf, type Branch, type Part } from '../branch';
import type { Survey } from './survey';

// Traps in who reads and writes the blackboard.

/** Whether something beyond this tree and its subtrees may write the key of this name. */
export type WrittenOutside = (name: string) => boolean;

class Writers {
  readonly of = new Map<Slot, Set<Part>>();
  readonly mayClear = new Set<Slot>();
  /** A script writes keys whose names it works out, or a dynamic subtree runs: any key may be written. */
  unknown = false;

  constructor(parts: readonly Part[], { keys }: Findings) {
    for (const part of parts) {
      const specs = Object.entries(part.type?.params ?? {});
      // A node that is given the value to write never unsets the key.
      const assigns = specs.some(([, spec]) => 'of' in spec);
      for (const key of part.writes) this.add(key, part, !assigns);
      this.unknown ||= traitsOf(part.type).calls === 'dynamic';
      const uses = part.script ? readScript(part.script.source).uses : [];
      for (const { role, string, isElsewhere } of uses) {
        if ((role !== 'writes' && role !== 'clears') || isElsewhere) continue;
        const name = string?.text;
        const slot = name && (part.scope.aliases?.get(name) ?? keys.find(name, 'key'));
        if (slot) this.add(slot, part, role === 'clears');
        this.unknown ||= !string;
      }
    }
  }

  private add(key: Slot, part: Part, mayClear: boolean): void {
    this.of.set(key, (this.of.get(key) ?? new Set()).add(part));
    if (mayClear) this.mayClear.add(key);
  }
}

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

export function keyTraps(
  top: Branch,
  findings: Findings,
  survey: Survey,
  outside: WrittenOutside,
): void {
  const { report } = survey;
  const branches = branchesIn(top);
  const parts = branches.flatMap(partsOf);
  const writers = new Writers(parts, findings);
  const byEvents = new Set(
    [...findings.events.values()].flatMap(({ writes }) => writes.map(({ key }) => key)),
  );
  const byPresets = new Set(
    findings.outline.scopes[0]!.seen.presets.flatMap(({ values }) => Object.keys(values)),
  );
  const beyond = (key: Slot) => writers.unknown || (!key.private && outside(key.name));

  for (const part of parts) {
    for (const key of part.reads) {
      const starts = key.start !== undefined || !findings.keys.declared.has(key);
      if (starts || writers.of.has(key) || byEvents.has(key) || beyond(key)) continue;
      if (byPresets.has(key.name)) continue;
      const remedy =
        'Write it with a node, an event or a script. If your game writes it, give it a starting value or silence this.';
      report.warn(
        placeOf(part),
        'never-written',
        `Key "${key.name}" is read, but starts unset and is never written.`,
        remedy,
      );
    }
    for (const key of askedIfSet(part, survey)) {
      if (key.start === undefined || writers.mayClear.has(key) || writers.unknown) continue;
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
