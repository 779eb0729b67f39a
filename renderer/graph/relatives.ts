import type { GraphFile } from '../../runtime/project/index/graph';

/** The file, then all that it uses and all that use it, through any number of steps, nearest first. */
export function relatives(files: readonly GraphFile[], path: string): Set<string> {
  const uses = new Map(files.map((file) => [file.path, file.uses]));
  const users = new Map<string, string[]>();
  for (const file of files) {
    for (const used of file.uses) users.set(used, [...(users.get(used) ?? []), file.path]);
  }
  const found = [uses, users].flatMap((links) => {
    const steps = new Map([[path, 0]]);
    for (const [at, count] of steps) {
      for (const next of links.get(at) ?? []) if (!steps.has(next)) steps.set(next, count + 1);
    }
    return [...steps];
  });
  return new Set(found.sort((a, b) => a[1] - b[1]).map(([it]) => it));
}
