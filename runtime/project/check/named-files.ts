import { fileKind, normalisePath } from '../../document/paths';
import { visitScript } from '../index/in-script';

const PATH_END = /\.(?:bt\.json|scene\.json|lua)(?=\\?["'])/gi;
const LONGEST_PATH = 1024;

/**
 * The trees, scenes and scripts that a file's text may name. It is a quick look that parses nothing,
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

function unescaped(written: string): string {
  try {
    return JSON.parse(`"${written}"`) as string;
  } catch {
    return written;
  }
}
