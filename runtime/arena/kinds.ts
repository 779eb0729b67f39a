import type { Point } from '../document/tree';
import { componentOf, type Route, type SceneDocument, type SceneEntity, SHAPES } from './scene';

/** What never changes about a scene's entity and its copies, with every default filled in. */
export interface Kind {
  readonly entity: SceneEntity;
  /** Entities of one team share a number. One with no team has a number to itself and its copies. */
  readonly team: number;
  readonly solid: boolean;
  readonly radius: number;
  /** 0 for a body that nothing pushes. */
  readonly inverseMass: number;
  readonly damping: number;
  readonly footsteps: number;
  readonly sightRange: number;
  readonly sightHalfAngle: number;
  readonly sightCosine: number;
  readonly hearing: number;
  /** 0 with no Health component. */
  readonly maxHealth: number;
  readonly healthKey: string;
  readonly route: Route | undefined;
  /** The speed at which it walks its route by itself; 0 where a tree decides. */
  readonly strollSpeed: number;
  readonly shape: number;
}

export function kindsOf(scene: SceneDocument): Kind[] {
  const routes = new Map(scene.routes.map((route) => [route.name, route]));
  const teams = new Map<string | number, number>();
  return scene.entities.map((entity, index) => {
    const body = componentOf(entity, 'rigidBody');
    const senses = componentOf(entity, 'senses');
    const patrol = componentOf(entity, 'patrolRoute');
    const route = routes.get(patrol.route);
    const team = entity.team || index;
    if (!teams.has(team)) teams.set(team, teams.size);
    return {
      entity,
      team: teams.get(team)!,
      solid: Boolean(entity.rigidBody ?? entity.behaviourTree),
      radius: body.radius,
      inverseMass: body.fixed ? 0 : 1 / body.mass,
      damping: body.damping,
      footsteps: body.footsteps,
      sightRange: senses.range,
      sightHalfAngle: radians(senses.cone / 2),
      sightCosine: senses.cone >= 360 ? -2 : Math.fround(Math.cos(radians(senses.cone / 2))),
      hearing: senses.hearing,
      maxHealth: entity.health ? componentOf(entity, 'health').max : 0,
      healthKey: componentOf(entity, 'health').key,
      route: route?.points.length ? route : undefined,
      strollSpeed: entity.behaviourTree?.tree ? 0 : patrol.speed,
      shape: SHAPES.indexOf(componentOf(entity, 'sprite').shape),
    };
  });
}

/**
 * What every step asks of every entity's kind, an array a property. Among thousands of kinds,
 * reading it from the objects would miss the processor's cache each time.
 */
export function kindColumns(kinds: readonly Kind[]) {
  const numbers = (of: (kind: Kind) => number) => Float64Array.from(kinds, of);
  return {
    inverseMass: numbers((it) => it.inverseMass),
    damping: numbers((it) => it.damping),
    footsteps: numbers((it) => it.footsteps),
    maxHealth: numbers((it) => it.maxHealth),
    /** 0 with no route, too. */
    strollSpeed: numbers((it) => (it.route ? it.strollSpeed : 0)),
    healthKey: kinds.map((it) => it.healthKey),
  };
}

export function radians(degrees: number): number {
  return (degrees / 180) * Math.PI;
}

/** Where one entity starts, and as what. */
export interface Placement {
  readonly kind: number;
  readonly copy: boolean;
  readonly position: Point;
  /** In radians. */
  readonly facing: number;
}

/** Points that each lie this much further round than the last never line up. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The scene's entities in order of id. A spawner's copies lie evenly, like a sunflower's seeds. */
export function* placementsOf(scene: SceneDocument): Generator<Placement> {
  for (const [kind, entity] of scene.entities.entries()) {
    const { position } = entity;
    const facing = radians(entity.facing ?? 0);
    if (!entity.spawner) {
      yield { kind, copy: false, position, facing };
      continue;
    }
    const { count, radius } = componentOf(entity, 'spawner');
    for (let i = 0; i < count; i++) {
      const angle = i * GOLDEN_ANGLE;
      const distance = radius * Math.sqrt((i + 0.5) / count);
      const x = position[0] + distance * Math.cos(angle);
      const y = position[1] + distance * Math.sin(angle);
      yield { kind, copy: true, position: [x, y], facing: facing + angle };
    }
  }
}

export function entityCount(scene: SceneDocument): number {
  return scene.entities.reduce(
    (sum, entity) => sum + (entity.spawner ? componentOf(entity, 'spawner').count : 1),
    0,
  );
}
