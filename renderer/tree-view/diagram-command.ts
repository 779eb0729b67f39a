import { Orbit } from '@lucide/vue';
import type { Command } from '../shell/commands';

/** The same in both windows, but for what it calls. */
export const DIAGRAM_COMMAND = {
  id: 'tree.states',
  title: 'State diagram',
  icon: Orbit,
  shortcut: 'M',
  menu: ['View', 1],
} as const satisfies Omit<Command, 'run'>;
