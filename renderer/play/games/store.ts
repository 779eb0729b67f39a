import { defineStore } from 'pinia';
import { computed, effectScope, ref, shallowRef, watch, type EffectScope } from 'vue';
import type { GameNews, GamesView } from '../../../runtime/debug/games/messages';
import type { Command, Report } from '../../../runtime/debug/protocol';
import { DEFAULT_PORT } from '../../../runtime/debug/wire/messages';
import type { Remote } from '../../../runtime/threads/calls';
import { unlessEnded, type Thread } from '../../../runtime/threads/thread';
import { latestReports } from '../../debug-client/reports';
import { onHost, request } from '../../shell/host';
import { useProject } from '../../shell/project';
import { toast, toastError } from '../../ui/toasts';
import { startWorker } from '../../workers/workers';
import { usePlaySettings } from '../settings';
import { usePlay } from '../store';
import type { GamesHost, GamesWorker } from './games.worker';
import { copyProject } from './project-copy';

const NO_GAMES: GamesView = { entries: [] };

type Listener = (reports: readonly Report[], anew: boolean) => void;

/** The link's switch, the games that it brings, and recordings. A worker reads their feeds. */
export const useGames = defineStore('games', () => {
  const [project, settings, play] = [useProject(), usePlaySettings(), usePlay()];
  const isOn = project.remembered('link.on', false);
  const port = project.remembered('link.port', DEFAULT_PORT);
  const isListening = ref(false);
  /** Why it is not listening, though it is switched on. */
  const fault = ref<string>();
  /** Why the latest caller was turned away. */
  const refusal = ref<string>();
  const view = shallowRef(NO_GAMES);
  const reports = latestReports();
  const listeners = new Set<Listener>();
  let running:
    { thread: Thread<GamesWorker>; scope: EffectScope; ready: Promise<void> } | undefined;

  function take(news: GameNews): void {
    if (news.view) view.value = news.view;
    if (news.anew) reports.clear();
    reports.take(news.reports.filter(({ type }) => type !== 'refusal'));
    for (const listener of listeners) listener(news.reports, news.anew);
  }

  const host: GamesHost = {
    show(news) {
      take(news);
      return new Promise((drawn) => setTimeout(drawn));
    },
    send: (line, bytes) => void request('link.send', line, bytes),
    hangUp: (line) => void request('link.hangUp', line),
  };

  /** Games dial again by themselves, and get a fresh worker. */
  function fail(error: unknown): void {
    if (!running) return;
    running.thread.end();
    running.scope.stop();
    running = undefined;
    take({ view: NO_GAMES, reports: [], anew: true });
    toast(`The debugger could not follow a game: ${(error as Error).message}`, { tone: 'error' });
  }

  function start(): NonNullable<typeof running> {
    const thread = startWorker<GamesWorker>(
      new Worker(new URL('./games.worker.ts', import.meta.url), { type: 'module' }),
      { host, onFailure: fail },
    );
    const scope = effectScope(true);
    const ready = scope.run(() => {
      const now = { immediate: true, flush: 'sync' } as const;
      const { command, useArena } = thread.call;
      const give = (it: Command) => void command(it).catch(onError);
      watch(
        () => settings.breakpoints,
        (breakpoints) => give({ type: 'breakpoints', breakpoints }),
        now,
      );
      watch(
        () => settings.interest,
        (interest) => give({ type: 'attend', interest }),
        now,
      );
      watch(
        () => play.showing,
        (run) => void useArena(run !== undefined).catch(onError),
        now,
      );
      return copyProject(thread.call, onError);
    })!;
    return { thread, scope, ready };
  }

  function onError(error: unknown): undefined {
    try {
      return unlessEnded(error);
    } catch {
      return void fail(error);
    }
  }

  async function worker(): Promise<Remote<GamesWorker>> {
    const { thread, ready } = (running ??= start());
    await ready;
    return thread.call;
  }

  /** Calls the worker only if it is running. Until there is a game, there is nothing to ask. */
  const ask = <Answer>(call: (worker: Remote<GamesWorker>) => Promise<Answer>) =>
    running && call(running.thread.call).catch(onError);

  /** The next bytes are asked for only when the last have been taken in, so a flood waits in the game. */
  async function serve(line: number): Promise<void> {
    let heard = await request('link.read', line);
    try {
      const games = await worker();
      const id = await games.link(line);
      refusal.value = undefined;
      for (; heard.bytes; heard = await request('link.read', line))
        await games.hear(id, heard.bytes);
      await games.lose(id, heard.fault);
    } catch (error) {
      onError(error);
      await request('link.hangUp', line);
      while (heard.bytes) heard = await request('link.read', line);
    }
  }

  async function flip([on, number]: readonly [boolean, number]): Promise<void> {
    if (on) running ??= start();
    isListening.value = false;
    refusal.value = undefined;
    const failure = await request('link.listen', on ? number : undefined).catch((it: Error) => it);
    fault.value = failure?.message;
    isListening.value = on && !failure;
  }

  onHost('link.game', (line) => serve(line).catch(toastError));
  onHost('link.refused', (reason) => {
    if (reason !== refusal.value) toast(reason);
    refusal.value = reason;
  });
  watch(() => [isOn.value, port.value] as const, flip, { immediate: isOn.value });

  return {
    isOn,
    port,
    isDialogOpen: ref(false),
    isListening: computed(() => isListening.value),
    fault: computed(() => fault.value),
    refusal: computed(() => refusal.value),
    entries: computed(() => view.value.entries),
    linked: computed(() => view.value.entries.filter(({ state }) => state === 'linked')),
    /** Nothing while the debugger shows the arena. */
    shown: computed(() => view.value.shown),
    /** A function, since a store would make its own reactive copy of an object. */
    latest: () => reports.latest,
    allReports: reports.all,
    /** Listens again, as after a port has been freed. */
    retry: () => flip([isOn.value, port.value]),
    send: (command: Command) => void ask((it) => it.command(command)),
    show: (id: number | undefined) => void ask((it) => it.show(id)),
    dismiss: () => void ask((it) => it.dismiss()),
    sendPack: () => void ask((it) => it.sendPack()),
    recording: async () => ask((it) => it.recording()),
    /** Throws if it is no recording. */
    async openRecording(name: string, bytes: Uint8Array): Promise<void> {
      await (await worker()).open(name, bytes);
      await request('debugger.open');
    },
    /** Hears every report on the game on show. Returns the way to stop. */
    onReports(listener: Listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
});
