import { readScript, stringsIn, type NameUse } from '../../document/lua/names';
import { quoteString, type Token } from '../../document/lua/tokens';
import { fileKind } from '../../document/paths';
import { positionsIn } from '../../document/text';
import { requiredPaths } from '../../lua/api/require';
import { visitPath, type Spot, type Visit } from './reference';

const LONGEST_NAME = 260;

/** The script that `require` finds, or else where it first looks. */
export function resolveRequire(name: string, from: string, exists: (path: string) => boolean) {
  const tried = requiredPaths(name, from);
  return tried.find(exists) ?? tried[0];
}

/** Gives the place of each token of a script. */
export function spotsIn(text: string): (token: Token) => Spot {
  const positionAt = positionsIn(text);
  const lines = text.split(/\r\n?|\n/);
  return ({ start }) => {
    const position = positionAt(start);
    return { ...position, excerpt: lines[position.line - 1] };
  };
}

/** Visits what a script names in strings. A name that it works out is not seen. */
export function visitScript(
  text: string,
  path: string,
  exists: (path: string) => boolean,
  visit: Visit,
): string {
  const spotOf = spotsIn(text);
  // A string in a variable may serve several calls, of which those that are alike count once.
  const usesOf = new Map<number | undefined, Map<string, NameUse>>();
  for (const use of readScript(text).uses) {
    const uses = usesOf.get(use.string?.start) ?? new Map<string, NameUse>();
    usesOf.set(use.string?.start, uses.set(`${use.of} ${use.role} ${use.isElsewhere}`, use));
  }

  function answerFor(name: string, spot: Spot, use: NameUse | undefined): string | undefined {
    if (use?.of === 'module') {
      const found = resolveRequire(name, path, exists);
      const wanted =
        found && visit({ ...spot, of: 'file', name: found, role: 'requires', required: name });
      return wanted && spelledLike(name, wanted);
    }
    if (fileKind(name) === 'tree') return visitPath(name, spot, visit, 'mentions');
    if (!use) return visit({ ...spot, of: 'text', name, role: 'mentions' });
    const role = use.role === 'clears' ? 'writes' : use.role;
    return visit({ ...spot, of: use.of, name, role, isElsewhere: use.isElsewhere });
  }

  let result = '';
  let copied = 0;
  for (const string of stringsIn(text)) {
    const { text: name, start, end } = string;
    if (!name || name.length > LONGEST_NAME) continue;
    const answer = [...(usesOf.get(start)?.values() ?? [undefined])]
      .map((use) => answerFor(name, spotOf(string), use))
      .find((it) => it !== undefined && it !== name);
    if (answer === undefined) continue;
    result += text.slice(copied, start) + quoteString(answer, text[start] === "'" ? "'" : '"');
    copied = end;
  }
  return result + text.slice(copied);
}

/** An argument with which `require` finds this path, in the style of the old one. */
function spelledLike(old: string, path: string): string {
  const stem = path.replace(/\.lua$/, '');
  const isDotted = !/[/\\]|\.lua$/.test(old) && !stem.includes('.');
  if (isDotted) return stem.replaceAll('/', '.');
  const start = stem.includes('.') && !stem.includes('/') ? './' : '';
  return start + (old.endsWith('.lua') ? path : stem);
}
