import type { Problem } from '../document/problem';
import type { TreeNode } from '../document/tree';

export { shown } from '../document/shown';

/** Where a problem lies: a file, perhaps a node in it, and the way to a member from there. */
export interface Place {
  readonly file: string;
  readonly node?: TreeNode | undefined;
  readonly path?: readonly (string | number)[];
  /** In a script. */
  readonly line?: number;
  readonly column?: number;
}

export function within(place: Place, ...path: (string | number)[]): Place {
  return { file: place.file, node: place.node, path: place.path ? place.path.concat(path) : path };
}

/** Thrown to end a compilation that has passed a limit, once the problem is reported. */
export class LimitReached extends Error {}

/** Gathers problems, each once however often its tree is spliced in. */
export class Report {
  readonly problems: Problem[] = [];
  private readonly seen = new Set<string>();

  /** `titleOf` gives what messages call a node type. A game has no titles, and goes by its name. */
  constructor(readonly titleOf = (type: string) => type) {}

  error(place: Place, code: string, message: string, remedy: string): void {
    this.add('error', place, code, message, remedy);
  }

  warn(place: Place, code: string, message: string, remedy: string): void {
    if (!place.node?.silence?.includes(code)) this.add('warning', place, code, message, remedy);
  }

  /** Takes in a problem that was found outside the compiler. */
  take({ severity, file, path, code, message, remedy }: Problem): void {
    this.add(severity, { file, path }, code, message, remedy);
  }

  limit(place: Place, code: string, message: string, remedy: string): never {
    this.error(place, code, message, remedy);
    throw new LimitReached();
  }

  private add(
    severity: Problem['severity'],
    place: Place,
    code: string,
    message: string,
    remedy: string,
  ): void {
    const { file, node, path, line, column } = place;
    const identity = JSON.stringify([file, node?.id, path, line, message]);
    if (this.seen.has(identity)) return;
    this.seen.add(identity);
    this.problems.push({
      severity,
      code,
      file,
      ...(node && { node: node.id }),
      ...(path && { path }),
      ...(line && { line, column }),
      message,
      remedy,
    });
  }
}
