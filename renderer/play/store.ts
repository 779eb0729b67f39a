import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { PlayCommand, PlayReport, SavedRun } from '../../runtime/debug/play/messages';
import type { LogLine } from '../../runtime/debug/protocol';
import { fileKind } from '../../runtime/document/paths';
import type { Failed } from '../debug-client/link';
import { usePins } from '../debug-client/pins';
import { latestReports, noticesOf } from '../debug-client/reports';
import { request } from '../shell/host';
import { useProject } from '../shell/project';
import { useTabs } from '../shell/tabs';
import { toast } from '../ui/toasts';
import { tellEnding } from './endings';
import { followEdits } from './follow-edits';
import { startPlayWorker, type PlayWorker } from './play-worker';
import { usePlayable } from './playable';
import { newRun, withEdits } from './runs';
import { usePlaySettings } from './settings';

export interface Showing {
  readonly run: SavedRun;
  /** The name of the file that it was opened from. Such a run has sources of its own. */
  readonly savedAs?: string;
  readonly failed?: Failed;
}

/** The run in play: its worker, what that reports, and the controls. */
export const usePlay = defineStore('play', () => {
  const settings = usePlaySettings();
  const pins = usePins();
  const reports = latestReports();
  const { latest } = reports;
  const showing = shallowRef<Showing>();
  /** It outlasts its run, so that an error can still be read after Stop. */
  const log = shallowRef<readonly LogLine[]>();
  const listeners = new Set<(reports: readonly PlayReport[]) => void>();
  let worker: PlayWorker | undefined;
  let stopReloading: (() => void) | undefined;
  let recordings: ((run: SavedRun | undefined) => void)[] = [];

  const send = (command: PlayCommand) => worker?.send(command);
  const sendBreakpoints = () => send({ type: 'breakpoints', breakpoints: settings.breakpoints });
  const sendSpeed = () => send({ type: 'speed', speed: settings.speed });
  const sendInterest = () => send({ type: 'attend', interest: settings.interest });
  const sendPins = () => send({ type: 'pin', keys: pins.names });
  function sendInView(): void {
    const { editor = [], debugger: other = [] } = settings.inView;
    send({ type: 'look', entities: [...editor, ...other] });
  }

  watch(() => settings.breakpoints, sendBreakpoints, { flush: 'sync' });
  watch(() => settings.speed, sendSpeed);
  watch(() => settings.interest, sendInterest);
  watch(() => settings.inView, sendInView);
  pins.names = settings.pins;
  watch(
    () => pins.names,
    (names) => {
      settings.pins = names;
      sendPins();
    },
  );

  function onReports(taken: readonly PlayReport[]): void {
    const lasting = taken.filter((report) => report.type !== 'run' && report.type !== 'refusal');
    for (const notice of noticesOf(taken, latest.status)) if (document.hasFocus()) toast(notice);
    reports.take(lasting);
    for (const { type, body } of taken) {
      if (type === 'run') recordings.shift()?.(body);
      if (type === 'log') log.value = body;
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

  /** Leaves it paused. */
  function begin(next: Showing): void {
    stop();
    showing.value = next;
    log.value = undefined;
    worker = startPlayWorker(next.run, onReports, (ending) => {
      stop();
      tellEnding(ending, next);
    });
    sendBreakpoints();
    sendSpeed();
    sendInterest();
    sendPins();
    sendInView();
    if (next.savedAs) return;
    stopReloading = followEdits(next.run.setup.scene, (changes) =>
      send({ type: 'reload', changes }),
    );
  }

  /** Starts a tree or scene, and leaves it paused. */
  function start(origin = usePlayable().path): void {
    if (origin === undefined) return;
    const run = newRun(origin);
    if (!run) {
      if (useProject().onDisk(origin)) useTabs().open(origin);
      return toast(`"${origin}" cannot be read, so it cannot be played.`, { tone: 'error' });
    }
    if (fileKind(origin) === 'scene') settings.stage = origin;
    begin({ run });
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
    log: computed(() => log.value),
    /** How many steps have run at the moment on show. */
    step: computed(() => latest.status?.at ?? 0),
    time: computed(() => latest.status?.time ?? 0),
    watched: computed(() => {
      const entity = latest.agent?.id;
      const name = latest.roster?.find(({ id }) => id === entity)?.name;
      return entity === undefined || name === undefined ? undefined : { entity, name };
    }),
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
      else if (run && run.steps > 0) begin({ run: { ...withEdits(run), moment: { at: 0 } } });
      else start(run?.origin);
      send({ type: 'resume' });
    },
    /** The run so far. Nothing if play stops first. */
    recording(): Promise<SavedRun | undefined> {
      if (!worker) return Promise.resolve(undefined);
      send({ type: 'record' });
      return new Promise((answer) => recordings.push(answer));
    },
    /** Replays a run up to its moment, and shows that in the debugger. */
    async openRun(run: SavedRun, source: Omit<Showing, 'run'> = {}): Promise<void> {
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
