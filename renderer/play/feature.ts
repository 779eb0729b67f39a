import { watch } from 'vue';
import type { Breakpoint } from '../../runtime/debug/protocol';
import { hasBreakpoint, markedIn } from '../debug-client/breakpoints';
import { usePins } from '../debug-client/pins';
import { scopeOf, tintOf } from '../debug-client/tint';
import { useDocuments } from '../shell/documents';
import { defineFeature } from '../shell/feature';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { useTreeAdditions } from '../tree-view/additions';
import ArenaPane from './ArenaPane.vue';
import { PLAY_COMMANDS } from './commands';
import DebuggerButton from './DebuggerButton.vue';
import { GAME_COMMANDS } from './games/commands';
import LinkButton from './games/LinkButton.vue';
import LinkDialog from './games/LinkDialog.vue';
import { renamedKeys, type Declared } from './key-renames';
import { liveReports } from './live-reports';
import OutputPanel from './OutputPanel.vue';
import PlayControls from './PlayControls.vue';
import { serveDebugger } from './serve-debugger';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

function paintTrees(): void {
  const [settings, additions] = [usePlaySettings(), useTreeAdditions()];
  additions.addNodeCommands('play', ['debug.break.enter', 'debug.break.abort']);
  additions.addOverlays((path) => {
    const scopes = liveReports()?.agent?.scopes;
    return {
      ...tintOf(scopeOf(scopes ?? [], path)),
      breakpoints: markedIn(settings.breakpoints, path),
    };
  });
}

/** A scene in play is in the arena, so its tab gives way to a tree until play stops. */
function showTreeOfScene(): void {
  const [play, tabs] = [usePlay(), useTabs()];
  let swap: { scene: string; tree: string } | undefined;
  watch(
    () => play.showing && play.latest().agent?.scopes[0]?.tree,
    (tree) => {
      const scene = play.showing?.run.origin;
      if (tree && scene && scene !== tree && tabs.active === scene && !play.showing?.savedAs) {
        swap = { scene, tree };
        tabs.open(tree, undefined, { focus: false });
      }
    },
  );
  watch(
    () => play.showing,
    (showing) => {
      if (showing || !swap) return;
      if (tabs.active === swap.tree && tabs.paths.includes(swap.scene)) tabs.open(swap.scene);
      swap = undefined;
    },
  );
}

/** Pins and breakpoints go by a key's name. Watching the documents catches an undo of a rename too. */
function followKeyRenames(): void {
  const [project, documents] = [useProject(), useDocuments()];
  const [pins, settings] = [usePins(), usePlaySettings()];
  const declared = (): Declared =>
    new Map(
      [...documents.paths, ...project.filesOf('keySet')].map((path) => {
        const { keys = [] } = documents.get('tree', path) ?? documents.get('keySet', path) ?? {};
        return [path, keys.map(({ name }) => name)];
      }),
    );
  watch(declared, (after, before) => {
    const renamed = renamedKeys(before, after);
    if (renamed.size === 0) return;
    const namesFor = (name: string) => renamed.get(name) ?? [name];
    pins.names = [...new Set(pins.names.flatMap(namesFor))];
    const { breakpoints } = settings;
    settings.breakpoints = breakpoints.flatMap((it): Breakpoint[] =>
      it.on === 'change'
        ? namesFor(it.key)
            .filter((key) => key === it.key || !hasBreakpoint(breakpoints, { on: 'change', key }))
            .map((key) => ({ ...it, key }))
        : [it],
    );
  });
}

export default defineFeature({
  commands: [...PLAY_COMMANDS, ...GAME_COMMANDS],
  dialogs: [LinkDialog],
  onMove(follow) {
    const settings = usePlaySettings();
    settings.stage = follow(settings.stage);
    settings.breakpoints = settings.breakpoints.map((it) =>
      it.on === 'change' ? it : { ...it, tree: follow(it.tree) },
    );
  },
  toolbar: [
    { id: 'play', side: 'centre', component: PlayControls },
    { id: 'link', side: 'right', component: LinkButton },
    { id: 'debugger', side: 'right', component: DebuggerButton },
  ],
  panes: [
    {
      id: 'arena',
      title: 'Arena',
      component: ArenaPane,
      when: () => usePlay().status !== 'stopped',
    },
  ],
  bottomPanels: [
    {
      id: 'output',
      title: 'Output',
      order: 5,
      component: OutputPanel,
      badge: () => usePlay().log?.filter(({ level }) => level === 'error').length,
    },
  ],
  setup() {
    serveDebugger();
    paintTrees();
    showTreeOfScene();
    followKeyRenames();
  },
});
