import type { Declaring, KeySetDocument } from './key-set';
import { MAX_KEY_SETS } from './limits';
import { normalisePath } from './paths';
import type { Problem } from './problem';

/** The key set at a normalised path. Nothing for one that is missing or cannot be read. */
export type KeySetAt = (path: string) => KeySetDocument | undefined;

/** A tree or key set, among those that one file brings in. */
export interface Reached {
  readonly file: string;
  readonly document: Declaring;
  /** For each entry of its `uses`: the files that come with it. */
  readonly brings: readonly ReadonlySet<string>[];
}

export function reaches({ brings }: Reached, file: string): boolean {
  return brings.some((files) => files.has(file));
}

/** The sets that a file uses, depth first and each once, and last the file itself. */
export function usedSets(
  file: string,
  document: Declaring,
  setAt: KeySetAt,
  problems: Problem[],
): Reached[] {
  const reached: Reached[] = [];
  const closures = new Map<string, ReadonlySet<string>>();
  const open: string[] = [];

  function bring(written: string, user: string, index: number): ReadonlySet<string> {
    const refuse = (code: string, message: string, remedy: string) => {
      problems.push({
        severity: 'error',
        code,
        file: user,
        path: ['uses', index],
        message,
        remedy,
      });
      return new Set<string>();
    };
    const path = normalisePath(written);
    if (path === undefined) {
      const remedy = 'Move the file into the project, and give its path from the project folder.';
      return refuse('outside-project', `"${written}" lies outside the project.`, remedy);
    }
    if (open.includes(path)) {
      const cycle = [...open.slice(open.indexOf(path)), path].join(' → ');
      const message = `These key sets use each other: ${cycle}.`;
      return refuse('key-set-cycle', message, 'Remove one of the uses.');
    }
    if (closures.has(path)) return closures.get(path)!;
    if (reached.length + open.length > MAX_KEY_SETS) {
      const message = `With "${path}", ${open[0] || 'the tree'} passes the limit of ${MAX_KEY_SETS} key sets.`;
      return refuse('too-many-key-sets', message, 'Join some of the sets.');
    }
    const set = setAt(path);
    if (set) return visit(path, set);
    return refuse(
      'missing-key-set',
      `The key set "${path}" is missing or cannot be read.`,
      'Create it, or choose another. Paths start at the project folder.',
    );
  }

  function visit(path: string, declaring: Declaring): ReadonlySet<string> {
    open.push(path);
    const brings = (declaring.uses ?? []).map((written, index) => bring(written, path, index));
    open.pop();
    reached.push({ file: path, document: declaring, brings });
    const closure = new Set([path, ...[...new Set(brings)].flatMap((files) => [...files])]);
    closures.set(path, closure);
    return closure;
  }

  visit(file, document);
  return reached;
}
