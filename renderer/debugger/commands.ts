import { ChevronLeft, ChevronRight, ChevronsRight, SkipBack, SkipForward } from '@lucide/vue';
import { Map, SquareArrowOutUpRight, X } from '@lucide/vue';
import {
  NODE_TRIGGERS,
  type Command as DebugCommand,
  type NodeTrigger,
} from '../../runtime/debug/protocol';
import { hasBreakpoint, removeAll, toggled, type Spot } from '../debug-client/breakpoints';
import { breakCommand, CONTROLS } from '../debug-client/controls';
import { chooseRun, saveRecording, saveRun } from '../debug-client/run-files';
import type { Command } from '../shell/commands';
import { request } from '../shell/host';
import { DIAGRAM_COMMAND } from '../tree-view/diagram-command';
import { useFocus } from './focus';
import { useDebuggerLayout } from './layout';
import { useLiveStates } from './live-states';
import { useDebugger } from './store';

const status = () => useDebugger().latest().status;
const game = () => useDebugger().desk.game;
const isArenaRunning = () => useDebugger().desk.running && !game();
const canStart = () => useDebugger().desk.origin !== undefined;
const hasPast = () => (status()?.at ?? 0) > (status()?.start ?? 0);
const hasFuture = () => (status()?.at ?? 0) < (status()?.end ?? 0);
const editor = () => useDebugger().editor();
const sending = (command: DebugCommand) => () => useDebugger().send(command);

function selectedSpot(on: NodeTrigger): Spot | undefined {
  const { node } = useFocus();
  return node && { on, tree: node.tree, node: node.node };
}

function selectedTask() {
  const { node } = useFocus();
  const tasks = useDebugger().latest().agent?.tasks ?? [];
  return tasks.find((task) => task.node.tree === node?.tree && task.node.node === node.node)?.node;
}

export const DEBUGGER_COMMANDS: readonly Command[] = [
  {
    ...CONTROLS.saveRun,
    menu: ['File', 1],
    shortcut: 'Mod+S',
    enabled: isArenaRunning,
    async run() {
      const run = await editor()?.recording();
      if (run) await saveRun(run);
    },
  },
  {
    ...CONTROLS.openRun,
    menu: ['File', 1],
    shortcut: 'Mod+O',
    async run() {
      const chosen = await chooseRun();
      if (chosen) await editor()?.openRun(chosen.run, chosen.savedAs);
    },
  },
  {
    ...CONTROLS.saveRecording,
    menu: ['File', 2],
    shortcut: 'Mod+Shift+S',
    enabled: () => game() !== undefined,
    run: async () => saveRecording(await editor()?.gameRecording()),
  },
  {
    ...CONTROLS.openRecording,
    menu: ['File', 2],
    async run() {
      const file = await request('recording.open');
      if (file) await editor()?.openRecording(file.name, file.bytes);
    },
  },
  {
    ...CONTROLS.link,
    async run() {
      await editor()?.showLinkDialog();
      await request('editor.show');
    },
  },
  {
    id: 'debug.close',
    title: 'Close the debugger',
    shortcut: 'Mod+W',
    menu: ['File', 8],
    run: () => request('window.close'),
  },
  {
    ...CONTROLS.play,
    enabled: () => canStart() && !status()?.playing,
    run: () => editor()?.play(),
  },
  { ...CONTROLS.pause, enabled: () => status()?.playing ?? false, run: sending({ type: 'pause' }) },
  { ...CONTROLS.restart, enabled: isArenaRunning, run: () => editor()?.restart() },
  { ...CONTROLS.stop, enabled: isArenaRunning, run: () => editor()?.stop() },
  {
    id: 'debug.dismiss',
    title: 'Close this recording',
    icon: X,
    menu: ['File', 2],
    enabled: () => game() !== undefined && game()?.state !== 'linked',
    run: () => editor()?.stop(),
  },
  {
    id: 'debug.previousEvent',
    title: 'Previous event',
    icon: SkipBack,
    shortcut: 'Shift+F8',
    menu: ['Play', 2],
    enabled: hasPast,
    run: sending({ type: 'move', by: 'event', direction: -1 }),
  },
  {
    id: 'debug.stepBack',
    title: 'Step back',
    icon: ChevronLeft,
    shortcut: 'F7',
    menu: ['Play', 2],
    enabled: hasPast,
    run: sending({ type: 'move', by: 'step', direction: -1 }),
  },
  {
    ...CONTROLS.step,
    title: 'Step forward',
    icon: ChevronRight,
    menu: ['Play', 2],
    enabled: () => canStart() && (useDebugger().can('pause') || hasFuture()),
    run: () => editor()?.stepOn(),
  },
  {
    id: 'debug.nextEvent',
    title: 'Next event',
    icon: SkipForward,
    shortcut: 'F8',
    menu: ['Play', 2],
    enabled: () => Boolean(useDebugger().latest().agent),
    run: sending({ type: 'move', by: 'event', direction: 1 }),
  },
  {
    id: 'debug.toEnd',
    title: 'Go to the latest step',
    icon: ChevronsRight,
    menu: ['Play', 2],
    enabled: hasFuture,
    run: () => useFocus().seek({ at: status()!.end }),
  },
  {
    ...DIAGRAM_COMMAND,
    enabled: () => useLiveStates().canShow,
    checked: () => useLiveStates().shown !== undefined,
    run: () => (useLiveStates().shown ? useLiveStates().hide() : useLiveStates().show()),
  },
  {
    id: 'debug.arena',
    title: 'Show the arena',
    icon: Map,
    shortcut: 'Mod+Shift+A',
    menu: ['View', 1],
    enabled: () => useDebugger().latest().scene !== undefined,
    checked: () => useDebuggerLayout().arenaOpen,
    run: () => (useDebuggerLayout().arenaOpen = !useDebuggerLayout().arenaOpen),
  },
  {
    id: 'debug.openInEditor',
    title: 'Open in editor',
    icon: SquareArrowOutUpRight,
    shortcut: 'Mod+E',
    menu: ['Debug', 1],
    enabled: () => useFocus().shown !== undefined,
    run() {
      const { shown, node, openInEditor } = useFocus();
      return openInEditor(shown!.tree, { node: node?.node });
    },
  },
  ...NODE_TRIGGERS.map((on): Command => ({
    ...breakCommand(on),
    enabled: () => selectedSpot(on) !== undefined,
    checked() {
      const spot = selectedSpot(on);
      return spot !== undefined && hasBreakpoint(useDebugger().breakpoints, spot);
    },
    run: () => useDebugger().setBreakpoints(toggled(useDebugger().breakpoints, selectedSpot(on)!)),
  })),
  {
    ...CONTROLS.clearBreakpoints,
    enabled: () => useDebugger().breakpoints.length > 0,
    run: () => removeAll(useDebugger().breakpoints, useDebugger().setBreakpoints),
  },
  ...(['success', 'failure'] as const).map((result): Command => ({
    id: `debug.force.${result}`,
    title: `Force ${result}`,
    menu: ['Debug', 4],
    enabled: () => useDebugger().takesEdits && selectedTask() !== undefined,
    run: () => useDebugger().send({ type: 'force', node: selectedTask()!, result }),
  })),
];
