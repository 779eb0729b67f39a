import { Bug } from '@lucide/vue';
import { NODE_TRIGGERS, type NodeTrigger } from '../../runtime/debug/protocol';
import { findNode } from '../../runtime/project/edit/places';
import { hasBreakpoint, removeAll, toggled, type Spot } from '../debug-client/breakpoints';
import { breakCommand, CONTROLS } from '../debug-client/controls';
import { chooseRun, saveRun } from '../debug-client/run-files';
import type { Command } from '../shell/commands';
import { request } from '../shell/host';
import { useSelection } from '../shell/selection';
import { useTabs } from '../shell/tabs';
import { usePlayable } from './playable';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

const isRunning = () => usePlay().status !== 'stopped';
const canStart = () => isRunning() || usePlayable().path !== undefined;

function selectedSpot(on: NodeTrigger): Spot | undefined {
  const { called } = useSelection();
  if (called) return { on, ...called };
  const { path, tree } = useTabs().activeTree ?? {};
  const node = useSelection().of(path).at(-1);
  return path && tree && node && findNode(tree, node) ? { on, tree: path, node } : undefined;
}

export const PLAY_COMMANDS: readonly Command[] = [
  {
    ...CONTROLS.play,
    enabled: () => canStart() && usePlay().status !== 'playing',
    run: () => usePlay().play(),
  },
  {
    ...CONTROLS.pause,
    enabled: () => usePlay().status === 'playing',
    run: () => usePlay().send({ type: 'pause' }),
  },
  { ...CONTROLS.step, enabled: canStart, run: () => usePlay().stepOn() },
  { ...CONTROLS.restart, enabled: isRunning, run: () => usePlay().restart() },
  { ...CONTROLS.stop, enabled: isRunning, run: () => usePlay().stop() },
  {
    ...CONTROLS.saveRun,
    enabled: isRunning,
    async run() {
      const run = await usePlay().recording();
      if (run) await saveRun(run);
    },
  },
  {
    ...CONTROLS.openRun,
    async run() {
      const chosen = await chooseRun();
      if (chosen) await usePlay().openRun(chosen.run, { savedAs: chosen.savedAs });
    },
  },
  {
    id: 'debug.open',
    title: 'AI Debugger',
    icon: Bug,
    shortcut: 'Mod+Shift+D',
    menu: ['Debug', 1],
    run: () => request('debugger.open'),
  },
  ...NODE_TRIGGERS.map((on): Command => ({
    ...breakCommand(on),
    editor: 'tree',
    enabled: () => selectedSpot(on) !== undefined,
    checked() {
      const spot = selectedSpot(on);
      return spot !== undefined && hasBreakpoint(usePlaySettings().breakpoints, spot);
    },
    run: () =>
      (usePlaySettings().breakpoints = toggled(usePlaySettings().breakpoints, selectedSpot(on)!)),
  })),
  {
    ...CONTROLS.clearBreakpoints,
    enabled: () => usePlaySettings().breakpoints.length > 0,
    run: () =>
      removeAll(usePlaySettings().breakpoints, (list) => (usePlaySettings().breakpoints = list)),
  },
];
