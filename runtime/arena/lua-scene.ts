import type { Engine } from '../engine/world';
import type { LuaScene, RayHit, SceneProperty } from '../lua/scene';
import { ALIVE, DOOMED, SOLID, TURNED } from './bodies';
import type { Field } from './field';
import { damage } from './health';
import { clamp, Segment, Spot } from './space/segment';
import { meetDisc } from './space/walls';

/** Far past any floor, and small enough that sums and squares stay finite in 32 bits. */
const FARTHEST = 1e6;

/** The field as scripts see it. */
export class ScriptedField implements LuaScene {
  private readonly answer = new Float64Array(4);

  constructor(
    private readonly field: Field,
    private readonly world: Engine,
  ) {}

  find(name: string): number | undefined {
    const entity = this.field.names.find(name);
    return this.exists(entity) ? entity : undefined;
  }

  list(named: string): number[] {
    const { bodies, names } = this.field;
    const picked = named.trim() === '' ? undefined : names.pick(named);
    const listed: number[] = [];
    for (let entity = 0; entity < bodies.count; entity++) {
      if (bodies.isAlive(entity) && picked?.[bodies.columns.kind[entity]!] !== 0)
        listed.push(entity);
    }
    return listed;
  }

  damage(entity: number, amount: number): void {
    damage(this.world, this.field, entity, amount);
  }

  exists(entity: number): boolean {
    return this.field.bodies.isAlive(entity);
  }

  nameOf(entity: number): string {
    return this.field.names.of(entity);
  }

  destroy(entity: number): void {
    this.field.bodies.columns.flags[entity]! |= DOOMED;
  }

  agentOf(entity: number): number | undefined {
    const agent = this.field.bodies.columns.agent[entity]!;
    return agent < 0 ? undefined : agent;
  }

  has(entity: number, component: 'body' | 'sprite'): boolean {
    const { rigidBody, sprite } = this.field.kindOf(entity).entity;
    return (component === 'body' ? rigidBody : sprite) !== undefined;
  }

  read(entity: number, property: SceneProperty): ArrayLike<number> {
    const { answer } = this;
    const c = this.field.bodies.columns;
    switch (property) {
      case 'position':
        answer[0] = c.x[entity]!;
        answer[1] = c.y[entity]!;
        answer[2] = c.z[entity]!;
        break;
      case 'rotation':
        answer[0] = c.tilt[entity * 2]!;
        answer[1] = c.tilt[entity * 2 + 1]!;
        answer[2] = Math.fround(Math.atan2(c.faceY[entity]!, c.faceX[entity]!));
        break;
      case 'velocity':
        answer[0] = c.vx[entity]!;
        answer[1] = c.vy[entity]!;
        break;
      case 'scale':
        for (let i = 0; i < 3; i++) answer[i] = c.scale[entity * 3 + i]!;
        break;
      case 'tint':
        for (let i = 0; i < 4; i++) answer[i] = c.tint[entity * 4 + i]!;
    }
    return answer;
  }

  write(entity: number, property: SceneProperty, value: ArrayLike<number>): void {
    const c = this.field.bodies.columns;
    switch (property) {
      case 'position':
        this.field.place(entity, bounded(value[0]!), bounded(value[1]!));
        c.z[entity] = bounded(value[2]!);
        break;
      case 'rotation':
        c.tilt[entity * 2] = bounded(value[0]!);
        c.tilt[entity * 2 + 1] = bounded(value[1]!);
        c.faceX[entity] = Math.cos(value[2]!);
        c.faceY[entity] = Math.sin(value[2]!);
        c.flags[entity]! |= TURNED;
        break;
      case 'velocity':
        this.field.drive(entity, bounded(value[0]!), bounded(value[1]!));
        break;
      case 'scale':
        for (let i = 0; i < 3; i++) c.scale[entity * 3 + i] = bounded(value[i]!);
        break;
      case 'tint':
        for (let i = 0; i < 4; i++) c.tint[entity * 4 + i] = bounded(value[i]!);
    }
  }

  applyImpulse(entity: number, x: number, y: number): void {
    const { vx, vy } = this.field.bodies.columns;
    const { inverseMass } = this.field.kindOf(entity);
    const newX = bounded(vx[entity]! + x * inverseMass);
    this.field.drive(entity, newX, bounded(vy[entity]! + y * inverseMass));
  }

  rayCast(fromX: number, fromY: number, toX: number, toY: number): RayHit | undefined {
    const { bodies, walls } = this.field;
    const { flags, x, y, radius } = bodies.columns;
    const dx = toX - fromX;
    const dy = toY - fromY;
    const normal = new Spot();
    let first = walls.cast(new Segment().set(fromX, fromY, toX, toY, 0), normal);
    let entity = -1;
    for (let other = 0; other < bodies.count; other++) {
      if ((flags[other]! & (ALIVE | SOLID)) !== (ALIVE | SOLID)) continue;
      const along = meetDisc(fromX - x[other]!, fromY - y[other]!, dx, dy, radius[other]!);
      if (along >= first) continue;
      first = along;
      entity = other;
    }
    if (first === Infinity) return undefined;
    const point = [fromX + dx * first, fromY + dy * first] as const;
    if (entity < 0) return { point, normal: [normal.x, normal.y] };
    const size = radius[entity]!;
    const outward = [(point[0] - x[entity]!) / size, (point[1] - y[entity]!) / size] as const;
    return { entity, point, normal: outward };
  }
}

function bounded(value: number): number {
  return clamp(value, -FARTHEST, FARTHEST);
}
