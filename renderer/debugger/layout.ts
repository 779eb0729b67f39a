import { defineStore } from 'pinia';
import { remembered } from '../shell/remembered';

/** What the debugger's commands and its window both know of its layout. */
export const useDebuggerLayout = defineStore('debugger-layout', () => ({
  arenaOpen: remembered('debugger.arenaOpen', false),
}));
