import { cpSync } from 'node:fs';

/**
 * Copies a file or a whole folder. On Windows, Node 22's `cpSync` crashes or copies nothing when a
 * path is not ASCII, unless it is given a filter.
 */
export function copy(from, to) {
  cpSync(from, to, { recursive: true, filter: () => true });
}
