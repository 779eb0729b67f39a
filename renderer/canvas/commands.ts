import { ChevronsDownUp, ChevronsUpDown, Plus } from '@lucide/vue';
import { ROOT_ID } from '../../runtime/document/tree';
import { canStand, standingChain } from '../../runtime/project/edit/rows';
import { calledPath } from '../../runtime/project/edit/subtrees';
import { autoLayout } from '../../runtime/project/layout/arrange';
import { boundsOf, branchCards } from '../../runtime/project/layout/cards';
import { cardFor } from '../../runtime/project/layout/scene';
import type { Command } from '../shell/commands';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import * as actions from './editing/actions';
import { create, createRow, hostsOf, openingBeside, openingUnder, wrapIn } from './editing/create';
import type { OpenEditor } from './editing/editor';
import * as files from './editing/files';
import { topCards } from './editing/move';
import { levelOpening, moveBranches } from './editing/restructure';
import { ZOOM_STEP } from '../tree-view/geometry/camera';
import { useCanvas } from './store';

interface TreeCommand extends Omit<Command, 'enabled' | 'checked' | 'run'> {
  enabled?(editor: OpenEditor): boolean;
  checked?(editor: OpenEditor): boolean;
  run(editor: OpenEditor): unknown;
}

const { onlyPlace, selectedPlaces } = actions;
const anything = (editor: OpenEditor) => actions.removable(editor).length > 0;
const anyNode = (editor: OpenEditor) => selectedPlaces(editor).length > 0;
const anyHost = (editor: OpenEditor) => hostsOf(editor).length > 0;
const oneCard = (editor: OpenEditor) => onlyPlace(editor)?.slot === 'children';
const anyOpening = (editor: OpenEditor) => openingUnder(editor) ?? openingBeside(editor);
const linkedCards = (editor: OpenEditor) =>
  selectedPlaces(editor).filter(({ slot, parent }) => slot === 'children' && parent !== undefined);
const onCanvas = (editor: OpenEditor) => editor.view === 'canvas';
/** While a node of a called tree is pointed at, what is added would not go there. */
const inOwnTree = () => !useSelection().called;

const EDIT: readonly TreeCommand[] = [
  { id: 'edit.cut', title: 'Cut', enabled: anything, run: files.cutSelection },
  { id: 'edit.copy', title: 'Copy', enabled: anything, run: files.copySelection },
  {
    id: 'edit.paste',
    title: 'Paste',
    enabled: inOwnTree,
    run(editor) {
      // The outline has no place beside the tree to point at.
      const links = !onCanvas(editor) && editor.selection.length > 0;
      return files.pasteFromClipboard(editor, links ? anyOpening(editor) : undefined);
    },
  },
  {
    id: 'tree.pasteLinked',
    title: 'Paste into the tree',
    shortcut: 'Mod+Shift+V',
    menu: ['Edit', 2],
    inText: 'paste',
    enabled: (editor) => inOwnTree() && !!anyOpening(editor),
    run: (editor) => files.pasteFromClipboard(editor, anyOpening(editor)),
  },
  {
    id: 'edit.selectAll',
    title: 'Select all',
    run: (editor) => editor.select(editor.scene.shown.map(({ id }) => id)),
  },
  { id: 'edit.duplicate', title: 'Duplicate', enabled: anything, run: actions.duplicateSelection },
  {
    id: 'edit.delete',
    title: 'Delete',
    enabled: ({ selection, link }) => selection.length > 0 || link !== undefined,
    run: (editor) => actions.remove(editor, false),
  },
  {
    id: 'tree.deleteBranch',
    title: 'Delete with its branch',
    shortcut: ['Shift+Delete', 'Shift+Backspace'],
    menu: ['Edit', 3],
    enabled: anything,
    run: (editor) => actions.remove(editor, true),
  },
  {
    id: 'tree.find',
    title: 'Find node…',
    shortcut: 'Mod+F',
    menu: ['Edit', 4],
    run: actions.findInTree,
  },
];

const ADD: readonly TreeCommand[] = [
  {
    id: 'tree.add',
    title: 'Add node…',
    icon: Plus,
    shortcut: 'Space',
    enabled: inOwnTree,
    run: (editor) =>
      editor.link === undefined
        ? create(editor, anyOpening(editor))
        : wrapIn(editor, [editor.link], 'Insert in link'),
  },
  {
    id: 'tree.addSibling',
    title: 'Add sibling…',
    shortcut: 'Shift+Space',
    enabled: (editor) => !!openingBeside(editor),
    run: (editor) => create(editor, openingBeside(editor)),
  },
  {
    id: 'tree.addDecorator',
    title: 'Add decorator…',
    shortcut: 'D',
    enabled: anyHost,
    run: (editor) => createRow(editor, 'decorator'),
  },
  {
    id: 'tree.addService',
    title: 'Add service…',
    shortcut: 'S',
    enabled: anyHost,
    run: (editor) => createRow(editor, 'service'),
  },
  {
    id: 'tree.addNote',
    title: 'Add comment',
    shortcut: 'C',
    enabled: inOwnTree,
    run: (editor) => editor.writeNote(actions.spotForNote(editor)),
  },
];

const CHANGE: readonly TreeCommand[] = [
  {
    id: 'tree.open',
    title: 'Open subtree or script',
    enabled: (editor) => !!files.fileRunBy(editor, onlyPlace(editor)?.node.id),
    run: (editor) => files.openNode(editor, editor.selection[0]!),
  },
  {
    id: 'tree.openCalled',
    title: 'Edit in its own tree',
    enabled: () => !inOwnTree(),
    run() {
      const { tree, node } = useSelection().called!;
      useTabs().open(tree, { node });
    },
  },
  {
    id: 'tree.rename',
    title: 'Rename',
    shortcut: 'F2',
    enabled: ({ selection }) => selection.length === 1 && selection[0] !== ROOT_ID,
    run: (editor) => editor.rename(editor.selection[0]!),
  },
  {
    id: 'tree.changeType',
    title: 'Change type…',
    shortcut: 'T',
    enabled: anyNode,
    run: actions.retype,
  },
  {
    id: 'tree.disable',
    title: 'Disabled',
    shortcut: 'Mod+/',
    enabled: anyNode,
    checked: (editor) =>
      anyNode(editor) && selectedPlaces(editor).every(({ node }) => node.disabled),
    run: actions.toggleDisabled,
  },
  {
    id: 'tree.stand',
    title: 'Turn into a standing node',
    shortcut: 'R',
    enabled: ({ tree, types, selection }) =>
      selection.length === 1 && canStand(tree, types, selection[0]!),
    run: actions.stand,
  },
  {
    id: 'tree.sit',
    title: 'Turn into a row',
    shortcut: 'R',
    enabled: ({ tree, types, selection }) =>
      selection.length === 1 && !!standingChain(tree, types, selection[0]!),
    run: actions.sit,
  },
];

const RESTRUCTURE: readonly TreeCommand[] = [
  ...([-1, 1] as const).map((by): TreeCommand => ({
    id: by < 0 ? 'tree.earlier' : 'tree.later',
    title: by < 0 ? 'Move earlier' : 'Move later',
    shortcut: by < 0 ? ['Mod+Left', 'Mod+Up'] : ['Mod+Right', 'Mod+Down'],
    enabled: (editor) => actions.canShift(editor, by),
    run: (editor) => actions.shift(editor, by),
  })),
  ...(['in', 'out'] as const).map((way): TreeCommand => ({
    id: way === 'in' ? 'tree.indent' : 'tree.outdent',
    title: way === 'in' ? 'Move into the sibling before' : 'Move out of its parent',
    shortcut: way === 'in' ? 'Alt+Shift+Right' : 'Alt+Shift+Left',
    enabled: (editor) => !!levelOpening(editor, way),
    run: (editor) => moveBranches(editor, editor.selection, levelOpening(editor, way)!),
  })),
  {
    id: 'tree.linkUnder',
    title: 'Link under…',
    shortcut: 'L',
    enabled: oneCard,
    run: actions.linkUnder,
  },
  {
    id: 'tree.unlink',
    title: 'Unlink from parent',
    shortcut: 'U',
    enabled: (editor) => linkedCards(editor).length > 0,
    run: (editor) => actions.detach(editor, editor.selection),
  },
  {
    id: 'tree.wrap',
    title: 'Wrap in…',
    shortcut: 'Mod+G',
    enabled: (editor) => selectedPlaces(editor).some(({ slot }) => slot === 'children'),
    run: (editor) => wrapIn(editor, editor.selection, 'Wrap in'),
  },
  { id: 'tree.extract', title: 'Extract to a subtree…', enabled: oneCard, run: files.extract },
  {
    id: 'tree.inline',
    title: 'Inline subtree',
    enabled: (editor) => calledPath(editor.types, onlyPlace(editor)?.node) !== undefined,
    run: actions.inline,
  },
];

const ZOOM: readonly TreeCommand[] = [
  {
    id: 'tree.fit',
    title: 'Zoom to content',
    shortcut: ['Shift+1', 'Mod+0'],
    run: (editor) => editor.fit(),
  },
  {
    id: 'tree.fitSelection',
    title: 'Zoom to selected branch',
    shortcut: 'Shift+2',
    enabled: ({ selection }) => selection.length > 0,
    run(editor) {
      const { scene, selection } = editor;
      const tops = topCards(
        scene,
        selection.map((id) => cardFor(scene, id)!.id),
      );
      const cards = tops.flatMap((top) => branchCards(scene.cards, top));
      editor.fit(boundsOf(cards.filter((card) => !card.hidden || tops.includes(card))));
    },
  },
  {
    id: 'tree.zoomIn',
    title: 'Zoom in',
    shortcut: ['Mod+=', 'Mod++'],
    run: (editor) => editor.zoomTo(editor.zoom * ZOOM_STEP),
  },
  {
    id: 'tree.zoomOut',
    title: 'Zoom out',
    shortcut: 'Mod+-',
    run: (editor) => editor.zoomTo(editor.zoom / ZOOM_STEP),
  },
  {
    id: 'tree.actualSize',
    title: 'Zoom to 100%',
    shortcut: 'Shift+0',
    run: (editor) => editor.zoomTo(1),
  },
];

const VIEW: readonly TreeCommand[] = [
  {
    id: 'tree.outline',
    title: 'Outline',
    shortcut: 'O',
    checked: (editor) => !onCanvas(editor),
    run: (editor) => (editor.view = onCanvas(editor) ? 'outline' : 'canvas'),
  },
  ...ZOOM.map((command) => ({
    ...command,
    enabled: (editor: OpenEditor) => onCanvas(editor) && (command.enabled?.(editor) ?? true),
  })),
];

const ARRANGE: readonly TreeCommand[] = [
  {
    id: 'tree.autoLayout',
    title: 'Auto layout',
    shortcut: 'Shift+L',
    run: (editor) => editor.commit('Auto layout', autoLayout(editor.scene, editor.guides)),
  },
  {
    id: 'tree.autoLayoutInRows',
    title: 'Auto layout without stacks',
    run: (editor) => editor.commit('Auto layout', autoLayout(editor.scene, editor.guides, 'rows')),
  },
  {
    id: 'tree.fold',
    title: 'Folded',
    shortcut: 'F',
    enabled: (editor) => editor.foldable().length > 0,
    checked: (editor) => editor.foldable().some((card) => card.folded),
    run(editor) {
      const cards = editor.foldable();
      editor.fold(
        cards.map(({ id }) => id),
        !cards.some((card) => card.folded),
      );
    },
  },
  {
    id: 'tree.foldAll',
    title: 'Fold all',
    icon: ChevronsDownUp,
    enabled: ({ tree }) => !!tree.root?.children,
    run: (editor) => editor.foldAll(true),
  },
  {
    id: 'tree.unfoldAll',
    title: 'Unfold all',
    icon: ChevronsUpDown,
    shortcut: 'Shift+F',
    enabled: (editor) => editor.hasFolds(),
    run: (editor) => editor.foldAll(false),
  },
];

/** Each acts on the tree on show, as a canvas or an outline. */
function forCanvas(commands: readonly TreeCommand[], menu?: Command['menu']): Command[] {
  const ask = (question: (editor: OpenEditor) => boolean) => () => {
    const { editor } = useCanvas();
    return !!editor && question(editor);
  };
  return commands.map(({ enabled = () => true, checked, run, ...command }) => ({
    ...(menu && { menu }),
    ...command,
    editor: 'tree',
    enabled: ask(enabled),
    checked: checked && ask(checked),
    run: () => run(useCanvas().editor!),
  }));
}

export const TREE_COMMANDS: readonly Command[] = [
  ...forCanvas(EDIT),
  ...forCanvas(ADD, ['Tree', 1]),
  ...forCanvas(CHANGE, ['Tree', 2]),
  ...forCanvas(RESTRUCTURE, ['Tree', 3]),
  ...forCanvas(VIEW, ['View', 1]),
  ...forCanvas(ARRANGE, ['View', 2]),
];
