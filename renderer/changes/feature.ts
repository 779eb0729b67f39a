import { defineFeature } from '../shell/feature';
import { request } from '../shell/host';
import { useLayout } from '../shell/layout';
import { useTreeAdditions } from '../tree-view/additions';
import { toast } from '../ui/toasts';
import ChangeActions from './ChangeActions.vue';
import ChangesPanel from './ChangesPanel.vue';
import CommittedPane from './CommittedPane.vue';
import { useChanges } from './store';

export default defineFeature({
  bottomPanels: [
    { id: 'changes', title: 'Changes', order: 20, component: ChangesPanel, actions: ChangeActions },
  ],
  panes: [
    {
      id: 'committed',
      title: 'Last commit',
      component: CommittedPane,
      when: () => useChanges().sideBySide && useChanges().committedTree !== undefined,
    },
  ],
  commands: [
    {
      id: 'changes.show',
      title: 'Show changes since the last commit',
      menu: ['View', 70],
      run: () => useLayout().showBottomPanel('changes'),
    },
    {
      id: 'git.setUp',
      title: 'Set up git merging',
      menu: ['File', 6],
      async run() {
        await request('git.setUp');
        toast('Git now merges this project by node. Commit .gitattributes for your team.');
      },
    },
  ],
  setup() {
    const changes = useChanges();
    useTreeAdditions().addOverlays((path) =>
      path === changes.path ? changes.overlays : undefined,
    );
  },
});
