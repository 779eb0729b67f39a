import { emptyKeySet } from '../../runtime/document/key-set';
import { writeKeySet } from '../../runtime/document/key-set-file';
import { FILE_ENDINGS, fileStem, folderOf } from '../../runtime/document/paths';
import { withMember } from '../../runtime/project/keys/overrides';
import { pathFault } from '../../runtime/project/refactor/path-fault';
import type { TreeEditing } from '../forms/tree-editing';
import { seenAt } from '../project-index/seen';
import { movableKeys, moveKeys } from '../refactoring/move-keys';
import { pathFor } from '../shell/file-names';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { usualFolder } from '../shell/usual-folders';
import { askText } from '../ui/ask';
import type { MenuEntry } from '../ui/menu';
import { toastError } from '../ui/toasts';

/** The project's key sets, for a file to use, and the ways to make another. */
export function keySetMenu(editing: TreeEditing): MenuEntry[] {
  const project = useProject();
  const use = (path: string) =>
    editing.edit('Use key set', (tree) => withMember(tree, 'uses', [...(tree.uses ?? []), path]));

  function obstacle(path: string): string | undefined {
    if (editing.seen.sets.includes(path)) return 'in use';
    return seenAt(path).sets.includes(editing.path) ? 'uses this set' : undefined;
  }

  async function create(): Promise<void> {
    const pathOf = (name: string) => pathFor(usualFolder('keySet'), name, FILE_ENDINGS.keySet);
    const name = await askText({
      title: 'New key set',
      label: 'Name',
      confirm: 'Create',
      validate: (text) => pathFault(pathOf(text), project.files),
      hint: (text) => pathOf(text || '…'),
    });
    if (name === undefined) return;
    const path = pathOf(name);
    await project.create(path, writeKeySet(emptyKeySet())).then(() => {
      use(path);
      useTabs().open(path);
    }, toastError);
  }

  const others = project.filesOf('keySet').filter((path) => path !== editing.path);
  return [
    ...others.map((path) => {
      const reason = obstacle(path);
      const shortcut = reason ?? folderOf(path);
      return { label: fileStem(path), shortcut, disabled: !!reason, run: () => use(path) };
    }),
    ...(others.length > 0 ? (['separator'] as const) : []),
    { label: 'New key set…', run: create },
    {
      label: 'Move keys to a set…',
      disabled: movableKeys(editing.path).length === 0,
      run: () => moveKeys(editing.path),
    },
  ];
}
