import type { Problem } from '../document/problem';
import { emptyTree, type TreeDocument } from '../document/tree';
import type { Guides } from '../nodes/guide';
import type { NodeTypes } from '../nodes/node-type';
import { analyseTree, type Findings } from './analyse';
import { branchesIn } from './branch';
import type { Sources } from './compilation';
import { Report } from './report';
import { keyTraps, type WrittenOutside } from './warnings/keys';
import { nameTraps } from './warnings/names';
import { droppedFractions, oddValues, shortReaches } from './warnings/numbers';
import { shadowedTargets, timedSteps, uncheckedGuards, unreachedChildren } from './warnings/order';
import { uncalledHooks } from './warnings/scripts';
import { oddSizes } from './warnings/sizes';
import { blindObservers, blockedTakeOvers, rerolledChances } from './warnings/stacks';
import { uncoveredRefusals } from './warnings/stacks';
import { strandedStates } from './warnings/states';
import { Survey } from './warnings/survey';
import { closedTokens, hoggedTokens, rivalHolds, unwatchedTokens } from './warnings/turns';
import { Writers } from './warnings/writers';

const BRANCH_TRAPS = [
  unreachedChildren,
  timedSteps,
  uncheckedGuards,
  strandedStates,
  blindObservers,
  blockedTakeOvers,
  rivalHolds,
  closedTokens,
  unwatchedTokens,
  shortReaches,
  uncoveredRefusals,
];

/** The problems of a key set, which are those of a tree with no nodes that declares the same. */
export function checkKeySet(path: string, sources: Sources, types: NodeTypes): Problem[] {
  // It keeps its own `format`, by which a local key in it is known to be wrong.
  const asTree = { ...emptyTree(), ...sources.keySet(path), root: undefined, detached: [] };
  const tree = (file: string) => (file === path ? (asTree as TreeDocument) : sources.tree(file));
  const { report, findings } = analyseTree(path, { ...sources, tree }, types);
  // Only a tree knows which keys nothing writes.
  if (findings) oddValues(findings, () => false, report);
  return report.problems;
}

/** A tree's errors, and warnings for the traps that designers fall into. Games do not ship this. */
export function checkTree(
  path: string,
  sources: Sources,
  types: NodeTypes,
  guides: Guides,
  writtenOutside: WrittenOutside = () => false,
): { readonly problems: Problem[]; readonly findings?: Findings } {
  const report = new Report((type) => guides.get(type)?.title ?? type);
  const { findings } = analyseTree(path, sources, types, undefined, report);
  const top = findings?.outline.top;
  if (top) {
    const survey = new Survey(report, guides);
    for (const branch of branchesIn(top)) for (const trap of BRANCH_TRAPS) trap(branch, survey);
    rerolledChances(top, survey);
    hoggedTokens(top, survey);
    shadowedTargets(top, survey);
    uncalledHooks(top, survey);
    const writers = new Writers(findings);
    keyTraps(top, findings, writers, survey, writtenOutside);
    nameTraps(findings, report);
    droppedFractions(findings, writers, report);
    oddSizes(findings, writers, survey);
    oddValues(findings, (key) => !writers.given.has(key), report);
  }
  return { problems: report.problems, findings };
}
