import type { Declaring, KeySetDocument } from '../../document/key-set';
import { fileKind, normalisePath, type FileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { seenBy, type Seen } from '../../document/seen';
import type { Signatures } from '../../document/signature';
import { nearMiss, respell } from '../../document/spelling';
import type { TreeDocument } from '../../document/tree';
import type { ScriptRole } from '../../lua/templates';
import { changeAt, hasSibling, renameAt } from './members';

/** One way to mend a problem: an edit to one file, or a new file. */
export type Fix = { readonly title: string; readonly path: string } & (
  | { readonly change: (document: unknown) => unknown }
  | { readonly create: { readonly role?: ScriptRole } }
);

export interface FixContext {
  readonly signatures: Signatures;
  /** Every file of the project. */
  readonly paths: readonly string[];
  readonly documentAt: (path: string) => unknown;
}

/** The ways to mend one kind of problem, the likeliest first. `document` is the problem's file. */
export type Fixer = (problem: Problem, document: unknown, context: FixContext) => Fix[];

/** The name that was probably meant, as a list of one or none. */
export function meant(given: string, names: readonly string[]): string[] {
  const name = respell(given, names) ?? nearMiss(given, names);
  return name === undefined || name === given ? [] : [name];
}

/** The project's trees and key sets, by their paths as written. */
export function surroundingsOf({ signatures, documentAt }: FixContext) {
  const at = (kind: FileKind, written: string) => {
    const path = normalisePath(written);
    return path && fileKind(path) === kind ? documentAt(path) : undefined;
  };
  return {
    signatures,
    treeAt: (path: string) => at('tree', path) as TreeDocument | undefined,
    keySetAt: (path: string) => at('keySet', path) as KeySetDocument | undefined,
  };
}

/** What a tree or key set of the project sees. Its own declarations have no `file`. */
export function seenIn(document: unknown, context: FixContext): Seen {
  return seenBy(document as Declaring, surroundingsOf(context).keySetAt);
}

/** Sets the member that the problem points at, or removes it. */
export function setting(title: string, problem: Problem, value: unknown): Fix {
  return { title, path: problem.file, change: (it) => changeAt(it, problem, () => value) };
}

/** Gives the member that the problem points at one of these names, or removes it. */
export function respelling(problem: Problem, document: unknown, names: readonly string[]): Fix[] {
  const given = String(problem.path?.at(-1));
  return [
    ...names
      .filter((name) => !hasSibling(document, problem, name))
      .map((name): Fix => ({
        title: `Change to “${name}”`,
        path: problem.file,
        change: (it) => renameAt(it, problem, name),
      })),
    setting(`Remove “${given}”`, problem, undefined),
  ];
}
