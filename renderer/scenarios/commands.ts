import { CircleDot, FlaskConical, ListChecks, Play, RotateCcw } from '@lucide/vue';
import { timeOf } from '../../runtime/arena/scenarios/record';
import type { NodeRef } from '../../runtime/arena/scenarios/scenario';
import { findNode } from '../../runtime/project/edit/places';
import { usePlay } from '../play/store';
import type { Command } from '../shell/commands/command';
import { useLayout } from '../shell/layout';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { useRecording } from './recording';
import { useTests } from './store';

/** An expectation that is made by pointing allows this many steps either way. */
const LEEWAY = 60;

export const NODE_COMMANDS = ['tests.expectRuns', 'tests.expectNever'];

function run(paths: readonly string[]): Promise<void> {
  useLayout().showBottomPanel('tests');
  return useTests().run(paths);
}

/** The selected node, where it belongs to a tree of the watched agent. */
function pointedAt(): (NodeRef & { entity: string }) | undefined {
  const play = usePlay();
  const active = useTabs().activeTree;
  const node = useSelection().of(active?.path).at(-1);
  const own = play.latest().agent?.scopes[0]?.tree;
  if (
    !useRecording().isPossible ||
    !play.watched ||
    !active ||
    !node ||
    !findNode(active.tree, node)
  )
    return undefined;
  if (!Object.hasOwn(play.showing!.run.setup.sources.trees, active.path)) return undefined;
  return { entity: play.watched.name, tree: active.path === own ? undefined : active.path, node };
}

export const TEST_COMMANDS: readonly Command[] = [
  {
    id: 'tests.show',
    title: 'Show tests',
    icon: FlaskConical,
    menu: ['View', 70],
    run: () => useLayout().showBottomPanel('tests'),
  },
  {
    id: 'tests.runAll',
    title: 'Run all scenarios',
    icon: Play,
    shortcut: 'Mod+F5',
    // Cmd+F5 switches VoiceOver on.
    macShortcut: 'Mod+Shift+R',
    menu: ['Play', 50],
    enabled: () => useTests().paths.length > 0,
    run: () => run(useTests().paths),
  },
  {
    id: 'tests.runFailed',
    title: 'Run the failed scenarios',
    icon: RotateCcw,
    menu: ['Play', 50],
    enabled: () => useTests().failed.length > 0,
    run: () => run(useTests().failed),
  },
  {
    id: 'tests.stop',
    title: 'Cancel the scenarios',
    menu: ['Play', 50],
    enabled: () => useTests().isRunning,
    run: () => useTests().stop(),
  },
  {
    id: 'tests.coverage',
    title: 'Show coverage on the canvas',
    icon: ListChecks,
    menu: ['Play', 50],
    enabled: () => useTests().hasCoverage,
    checked: () => useTests().hasCoverage && useTests().showCoverage,
    run: () => (useTests().showCoverage = !useTests().showCoverage),
  },
  {
    id: 'tests.record',
    title: 'Record this run as a scenario…',
    icon: CircleDot,
    menu: ['Play', 60],
    enabled: () => useRecording().isPossible,
    run: () => useRecording().record(),
  },
  {
    id: 'tests.expectRuns',
    title: 'Expect it to run about now',
    editor: 'tree',
    menu: ['Play', 60],
    enabled: () => pointedAt() !== undefined,
    run() {
      const { step } = usePlay();
      const time = { from: timeOf(Math.max(0, step - LEEWAY)), to: timeOf(step + LEEWAY) };
      return useRecording().record({ type: 'running', ...pointedAt()!, ...time });
    },
  },
  {
    id: 'tests.expectNever',
    title: 'Expect it never to run until now',
    editor: 'tree',
    menu: ['Play', 60],
    enabled: () => pointedAt() !== undefined,
    run: () =>
      useRecording().record({ type: 'neverRuns', ...pointedAt()!, to: timeOf(usePlay().step) }),
  },
];
