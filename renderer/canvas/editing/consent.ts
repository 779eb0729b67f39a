import type { Edited } from '../../../runtime/project/edit/edited';
import type { Editor } from './editor';

/** Whether an edit may be made: at once if it keeps everything, and otherwise if the designer agrees. */
export async function isAgreed(editor: Editor, label: string, edited: Edited): Promise<boolean> {
  const before = editor.tree;
  const { joined, departures, ifCalled } = edited;
  const mayBeFelt = joined ?? departures ?? ifCalled;
  const elsewhere = mayBeFelt
    ? await editor.caveatsElsewhere({ joined, departures, ifCalled })
    : [];
  const caveats = [...edited.caveats, ...elsewhere];
  if (caveats.length > 0 && !(await editor.confirm(label, caveats))) return false;
  if (editor.tree !== before) editor.refuse('The tree changed meanwhile. Try again.');
  return editor.tree === before;
}

export async function commitIfAgreed(editor: Editor, label: string, edited: Edited): Promise<void> {
  if (await isAgreed(editor, label, edited)) editor.commit(label, edited.tree, edited.ids);
}
