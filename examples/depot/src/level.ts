// The level is the project's own scene, so a wall that is moved in Espalier moves here too.
import scene from '@project/scenes/depot.scene.json';
import type { Trees } from './espalier';
import type { Point } from './vectors';

const SOLDIER = 'trees/depot/soldier.bt.json';
const INTRUDER = 'trees/depot/intruder.bt.json';
const DEGREE = Math.PI / 180;

export type Tree = typeof SOLDIER | typeof INTRUDER;
export type Look = 'Player' | 'Rifleman' | 'Shotgunner' | 'Sniper';

export interface Role {
  readonly name: string;
  readonly team: string;
  readonly look: Look;
  readonly tree: Tree;
  readonly presets: Trees[Tree]['presets'][];
  readonly squad: string | null;
  readonly start: Point;
  readonly facing: number;
  readonly health: number;
  /** The whole width of its view, and how far that reaches. */
  readonly cone: number;
  readonly range: number;
  readonly route: readonly Point[];
}

const point = ([x = 0, y = 0]: number[]): Point => [x, y];

function routeNamed(name: string): Point[] {
  const route = scene.routes.find((it) => it.name === name);
  const points = route?.points.map(point) ?? [];
  return route?.backAndForth ? [...points, ...points.slice(1, -1).reverse()] : points;
}

/** An entity's number is its place in this list. */
export const CAST: readonly Role[] = scene.entities
  .filter(({ name, team }) => name === 'Player' || team === 'Soldiers')
  .map(({ name, team, position, facing, behaviourTree, senses, health, patrolRoute }) => {
    const presets = (behaviourTree?.presets ?? []) as Role['presets'];
    const kind = presets.find((it) => it === 'Shotgunner' || it === 'Sniper') ?? 'Rifleman';
    return {
      name,
      team,
      look: name === 'Player' ? name : kind,
      tree: name === 'Player' ? INTRUDER : SOLDIER,
      presets,
      squad: behaviourTree?.squad ?? null,
      start: point(position),
      facing: (facing ?? 0) * DEGREE,
      health: health.max ?? 100,
      cone: (senses?.cone ?? 110) * DEGREE,
      range: senses?.range ?? 9,
      route: routeNamed(patrolRoute.route),
    };
  });

export const PLAYER = CAST.findIndex(({ look }) => look === 'Player');

export const WALLS = scene.walls.map(({ from, to }) => [point(from), point(to)] as const);

/** From the middle of the yard to its fence. */
export const REACH: Point = [20, 14];

/** What the player has come for, and the way out. */
export const CASES: readonly Point[] = [
  [0.5, -7.6],
  [8.5, 9.6],
  [16.5, -6],
];
export const GATE: Point = [-18.2, 0];
