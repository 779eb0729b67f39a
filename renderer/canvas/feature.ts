import { emptyTree, type TreeDocument } from '../../runtime/document/tree';
import { readTree } from '../../runtime/document/tree-file';
import { writeTreeUnder } from '../../runtime/project/refactor/unsaved-defaults';
import { useCatalogue } from '../shell/catalogue';
import { defineFeature, type Editor } from '../shell/feature';
import { TREE_COMMANDS } from './commands';
import TreeEditor from './TreeEditor.vue';

const treeEditor: Editor<TreeDocument> = {
  kind: 'tree',
  component: TreeEditor,
  codec: {
    read: (text, path) => readTree(path, text, useCatalogue().types),
    write: (tree) => writeTreeUnder(tree, useCatalogue().types, useCatalogue().savedTypes),
  },
  templates: [{ title: 'Behaviour tree', create: emptyTree }],
};

export default defineFeature({ commands: TREE_COMMANDS, editors: [treeEditor] });
