import { traitsOf } from '../../document/traits';
import { branchesIn, placeOf, type Branch, type Part } from '../branch';
import { abortsLower, isCooldown } from './stacks';
import type { Survey } from './survey';

// Traps in which something that waits for its turn never gets one.

const isToken = ({ type }: Part) => traitsOf(type).decidesBy === 'token';

/** `loop` is the decorator, if any, that enters this branch again in the very step in which it ends. */
export function hoggedTokens(branch: Branch, survey: Survey, loop?: Part): void {
  const { stack, base, children } = branch;
  // A cooldown above or below a Token keeps the agent out for a while, and so frees it.
  const rests = (from: number) =>
    stack.slice(from).some(({ type }) => traitsOf(type).decidesBy === 'timer');
  if (rests(0)) loop = undefined;
  stack.forEach((part, i) => {
    if (traitsOf(part.type).loops) loop = rests(i) ? undefined : part;
    // An Uninterruptible answers a step late, and the others have their turns in between.
    else if (traitsOf(part.type).holdsAbove) loop = undefined;
    else if (
      loop &&
      isToken(part) &&
      survey.prospect({ ...branch, stack: stack.slice(i) }).running
    ) {
      survey.report.warn(
        placeOf(part),
        'token-under-loop',
        `${survey.label(loop)} takes this token again in the step that releases it, so no other member gets a turn.`,
        'Put a Cooldown beside the Token, or a Wait after its branch. To keep the token between passes, move it above the loop.',
      );
    }
  });
  const { picks, goesOn } = traitsOf(base.type);
  const takesTime = children.filter((child) => survey.prospect(child).running);
  for (const child of children) {
    // Under a Sequence, a sibling that takes time runs while the token is free.
    const isFollowed = goesOn === 'success' && takesTime.some((other) => other !== child);
    const comesBack =
      picks === 'byTransition' || picks === 'byWeight' ? children.length === 1 : !isFollowed;
    hoggedTokens(child, survey, comesBack ? loop : undefined);
  }
}

/** A branch that is meant to take over, whose Token does not call back an agent that it has refused. */
export function unwatchedTokens({ base, children }: Branch, survey: Survey): void {
  const { goesOn, reactive } = traitsOf(base.type);
  if (goesOn !== 'failure' || reactive) return;
  const isEndless = (branch: Branch) =>
    survey.prospect(branch).running &&
    !survey.prospect(branch).success &&
    !branch.stack.some(({ type }) => traitsOf(type).abortsByDesign);
  children.forEach(({ stack }, i) => {
    const token = stack.find((part) => isToken(part) && part.args.aborts === 'none');
    // A branch with a cooldown is taken now and then, by whoever finds it free.
    if (!token || !stack.some(abortsLower) || stack.some(isCooldown)) return;
    const keeper = children.slice(i + 1).find(isEndless);
    if (!keeper) return;
    survey.report.warn(
      placeOf(token),
      'token-blocks-take-over',
      `An agent that is refused this token can go on to ${survey.labelOf(keeper)}, which never succeeds, and does not come back to ${survey.labelOf(children[i]!)} when the token is free.`,
      "Set the token's aborts to lower priority.",
    );
  });
}

export function closedTokens(branch: Branch, survey: Survey): void {
  for (const part of branch.stack.filter(isToken)) {
    if (survey.paramsOf(part).count !== 0) continue;
    const message = `${survey.labelOf(branch)} is never reached: its Token has a count of 0.`;
    survey.report.warn(
      placeOf(part),
      'never-reached',
      message,
      'Raise the count, or disable the branch.',
    );
  }
}

export function rivalHolds({ base, children }: Branch, survey: Survey): void {
  const { picks } = traitsOf(base.type);
  if (picks !== 'all' && picks !== 'mainAndBackground') return;
  const holders = children.flatMap(
    (child) =>
      branchesIn(child)
        .flatMap(({ stack }) => stack)
        .find(({ type }) => traitsOf(type).holdsAbove) ?? [],
  );
  if (holders.length < 2) return;
  survey.report.warn(
    placeOf(base),
    'overlapping-holds',
    `${holders.length} children of ${survey.label(base)} have an Uninterruptible. While they overlap it is always held, and what would abort it may wait for ever.`,
    'Keep the Uninterruptible in one child only, or put one on the parallel itself.',
  );
}
