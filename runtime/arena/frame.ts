import type { Point } from '../document/tree';

/** Where each number of an entity lies in its row of `Frame.entities`. */
export const ROW = {
  id: 0,
  x: 1,
  y: 2,
  /** In radians. */
  facing: 3,
  radius: 4,
  /** An index into `SHAPES`. */
  shape: 5,
  /** 0xRRGGBB. */
  tint: 6,
  opacity: 7,
  /** From 0 to 1; -1 with no Health component. */
  health: 8,
  /** 0 with no Senses component. */
  sightRange: 9,
  /** In radians, from the facing to either edge. */
  sightHalfAngle: 10,
  /** 1 while its last look found something. */
  alert: 11,
  /** The engine's id for it; -1 with no tree. */
  agent: 12,
} as const;

export const ROW_LENGTH = 13;

/** One moment of the arena, for drawing. Floor, walls and routes are in the scene. Plain data. */
export interface Frame {
  /** How many steps have run. */
  readonly step: number;
  readonly time: number;
  /** A row for each living entity, in order of id. Its buffer may be transferred. */
  readonly entities: Float32Array;
  /** The Player's id; -1 with none. */
  readonly player: number;
  /** Only for the entities that were asked for. */
  readonly details: readonly EntityDetail[];
  readonly speech: readonly { readonly entity: number; readonly text: string }[];
  readonly effects: readonly Effect[];
}

export interface EntityDetail {
  readonly entity: number;
  /** The corners still ahead of it, ending at its destination. Empty while it stands. */
  readonly path: readonly Point[];
  /** What it is looking at, chasing, fleeing or attacking. */
  readonly target?: Point;
}

/** Something that just happened: a ring that spreads to `radius` as `age` goes from 0 to 1. */
export interface Effect {
  readonly kind: 'noise' | 'broadcast' | 'hit';
  readonly position: Point;
  /** For a hit: where the attacker stood. Otherwise the position. */
  readonly from: Point;
  readonly radius: number;
  readonly age: number;
}
