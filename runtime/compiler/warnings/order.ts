import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import { branchesIn, partsOf, placeOf, type Branch, type Part } from '../branch';
import type { Survey } from './survey';

// Traps in the order of a composite's children.

export function unreachedChildren({ base, children }: Branch, survey: Survey): void {
  const warn = (child: Branch, why: string, remedy: string) =>
    survey.report.warn(
      placeOf(child.head),
      'never-reached',
      `${survey.labelOf(child)} is never reached: ${why}.`,
      remedy,
    );
  const { picks, goesOn } = traitsOf(base.type);

  if (goesOn || picks === 'firstPassing') {
    const stop = children.findIndex((child) =>
      goesOn
        ? !survey.prospect(child)[goesOn]
        : !child.stack.some(
            ({ info, type }) => info.kind === 'condition' && traitsOf(type).decidesBy !== 'chance',
          ),
    );
    if (stop < 0) return;
    const blocker = survey.labelOf(children[stop]!);
    const why = goesOn
      ? `never ${goesOn === 'success' ? 'succeeds' : 'fails'}`
      : 'is always picked';
    const remedy =
      goesOn === 'success'
        ? `Move it before ${blocker}, or give that a way to succeed.`
        : `Move it before ${blocker}, or give that a condition.`;
    for (const child of children.slice(stop + 1))
      warn(child, `${blocker} comes before it and ${why}`, remedy);
  } else if (picks === 'byWeight' || picks === 'byScore') {
    const weightless = children.filter(({ odds: { weight } }) => !weight.key && !weight.constant);
    for (const child of weightless)
      warn(child, 'its weight is 0', 'Raise its weight, or disable it.');
  } else if (
    picks === 'mainAndBackground' &&
    children.length === 2 &&
    !survey.prospect(children[0]!).running
  ) {
    warn(
      children[1]!,
      'the main task finishes at once',
      'Use a main task that takes time, or a Sequence.',
    );
  }
}

/** The key that must be set for a branch to run, where that is all that its stack asks. */
function soleDemand({ stack }: Branch): Slot | undefined {
  const [gate, ...others] = stack.filter(({ info }) => info.kind === 'condition');
  const isPlain = gate && others.length === 0 && gate.args.test === 'isSet' && !gate.args.invert;
  return isPlain ? [...gate.reads][0] : undefined;
}

/** A branch for where something was sensed, before the branch for the thing itself. `senses` are those that run above. */
export function shadowedTargets(branch: Branch, survey: Survey, above: readonly Part[] = []): void {
  const { base, children } = branch;
  const senses = [...above, ...partsOf(branch).filter(({ type }) => traitsOf(type).leavesSet)];
  for (const child of children) shadowedTargets(child, survey, senses);
  if (traitsOf(base.type).goesOn !== 'failure') return;
  for (const sense of senses) {
    const [position, target] = [sense.args[traitsOf(sense.type).leavesSet!], sense.args.target];
    const at = (key: unknown) => (key ? children.findIndex((it) => soleDemand(it) === key) : -1);
    const [first, second] = [children[at(position)], children[at(target)]];
    if (!first || !second || at(position) > at(target)) continue;
    const stack = first.stack.filter(({ info }) => info.kind !== 'condition');
    if (survey.prospect({ ...first, stack }).failure) continue;
    survey.report.warn(
      placeOf(second.head),
      'never-reached',
      `${survey.labelOf(second)} is kept out: whenever ${survey.label(sense)} writes "${(target as Slot).name}" it writes "${(position as Slot).name}" too, which lets in ${survey.labelOf(first)} before it.`,
      `Move it before ${survey.labelOf(first)}.`,
    );
  }
}

export function timedSteps({ base, children }: Branch, survey: Survey): void {
  const { reactive, goesOn } = traitsOf(base.type);
  if (!reactive || !goesOn) return;
  for (const child of children.slice(0, -1)) {
    const prospect = survey.prospect(child);
    if (!prospect.timed || !prospect[goesOn]) continue;
    // Under a Priority, a timed branch that a condition guards is the usual thing.
    const refuses = branchesIn(child).some((each) =>
      each.stack.some(({ info }) => info.kind === 'condition'),
    );
    if (goesOn === 'failure' && (prospect.success || refuses)) continue;
    survey.report.warn(
      placeOf(child.head),
      'timed-under-reactive',
      `${survey.labelOf(child)} takes time, and ${survey.label(base)} starts it again on the step after it ends, which aborts what follows it.`,
      `Change the parent to a ${goesOn === 'success' ? 'Sequence' : 'Selector'}, which carries on where it was.`,
    );
  }
}

export function uncheckedGuards(branch: Branch, survey: Survey): void {
  const { base, children } = branch;
  const { reactive, goesOn } = traitsOf(base.type);
  if (reactive || goesOn !== 'success') return;
  const count = children.findIndex((child) => traitsOf(child.base.type).tests !== 'once');
  const guarded =
    count > 0 && children.slice(count).find((child) => survey.prospect(child).running);
  if (!guarded) return;
  const written = new Set(
    branchesIn(branch)
      .flatMap(partsOf)
      .flatMap((part) => [...part.writes]),
  );
  const watched = new Set(
    branch.stack.flatMap(({ args, reads }) =>
      args.continuous || args.aborts === 'self' || args.aborts === 'both' ? [...reads] : [],
    ),
  );
  for (const guard of children.slice(0, count)) {
    // A routine that changes what it checked, or that is watched from above, means to check once.
    if ([...guard.base.reads].some((key) => written.has(key) || watched.has(key))) continue;
    survey.report.warn(
      placeOf(guard.head),
      'guard-checked-once',
      `${survey.labelOf(guard)} is tested only once: ${survey.labelOf(guarded)} runs on when it stops being true.`,
      'Change the parent to a Reactive Sequence, or use a Condition decorator that aborts self.',
    );
  }
}
