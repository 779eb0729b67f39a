import { CircleDot, Gamepad2, Pause, Play, RotateCcw, Square, StepForward } from '@lucide/vue';
import type { NodeTrigger } from '../../runtime/debug/protocol';
import type { Command } from '../shell/commands';

/** The same in both windows, but for what they call. */
export const CONTROLS = {
  play: { id: 'play.start', title: 'Play', icon: Play, shortcut: 'F5', menu: ['Play', 1] },
  pause: { id: 'play.pause', title: 'Pause', icon: Pause, shortcut: 'F6', menu: ['Play', 1] },
  step: { id: 'play.step', title: 'Step', icon: StepForward, shortcut: 'F10', menu: ['Play', 1] },
  restart: {
    id: 'play.restart',
    title: 'Restart',
    icon: RotateCcw,
    shortcut: 'Mod+Shift+F5',
    menu: ['Play', 1],
  },
  stop: { id: 'play.stop', title: 'Stop', icon: Square, shortcut: 'Shift+F5', menu: ['Play', 1] },
  saveRun: { id: 'play.saveRun', title: 'Save run…', menu: ['Play', 3] },
  openRun: { id: 'play.openRun', title: 'Open run…', menu: ['Play', 3] },
  link: { id: 'link.show', title: 'Link to a game…', icon: Gamepad2, menu: ['Debug', 2] },
  saveRecording: { id: 'link.save', title: 'Save the game’s recording…', menu: ['Debug', 2] },
  openRecording: { id: 'link.open', title: 'Open a game’s recording…', menu: ['Debug', 2] },
  clearBreakpoints: { id: 'debug.clear', title: 'Remove all breakpoints', menu: ['Debug', 3] },
} as const satisfies Record<string, Omit<Command, 'run'>>;

export function breakCommand(on: NodeTrigger): Omit<Command, 'run'> {
  const first = on === 'enter' ? { icon: CircleDot, shortcut: 'F9' } : {};
  return { id: `debug.break.${on}`, title: `Break on ${on}`, menu: ['Debug', 3], ...first };
}
