import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buildProgram } from './build';
import { SQUAD, squadProject } from './projects';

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

/** Starts the example game with no window. It dials this port, and takes a step only when told. */
export function startSquad(port: number) {
  const { pack, flags } = squadProject();
  const sources = ['field', 'nodes', 'squad'].map((name) => join(SQUAD, `cpp/${name}.cpp`));
  const program = buildProgram(['tests/squad.cpp', ...sources], [], flags);
  const folder = mkdtempSync(join(tmpdir(), 'espalier-squad-'));
  writeFileSync(join(folder, 'pack'), pack);
  const game = spawn(program, [join(folder, 'pack'), String(port)], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  game.on('close', () => rmSync(folder, { recursive: true }));
  const lines = createInterface(game.stdout)[Symbol.asyncIterator]();

  async function ask(word: 'step' | 'hit' | 'poll' | 'save' | 'load'): Promise<SquadState> {
    game.stdin.write(`${word}\n`);
    const line = await lines.next();
    if (line.done) throw new Error('The C++ game ended early.');
    return JSON.parse(line.value);
  }

  /** Steps for at most a minute of the game's time. */
  async function until(holds: (state: SquadState) => boolean): Promise<SquadState> {
    for (let step = 0; step < 3600; step++) {
      const state = await ask('step');
      if (holds(state)) return state;
    }
    throw new Error(`The C++ game never came to ${holds}.`);
  }

  return { ask, until, end: () => void game.stdin.end() };
}
