import Phaser from 'phaser';
import { CASES, CAST, PLAYER } from '../level';
import { STEP, step, type Controls } from '../rules';
import { game } from '../state';
import { distance, type Point } from '../vectors';
import { fitted } from '../walls';
import type { Canvas } from './brush';
import { paintCase, paintFallen, paintFigure } from './figures';
import { paintAction, paintViews } from './effects';
import { HEIGHT, METRE, toMetres, toPixels, WIDTH } from './measures';
import { showPanel } from './panel';
import { paintCrates, paintFloor } from './scenery';

type Image = Phaser.GameObjects.Image;

/** After a stall, the game catches up by no more than this many seconds. */
const MOST_OWED = 0.25;
/** Figures are painted at twice their size, since they turn. */
const SHARPNESS = 2;

/** Reads the controls, steps the game, and shows its state. */
export class Yard extends Phaser.Scene {
  private figures: Image[] = [];
  private cases: Image[] = [];
  private keys!: Record<string, Phaser.Input.Keyboard.Key>;
  private owed = 0;
  /** A click may begin and end between two steps. */
  private hasClicked = false;

  create(): void {
    const [x, y] = toPixels([0, 0]);
    this.add.image(x, y, this.painted('floor', [WIDTH, HEIGHT], METRE, paintFloor));
    this.add.existing(new Painting(this, paintViews));
    const sprite = (name: string, paint: (c: Canvas) => void) =>
      this.painted(name, [200, 200], METRE * SHARPNESS, paint);
    this.cases = CASES.map((spot) =>
      this.add.image(...toPixels(spot), sprite('case', paintCase)).setScale(1 / SHARPNESS),
    );
    this.figures = CAST.map(({ look }) => {
      sprite(`${look} down`, (c) => paintFallen(c, look));
      const standing = sprite(look, (c) => paintFigure(c, look));
      return this.add.image(0, 0, standing).setScale(1.15 / SHARPNESS);
    });
    this.add.image(x, y, this.painted('crates', [WIDTH, HEIGHT], METRE, paintCrates)).setDepth(2);
    this.add.existing(new Painting(this, paintAction)).setDepth(4);

    this.keys = this.input.keyboard!.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT,SHIFT') as Yard['keys'];
    this.input.on('pointerdown', (pointer: Phaser.Input.Pointer) => {
      if (pointer.rightButtonDown()) game.goal = fitted(toMetres(pointer.x, pointer.y));
      else this.hasClicked = true;
    });
  }

  override update(): void {
    this.owed = Math.min(this.owed + this.game.loop.rawDelta / 1000, MOST_OWED);
    for (; this.owed >= STEP; this.owed -= STEP) step(this.controls());

    game.bodies.forEach(({ at, facing, health }, entity) => {
      const image = this.figures[entity]!;
      const [{ look }, [x, y]] = [CAST[entity]!, toPixels(at)];
      image.setTexture(health > 0 ? look : `${look} down`).setDepth(health > 0 ? 3 : 1);
      image.setPosition(x, y).setRotation(facing);
    });
    this.cases.forEach((image, i) => {
      image.setVisible(game.cases.some((spot) => distance(spot, CASES[i]!) === 0));
      image.setRotation(Math.sin(game.time * 2 + i) * 0.12);
    });
    showPanel();
  }

  private controls(): Controls {
    const held = (...names: string[]) => Number(names.some((name) => this.keys[name]!.isDown));
    const pointer = this.input.activePointer;
    const fires = this.hasClicked || pointer.leftButtonDown();
    this.hasClicked = false;
    const [x, y] = game.bodies[PLAYER]!.at;
    return {
      move: [held('D', 'RIGHT') - held('A', 'LEFT'), held('S', 'DOWN') - held('W', 'UP')],
      aim: pointer.moveTime > 0 ? toMetres(pointer.x, pointer.y) : [x + 1, y],
      sneaks: held('SHIFT') === 1,
      fires,
    };
  }

  /** Makes a texture, with the origin in its middle and this many pixels to a metre. */
  private painted(name: string, size: Point, scale: number, paint: (c: Canvas) => void): string {
    if (this.textures.exists(name)) return name;
    const texture = this.textures.createCanvas(name, ...size)!;
    texture.context.setTransform(scale, 0, 0, scale, size[0] / 2, size[1] / 2);
    paint(texture.context);
    texture.refresh();
    return name;
  }
}

/** A layer that is painted anew in each frame, in metres. Phaser's own shapes have no round gradients. */
class Painting extends Phaser.GameObjects.Extern {
  constructor(
    scene: Phaser.Scene,
    private readonly paint: (c: Canvas) => void,
  ) {
    super(scene);
  }

  renderCanvas({ currentContext: c }: Phaser.Renderer.Canvas.CanvasRenderer): void {
    c.save();
    c.setTransform(METRE, 0, 0, METRE, WIDTH / 2, HEIGHT / 2);
    this.paint(c);
    c.restore();
  }
}
