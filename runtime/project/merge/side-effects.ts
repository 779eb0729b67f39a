import type { Problem } from '../../document/problem';
import { checkFile, locateInProject } from '../check/check-file';
import type { ProjectFiles } from '../check/project-files';

/** Who writes a key is a question about every file, and the others may be halfway through the merge. */
const ANY_WRITER = { isWrittenOutside: () => true };

/**
 * The problems that a merged file has and neither side had, as when one side removes a state and the
 * other adds a transition to it. `files` is left holding the merged text at `path`.
 */
export function problemsOfMerge(
  files: ProjectFiles,
  path: string,
  texts: Readonly<Record<'ours' | 'theirs' | 'merged', string>>,
): Problem[] {
  function problemsOf(text: string): Problem[] {
    files.set(path, text);
    return checkFile(files, ANY_WRITER, path).problems.filter(({ file }) => file === path);
  }
  const place = ({ code, node, message }: Problem) => `${code} ${node ?? message}`;
  const known = new Set([texts.ours, texts.theirs].flatMap(problemsOf).map(place));
  const fresh = problemsOf(texts.merged).filter((problem) => !known.has(place(problem)));
  return locateInProject(files, fresh);
}
