import { hasErrors, type Problem } from '../document/problem';
import type { Template } from '../engine/template';
import { clashOf, type HostKeys } from '../linker/keys';
import { cannotRunHere, isTemplate, linkTree, missingTree, type Linkage } from '../linker/link';
import type { NodeTypes } from '../nodes/node-type';
import type { PackedTree } from '../pack/format';
import { analyseTree } from './analyse';
import type { Sources } from './compilation';
import { emitTree } from './emit';

export type { Sources };

export interface Baked {
  /** Missing when any problem is an error. */
  readonly packed?: PackedTree;
  /** Those of the tree and of its subtrees, each under its own file. */
  readonly problems: Problem[];
}

export interface Compiled extends Pick<Baked, 'problems'> {
  /** Missing when any problem is an error. */
  readonly template?: Template;
}

export interface BakeOptions {
  /** Gives the form of the tree that borrows its keys' types from a tree that runs it dynamically. */
  readonly host?: HostKeys;
  /** False leaves display names out. */
  readonly names?: boolean;
}

/** Packs the tree at a normalised path, with its subtrees spliced in. */
export function bakeTree(
  path: string,
  sources: Sources,
  types: NodeTypes,
  { host, names = true }: BakeOptions = {},
): Baked {
  const { report, findings } = analyseTree(path, sources, types, host);
  const { problems } = report;
  return findings && !hasErrors(problems)
    ? { packed: emitTree(findings, names), problems }
    : { problems };
}

/**
 * Bakes a tree and links it. A template with dynamic subtrees goes on baking from `sources` as it meets
 * them, so those must not change. `checkTree` also finds the designer's traps.
 */
export function compileTree(path: string, sources: Sources, types: NodeTypes): Compiled {
  const { packed, problems } = bakeTree(path, sources, types);
  if (!packed) return { problems };
  const linked = linkTree(packed, bakingLinkage(sources, types));
  return isTemplate(linked) ? { template: linked, problems } : { problems: [...problems, linked] };
}

/** Bakes, when it is first met, the form of a dynamic subtree that a whole pack would hold for its host. */
function bakingLinkage(sources: Sources, types: NodeTypes): Linkage {
  return {
    gameType: (name) => types.get(name),
    dynamicTree(path, host) {
      if (!sources.tree(path)) return missingTree(path);
      const alone = bakeTree(path, sources, types).packed;
      if (alone && !clashOf(alone, host)) return alone;
      const { packed, problems } = bakeTree(path, sources, types, { host });
      return (
        packed ??
        cannotRunHere(
          path,
          problems.find(({ severity }) => severity === 'error')!,
        )
      );
    },
  };
}
