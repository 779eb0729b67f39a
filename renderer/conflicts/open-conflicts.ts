import { conflictsIn, type Conflict } from '../../runtime/document/conflicts';
import { useDocuments } from '../shell/documents';
import { useProblems } from '../shell/problems';
import { useTabs } from '../shell/tabs';

/** What a merge left to settle in the file on show. */
export function openConflicts(): Conflict[] {
  const { active } = useTabs();
  return active === undefined ? [] : conflictsIn(useDocuments().documentAt(active));
}

export function otherFilesInConflict(): string[] {
  const [{ active }, problems] = [useTabs(), useProblems()];
  return problems.files.filter(
    (path) => path !== active && problems.of(path).some(({ code }) => code === 'merge-conflict'),
  );
}
