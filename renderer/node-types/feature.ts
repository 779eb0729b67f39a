import { watch } from 'vue';
import { BUILT_IN } from '../../runtime/catalogue';
import { emptyNodeTypes, type NodeTypesDocument } from '../../runtime/document/node-types';
import { readNodeTypes, writeNodeTypes } from '../../runtime/document/node-types-file';
import { useRefactorings } from '../refactoring/history';
import { useCatalogue } from '../shell/catalogue';
import { defineFeature, type Editor } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { guardedStep, noteArrival } from './changing';
import NodeTypesEditor from './NodeTypesEditor.vue';
import { rereadTrees } from './rereading';
import { noteTreeVersions, treeStep } from './tree-steps';

const editor: Editor<NodeTypesDocument> = {
  kind: 'nodeTypes',
  component: NodeTypesEditor,
  codec: {
    read: (text, path) => readNodeTypes(path, text, BUILT_IN.types),
    write: (document) => writeNodeTypes(document, BUILT_IN.types),
  },
  templates: [{ title: 'Node types', create: emptyNodeTypes }],
};

export default defineFeature({
  editors: [editor],
  widerStep: (direction) =>
    useRefactorings().next(direction) ? undefined : (guardedStep(direction) ?? treeStep(direction)),
  setup() {
    noteTreeVersions();
    watch(() => useTabs().active, noteArrival, { immediate: true });
    watch(() => useCatalogue().types, rereadTrees);
  },
});
