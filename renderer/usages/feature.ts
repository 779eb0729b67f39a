import { canBeUsed, namedBy, selectedNode, useUsages } from '../project-index/usages';
import { defineFeature } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { useTreeAdditions } from '../tree-view/additions';
import UsagesPanel from './UsagesPanel.vue';

export default defineFeature({
  bottomPanels: [{ id: 'usages', title: 'Usages', order: -0.5, component: UsagesPanel }],
  setup: () => void useTreeAdditions().addNodeCommands('project', ['usages.ofNode']),
  commands: [
    {
      id: 'usages.ofFile',
      title: 'Find usages of this file',
      shortcut: 'Shift+F12',
      menu: ['Edit', 7],
      enabled: () => canBeUsed(useTabs().active ?? ''),
      run: () => useUsages().find({ of: 'file', name: useTabs().active! }),
    },
    // The later of two commands takes the shortcut that they share.
    {
      id: 'usages.ofNode',
      title: 'Find usages',
      shortcut: 'Shift+F12',
      menu: ['Edit', 7],
      enabled: () => selectedNode() !== undefined,
      run: () => useUsages().find(...namedBy(selectedNode()!, useTabs().active!)),
    },
    {
      id: 'usages.pick',
      title: 'Find usages of a key, event, signal or node type…',
      menu: ['Edit', 7],
      run: () => useUsages().find(),
    },
  ],
});
