import type { Coverage } from '../../../runtime/arena/scenarios/coverage';
import type { NodeStatus } from '../../../runtime/debug/protocol';
import {
  bottomOf,
  hasChildren,
  overviewWidth,
  type Box,
  type Card,
} from '../../../runtime/project/layout/cards';
import type { CardKind } from '../../../runtime/project/layout/face';
import { shortened } from '../../../runtime/project/layout/metrics';
import { shownCardFor, type Scene } from '../../../runtime/project/layout/scene';
import { token } from '../../ui/theme';
import { zoneOf, type Reach } from '../geometry/reach';
import { worstOf, type NodeChange, type Overlays } from '../overlays';

type Token = `--${string}`;

/** From the tree's coordinates to pixels. A minimap scales its two axes apart. */
export interface Projection {
  readonly box: Box;
  readonly scaleX: number;
  readonly scaleY: number;
}

/** Colours that replace a card's own, by its index. */
export type Tints = ReadonlyMap<number, Token>;

const KIND_COLOURS: Record<CardKind, Token> = {
  root: '--text-muted',
  composite: '--kind-composite',
  task: '--kind-task',
  decorator: '--kind-decorator',
  service: '--kind-service',
  note: '--border-strong',
};

const STATE_COLOURS: Record<NodeStatus | Coverage | NodeChange, Token> = {
  running: '--status-running',
  path: '--status-active',
  success: '--status-success',
  failure: '--status-failure',
  aborted: '--status-aborted',
  refused: '--status-refused',
  covered: '--status-success',
  partial: '--warning',
  missed: '--status-failure',
  added: '--status-success',
  removed: '--status-failure',
  moved: '--accent',
  changed: '--accent',
};

/** A card too small for marks has one colour: that of the most pressing thing about it. */
export function tintsOf(scene: Scene, overlays: Overlays, selection: Iterable<string>): Tints {
  const tints = new Map<number, Token>();
  const tint = (id: string, colour: Token) => {
    const card = shownCardFor(scene, id);
    if (card) tints.set(card.index, colour);
  };
  overlays.heat?.forEach((heat, id) => heat >= 0.5 && tint(id, '--status-running'));
  overlays.changes?.forEach((change, id) => tint(id, STATE_COLOURS[change]));
  overlays.coverage?.forEach((coverage, id) => tint(id, STATE_COLOURS[coverage]));
  overlays.problems?.forEach((problems, id) => tint(id, `--${worstOf(problems) ?? 'warning'}`));
  overlays.status?.forEach((status, id) => tint(id, STATE_COLOURS[status]));
  overlays.access?.forEach((_, id) => tint(id, '--accent'));
  for (const id of selection) tint(id, '--accent');
  return tints;
}

/** Sizes a canvas for the screen's density and clears it. */
export function cleared(canvas: HTMLCanvasElement, width: number, height: number) {
  const density = devicePixelRatio;
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const context = canvas.getContext('2d')!;
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** From this width in pixels, a card has room for some of its title. */
const TITLED_WIDTH = 34;

/** Links nearer to each other than this many pixels would be one grey band, and are left out. */
const CROWDED = 2;

interface Detail {
  readonly titles?: boolean;
  readonly reach?: Reach;
}

/** Paints a tree as plain shapes. What falls on the same pixel as its neighbour is painted once. */
export function paintTree(
  context: CanvasRenderingContext2D,
  scene: Scene,
  projection: Projection,
  tints: Tints,
  { titles = false, reach }: Detail = {},
): void {
  paintLinks(context, scene, projection);
  const { box, scaleX, scaleY } = projection;
  const right = (box.right - box.left) * scaleX;
  context.font = `500 10px ${token('--font')}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  let colour: Token | undefined;
  const use = (wanted: Token) => {
    if (wanted !== colour) context.fillStyle = token((colour = wanted));
  };
  const rounded = (wanted: Token, x: number, y: number, width: number, height: number) => {
    use(wanted);
    context.beginPath();
    context.roundRect(x, y, width, height, 3);
    context.fill();
  };
  const lastX: number[] = [];

  function paintCard(card: Card, tint?: Token) {
    const middle = Math.round((card.x - box.left) * scaleX);
    const exact = titles ? overviewWidth(card, scaleX) : card.face.width * scaleX;
    if (middle + exact < 0 || middle - exact > right) return;
    if (exact < 3 && lastX[card.depth] === middle) return;
    lastX[card.depth] = middle;

    const width = Math.max(tint ? 3 : 1, Math.floor(exact));
    const height = Math.max(tint ? 3 : 1, Math.round(card.face.height * scaleY));
    const [x, y] = [middle - (width >> 1), Math.round((card.y - box.top) * scaleY)];
    const kind = KIND_COLOURS[card.face.kind];
    const zone = zoneOf(reach, card);
    const alpha = card.dimmed && !tint ? 0.45 : 1;
    if (context.globalAlpha !== alpha) context.globalAlpha = alpha;
    if (zone) {
      use(`--reach-${zone}`);
      context.fillRect(x - 3, y - 3, width + 6, height + 6);
    }
    if (!titles || width < TITLED_WIDTH || height < 10) {
      use(tint ?? kind);
      return context.fillRect(x, y, width, height);
    }
    const edge = tint ? 2 : 1;
    rounded(tint ?? '--border-strong', x - edge, y - edge, width + 2 * edge, height + 2 * edge);
    rounded('--bg-raised', x, y, width, height);
    rounded(kind, x, y, 2, height);
    use('--text');
    const lines = linesOf(card.face.body.title.text, width - 3, height >= 24);
    lines.forEach((line, i) => {
      context.fillText(line, middle + 1, y + height / 2 + 0.5 + (i - (lines.length - 1) / 2) * 11);
    });
  }

  const inBand = (card: Card) => card.y < box.bottom && bottomOf(card) > box.top;
  for (const card of scene.shown) if (inBand(card)) paintCard(card);
  lastX.length = 0;
  for (const [index, tint] of tints) paintCard(scene.cards[index]!, tint);
  context.globalAlpha = 1;
}

function linesOf(title: string, width: number, two: boolean): string[] {
  const first = shortened(title, 10, width);
  const space = two && first !== title ? title.lastIndexOf(' ', first.length - 1) : -1;
  return space > 0
    ? [title.slice(0, space), shortened(title.slice(space + 1), 10, width)]
    : [first];
}

function paintLinks(context: CanvasRenderingContext2D, scene: Scene, projection: Projection): void {
  const { box, scaleX, scaleY } = projection;
  const right = Math.round((box.right - box.left) * scaleX);
  const toX = (x: number) => Math.max(-1, Math.min(right, Math.round((x - box.left) * scaleX)));
  const toY = (y: number) => Math.round((y - box.top) * scaleY);
  const upright = (x: number, from: number, to: number) =>
    context.fillRect(x, Math.min(from, to), 1, Math.abs(to - from));
  context.fillStyle = token('--link-line');

  const { cards } = scene;
  for (const parent of scene.shown) {
    if (parent.folded || !hasChildren(parent)) continue;
    const [x, fanY] = [toX(parent.x), toY(parent.fanY)];
    let [from, to] = [x, x];
    for (let i = parent.index + 1; i < parent.end; i = cards[i]!.end) {
      const child = cards[i]!;
      const at = toX(child.x);
      [from, to] = [Math.min(from, at), Math.max(to, at)];
      if (at >= 0 && at < right && child.room * scaleX >= CROWDED) upright(at, fanY, toY(child.y));
    }
    if (to < 0 || from >= right || parent.room * scaleX < CROWDED) continue;
    upright(x, toY(bottomOf(parent)), fanY);
    context.fillRect(from, fanY, to - from + 1, 1);
  }
}
