import { defaultScene } from '../../runtime/arena/default-scene';
import type { RunAccess } from '../debug-client/run-access';
import { useTabs } from '../shell/tabs';
import { keepValue } from './keep-value';
import { sourcesOf } from './playable';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

/** A subtree stays on show if the new agent's tree calls it too, so that two agents can be compared there. */
function showTreeOf(entity: number): void {
  const [play, tabs] = [usePlay(), useTabs()];
  const tree = play.latest().roster?.find(({ id }) => id === entity)?.tree;
  if (tree === undefined || play.showing?.savedAs) return;
  if (Object.hasOwn(sourcesOf(defaultScene(tree)).trees, tabs.active ?? '')) return;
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
