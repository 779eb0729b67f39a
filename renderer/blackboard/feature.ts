import { usePlay } from '../play/store';
import { defineFeature } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { useTreeAdditions } from '../tree-view/additions';
import BlackboardPanel from './BlackboardPanel.vue';
import { useHighlight } from './highlight';

export default defineFeature({
  sidePanels: [
    {
      id: 'blackboard',
      title: 'Blackboard',
      component: BlackboardPanel,
      order: 2,
      when: () => useTabs().activeKind === 'tree' || usePlay().status !== 'stopped',
    },
  ],
  setup() {
    const highlight = useHighlight();
    useTreeAdditions().addOverlays((path) =>
      highlight.shown?.path === path ? { access: highlight.shown.access } : undefined,
    );
  },
});
