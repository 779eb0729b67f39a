import { Table2 } from '@lucide/vue';
import { watchEffect } from 'vue';
import { defineFeature } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { showTuning, useTuning } from './store';
import TuningActions from './TuningActions.vue';
import TuningPanel from './TuningPanel.vue';

export default defineFeature({
  bottomPanels: [
    { id: 'tuning', title: 'Tuning', order: 7, component: TuningPanel, actions: TuningActions },
  ],
  commands: [
    {
      id: 'tuning.show',
      title: 'Tuning table',
      icon: Table2,
      menu: ['View', 71],
      run: showTuning,
    },
  ],
  widerStep: (direction) => useTuning().widerStep(direction),
  editedFrom: (path) => useTuning().editedFrom(path),
  onMove(follow) {
    const tuning = useTuning();
    tuning.lastShown = follow(tuning.lastShown);
  },
  setup() {
    const [tabs, tuning] = [useTabs(), useTuning()];
    watchEffect(() => {
      if (tabs.activeKind === 'tree' || tabs.activeKind === 'keySet')
        tuning.lastShown = tabs.active!;
    });
  },
});
