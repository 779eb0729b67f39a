import type { GameRecording } from '../../runtime/debug/games/messages';
import type { SavedRun } from '../../runtime/debug/play/messages';
import { readRun, RUN_ENDING, writeRun } from '../../runtime/debug/play/run-file';
import { RECORDING_ENDING } from '../../runtime/debug/wire/messages';
import { fileStem } from '../../runtime/document/paths';
import { formatProblem } from '../../runtime/document/problem';
import { request } from '../shell/host';
import { toast } from '../ui/toasts';

export async function saveRun(run: SavedRun): Promise<void> {
  const name = await request('run.save', fileStem(run.origin) + RUN_ENDING, writeRun(run));
  if (name) toast(`Saved the run as "${name}", with its trees and scripts inside.`);
}

export async function saveRecording(game: GameRecording | undefined): Promise<void> {
  if (!game) return;
  // A game may call itself anything.
  const stem = game.name.replace(/[^\p{L}\p{N} _+#-]/gu, '').trim() || 'Game';
  const name = await request('recording.save', stem + RECORDING_ENDING, game.bytes);
  if (name) toast(`Saved the recording as "${name}", with its trees inside.`);
}

/** Asks for a saved run. Throws if the chosen file is not one. */
export async function chooseRun(): Promise<{ run: SavedRun; savedAs: string } | undefined> {
  const file = await request('run.open');
  if (!file) return undefined;
  const { document, problems } = readRun(file.name, file.text);
  if (document) return { run: document, savedAs: file.name };
  throw new Error(formatProblem(problems.find(({ severity }) => severity === 'error')!));
}
