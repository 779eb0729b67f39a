import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { DEFAULT_SEED } from '../../runtime/arena/scenarios/scenario';
import type { Breakpoint, Interest } from '../../runtime/debug/protocol';
import { useProject } from '../shell/project';

/** What the user has chosen for play. It lasts from one run to the next. */
export const usePlaySettings = defineStore('play-settings', () => {
  const project = useProject();
  return {
    breakpoints: project.remembered<readonly Breakpoint[]>('breakpoints', []),
    seed: project.remembered('play.seed', DEFAULT_SEED),
    /** How many agents a tree gets in the default arena. */
    agents: project.remembered('play.agents', 1),
    /** The run's own presets, such as a difficulty, in the order in which they apply. */
    presets: project.remembered<readonly string[]>('play.presets', []),
    /** Where `usePins` is kept from one session to the next. */
    pins: project.remembered<readonly string[]>('play.pins', []),
    speed: shallowRef(1),
    /** For each window that shows the arena: the entities whose captions can be read there. */
    inView: shallowRef<{ editor?: readonly number[]; debugger?: readonly number[] }>({}),
    /** The scene that was played last. Its trees play in it, so that an edit is tried where it matters. */
    stage: shallowRef(''),
    /** What the debugger window has on show. */
    interest: shallowRef<Interest>(),
  };
});
