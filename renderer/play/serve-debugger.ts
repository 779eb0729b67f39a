import { computed, effectScope, onScopeDispose, watch, type EffectScope } from 'vue';
import { defaultScene } from '../../runtime/arena/default-scene';
import type { ArenaSources } from '../../runtime/arena/input';
import type { PlayReport } from '../../runtime/debug/play/messages';
import type { Problem } from '../../runtime/document/problem';
import type { DebuggerCalls, Desk, EditorCalls } from '../debug-client/link';
import { sharePins, usePins } from '../debug-client/pins';
import { useDocuments } from '../shell/documents';
import { onDebugPort, onHost, request } from '../shell/host';
import { useProblems } from '../shell/problems';
import { connectPort } from '../workers/workers';
import { applyFix, undoFix } from './apply-fix';
import { editScores } from './edit-scores';
import { gameDesk } from './games/desk';
import { useGames } from './games/store';
import { keepGameValue, keepValue } from './keep-value';
import { sourcesOf, usePlayable } from './playable';
import { usePlaySettings } from './settings';
import { usePlay } from './store';

/** An edit reaches the debugger's idle view once this many milliseconds have passed without another. */
const DESK_DELAY = 150;

function warningsIn(origin = '', { trees, keySets, scripts }: ArenaSources): Problem[] {
  const paths = new Set([origin, ...Object.keys({ ...trees, ...keySets, ...scripts })]);
  // What another scene or caller finds in a shared subtree is no part of this run.
  const isOurs = ({ message }: Problem) =>
    paths.has(/^Under (.+?\.json): /.exec(message)?.[1] ?? origin);
  const all = [...paths].flatMap((path) => useProblems().of(path));
  return all.filter((it) => it.severity === 'warning' && isOurs(it));
}

function deskOf(): Desk {
  const { shown, entries } = useGames();
  return { ...(shown ? gameDesk(shown) : arenaDesk()), games: entries };
}

function arenaDesk(): Omit<Desk, 'games'> {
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
    warnings: savedAs ? [] : warningsIn(origin, sources),
    setKeys: Object.values(sources.keySets ?? {}).flatMap((it) => it.keys.map(({ name }) => name)),
  };
}

/** Pictures are large and frequent, so the debugger gets them only while it shows the arena. */
function forDebugger(reports: readonly PlayReport[]): PlayReport[] {
  const showsArena = usePlaySettings().inView.debugger !== undefined;
  return reports.filter(({ type }) => type !== 'run' && (type !== 'picture' || showsArena));
}

function editorCalls(setPins: EditorCalls['setPins']): EditorCalls {
  const [play, games, settings] = [usePlay(), useGames(), usePlaySettings()];
  return {
    send(command) {
      // The editor keeps these from run to run, and passes them on itself.
      if (command.type === 'breakpoints') settings.breakpoints = command.breakpoints;
      else if (command.type === 'speed') settings.speed = command.speed;
      else if (command.type === 'attend') settings.interest = command.interest;
      else (games.shown ? games : play).send(command);
    },
    setPins,
    give: (input) => play.send({ type: 'input', input }),
    look: (entities) => (settings.inView = { ...settings.inView, debugger: entities }),
    play: () => (games.shown ? games.send({ type: 'resume' }) : play.play()),
    stepOn: () =>
      games.shown ? games.send({ type: 'move', by: 'step', direction: 1 }) : play.stepOn(),
    restart: play.restart,
    stop: () => (games.shown ? games.dismiss() : play.stop()),
    recording: play.recording,
    keepValue: (key, value) => (games.shown ? keepGameValue : keepValue)(key, value),
    applyFix,
    undoFix,
    editScores,
    openRun: (run, savedAs) => play.openRun(run, { savedAs }),
    showGame: games.show,
    showLinkDialog: () => void (games.isDialogOpen = true),
    sendPack: games.sendPack,
    gameRecording: games.recording,
    openRecording: games.openRecording,
  };
}

function serve(port: MessagePort): void {
  const [play, games, settings] = [usePlay(), useGames(), usePlaySettings()];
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
  function startOver(): void {
    postDesk();
    void debug.showReports(forDebugger((games.shown ? games : play).allReports()), true);
  }
  watch(() => play.showing, startOver, { immediate: true });
  watch(() => [games.shown, games.entries], postDesk);
  watch(
    () => settings.breakpoints,
    (breakpoints) => void debug.showBreakpoints(breakpoints),
    { immediate: true },
  );
  const post = (reports: readonly PlayReport[]) => debug.showReports(forDebugger(reports), false);
  const listening = [
    play.onReports((reports) => void (games.shown || post(reports))),
    games.onReports((reports, anew) => void (anew ? startOver() : post(reports))),
  ];

  onScopeDispose(() => {
    clearTimeout(timer);
    for (const stop of listening) stop();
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
  const [play, games] = [usePlay(), useGames()];
  const open = (hit: string | undefined) => hit && !scope?.active && request('debugger.open');
  watch(() => games.latest().status?.hit, open);
  watch(
    () => play.latest().status?.hit,
    (hit) => {
      if (hit) games.show(undefined);
      return open(hit);
    },
  );
}
