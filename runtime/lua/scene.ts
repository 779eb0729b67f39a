/** What scripts can see and change of a game's or the arena's world. Entities are integers. */
export interface LuaScene {
  /** The first entity of this name. */
  find(name: string): number | undefined;
  /** Scripts keep entities for as long as they like, so this is asked before all that follow. */
  exists(entity: number): boolean;
  nameOf(entity: number): string;
  /** Called from inside a script: remove the entity once the step is over. */
  destroy(entity: number): void;
  /** The agent that runs this entity's tree, if it has one. */
  agentOf(entity: number): number | undefined;
  /** Every entity has a transform. The other properties are used only where this says yes. */
  has(entity: number, component: 'body' | 'sprite'): boolean;
  /** The answer is copied at once, so it may be one array that is used again and again. */
  read(entity: number, property: SceneProperty): ArrayLike<number>;
  /** The numbers are finite, and as many as the property has. Copy them: the array is used again. */
  write(entity: number, property: SceneProperty, value: ArrayLike<number>): void;
  applyImpulse(entity: number, x: number, y: number): void;
  /** The first wall or body on the way, leaving out any body that the ray starts inside. */
  rayCast(fromX: number, fromY: number, toX: number, toY: number): RayHit | undefined;
  /**
   * The entities that have one of these names or teams, which commas keep apart, or with "" all.
   * Without it, `FindEntities` is an error.
   */
  list?(named: string): readonly number[];
  /** The amount is finite, and not negative. Without it, `Damage` is an error. */
  damage?(entity: number, amount: number): void;
}

/**
 * `position`, `rotation` (radians; z is the heading) and `scale` are x, y, z. A body's `velocity`
 * is x, y. A sprite's `tint` is red, green, blue and alpha, each from 0 to 1.
 */
export type SceneProperty = 'position' | 'rotation' | 'scale' | 'velocity' | 'tint';

export interface RayHit {
  /** Left out for a wall. */
  readonly entity?: number;
  readonly point: readonly [x: number, y: number];
  readonly normal: readonly [x: number, y: number];
}

/** For a world that has no scene. */
export const EMPTY_SCENE: LuaScene = {
  find: () => undefined,
  exists: () => false,
  nameOf: () => '',
  destroy() {},
  agentOf: () => undefined,
  has: () => false,
  read: () => [],
  write() {},
  applyImpulse() {},
  rayCast: () => undefined,
  list: () => [],
};
