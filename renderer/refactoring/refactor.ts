import type { Refactoring } from '../../runtime/project/refactor/plan';
import { useProblems } from '../shell/problems';
import { toast } from '../ui/toasts';
import { useRefactorings } from './history';
import { plan, preview } from './preview';

/** As `preview`, but one that concerns no other file is applied at once. */
export async function refactor(refactoring: Refactoring): Promise<Refactoring | undefined> {
  if (!useProblems().checked) toast('Looking through the project for what uses it…');
  const planned = await plan(refactoring);
  if ('refusal' in planned) throw new Error(planned.refusal);
  const { edits, otherEdits, review, unreadable } = planned;
  if ([edits, otherEdits, review, unreadable].some((list) => list.length > 0))
    return preview(refactoring);
  await useRefactorings().apply(refactoring, planned);
  return refactoring;
}
