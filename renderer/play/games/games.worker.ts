import { catalogueOf } from '../../../runtime/catalogue';
import { Games } from '../../../runtime/debug/games/games';
import type { GameNews } from '../../../runtime/debug/games/messages';
import type { Command } from '../../../runtime/debug/protocol';
import type { Problem } from '../../../runtime/document/problem';
import { LiveTrees } from '../../../runtime/project/bake/live-trees';
import { serve } from '../../workers/workers';

export interface GamesHost {
  /** Resolves once the window has drawn it. */
  show(news: GameNews): Promise<void>;
  send(line: number, bytes: Uint8Array): void;
  hangUp(line: number): void;
}

/** News goes out at most this often, in milliseconds. */
const FRAME = 30;

const project = new LiveTrees(catalogueOf);
const games = new Games({ project, now: () => performance.now() });
/** Whether a turn is under way, or its news has yet to be drawn. */
let isBusy = false;

function wake(): void {
  if (isBusy) return;
  isBusy = true;
  setTimeout(() => void takeTurn().catch(reportError), FRAME);
}

async function takeTurn(): Promise<void> {
  try {
    const isPlaying = games.work() < Infinity;
    const news = games.collect();
    if (news.view || news.anew || news.reports.length > 0) await host.show(news);
    isBusy = false;
    if (isPlaying || games.behind) wake();
  } catch (error) {
    isBusy = false;
    throw error;
  }
}

const calls = {
  /** For each file that changed: its text, why it cannot be read, or nothing if it is gone. */
  set(changed: ReadonlyMap<string, string | Problem | undefined>): void {
    for (const [path, source] of changed) project.set(path, source);
  },
  /** All of a change has been `set`. It is baked at once, so that a game that comes need not wait. */
  edited(): void {
    project.bake();
    games.edited();
  },
  link: (line: number) =>
    games.link({
      send: (bytes) => void host.send(line, bytes),
      hangUp: () => void host.hangUp(line),
    }),
  hear: (id: number, bytes: Uint8Array) => games.hear(id, bytes),
  lose: (id: number, fault?: string) => games.lose(id, fault),
  open: (name: string, bytes: Uint8Array) => games.open(name, bytes),
  show: (id: number | undefined) => games.show(id),
  useArena: (isInUse: boolean) => games.useArena(isInUse),
  dismiss: () => games.dismiss(),
  command: (command: Command) => games.command(command),
  sendPack: () => games.sendPack(),
  recording: () => games.recording(),
};

export type GamesWorker = typeof calls;

// Any call may bring news.
const waking = Object.entries<(...args: never) => unknown>(calls).map(([name, call]) => [
  name,
  (...args: unknown[]) => (wake(), call(...(args as never))),
]);
const { host } = serve<GamesHost>(Object.fromEntries(waking) as GamesWorker);
