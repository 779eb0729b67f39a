import { Waypoints } from '@lucide/vue';
import { useGraph } from '../project-index/graph';
import { defineFeature } from '../shell/feature';
import GraphHost from './GraphHost.vue';

export default defineFeature({
  dialogs: [GraphHost],
  commands: [
    {
      id: 'graph.show',
      title: 'Project graph',
      icon: Waypoints,
      shortcut: 'Mod+Shift+G',
      menu: ['View', 70],
      run: () => useGraph().show(),
    },
  ],
});
