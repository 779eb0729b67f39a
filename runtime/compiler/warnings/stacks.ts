import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import { KEY_OF, VISIBLE, type Expression } from '../../expression/program';
import { placeOf, type Branch, type Part } from '../branch';
import { within } from '../report';
import type { Survey } from './survey';

// Traps in a node's decorators.

export const isCooldown = ({ type }: Part) => traitsOf(type).decidesBy === 'timer';
export const abortsLower = ({ args }: Part) =>
  args.aborts === 'lowerPriority' || args.aborts === 'both';

/** A place that is an entity, or is left out and so means the agent, moves with no key changing. */
function seesPositions({ type, args }: Part): boolean {
  return Object.entries(type!.params).some(([name, spec]) => {
    if (spec.type !== 'key' || !spec.accepts?.includes('entity') || !spec.accepts.includes('vec2'))
      return false;
    return ((args[name] as Slot | undefined)?.type ?? 'entity') === 'entity';
  });
}

/** What a condition goes by that no observer sees. */
function unseenBy({ args }: Part): string {
  const code = Object.values(args).flatMap(
    (arg) => (arg as Partial<Expression> | undefined)?.code ?? [],
  );
  if (code.some(({ op }) => op === KEY_OF)) return "another agent's key";
  return code.some(({ op }) => op === VISIBLE) ? 'a line of sight' : 'time or position';
}

export function blindObservers({ stack }: Branch, survey: Survey): void {
  for (const part of stack) {
    const { aborts, continuous } = part.args;
    if (aborts === undefined || aborts === 'none' || continuous !== false || part.reads.size === 0)
      continue;
    if (!part.seesWorld && !survey.guideOf(part)?.seesWorld && !seesPositions(part)) continue;
    survey.report.warn(
      within(placeOf(part), 'params', 'aborts'),
      'observer-not-continuous',
      `${survey.label(part)} depends on ${unseenBy(part)}, and an observer only looks again when one of its own keys changes.`,
      // A continuous condition is tested only while its own branch runs, so it never takes over.
      abortsLower(part)
        ? 'Have a service write the value to a key and test that, or make it continuous under a Priority.'
        : 'Make it continuous, or have a service write the value to a key and test that.',
    );
  }
}

export function blockedTakeOvers({ stack }: Branch, survey: Survey): void {
  const observer = stack.find((part) => !isCooldown(part) && abortsLower(part));
  if (!observer) return;
  for (const part of stack) {
    if (!isCooldown(part) || part.args.aborts !== 'none') continue;
    survey.report.warn(
      placeOf(part),
      'cooldown-blocks-take-over',
      `If ${survey.label(observer)} starts to pass during this cooldown, the branch does not take over, even when the time is up.`,
      "Set the cooldown's aborts to lower priority.",
    );
  }
}

/** `retrier` is the node, if any, that enters this branch again on the next step when it refuses. */
export function rerolledChances(branch: Branch, survey: Survey, retrier?: Part): void {
  const { stack, base, children } = branch;
  for (const part of stack) {
    if (survey.guideOf(part)?.retries?.(survey.paramsOf(part))) retrier = part;
    if (traitsOf(part.type).decidesBy !== 'chance' || !retrier) continue;
    survey.report.warn(
      placeOf(part),
      'chance-every-step',
      `${survey.label(retrier)} rolls this chance again on every step, so it soon passes whatever its probability.`,
      'Roll it under a composite that resumes, such as a Selector, or have a service write the roll to a key.',
    );
  }
  const { picks, goesOn, reactive } = traitsOf(base.type);
  children.forEach((child, i) => {
    const last = i === children.length - 1;
    const retries =
      (reactive && !last) ||
      base.args.restartFinished === true ||
      (picks === 'mainAndBackground' && i === 1);
    // A refusal here fails the parent at once, so whatever retries the parent rolls again.
    const failsParent = i === 0 && (goesOn === 'success' || last);
    rerolledChances(child, survey, retries ? base : failsParent ? retrier : undefined);
  });
}

/** A Force Success that is meant to make a step optional, under the condition that it should be over. */
export function uncoveredRefusals({ base, children }: Branch, survey: Survey): void {
  if (traitsOf(base.type).goesOn !== 'success') return;
  children.slice(0, -1).forEach((child, i) => {
    const at = child.stack.findIndex(({ type }) => traitsOf(type).coversFailure);
    if (at < 0) return;
    const canFail = survey.prospect({ ...child, stack: child.stack.slice(at + 1) }).failure;
    for (const part of child.stack.slice(0, at)) {
      // A test of keys may be meant to end the parent, where the Force Success has a job of its own.
      if (part.info.kind !== 'condition' || (canFail && !traitsOf(part.type).decidesBy)) continue;
      const cover = survey.label(child.stack[at]!);
      survey.report.warn(
        placeOf(part),
        'refusal-not-covered',
        `${survey.label(part)} is above ${cover}, so when it refuses, ${survey.label(base)} fails and ${survey.labelOf(children[i + 1]!)} does not run.`,
        `Move ${cover} above it.`,
      );
    }
  });
}
