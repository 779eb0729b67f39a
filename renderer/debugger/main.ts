import { mountWindow } from '../shell/mount-window';
import { SCROLLING_COMMANDS } from '../shell/scrolling/scrolling';
import { DEBUGGER_COMMANDS } from './commands';
import DebuggerWindow from './DebuggerWindow.vue';
import { useDebugger } from './store';

mountWindow(DebuggerWindow, [...DEBUGGER_COMMANDS, ...SCROLLING_COMMANDS]);
await useDebugger().connect();
