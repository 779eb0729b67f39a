import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { DEFAULT_DT } from '../../runtime/arena/arena';
import { defaultScene } from '../../runtime/arena/default-scene';
import { DEFAULT_SEED } from '../../runtime/arena/scenarios/scenario';
import type { SceneDocument } from '../../runtime/arena/scene';
import type { PlayCommand, PlayReport, Run } from '../../runtime/debug/play/messages';
import { changesBetween, sourcesInPlay } from '../../runtime/debug/play/sources';
import type { Breakpoint, Interest, LogLine } from '../../runtime/debug/protocol';
import { fileKind } from '../../runtime/document/paths';
import type { Failed } from '../debug-client/link';
import { latestReports, noticesOf } from '../debug-client/reports';
import { useDocuments } from '../shell/documents';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { toast } from '../ui/toasts';
import { tellEnding } from './endings';
import { startPlayWorker, type PlayWorker } from './play-worker';

/** An edit is loaded once this many milliseconds have passed without another. */
const RELOAD_DELAY = 300;

export interface Showing {
  readonly run: Run;
  /** The name of the file that it was opened from. Such a run has sources of its own. */
  readonly savedAs?: string;
  readonly failed?: Failed;
}

const isPlayable = (path: string | undefined) => ['tree', 'scene'].includes(fileKind(path ?? '')!);

/** The run in play, and the user's settings and breakpoints for it. */
export const usePlay = defineStore('play', () => {
  const [project, documents, tabs] = [useProject(), useDocuments(), useTabs()];
  const reports = latestReports();
  const { latest } = reports;
  const showing = shallowRef<Showing>();
  const breakpoints = project.remembered<readonly Breakpoint[]>('breakpoints', []);
  const seed = project.remembered('play.seed', DEFAULT_SEED);
  const agents = project.remembered('play.agents', 1);
  const speed = shallowRef(1);
  const interest = shallowRef<Interest>();
  /** It outlasts its run, so that an error can still be read after Stop. */
  const log = shallowRef<{ lines: readonly LogLine[]; dt: number }>();
  const listeners = new Set<(reports: readonly PlayReport[]) => void>();
  let worker: PlayWorker | undefined;
  let stopReloading: (() => void) | undefined;
  let recordings: ((run: Run | undefined) => void)[] = [];

  const send = (command: PlayCommand) => worker?.send(command);
  const sourcesOf = (scene: SceneDocument) =>
    sourcesInPlay(scene, { filesOf: project.filesOf, get: (path) => documents.get(path) });

  watch(breakpoints, (now) => send({ type: 'breakpoints', breakpoints: now }), { flush: 'sync' });
  watch(speed, (now) => send({ type: 'speed', speed: now }));
  watch(interest, (now) => send({ type: 'attend', interest: now }));

  /** The scene that was played last. Its trees play in it, so that an edit is tried where it matters. */
  const stage = shallowRef('');

  /** The tree or scene on show; from any other file, the one that was on show last. */
  const subject = computed(() => {
    const files = [...project.filesOf('scene'), ...project.filesOf('tree')];
    return [tabs.active, ...tabs.visited, ...files].find(isPlayable);
  });

  const playable = computed(() => {
    const scene =
      project.filesOf('scene').includes(stage.value) && documents.get<SceneDocument>(stage.value);
    const isStaged = scene && Object.hasOwn(sourcesOf(scene).trees, subject.value ?? '');
    const path = isStaged ? stage.value : subject.value;
    return path && (project.isLoaded || hasAllSources(path)) ? path : undefined;
  });

  /** While a large project is being read, whether all that this file can come to run is here. */
  function hasAllSources(path: string): boolean {
    const scene =
      fileKind(path) === 'scene' ? documents.get<SceneDocument>(path) : defaultScene(path, 1);
    if (!scene) return true;
    const { unread } = project;
    let hasAll = true;
    sourcesInPlay(scene, {
      filesOf(kind) {
        hasAll &&= ![...unread].some((it) => fileKind(it) === kind);
        return hasAll ? project.filesOf(kind) : [];
      },
      get(it) {
        hasAll &&= !unread.has(it);
        return documents.get(it);
      },
    });
    return hasAll;
  }

  function onReports(taken: readonly PlayReport[]): void {
    const lasting = taken.filter((report) => report.type !== 'run' && report.type !== 'refusal');
    for (const notice of noticesOf(taken, latest.status)) if (document.hasFocus()) toast(notice);
    reports.take(lasting);
    for (const { type, body } of taken) {
      if (type === 'run') recordings.shift()?.(body);
      if (type === 'log') log.value = { lines: body, dt: latest.status!.dt };
    }
    for (const listener of listeners) listener(taken);
  }

  function stop(): void {
    worker?.end();
    stopReloading?.();
    for (const answer of recordings) answer(undefined);
    recordings = [];
    worker = stopReloading = showing.value = undefined;
    reports.clear();
  }

  function followEdits({ setup }: Run): () => void {
    let sent = sourcesOf(setup.scene);
    let timer: ReturnType<typeof setTimeout>;
    function reload() {
      const sources = sourcesOf(setup.scene);
      const changes = changesBetween(sent, sources);
      sent = sources;
      if (changes) send({ type: 'reload', changes });
    }
    const unwatch = watch(
      () => sourcesOf(setup.scene),
      () => {
        clearTimeout(timer);
        timer = setTimeout(reload, RELOAD_DELAY);
      },
    );
    return () => {
      unwatch();
      clearTimeout(timer);
    };
  }

  /** Leaves it paused. */
  function begin(next: Showing): void {
    stop();
    showing.value = next;
    log.value = undefined;
    worker = startPlayWorker(next.run, onReports, (ending) => {
      stop();
      tellEnding(ending, next);
    });
    send({ type: 'breakpoints', breakpoints: breakpoints.value });
    send({ type: 'speed', speed: speed.value });
    send({ type: 'attend', interest: interest.value });
    if (!next.savedAs) stopReloading = followEdits(next.run);
  }

  /** Starts a tree or scene as the user sees it, unsaved edits included, and leaves it paused. */
  function start(origin = playable.value): void {
    if (origin === undefined) return;
    documents.flush();
    const opened = documents.get<SceneDocument>(origin);
    if (!opened) {
      if (project.onDisk(origin)) tabs.open(origin);
      return toast(`"${origin}" cannot be read, so it cannot be played.`, { tone: 'error' });
    }
    const isScene = fileKind(origin) === 'scene';
    if (isScene) stage.value = origin;
    const scene = isScene ? opened : defaultScene(origin, agents.value);
    const file = isScene ? origin : undefined;
    const setup = { scene, file, sources: sourcesOf(scene), seed: seed.value, dt: DEFAULT_DT };
    begin({ run: { origin, setup, steps: 0, inputs: [] } });
  }

  /** A run that was handed in, such as a scenario's, keeps its seed and inputs and takes in edits. */
  function rerun(run: Run): void {
    documents.flush();
    const edited = fileKind(run.origin) === 'scene' && documents.get<SceneDocument>(run.origin);
    const scene = edited || run.setup.scene;
    const setup = { ...run.setup, scene, sources: sourcesOf(scene) };
    begin({ run: { ...run, setup, moment: { at: 0 } } });
  }

  const status = computed(() => {
    if (!showing.value) return 'stopped';
    return latest.status?.playing ? 'playing' : 'paused';
  });

  return {
    showing: computed(() => showing.value),
    /** A function, since a store would make its own reactive copy of an object. */
    latest: () => latest,
    allReports: reports.all,
    status,
    playable,
    log: computed(() => log.value),
    /** How many steps have run at the moment on show. */
    step: computed(() => latest.status?.at ?? 0),
    time: computed(() => (latest.status ? latest.status.at * latest.status.dt : 0)),
    watched: computed(() => {
      const entity = latest.agent?.id;
      const name = latest.roster?.find(({ id }) => id === entity)?.name;
      return entity === undefined || name === undefined ? undefined : { entity, name };
    }),
    breakpoints,
    stage,
    seed,
    agents,
    speed,
    interest,
    send,
    stop,
    play(): void {
      if (!showing.value) start();
      send({ type: 'resume' });
    },
    stepOn(): void {
      if (!showing.value) start();
      send({ type: 'move', by: 'step', direction: 1 });
    },
    restart(): void {
      const { run, savedAs } = showing.value ?? {};
      if (savedAs) send({ type: 'seek', at: 0 });
      else if (run && run.steps > 0) rerun(run);
      else start(run?.origin);
      send({ type: 'resume' });
    },
    /** The run so far. Nothing if play stops first. */
    recording(): Promise<Run | undefined> {
      if (!worker) return Promise.resolve(undefined);
      send({ type: 'record' });
      return new Promise((answer) => recordings.push(answer));
    },
    /** Replays a run up to its moment, and shows that in the debugger. */
    async openRun(run: Run, source: Omit<Showing, 'run'> = {}): Promise<void> {
      begin({ run, ...source });
      await request('debugger.open');
    },
    /** Hears every report. Returns the way to stop. */
    onReports(listener: (reports: readonly PlayReport[]) => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
});
