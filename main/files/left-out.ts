// Which folders are not searched for a project's files: engines' caches, and what git ignores.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { contentsOf } from './contents';
import { pathFrom } from './scan';

/** The later one has the last word, so a team can take in a folder that git ignores. */
const RULE_FILES = ['.gitignore', '.espalierignore'];

/**
 * A folder is a cache only where all the `signs` of its engine stand beside it, since a designer may
 * well call a folder "Library" or "Saved". Godot's caches are hidden folders, and so left out anyway.
 */
const ENGINES = [
  // Unity
  { signs: [/^Assets$/, /^ProjectSettings$/], caches: ['Library', 'Temp', 'Logs', 'obj'] },
  // Unreal
  {
    signs: [/\.(uproject|uplugin)$/],
    caches: ['Binaries', 'DerivedDataCache', 'Intermediate', 'Saved'],
  },
  // O3DE
  { signs: [/^project\.json$/, /^(Gem|Registry)$/], caches: ['Cache', 'user'] },
  // CRYENGINE
  { signs: [/\.cryproject$/], caches: ['user'] },
];

interface RuleSet {
  readonly patterns: Ignore;
  /** Turns a project path into one from the folder in which the patterns were written. */
  readonly localPath: (path: string) => string;
}

/** The rules that hold in one folder, innermost first. */
export type Rules = readonly RuleSet[];

function patternsOf(files: readonly string[], caches: readonly string[] = []): Ignore {
  const patterns = ignore({ ignoreCase: process.platform !== 'linux', allowRelativePaths: true });
  patterns.add(caches.map((name) => `/${name}/`));
  for (const file of files) {
    const contents = contentsOf(file, file);
    if (contents instanceof Uint8Array) patterns.add(new TextDecoder().decode(contents));
  }
  return patterns;
}

/** The rules that a repository lays down in the folders above the project. */
export function rulesAbove(root: string): Rules {
  const rules: RuleSet[] = [];
  for (let folder = root; ; folder = dirname(folder)) {
    const lead = folder === root ? '' : `${pathFrom(folder, root)}/`;
    const isTop = existsSync(join(folder, '.git'));
    const files = [...(isTop ? ['.git/info/exclude'] : []), ...(lead ? RULE_FILES : [])];
    const patterns = patternsOf(files.map((name) => join(folder, name)));
    // A project that is ignored as a whole was still opened on purpose.
    if (!lead || !patterns.ignores(lead))
      rules.push({ patterns, localPath: (path) => lead + path });
    if (isTop) return rules;
    if (dirname(folder) === folder) return [];
  }
}

/** The rules inside a folder that holds these names, given those of the folder around it. */
export function rulesIn(
  root: string,
  folder: string,
  names: readonly string[],
  outer: Rules,
): Rules {
  // Patterns that leave out this folder were overruled, and would leave out all that it holds.
  const kept = outer.filter((it) => !folder || !it.patterns.ignores(it.localPath(`${folder}/`)));
  const files = RULE_FILES.filter((name) => names.includes(name));
  const caches = ENGINES.flatMap(({ signs, caches }) =>
    signs.every((sign) => names.some((name) => sign.test(name))) ? caches : [],
  );
  if (files.length + caches.length === 0) return kept;
  const patterns = patternsOf(
    files.map((name) => join(root, folder, name)),
    caches,
  );
  return [
    { patterns, localPath: (path) => (folder ? path.slice(folder.length + 1) : path) },
    ...kept,
  ];
}

export function isLeftOut(folder: string, rules: Rules): boolean {
  for (const { patterns, localPath } of rules) {
    const { ignored, unignored } = patterns.test(localPath(`${folder}/`));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Whether an entry of this name can change what is left out beside it. */
export function bearsOnRules(name: string): boolean {
  return (
    RULE_FILES.includes(name) || ENGINES.some(({ signs }) => signs.some((it) => it.test(name)))
  );
}
