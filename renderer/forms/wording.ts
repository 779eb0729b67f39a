import type { Problem } from '../../runtime/document/problem';

export function liesAt(problem: Problem, ...path: readonly (string | number)[]): boolean {
  return path.every((step, i) => problem.path?.[i] === step);
}

/** The first error at or under a member, to show beside its control. */
export function errorAt(
  problems: readonly Problem[],
  ...path: readonly (string | number)[]
): string | undefined {
  const found = problems.find((each) => each.severity === 'error' && liesAt(each, ...path));
  // The message names the type and the parameter as a file does. Under its field, that is noise.
  if (found?.code === 'missing-param') return `This is needed. ${found.remedy}`;
  return found && `${found.message} ${found.remedy}`;
}

/** "a", "a and b", "a, b and 3 more". */
export function listed(items: readonly string[], most = 3): string {
  const rest = items.length - most + 1;
  const shown = items.length > most ? [...items.slice(0, most - 1), `${rest} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
