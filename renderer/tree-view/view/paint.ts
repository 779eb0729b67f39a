import type { Coverage } from '../../../runtime/arena/scenarios/coverage';
import type { NodeStatus } from '../../../runtime/debug/protocol';
import {
  bottomOf,
  hasChildren,
  inputOf,
  overviewWidth,
  type Box,
  type Card,
} from '../../../runtime/project/layout/cards';
import type { CardKind } from '../../../runtime/project/layout/face';
import { textWidth } from '../../../runtime/project/layout/metrics';
import { descentOf, routeTo } from '../../../runtime/project/layout/routes';
import { shownCardFor, type Scene } from '../../../runtime/project/layout/scene';
import { token } from '../../ui/theme';
import { zoneOf, type Reach } from '../geometry/reach';
import { isActive, worstOf, type NodeChange, type Overlays } from '../overlays';
import { titleLines } from './names';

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
  running: '--status-running-fill',
  path: '--status-running-fill',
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
  overlays.status?.forEach((status, id) => isActive(status) && tint(id, STATE_COLOURS[status]));
  overlays.access?.forEach((_, id) => tint(id, '--accent'));
  for (const id of selection) tint(id, '--accent');
  return tints;
}

/** From this width in pixels, a card has room for some of its title. */
const TITLED_WIDTH = 34;

/** Links nearer to each other than this many pixels would be one grey band, and are left out. */
const CROWDED = 2;

interface Detail {
  readonly titles?: boolean;
  readonly reach?: Reach;
  /** While there is any, all but the active path and the selection fade. */
  readonly status?: Overlays['status'];
}

const FADED = 0.45;
const NEVER_FADED: readonly (Token | undefined)[] = [STATE_COLOURS.path, '--accent'];

/** Paints a tree as plain shapes. What falls on the same pixel as its neighbour is painted once. */
export function paintTree(
  context: CanvasRenderingContext2D,
  scene: Scene,
  projection: Projection,
  tints: Tints,
  { titles = false, reach, status }: Detail = {},
): void {
  const isLive = !!status?.size;
  context.globalAlpha = isLive ? FADED : 1;
  paintLinks(context, scene, projection);
  context.globalAlpha = 1;
  if (status) paintActivePath(context, scene, projection, status, titles ? 2.5 : 1.5);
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
  const lastX = new Map<number, number>();

  function paintCard(card: Card, tint?: Token) {
    const middle = Math.round((card.x - box.left) * scaleX);
    const exact = titles ? overviewWidth(card, scaleX) : card.face.width * scaleX;
    if (middle + exact < 0 || middle - exact > right) return;
    if (exact < 3 && lastX.get(card.y) === middle) return;
    if (exact < 3) lastX.set(card.y, middle);

    const width = Math.max(tint ? 3 : 1, Math.floor(exact));
    const height = Math.max(tint ? 3 : 1, Math.round(card.face.height * scaleY));
    const [x, y] = [middle - (width >> 1), Math.round((card.y - box.top) * scaleY)];
    const kind = KIND_COLOURS[card.face.kind];
    const zone = zoneOf(reach, card);
    const fades = isLive ? !NEVER_FADED.includes(tint) : card.dimmed && !tint;
    const alpha = fades ? FADED : 1;
    if (context.globalAlpha !== alpha) context.globalAlpha = alpha;
    if (zone) {
      use(`--reach-${zone}`);
      context.fillRect(x - 3, y - 3, width + 6, height + 6);
    }
    // The names of the active path are laid over the painting.
    if (!titles || width < TITLED_WIDTH || height < 10 || (isLive && tint === STATE_COLOURS.path)) {
      use(tint ?? kind);
      return context.fillRect(x, y, width, height);
    }
    const edge = tint ? 2 : 1;
    rounded(tint ?? '--border-strong', x - edge, y - edge, width + 2 * edge, height + 2 * edge);
    if (fades && isLive) context.globalAlpha = 1;
    rounded('--bg-raised', x, y, width, height);
    if (!isLive) rounded(kind, x, y, 2, height);
    if (card.folded) rounded('--link-line', x + 4, y + height + edge + 1, width - 8, 2);
    use(isLive ? '--text-muted' : '--text');
    const words = card.face.body.title.text.split(' ', 3);
    const wraps = height >= 24 && words.every((word) => textWidth(word, 10) <= width - 3);
    const lines = titleLines(scene, card, 10, width - 3, wraps ? 2 : 1);
    lines.forEach((line, i) => {
      context.fillText(line, middle + 1, y + height / 2 + 0.5 + (i - (lines.length - 1) / 2) * 11);
    });
  }

  const inBand = (card: Card) => card.y < box.bottom && bottomOf(card) > box.top;
  for (const card of scene.shown) if (inBand(card) && !tints.has(card.index)) paintCard(card);
  lastX.clear();
  for (const [index, tint] of tints) paintCard(scene.cards[index]!, tint);
  context.globalAlpha = 1;
}

function paintActivePath(
  context: CanvasRenderingContext2D,
  scene: Scene,
  { box, scaleX, scaleY }: Projection,
  status: NonNullable<Overlays['status']>,
  thickness: number,
): void {
  context.beginPath();
  for (const [id, its] of status) {
    const card = isActive(its) && scene.cards[scene.indexes.get(id) ?? -1];
    if (!card || card.hidden || card.parent < 0) continue;
    routeTo(scene, card).forEach(({ x, y }, i) => {
      context[i === 0 ? 'moveTo' : 'lineTo']((x - box.left) * scaleX, (y - box.top) * scaleY);
    });
  }
  context.strokeStyle = token(STATE_COLOURS.path);
  context.lineWidth = thickness;
  context.stroke();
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
      const at = toX(descentOf(child));
      [from, to] = [Math.min(from, at), Math.max(to, at)];
      if (at < 0 || at >= right || child.room * scaleX < CROWDED) continue;
      upright(at, fanY, toY(inputOf(child).y));
    }
    if (to < 0 || from >= right || parent.room * scaleX < CROWDED) continue;
    upright(x, toY(bottomOf(parent)), fanY);
    context.fillRect(from, fanY, to - from + 1, 1);
  }
}
