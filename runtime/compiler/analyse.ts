import type { HostKeys } from '../linker/keys';
import { missingTree } from '../linker/link';
import type { NodeTypes } from '../nodes/node-type';
import type { Sources } from './compilation';
import { declareSetEventKeys, eventRules, type CheckedRule } from './event-rules';
import { Keys } from './keys';
import { outlineOf, type Outline } from './outline';
import { LimitReached, Report } from './report';
import { resolveBranch } from './resolve';
import { checkTreeValues } from './tree-values';

/** A tree with its subtrees spliced in and every name resolved: what is packed, and what the warnings look at. */
export interface Findings {
  readonly outline: Outline;
  readonly events: ReadonlyMap<string, CheckedRule>;
  readonly keys: Keys;
}

/**
 * Reads the tree at a normalised path, and reports all its errors. With `host`, the keys that it does
 * not keep to itself take their types from there. No findings for a tree that is missing or past a limit.
 */
export function analyseTree(
  path: string,
  sources: Sources,
  types: NodeTypes,
  host?: HostKeys,
  report = new Report(),
): { report: Report; findings?: Findings } {
  const keys = new Keys(host);
  const compilation = { sources, types, report, keys };
  const document = sources.tree(path);
  if (!document) {
    report.problems.push(missingTree(path));
    return { report };
  }
  try {
    const outline = outlineOf(path, document, compilation);
    declareSetEventKeys(outline.scopes, keys);
    if (outline.top) resolveBranch(outline.top, undefined, compilation);
    checkTreeValues(outline.scopes, compilation);
    return { report, findings: { outline, events: eventRules(outline.scopes, compilation), keys } };
  } catch (error) {
    if (error instanceof LimitReached) return { report };
    throw error;
  }
}
