import { loadAi, saveAi } from './ai';
import { announce, game } from './state';

const SLOT = 'depot-save';

interface Save {
  readonly game: typeof game;
  readonly ai: number[];
}

export const hasSave = () => SLOT in localStorage;

export function save(): void {
  localStorage.setItem(SLOT, JSON.stringify({ game, ai: saveAi() } satisfies Save));
  announce('Saved.');
}

/** A save that is refused changes nothing. */
export function load(): void {
  try {
    const saved = JSON.parse(localStorage.getItem(SLOT)!) as Save;
    if (saved.game.bodies.length !== game.bodies.length) throw new Error('The cast has changed.');
    loadAi(saved.ai);
    Object.assign(game, saved.game, { news: ['Loaded the saved game.'] });
  } catch (error) {
    announce(`The save was not loaded. ${(error as Error).message}`);
  }
}
