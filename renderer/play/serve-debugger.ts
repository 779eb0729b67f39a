import { computed, effectScope, onScopeDispose, watch, type EffectScope } from 'vue';
import { defaultScene } from '../../runtime/arena/default-scene';
import type { PlayReport } from '../../runtime/debug/play/messages';
import type { DebuggerCalls, Desk, EditorCalls } from '../debug-client/link';
import { sharePins, usePins } from '../debug-client/pins';
import { useDocuments } from '../shell/documents';
import { onDebugPort, onHost, request } from '../shell/host';
import { connectPort } from '../workers/workers';
import { editScores } from './edit-scores';
import { keepValue } from './keep-value';
import { sourcesOf, usePlayable } from './playable';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

/** An edit reaches the debugger's idle view once this many milliseconds have passed without another. */
const DESK_DELAY = 150;

function deskOf(): Desk {
  const { run, savedAs, failed } = usePlay().showing ?? {};
  const origin = run?.origin ?? usePlayable().path;
  const scene = useDocuments().get('scene', origin ?? '');
  const sources = savedAs ? run!.setup.sources : sourcesOf(scene ?? defaultScene(origin ?? ''));
  const trees = run ? {} : sources.trees;
  return {
    running: Boolean(run),
    origin,
    savedAs,
    failed,
    nodeTypes: sources.nodeTypes ?? {},
    keySets: sources.keySets ?? {},
    trees,
    setKeys: Object.values(sources.keySets ?? {}).flatMap((it) => it.keys.map(({ name }) => name)),
  };
}

/** Pictures are large and frequent, so the debugger gets them only while it shows the arena. */
function forDebugger(reports: readonly PlayReport[]): PlayReport[] {
  const showsArena = usePlaySettings().inView.debugger !== undefined;
  return reports.filter(({ type }) => type !== 'run' && (type !== 'picture' || showsArena));
}

function editorCalls(setPins: EditorCalls['setPins']): EditorCalls {
  const [play, settings] = [usePlay(), usePlaySettings()];
  return {
    send(command) {
      // The editor keeps these from run to run, and passes them on itself.
      if (command.type === 'breakpoints') settings.breakpoints = command.breakpoints;
      else if (command.type === 'speed') settings.speed = command.speed;
      else if (command.type === 'attend') settings.interest = command.interest;
      else play.send(command);
    },
    setPins,
    give: (input) => play.send({ type: 'input', input }),
    look: (entities) => (settings.inView = { ...settings.inView, debugger: entities }),
    play: play.play,
    stepOn: play.stepOn,
    restart: play.restart,
    stop: play.stop,
    recording: play.recording,
    keepValue,
    editScores,
    openRun: (run, savedAs) => play.openRun(run, { savedAs }),
  };
}

function serve(port: MessagePort): void {
  const [play, settings] = [usePlay(), usePlaySettings()];
  const setPins = sharePins((names): unknown => debug.showPins(names));
  const debug = connectPort<DebuggerCalls>(port, editorCalls(setPins));
  void debug.showPins(usePins().names);
  const desk = computed(deskOf);
  const postDesk = () => void debug.showDesk(desk.value);
  let timer: ReturnType<typeof setTimeout>;

  watch(desk, () => {
    clearTimeout(timer);
    timer = setTimeout(postDesk, DESK_DELAY);
  });
  watch(
    () => play.showing,
    () => {
      postDesk();
      void debug.showReports(forDebugger(play.allReports()), true);
    },
    { immediate: true },
  );
  watch(
    () => settings.breakpoints,
    (breakpoints) => void debug.showBreakpoints(breakpoints),
    { immediate: true },
  );
  const unlisten = play.onReports((reports) => void debug.showReports(forDebugger(reports), false));

  onScopeDispose(() => {
    clearTimeout(timer);
    unlisten();
    port.close();
    settings.interest = undefined;
    settings.inView = { editor: settings.inView.editor };
  });
}

/** Serves each debugger window for as long as it is open. */
export function serveDebugger(): void {
  let scope: EffectScope | undefined;
  onDebugPort((port) => {
    scope?.stop();
    scope = effectScope(true);
    scope.run(() => serve(port));
  });
  onHost('debugger.closed', () => scope?.stop());
  // A stop at a breakpoint is there to be looked at.
  watch(
    () => usePlay().latest().status?.hit,
    (hit) => hit && !scope?.active && request('debugger.open'),
  );
}
