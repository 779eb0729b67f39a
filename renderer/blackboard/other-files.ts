import type { TreeDocument } from '../../runtime/document/tree';
import type { EditSurroundings } from '../../runtime/project/edit/edited';
import { renameCaveats } from '../../runtime/project/edit/rename-caveats';
import { declarationsOf, nameFault } from '../../runtime/project/keys/declarations';
import { askDespite } from '../refactoring/caveats';
import { plan, preview } from '../refactoring/preview';
import { useDocuments } from '../shell/documents';
import type { Entry } from './entries';

/**
 * A name that only this tree knows changes at once, as any edit does. Where other files know it
 * too, the project-wide rename takes over. `rename` changes this tree alone.
 */
export async function renameWhereverUsed(
  path: string,
  surroundings: EditSurroundings,
  { of, name }: Entry,
  to: string,
  rename: (from: string, to: string) => void,
): Promise<void> {
  const documents = useDocuments();
  const lastStep = () => documents.opened(path)?.history.undoLabel.value;
  const declared = () => {
    const tree = documents.get<TreeDocument>(path);
    return tree ? declarationsOf(tree, of) : [];
  };
  const isNew = lastStep() === `Add ${of}` && declared().at(-1)?.name === name;
  if (isNew) return rename(name, to);
  const everywhere = { kind: 'rename', of, from: name, to, tree: path } as const;
  // Asked first, so that the answer is about the project as it was. The edit does not wait for it:
  // a save may follow in the same breath.
  const asked = plan(everywhere);
  rename(name, to);
  const planned = await asked;
  const concerned = 'refusal' in planned ? undefined : [...planned.edits, ...planned.review];
  if (concerned?.every((file) => file.path === path)) return;

  if (!documents.opened(path) || !declared().some((it) => it.name === to)) return;
  if (lastStep() === `Rename ${of} ${name}`) documents.undo(path);
  else rename(to, name);

  async function renameHere(typed: string): Promise<void> {
    const tree = documents.get<TreeDocument>(path);
    const caveats = tree ? renameCaveats(tree, of, name, typed, surroundings) : [];
    if (caveats.length === 0 || (await askDespite('Rename', caveats))) rename(name, typed);
  }
  await preview(everywhere, {
    label: 'Only in this tree',
    run: (typed) => void renameHere(typed),
    fault: (typed) => nameFault(typed, of, declared()),
  });
}
