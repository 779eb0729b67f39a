import type { Point } from '../document/tree';
import type { Value } from '../expression/values';

/** Past this a scene is refused, and so is a further spawn. */
export const MAX_ENTITIES = 100_000;

/** The entity of this name is the one that a designer steers. */
export const PLAYER = 'Player';

/**
 * A `*.scene.json` file in memory: immutable, and possibly carrying members that this version does
 * not know. Lengths are in metres. X runs right and Y down, so angles turn clockwise from the right.
 */
export interface SceneDocument {
  readonly format: 'espalier-scene';
  readonly version: 2;
  readonly comment?: string;
  /** The floor, centred on the origin. Nothing leaves it. */
  readonly size: Point;
  readonly entities: readonly SceneEntity[];
  readonly routes: readonly Route[];
  readonly walls: readonly Wall[];
}

/** Blocks movement, sight and rays. */
export interface Wall {
  readonly from: Point;
  readonly to: Point;
}

export const WALL_THICKNESS = 0.4;

export interface Route {
  readonly name: string;
  readonly points: readonly Point[];
  /** Walked to its end and back, rather than round and round. */
  readonly backAndForth?: boolean;
}

export interface SceneEntity extends Components {
  readonly name: string;
  readonly comment?: string;
  /** Senses and broadcasts pick out entities by name or by team. */
  readonly team?: string;
  readonly position: Point;
  /** In degrees. */
  readonly facing?: number;
}

/** What is left out of a component comes from `COMPONENT_DEFAULTS`. */
export interface Components {
  readonly behaviourTree?: {
    readonly tree?: string;
    readonly squad?: string;
    /** Applied in order, before `values`. */
    readonly presets?: readonly string[];
    /** Starting values that replace the tree's own. An entity key takes an entity's name. */
    readonly values?: Readonly<Record<string, Value>>;
  };
  readonly luaScript?: { readonly script?: string };
  readonly sprite?: { readonly shape?: Shape; readonly tint?: string };
  readonly rigidBody?: {
    readonly radius?: number;
    readonly mass?: number;
    /** How quickly it slows down when left alone. At 0 it never does. */
    readonly damping?: number;
    /** Nothing pushes it. */
    readonly fixed?: boolean;
    /** The loudness of the noise that it makes while it moves. */
    readonly footsteps?: number;
  };
  readonly senses?: { readonly cone?: number; readonly range?: number; readonly hearing?: number };
  readonly health?: {
    readonly max?: number;
    /** The blackboard key that mirrors it. */
    readonly key?: string;
    readonly whenEmpty?: (typeof WHEN_EMPTY)[number];
  };
  /** An entity with no tree walks its route by itself, at `speed`. */
  readonly patrolRoute?: { readonly route?: string; readonly speed?: number };
  /** In the entity's place, `count` numbered copies of it are scattered within `radius`. */
  readonly spawner?: { readonly count?: number; readonly radius?: number };
}

export type ComponentName = keyof Components;

export const WHEN_EMPTY = ['remove', 'stay', 'respawn'] as const;

export const SHAPES = ['circle', 'square', 'triangle', 'diamond'] as const;
export type Shape = (typeof SHAPES)[number];

export const COMPONENT_DEFAULTS = {
  behaviourTree: { tree: '', squad: '', presets: [], values: {} },
  luaScript: { script: '' },
  sprite: { shape: 'circle', tint: '#5b8def' },
  rigidBody: { radius: 0.4, mass: 1, damping: 0, fixed: false, footsteps: 0 },
  senses: { cone: 110, range: 9, hearing: 12 },
  health: { max: 100, key: 'health', whenEmpty: 'remove' },
  patrolRoute: { route: '', speed: 2 },
  spawner: { count: 10, radius: 5 },
} as const satisfies { [Name in ComponentName]: Required<Components[Name]> };

export type Component<Name extends ComponentName> = Required<NonNullable<Components[Name]>>;

/** A component with its defaults filled in; all defaults where the entity lacks it. */
export function componentOf<Name extends ComponentName>(
  entity: Components,
  name: Name,
): Component<Name> {
  return { ...COMPONENT_DEFAULTS[name], ...entity[name] } as unknown as Component<Name>;
}

export function emptyScene(): SceneDocument {
  return {
    format: 'espalier-scene',
    version: 2,
    size: [40, 28],
    entities: [],
    routes: [],
    walls: [],
  };
}
