import { Lightbulb } from '@lucide/vue';
import { useChecking } from '../project-index/checking';
import { fixesAtHand, offerFixesAtHand } from '../project-index/fixing';
import { defineFeature } from '../shell/feature';
import { useLayout } from '../shell/layout';
import { useProblems } from '../shell/problems';
import { useTreeAdditions } from '../tree-view/additions';
import ProblemFilters from './ProblemFilters.vue';
import ProblemsPanel from './ProblemsPanel.vue';
import { useProblemList } from './store';

function goTo(by: 1 | -1): void {
  useLayout().showBottomPanel('problems');
  useProblemList().step(by);
}

const anyShown = () => useProblemList().shown.length > 0;

export default defineFeature({
  setup() {
    useChecking();
    useTreeAdditions().addNodeCommands('project', ['problems.fix']);
  },
  bottomPanels: [
    {
      id: 'problems',
      title: 'Problems',
      order: -1,
      component: ProblemsPanel,
      actions: ProblemFilters,
      badge: () => useProblems().all.length,
    },
  ],
  commands: [
    {
      id: 'problems.show',
      title: 'Show problems',
      shortcut: 'Mod+Shift+M',
      menu: ['View', 70],
      run: () => useLayout().showBottomPanel('problems'),
    },
    {
      id: 'problems.fix',
      title: 'Quick fix…',
      icon: Lightbulb,
      shortcut: 'Mod+.',
      menu: ['Edit', 8],
      enabled: () => fixesAtHand().length > 0,
      run: offerFixesAtHand,
    },
    {
      id: 'problems.next',
      title: 'Next problem',
      shortcut: 'F4',
      menu: ['View', 70],
      enabled: anyShown,
      run: () => goTo(1),
    },
    {
      id: 'problems.previous',
      title: 'Previous problem',
      shortcut: 'Shift+F4',
      menu: ['View', 70],
      enabled: anyShown,
      run: () => goTo(-1),
    },
  ],
});
