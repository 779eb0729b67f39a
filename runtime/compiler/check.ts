import type { Guides } from '../nodes/guide';
import type { NodeTypes } from '../nodes/node-type';
import { branchesIn } from './branch';
import { compileInFull, type Compiled, type Findings, type Sources } from './compile';
import { keyTraps, type WrittenOutside } from './warnings/keys';
import { timedSteps, uncheckedGuards, unreachedChildren } from './warnings/order';
import { uncalledHooks } from './warnings/scripts';
import { blindObservers, blockedTakeOvers, rerolledChances } from './warnings/stacks';
import { strandedStates } from './warnings/states';
import { Survey } from './warnings/survey';

const BRANCH_TRAPS = [
  unreachedChildren,
  timedSteps,
  uncheckedGuards,
  strandedStates,
  blindObservers,
  blockedTakeOvers,
];

/** `compileTree`, with warnings for the traps that designers fall into. Games do not ship this. */
export function checkTree(
  path: string,
  sources: Sources,
  types: NodeTypes,
  guides: Guides,
  writtenOutside: WrittenOutside = () => false,
): Compiled & { readonly findings?: Findings } {
  const { template, report, findings } = compileInFull(path, sources, types);
  const top = findings?.outline.top;
  if (top) {
    const survey = new Survey(report, guides);
    for (const branch of branchesIn(top)) for (const trap of BRANCH_TRAPS) trap(branch, survey);
    rerolledChances(top, survey);
    uncalledHooks(top, survey);
    keyTraps(top, findings, survey, writtenOutside);
  }
  return { template, problems: report.problems, findings };
}
