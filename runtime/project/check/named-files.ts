import { fileKind, normalisePath } from '../../document/paths';
import { visitScript } from '../index/in-script';
import { PathIndex } from './path-index';
import type { ProjectFiles } from './project-files';

const PATH_END = /\.(?:bt\.json|keys\.json|scene\.json|lua)(?=\\?["'])/gi;
const LONGEST_PATH = 1024;

/**
 * The trees, key sets, scenes and scripts that a file's text may name. It is a quick look that parses nothing,
 * for deciding what to read, so it may list paths that mean nothing or do not exist.
 */
export function filesNamedIn(path: string, text: string): Set<string> {
  const named = new Set<string>();
  for (const { 0: ending, index } of text.matchAll(PATH_END)) {
    const before = text.slice(Math.max(0, index - LONGEST_PATH), index + ending.length);
    // A path in an expression or a script may stand in either kind of quotes.
    for (const quote of `"'`) {
      const written = before.slice(before.lastIndexOf(quote) + 1);
      const found =
        before.includes(quote) && !/["\n]/.test(written) && normalisePath(unescaped(written));
      if (found) named.add(found);
    }
  }
  if (fileKind(path) === 'script' && text.includes('require')) {
    // Told that nothing exists, `require` tries every place in which it looks.
    const exists = (tried: string) => !named.add(tried);
    visitScript(text, path, exists, () => undefined);
  }
  return named;
}

/** The trees, key sets, scenes and scenarios that may name one of these files, directly or through others. */
export function filesLeadingTo(paths: readonly string[], files: ProjectFiles): Set<string> {
  const naming = new PathIndex();
  for (const kind of paths.length > 0 ? (['tree', 'keySet', 'scene', 'scenario'] as const) : []) {
    for (const path of files.paths(kind)) {
      for (const named of filesNamedIn(path, files.text(path) ?? ''))
        naming.mark(named, path, true);
    }
  }
  const found = new Set(paths);
  for (const path of found) for (const other of naming.get(path)) found.add(other);
  return found;
}

function unescaped(written: string): string {
  try {
    return JSON.parse(`"${written}"`) as string;
  } catch {
    return written;
  }
}
