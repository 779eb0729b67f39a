import { ROOT_ID } from '../../runtime/document/tree';
import { hasChildren, type Vector } from '../../runtime/project/layout/cards';
import { useCommands } from '../shell/commands';
import { useTreeAdditions } from '../tree-view/additions';
import type { MenuRequest } from '../tree-view/view/cues';
import { showMenu, type MenuEntry } from '../ui/menu';
import { detach } from './editing/actions';
import { createAt, wrapIn } from './editing/create';
import type { OpenEditor } from './editing/editor';

const ADD = ['tree.add', 'tree.addDecorator', 'tree.addService'];
const CHANGE = ['tree.rename', 'tree.changeType', 'tree.stand', 'tree.sit', 'tree.disable'];
const RESTRUCTURE = ['tree.wrap', 'tree.extract', 'tree.inline', 'tree.unlink', 'tree.fold'];
const CLIPBOARD = ['edit.cut', 'edit.copy', 'tree.pasteLinked', 'edit.duplicate'];

/** The create menu on the background, and elsewhere the commands that apply. */
export function openContextMenu(editor: OpenEditor, request: MenuRequest): void {
  const { id, link, at } = request;
  if (link !== undefined) {
    return showMenu(request, [
      { label: 'Insert node…', run: () => wrapIn(editor, [link], 'Insert in link', at) },
      { label: 'Delete link', run: () => detach(editor, [link]) },
    ]);
  }
  if (id === undefined) return void createAt(editor, at);

  const card = editor.scene.cards[editor.scene.indexes.get(id) ?? -1];
  const deletes = ['edit.delete', ...(card && hasChildren(card) ? ['tree.deleteBranch'] : [])];
  const groups = [
    ['tree.open', ...ADD],
    CHANGE,
    card ? RESTRUCTURE : ['tree.earlier', 'tree.later'],
    useTreeAdditions().nodeCommands('project'),
    useTreeAdditions().nodeCommands('play'),
    id === ROOT_ID
      ? ['tree.pasteLinked', 'tree.autoLayout', 'tree.fit', 'tree.foldAll']
      : [...CLIPBOARD, ...deletes],
  ];
  showGroups(request, groups);
}

/** For a node of a called tree, in the outline. */
export function openCalledMenu(point: Vector): void {
  showGroups(point, [['tree.openCalled', 'tree.fold'], useTreeAdditions().nodeCommands('play')]);
}

function showGroups(point: Vector, groups: readonly (readonly string[])[]): void {
  const commands = useCommands();
  const items = groups
    .map((ids) => commands.menuItems(ids.filter(commands.isEnabled)))
    .flatMap((group): MenuEntry[] => (group.length > 0 ? ['separator', ...group] : []));
  showMenu(point, items.slice(1));
}
