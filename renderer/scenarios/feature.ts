import { watch } from 'vue';
import { emptyScenario, type ScenarioDocument } from '../../runtime/arena/scenarios/scenario';
import { readScenario, writeScenario } from '../../runtime/arena/scenarios/scenario-file';
import { usePlayable } from '../play/playable';
import { usePlay } from '../play/store';
import { defineFeature, type Editor } from '../shell/feature';
import { useTreeAdditions } from '../tree-view/additions';
import { NODE_COMMANDS, TEST_COMMANDS } from './commands';
import { useRecording } from './recording';
import ScenarioEditor from './ScenarioEditor.vue';
import { useTests } from './store';
import TestActions from './TestActions.vue';
import TestsPanel from './TestsPanel.vue';

const scenarioEditor: Editor<ScenarioDocument> = {
  kind: 'scenario',
  component: ScenarioEditor,
  codec: { read: (text, path) => readScenario(path, text), write: writeScenario },
  templates: [
    { title: 'Scenario', create: () => ({ ...emptyScenario(), scene: usePlayable().path }) },
  ],
};

function joinCanvas(): void {
  const [additions, tests, recording, play] = [
    useTreeAdditions(),
    useTests(),
    useRecording(),
    usePlay(),
  ];
  // During play the same colours tell what the watched agent is doing.
  const isShown = () => tests.showCoverage && tests.hasCoverage && play.status === 'stopped';
  additions.addOverlays((path) => (isShown() ? { coverage: tests.coverageOf(path) } : undefined));
  watch(
    () => recording.isPossible,
    (isPossible, _, onCleanup) =>
      isPossible && onCleanup(additions.addNodeCommands('play', NODE_COMMANDS)),
  );
}

export default defineFeature({
  commands: TEST_COMMANDS,
  editors: [scenarioEditor],
  bottomPanels: [
    {
      id: 'tests',
      title: 'Tests',
      order: 10,
      component: TestsPanel,
      actions: TestActions,
      badge: () => useTests().failed.length,
    },
  ],
  setup: joinCanvas,
});
