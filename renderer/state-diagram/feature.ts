import { defineAsyncComponent, watch } from 'vue';
import { defineFeature } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { useTreeAdditions } from '../tree-view/additions';
import { DIAGRAM_COMMAND } from '../tree-view/diagram-command';
import { useDiagrams } from './store';

const isShown = (path: string | undefined) => !!path && !!useDiagrams().machineAt(path);

export default defineFeature({
  commands: [
    {
      ...DIAGRAM_COMMAND,
      editor: 'tree',
      enabled: () => useDiagrams().machines.length > 0,
      checked: () => isShown(useTabs().active),
      run() {
        const path = useTabs().active!;
        if (isShown(path)) useDiagrams().hide(path);
        else useDiagrams().show();
      },
    },
  ],
  covers: [{ component: defineAsyncComponent(() => import('./StateEditor.vue')), when: isShown }],
  setup() {
    const [tabs, { chosen }] = [useTabs(), useDiagrams()];
    useTreeAdditions().addNodeCommands('project', [DIAGRAM_COMMAND.id]);
    // A link to a node, such as a problem's, leads to the tree.
    watch(
      () => tabs.shown,
      (shown) => shown?.place?.node !== undefined && chosen.delete(shown.path),
    );
    watch(
      () => tabs.paths,
      (paths) => chosen.forEach((_, path) => paths.includes(path) || chosen.delete(path)),
    );
  },
});
