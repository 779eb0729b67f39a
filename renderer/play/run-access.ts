import type { RunAccess } from '../debug-client/run-access';
import { useTabs } from '../shell/tabs';
import { keepValue } from './keep-value';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

/** A subtree stays on show if the new agent runs the same tree, so that two agents can be compared there. */
function showTreeOf(entity: number): void {
  const [play, tabs] = [usePlay(), useTabs()];
  const { roster, agent } = play.latest();
  const tree = roster?.find(({ id }) => id === entity)?.tree;
  if (tree === undefined || play.showing?.savedAs) return;
  const used = agent?.scopes.map((scope) => scope.tree) ?? [];
  if (used[0] === tree && used.includes(tabs.active ?? '')) return;
  tabs.open(tree, undefined, { focus: false });
}

export function editorRun(): RunAccess {
  const [play, settings, tabs] = [usePlay(), usePlaySettings(), useTabs()];
  return {
    latest: play.latest(),
    get isSaved() {
      return play.showing?.savedAs !== undefined;
    },
    takesEdits: true,
    get breakpoints() {
      return settings.breakpoints;
    },
    setBreakpoints: (breakpoints) => (settings.breakpoints = breakpoints),
    send: play.send,
    give: (input) => play.send({ type: 'input', input }),
    look: (entities) => (settings.inView = { ...settings.inView, editor: entities }),
    watch(entity) {
      play.send({ type: 'watch', agent: entity });
      showTreeOf(entity);
    },
    keepValue,
    showNode: ({ tree, node }) => tabs.open(tree, { node }),
    showFile: (path) => tabs.open(path ?? play.showing!.run.origin),
  };
}
