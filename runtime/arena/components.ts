import type { NumberSpec } from '../document/signature';
import { type Component, type ComponentName, MAX_ENTITIES, SHAPES, WHEN_EMPTY } from './scene';

/** One setting of a component. The file's shape, its checks and its form all come from this. */
export type Setting = {
  readonly title: string;
  readonly help: string;
  /** The version of the scene format that added it, if not the first. */
  readonly since?: number;
} & (
  | (Omit<NumberSpec, 'default'> & { readonly unit?: string })
  | { readonly type: 'bool' | 'text' | 'tree' | 'script' | 'route' | 'colour' | 'key' | 'values' }
  | { readonly type: 'presets' }
  | { readonly type: 'choice'; readonly options: readonly string[] }
);

/** The settings that can hold a value of this type. */
type SettingFor<T> = Setting &
  ([T] extends [number]
    ? { readonly type: 'number' }
    : [T] extends [boolean]
      ? { readonly type: 'bool' }
      : string extends T
        ? { readonly type: 'text' | 'tree' | 'script' | 'route' | 'colour' | 'key' }
        : [T] extends [string]
          ? { readonly type: 'choice'; readonly options: readonly T[] }
          : { readonly type: [T] extends [readonly string[]] ? 'presets' : 'values' });

export interface ComponentGuide<Name extends ComponentName = ComponentName> {
  readonly title: string;
  readonly help: string;
  readonly settings: {
    readonly [Each in keyof Component<Name>]: SettingFor<Component<Name>[Each]>;
  };
}

/** Each side of the floor, in metres. */
export const FLOOR_SIDE = { type: 'number', min: 2, max: 2000 } as const satisfies NumberSpec;

/** Either number of a position, in metres. */
export const COORDINATE = {
  type: 'number',
  min: -10_000,
  max: 10_000,
} as const satisfies NumberSpec;

export const COLOUR = /^#([\da-f]{6}|[\da-f]{8})$/i;

/** In the order in which they are saved and shown. */
// prettier-ignore
export const COMPONENTS: { readonly [Name in ComponentName]: ComponentGuide<Name> } = {
  behaviourTree: {
    title: 'Behaviour Tree',
    help: 'Makes it an agent that runs a tree, with a blackboard of its own.',
    settings: {
      tree: { type: 'tree', title: 'Tree', help: 'The tree that it runs.' },
      squad: { type: 'text', since: 2, title: 'Squad', help: 'Agents that name one squad share their tokens and squad keys.' },
      presets: { type: 'presets', since: 2, title: 'Presets', help: 'The tree’s presets that it starts with, applied in order.' },
      values: { type: 'values', title: 'Starting values', help: 'These replace the tree’s own and its presets’, for this entity.' },
    },
  },
  luaScript: {
    title: 'Lua Script',
    help: 'Runs OnCreate, OnUpdate and OnDestroy from a script, before the trees.',
    settings: { script: { type: 'script', title: 'Script', help: 'The script that it runs.' } },
  },
  sprite: {
    title: 'Sprite',
    help: 'How it is drawn.',
    settings: {
      shape: { type: 'choice', options: SHAPES, title: 'Shape', help: 'Its outline.' },
      tint: { type: 'colour', title: 'Tint', help: 'Its colour, as #rrggbb or #rrggbbaa.' },
    },
  },
  rigidBody: {
    title: 'Rigid Body',
    help: 'A solid disc that walls and other bodies stop, and that scripts can push.',
    settings: {
      radius: { type: 'number', min: 0.05, max: 5, unit: 'm', title: 'Radius', help: 'Its size.' },
      mass: { type: 'number', min: 0.001, unit: 'kg', title: 'Mass', help: 'The lighter of two bodies gives way more.' },
      damping: { type: 'number', min: 0, title: 'Damping', help: 'How quickly a push from a script dies away. At 0 it never does.' },
      footsteps: { type: 'number', min: 0, max: 10, title: 'Footsteps', help: 'The loudness of the noise that it makes while it moves. At 1 that carries as far as a listener’s hearing.' },
      fixed: { type: 'bool', title: 'Fixed', help: 'Nothing pushes it.' },
    },
  },
  senses: {
    title: 'Senses',
    help: 'How far the Sight and Hearing services reach.',
    settings: {
      cone: { type: 'number', min: 0, max: 360, unit: '°', title: 'Cone', help: 'The whole width of its view.' },
      range: { type: 'number', min: 0, max: 200, unit: 'm', title: 'Range', help: 'How far it sees.' },
      hearing: { type: 'number', min: 0, max: 200, unit: 'm', title: 'Hearing', help: 'How far away it hears a noise of loudness 1.' },
    },
  },
  health: {
    title: 'Health',
    help: 'Damage lowers it and sends the event Hit, and then Died when none is left.',
    settings: {
      max: { type: 'number', above: 0, max: 1e9, title: 'Maximum', help: 'The health that it starts with.' },
      key: { type: 'key', title: 'Key', help: 'The number key in which its tree finds its health, and through which the tree may heal it.' },
      whenEmpty: { type: 'choice', options: WHEN_EMPTY, title: 'When empty', help: 'Remove it, leave it in the scene, or put it back at its start with full health.' },
    },
  },
  patrolRoute: {
    title: 'Patrol Route',
    help: 'The route that the Patrol task follows. An entity with no tree walks it by itself.',
    settings: {
      route: { type: 'route', title: 'Route', help: 'One of the scene’s routes.' },
      speed: { type: 'number', min: 0, max: 100, unit: 'm/s', title: 'Speed', help: 'How fast it walks when it has no tree.' },
    },
  },
  spawner: {
    title: 'Spawner',
    help: 'Stands for a number of copies of this entity, spread about it.',
    settings: {
      count: { type: 'number', integer: true, min: 0, max: MAX_ENTITIES, title: 'Count', help: 'How many copies.' },
      radius: { type: 'number', min: 0, max: FLOOR_SIDE.max, unit: 'm', title: 'Radius', help: 'How far they spread.' },
    },
  },
};

export const COMPONENT_NAMES = Object.keys(COMPONENTS) as ComponentName[];

export function settingsOf(component: ComponentName): [name: string, setting: Setting][] {
  return Object.entries(COMPONENTS[component].settings);
}
