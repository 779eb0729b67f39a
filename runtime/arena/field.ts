import { ALIVE, Bodies, type SavedBodies, SOLID, WALKED } from './bodies';
import { Effects } from './effects';
import {
  entityCount,
  type Kind,
  kindColumns,
  kindsOf,
  type Placement,
  placementsOf,
} from './kinds';
import { Names } from './names';
import { componentOf, type SceneDocument } from './scene';
import { Navigation } from './space/navigation';
import { Neighbours } from './space/neighbours';
import { Disc, Segment } from './space/segment';
import { Walls } from './space/walls';

/** Bodies whose radii round up to the same multiple of this share a navigation grid. */
const SIZE_CLASS = 0.2;
export const FIELD = 'arena';
const UNDRAWN_TINT = '#8a93a3';

const sightLine = new Segment().set(0.5, 0.5, 0.5, 0.5, 0);

export interface SavedField {
  readonly bytes: number;
  readonly step: number;
  readonly noises: number;
  readonly bodies: SavedBodies;
  readonly effects: Float64Array;
}

/** The physical side of the arena: who is where, among which walls. It knows nothing of trees. */
export class Field {
  /** Its name among the world's extensions. */
  readonly name = FIELD;
  /** How many steps have run. */
  step = 0;
  /** How many noises have been made. */
  noises = 0;
  readonly kinds: readonly Kind[];
  readonly byKind: ReturnType<typeof kindColumns>;
  readonly bodies: Bodies;
  readonly names: Names;
  readonly walls: Walls;
  readonly neighbours: Neighbours;
  readonly effects = new Effects(this);
  /** Everything that has been said. It only grows, so a checkpoint's indexes stay good. */
  readonly phrases: string[] = [];
  readonly largestRadius: number;
  readonly keenestHearing: number;
  private readonly navigations: (Navigation | undefined)[] = [];
  private readonly disc = new Disc();

  constructor(
    readonly scene: SceneDocument,
    readonly dt: number,
  ) {
    this.kinds = kindsOf(scene);
    this.byKind = kindColumns(this.kinds);
    this.bodies = new Bodies(entityCount(scene));
    this.names = new Names(this.kinds, this.bodies);
    this.walls = new Walls(scene.size, scene.walls);
    this.neighbours = new Neighbours(scene.size, this.bodies);
    this.largestRadius = this.kinds.reduce((most, kind) => Math.max(most, kind.radius), 0);
    this.keenestHearing = this.kinds.reduce((most, kind) => Math.max(most, kind.hearing), 0);
    for (const placement of placementsOf(scene)) this.add(placement);
  }

  get time(): number {
    return this.step * this.dt;
  }

  kindOf(entity: number): Kind {
    return this.kinds[this.bodies.columns.kind[entity]!]!;
  }

  /** Writes its x, y and z, unless it is gone. */
  locate(entity: number, out: Float64Array, at: number): void {
    if (!this.bodies.isAlive(entity)) return;
    const { x, y, z } = this.bodies.columns;
    out[at] = x[entity]!;
    out[at + 1] = y[entity]!;
    out[at + 2] = z[entity]!;
  }

  /** Whether no wall lies between two positions. Walls have no top, so height does not count. */
  isClear(points: Float64Array, from: number, to: number): boolean {
    sightLine.ax = points[from]!;
    sightLine.ay = points[from + 1]!;
    sightLine.bx = points[to]!;
    sightLine.by = points[to + 1]!;
    return !this.walls.block(sightLine);
  }

  /** Whether it has health, and none of it left. */
  isDown(entity: number): boolean {
    return this.bodies.columns.health[entity] === 0 && this.kindOf(entity).maxHealth > 0;
  }

  add({ kind, copy, position, facing }: Placement): number {
    const serial = copy ? this.names.nextSerial(kind) : 0;
    const entity = this.bodies.add();
    const { columns } = this.bodies;
    const { entity: original, solid, radius, maxHealth } = this.kinds[kind]!;
    columns.flags[entity] = ALIVE | (solid ? SOLID : 0);
    columns.kind[entity] = kind;
    columns.serial[entity] = serial;
    columns.agent[entity] = columns.target[entity] = -1;
    columns.radius[entity] = radius;
    columns.faceX[entity] = Math.cos(facing);
    columns.faceY[entity] = Math.sin(facing);
    columns.health[entity] = maxHealth;
    columns.scale.fill(1, entity * 3, entity * 3 + 3);
    const tint = original.sprite ? componentOf(original, 'sprite').tint : UNDRAWN_TINT;
    for (let part = 0; part < 4; part++) {
      const digits = tint.slice(1 + part * 2, 3 + part * 2) || 'ff';
      columns.tint[entity * 4 + part] = parseInt(digits, 16) / 255;
    }
    this.place(entity, ...position);
    columns.homeX[entity] = columns.x[entity]!;
    columns.homeY[entity] = columns.y[entity]!;
    return entity;
  }

  /** Puts it there, or as near as the walls allow, with no route point and no path in mind. */
  place(entity: number, x: number, y: number): void {
    const { columns } = this.bodies;
    const disc = this.disc.set(x, y, columns.radius[entity]!);
    if (columns.flags[entity]! & SOLID) this.walls.pushOut(disc);
    columns.x[entity] = disc.x;
    columns.y[entity] = disc.y;
    columns.plannedX[entity] = NaN;
    columns.waypoint[entity] = -1;
  }

  /** Gives it a velocity that lasts, unlike a walker's. */
  drive(entity: number, x: number, y: number): void {
    const { vx, vy, flags } = this.bodies.columns;
    vx[entity] = x;
    vy[entity] = y;
    flags[entity]! &= ~WALKED;
  }

  say(entity: number, text: string, seconds: number): void {
    const known = this.phrases.indexOf(text);
    const { phrase, silentFrom } = this.bodies.columns;
    phrase[entity] = known >= 0 ? known : this.phrases.push(text) - 1;
    silentFrom[entity] = Math.min(2 ** 31 - 1, this.step + 1 + Math.ceil(seconds / this.dt));
  }

  navigationOf(entity: number): Navigation {
    const size = Math.ceil(this.bodies.columns.radius[entity]! / SIZE_CLASS - 1e-3);
    // A body slides round a corner that it clips, so a path may cut a little close.
    return (this.navigations[size] ??= new Navigation(this.walls, size * SIZE_CLASS * 0.8));
  }

  save(): SavedField {
    const { step, noises } = this;
    const bodies = this.bodies.save();
    const effects = this.effects.numbers.slice();
    return { bytes: bodies.bytes + effects.byteLength, step, noises, bodies, effects };
  }

  restore(saved: SavedField): void {
    this.step = saved.step;
    this.noises = saved.noises;
    this.bodies.restore(saved.bodies);
    this.effects.numbers.set(saved.effects);
    this.names.forget();
  }
}
