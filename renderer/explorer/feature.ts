import { useCommands } from '../shell/commands';
import { defineFeature } from '../shell/feature';
import { useLayout } from '../shell/layout';
import { useTabs } from '../shell/tabs';
import { canRename, creatable, rename } from './actions';
import ContentExplorer from './ContentExplorer.vue';
import { useExplorer } from './store';

export default defineFeature({
  explorer: ContentExplorer,
  commands: [
    {
      id: 'explorer.focus',
      title: 'Go to the content explorer',
      shortcut: 'Mod+Shift+E',
      menu: ['View', -2],
      run() {
        useLayout().explorerOpen = true;
        useExplorer().focusRequests++;
      },
    },
    {
      id: 'file.rename',
      title: 'Rename file…',
      menu: ['File', 4],
      enabled: () => canRename(useTabs().active ?? 'espalier.json'),
      run: () => rename(useTabs().active!),
    },
  ],
  setup() {
    useCommands().add(
      creatable().map(({ id, title, icon, create }) => ({
        id,
        icon,
        title: `${title}…`,
        shortcut: id === 'file.new.tree.0' ? 'Mod+N' : undefined,
        menu: ['File', 1, 'Create new'],
        run: () => create(),
      })),
    );
  },
});
