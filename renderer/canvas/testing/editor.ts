import { BUILT_IN } from '../../../runtime/catalogue';
import { readTree, writeTree } from '../../../runtime/document/tree-file';
import { cardFor, sceneOf } from '../../../runtime/project/layout/scene';
import { OpenDocument } from '../../shell/documents/open-document';
import { grab } from '../editing/drags';
import { hitAt } from '../../tree-view/geometry/hit';

export const codec = {
  read: (text) => readTree('main.bt.json', text, BUILT_IN.types),
  write: (tree) => writeTree(tree, BUILT_IN.types),
};

/** An editor with no window, over the app's own undo history. `pick` answers its menus. */
export function editorOn(tree, { guides, types } = BUILT_IN) {
  const tab = new OpenDocument({ form: 'document', value: tree }, codec, 'stamp');
  const trees = new Map();
  let selection = [];
  let scene;
  const editor = {
    tab,
    trees,
    guides,
    offered: guides,
    types,
    surroundings: { signatures: types, treeAt: (path) => trees.get(path) },
    zoom: 1,
    folds: new Set(),
    link: undefined,
    cues: undefined,
    refusals: [],
    /** The caveats of each edit that asked, and whether the designer agrees. */
    asked: [],
    agrees: true,
    confirm: async (_label, caveats) => editor.asked.push(caveats) && editor.agrees,
    caveatsElsewhere: async () => [],
    pick: (choices) => choices[0],
    get tree() {
      return tab.history.value;
    },
    get scene() {
      return scene?.tree === editor.tree
        ? scene
        : (scene = sceneOf(editor.tree, guides, editor.folds));
    },
    get selection() {
      return selection.filter((id) => cardFor(editor.scene, id));
    },
    commit(label, next, ids) {
      tab.history.edit(label, () => next);
      selection = ids ?? selection;
    },
    isFolded: (id) => cardFor(editor.scene, id).folded,
    select: (ids) => (selection = ids),
    refuse: (reason) => editor.refusals.push(reason),
    show: (cues) => (editor.cues = cues),
    choose: async (_label, choices) => editor.pick(choices),
    spot: () => ({ x: 0, y: 900 }),
    /** Presses at one point and lets go at another. Answers the cues that were shown there. */
    async drag(from, to) {
      const drag = grab(editor, hitAt(editor.scene, from, 1, true), from);
      drag?.move(to);
      const { cues } = editor;
      drag?.drop(to);
      drag?.end();
      await new Promise(setImmediate);
      return cues;
    },
  };
  return editor;
}

/** The middle of a node, a row or a note. */
export function middleOf(scene, id) {
  const card = cardFor(scene, id);
  const { top, height } = card.face.parts.find((part) => part.id === id);
  return { x: card.x, y: card.y + top + height / 2 };
}
