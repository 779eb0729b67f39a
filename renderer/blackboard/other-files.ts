import { fileKind } from '../../runtime/document/paths';
import { emptyTree } from '../../runtime/document/tree';
import type { EditSurroundings } from '../../runtime/project/edit/edited';
import { renameCaveats } from '../../runtime/project/edit/rename-caveats';
import { declarationsOf, nameFault } from '../../runtime/project/keys/declarations';
import { rename } from '../../runtime/project/keys/rename';
import { editTreeOrSet, treeOrSetAt } from '../forms/declaring';
import { agreesDespite } from '../refactoring/caveats';
import { renameAsTyped } from '../refactoring/typed-name';
import { useDocuments } from '../shell/documents';
import type { Entry } from './entries';

/**
 * Renames a key, event or timestamp, and offers the project-wide rename where other files know it.
 * The tree is given by its path, since that dialog may outlast the panel.
 */
export async function renameWhereverUsed(
  path: string,
  surroundings: EditSurroundings,
  { of, name }: Entry,
  to: string,
): Promise<void> {
  const documents = useDocuments();
  const tree = () => treeOrSetAt(path) ?? emptyTree();
  const declared = () => declarationsOf(tree(), of);
  const renameHere = (from: string, next: string) =>
    editTreeOrSet(path, `Rename ${of} ${from}`, (it) => rename(it, of, from, next, surroundings));
  const lastStep = documents.opened(path)?.history.undoLabel.value;
  if (lastStep === `Add ${of}` && declared().at(-1)?.name === name) return renameHere(name, to);

  await renameAsTyped(
    path,
    { kind: 'rename', of, from: name, to, tree: path },
    {
      // A set's names are there for the files that use it.
      label: fileKind(path) === 'tree' ? 'Only in this tree' : undefined,
      rename: renameHere,
      fault: (typed) => nameFault(typed, of, declared()),
      confirm: (typed) =>
        agreesDespite('Rename', renameCaveats(tree(), of, name, typed, surroundings)),
    },
  );
}
