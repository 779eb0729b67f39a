// The game's own state. It is plain data, so a save is its JSON beside the AI's bytes.
import { CASES, CAST } from './level';
import { distance, type Point } from './vectors';

export type Weapon = 'gun' | 'grenade' | 'fist';

export interface Body {
  at: Point;
  facing: number;
  /** Its agent's id, which a save keeps. */
  agent: number;
  /** A copy of its agent's key, which the tree may heal. */
  health: number;
  /** The metres that it has walked, by which its feet move. */
  walked: number;
  /** The point of its route that it heads for. */
  stop: number;
  speech?: { text: string; until: number };
  /** The attack that it is winding up. `progress` goes from 0 to 1. */
  aim?: { weapon: Weapon; at: Point; progress: number };
}

/** An attack that has been made. With no victim, it missed. */
export interface Blow {
  weapon: Weapon;
  by: number;
  victim?: number;
  damage: number;
  from: Point;
  to: Point;
  time: number;
}

export interface Noise {
  by: number;
  at: Point;
  radius: number;
  time: number;
}

export function newState() {
  return {
    time: 0,
    bodies: CAST.map(({ start, facing, health, route }): Body => {
      const gaps = route.map((stop) => distance(start, stop));
      const stop = gaps.indexOf(Math.min(...gaps));
      return { at: start, facing, agent: -1, health, walked: 0, stop };
    }),
    /** These two hold the last moments' only. */
    blows: [] as Blow[],
    noises: [] as Noise[],
    cases: [...CASES],
    /** Where the player has been sent with the pointer. */
    goal: null as Point | null,
    nextShot: 0,
    /** The latest first. */
    news: [] as string[],
    outcome: 'open' as 'open' | 'won' | 'lost',
  };
}

export const game = newState();

export function announce(text: string): void {
  game.news = [text, ...game.news.slice(0, 3)];
}
