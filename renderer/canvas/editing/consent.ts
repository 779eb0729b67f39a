import type { Edited } from '../../../runtime/project/edit/edited';
import type { Editor } from './editor';

/** Commits an edit at once if it keeps behaviour, and otherwise only if the designer agrees. */
export async function commitIfAgreed(editor: Editor, label: string, edited: Edited): Promise<void> {
  const before = editor.tree;
  const caveats = [...edited.caveats];
  if (edited.joined) caveats.push(...(await editor.callerCaveats(edited.joined)));
  if (caveats.length > 0 && !(await editor.confirm(label, caveats))) return;
  if (editor.tree !== before) return editor.refuse('The tree changed meanwhile. Try again.');
  editor.commit(label, edited.tree, edited.ids);
}
