import { foldPath as fold } from '../../document/paths';
import type { Problem } from '../../document/problem';
import type { FileCheck } from './check-file';
import { FolderSpellings } from './folder-spellings';
import { PathIndex } from './path-index';

const difference = (a: string, b: string) =>
  a.normalize() === b.normalize() ? 'how its accents are stored' : 'letter case';

/** Finds paths that are one file on Windows and macOS, and two on Linux. */
export class Spellings {
  /** By folded path: the files that are there. */
  private readonly files = new PathIndex();
  private readonly folders = new FolderSpellings();

  /** Answers the files for which `explain` may have changed. */
  mark(path: string, isThere: boolean): string[] {
    this.files.mark(fold(path), path, isThere);
    return [...this.files.get(fold(path)), ...this.folders.mark(path, isThere)];
  }

  /** Says so where a missing file is there in another spelling, and warns if the file itself has a twin. */
  explain(path: string, check: FileCheck): FileCheck {
    const twinOf = (it: string) => this.files.other(fold(it), it);
    const misspelt = [...check.uses].filter(
      (it) => !this.files.get(fold(it)).has(it) && twinOf(it),
    );
    const asTop = new Set<Problem>();
    const problems = check.problems.map((problem) => {
      const used = misspelt.find((it) => problem.message.includes(`"${it}"`));
      const explained = used ? misspelling(problem, used, twinOf(used)!) : problem;
      if (check.asTop.has(problem)) asTop.add(explained);
      return explained;
    });
    const { folder, twin = twinOf(path) } = (!twinOf(path) && this.folders.twinAbove(path)) || {};
    if (twin) {
      const what = folder ? `The folder ${folder}` : 'This file';
      problems.push({
        severity: 'warning',
        code: 'letter-case',
        file: path,
        message: `${what} differs from ${twin} only in ${difference(folder ?? path, twin)}, so not every system can hold both.`,
        remedy: 'Rename one of them.',
      });
    }
    return { ...check, problems, asTop };
  }
}

function misspelling(problem: Problem, written: string, actual: string): Problem {
  return {
    ...problem,
    message: `The path "${written}" differs from the file's name only in ${difference(written, actual)}.`,
    remedy: `Write "${actual}": on Linux, that counts.`,
  };
}
