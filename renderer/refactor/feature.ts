import { selectedNode } from '../project-index/usages';
import { useRefactorings } from '../refactoring/history';
import { movableKeys, moveKeys } from '../refactoring/move-keys';
import { preview } from '../refactoring/preview';
import { toReview } from '../refactoring/review';
import { defineFeature } from '../shell/feature';
import { useTabs } from '../shell/tabs';
import { useTreeAdditions } from '../tree-view/additions';
import RefactorHost from './RefactorHost.vue';
import ReviewPanel from './ReviewPanel.vue';

export default defineFeature({
  dialogs: [RefactorHost],
  bottomPanels: [
    {
      id: 'review',
      title: 'Review',
      order: -0.4,
      component: ReviewPanel,
      when: () => toReview.value !== undefined,
    },
  ],
  widerStep: (direction) => useRefactorings().next(direction),
  setup: () => void useTreeAdditions().addNodeCommands('project', ['refactor.replaceType']),
  commands: [
    {
      id: 'refactor.replaceType',
      title: 'Replace this node type everywhere…',
      menu: ['Edit', 8],
      enabled: () => selectedNode() !== undefined,
      run: () => preview({ kind: 'replaceType', from: selectedNode()!.type, to: '' }),
    },
    {
      id: 'refactor.moveKeys',
      title: 'Move keys to a set…',
      menu: ['Edit', 8],
      enabled: () => movableKeys(useTabs().active ?? '').length > 0,
      run: () => moveKeys(useTabs().active!),
    },
    ...(['undo', 'redo'] as const).map((way) => ({
      id: `refactor.${way}`,
      title: `${way === 'undo' ? 'Undo' : 'Redo'} refactoring`,
      menu: ['Edit', 8] as const,
      enabled: () => useRefactorings().can(way),
      run: () => useRefactorings().travel(way),
    })),
  ],
});
