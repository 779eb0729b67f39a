import { normalisePath } from '../../document/paths';
import type { TreeDocument } from '../../document/tree';
import { changesForCallers, type JoinedFile } from '../edit/callers';
import type { ProjectIndex } from './project-index';

/** What an edit would change for the project's trees that call its tree, however indirectly. */
export function callerCaveats(index: ProjectIndex, edit: JoinedFile): string[] {
  const { files } = index;
  const { types, definitions } = files.catalogue();
  const treeAt = (path: string) => files.get('tree', normalisePath(path) ?? '');
  const callers = new Map<string, TreeDocument>();
  const reached = new Set([edit.path]);
  for (const path of reached) {
    for (const user of [...index.filesNaming('file', path)].sort()) {
      const tree = treeAt(user);
      if (!tree || reached.has(user)) continue;
      reached.add(user);
      callers.set(user, tree);
    }
  }
  return changesForCallers(edit, callers, {
    signatures: types,
    treeAt,
    scriptOf: (type) => definitions.get(type)?.script || undefined,
    scriptAt: (path) => files.get('script', normalisePath(path) ?? ''),
  });
}
