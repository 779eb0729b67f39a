import { computed, effectScope, onScopeDispose, watch, type EffectScope } from 'vue';
import { defaultScene } from '../../runtime/arena/default-scene';
import type { SceneDocument } from '../../runtime/arena/scene';
import type { PlayReport } from '../../runtime/debug/play/messages';
import { sourcesInPlay } from '../../runtime/debug/play/sources';
import { fileKind } from '../../runtime/document/paths';
import type { Desk, ToDebugger, ToEditor } from '../debug-client/link';
import { useDocuments } from '../shell/documents';
import { onDebugPort, onHost, request } from '../shell/host';
import { useProject } from '../shell/project';
import { usePlay } from './store';

/** An edit reaches the debugger's idle view once this many milliseconds have passed without another. */
const DESK_DELAY = 150;

function deskOf(): Desk {
  const [play, project, documents] = [usePlay(), useProject(), useDocuments()];
  const { run, savedAs, failed } = play.showing ?? {};
  const origin = run?.origin ?? play.playable;
  const scene =
    origin && fileKind(origin) === 'scene' ? documents.get<SceneDocument>(origin) : undefined;
  const files = { filesOf: project.filesOf, get: (path: string) => documents.get(path) };
  const sources = savedAs
    ? run!.setup.sources
    : sourcesInPlay(scene ?? defaultScene(origin ?? ''), files);
  const trees = run ? {} : sources.trees;
  return {
    running: Boolean(run),
    origin,
    savedAs,
    failed,
    nodeTypes: sources.nodeTypes ?? {},
    trees,
  };
}

const forDebugger = (reports: readonly PlayReport[]) =>
  reports.filter(({ type }) => type !== 'picture' && type !== 'run');

function serve(port: MessagePort): void {
  const play = usePlay();
  const post = (message: ToDebugger) => port.postMessage(message);
  const desk = computed(deskOf);
  const postDesk = () => post({ type: 'desk', desk: desk.value });
  let timer: ReturnType<typeof setTimeout>;

  watch(desk, () => {
    clearTimeout(timer);
    timer = setTimeout(postDesk, DESK_DELAY);
  });
  watch(
    () => play.showing,
    () => {
      postDesk();
      post({ type: 'reports', reports: forDebugger(play.allReports()), anew: true });
    },
    { immediate: true },
  );
  watch(
    () => play.breakpoints,
    (breakpoints) => post({ type: 'breakpoints', breakpoints }),
    { immediate: true },
  );
  const unlisten = play.onReports((reports) =>
    post({ type: 'reports', reports: forDebugger(reports) }),
  );

  port.onmessage = async ({ data }: MessageEvent<ToEditor>) => {
    switch (data.type) {
      case 'play':
      case 'stepOn':
      case 'restart':
      case 'stop':
        return play[data.type]();
      case 'open':
        return play.openRun(data.run, { savedAs: data.savedAs });
      case 'record': {
        const run = await play.recording();
        return run && post({ type: 'recorded', run });
      }
      case 'breakpoints':
        return (play.breakpoints = data.breakpoints);
      case 'speed':
        return (play.speed = data.speed);
      case 'attend':
        return (play.interest = data.interest);
      default:
        return play.send(data);
    }
  };
  onScopeDispose(() => {
    clearTimeout(timer);
    unlisten();
    port.close();
    play.interest = undefined;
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
