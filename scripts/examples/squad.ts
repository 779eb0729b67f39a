import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface SquadState {
  readonly time: number;
  readonly health: number;
  readonly held: boolean;
  /** The two brutes, and then the three skirmishers. `windUp` is a blow's seconds in all, or 0. */
  readonly raiders: {
    task: string;
    token: boolean;
    angry: boolean;
    spears: number;
    windUp: number;
  }[];
}

export type SquadGame = ReturnType<typeof driveSquad>;

/**
 * Starts an example game that has no window, with a pack's path and a port after `args`. It dials
 * that port, obeys one word a line, and answers each with a line of JSON.
 */
export function driveSquad(program: string, args: string[], pack: Uint8Array, port: number) {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-squad-'));
  writeFileSync(join(folder, 'pack'), pack);
  const game = spawn(program, [...args, join(folder, 'pack'), String(port)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  game.on('close', () => rmSync(folder, { recursive: true }));
  const lines = createInterface(game.stdout)[Symbol.asyncIterator]();

  async function ask(word: 'step' | 'hit' | 'poll' | 'save' | 'load'): Promise<SquadState> {
    game.stdin.write(`${word}\n`);
    const line = await lines.next();
    if (line.done) throw new Error('The game ended early.');
    return JSON.parse(line.value);
  }

  /** Steps for at most a minute of the game's time. */
  async function until(holds: (state: SquadState) => boolean): Promise<SquadState> {
    for (let step = 0; step < 3600; step++) {
      const state = await ask('step');
      if (holds(state)) return state;
    }
    throw new Error(`The game never came to ${holds}.`);
  }

  return { ask, until, end: () => void game.stdin.end() };
}
