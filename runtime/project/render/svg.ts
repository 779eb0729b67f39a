import type { TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { transitionWords } from '../layout/arrows';
import { anyOverlap, boundsOf, boxOf, childCards, grown, type Card } from '../layout/cards';
import { NOTE_TEXT_WIDTH, WRAP_SIZES, type CardKind, type Part } from '../layout/face';
import {
  BODY_PADDING,
  LINE_HEIGHT,
  ROW_PADDING,
  TEXT_WIDTH,
  TITLE_LINE_HEIGHT,
} from '../layout/metrics';
import { arrowsIn, pathAlong, routeTo, type ArrowRoute } from '../layout/routes';
import { placedScene, unplacedScene, type Scene } from '../layout/scene';
import { wrap } from '../layout/text';
import { printable } from './plain';

export interface Picture {
  readonly svg: string;
  readonly width: number;
  readonly height: number;
}

const MARGIN = 40;
const HEADING_HEIGHT = 36;
const LEAST_WIDTH = 320;
const CORNER = 8;
/** Every system has one of these, and none is wider than the widths that texts are wrapped by. */
const FONTS = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif";

/** The app's light theme, for paper. */
const INK = { text: '#1c212b', muted: '#535c6c', line: '#8a93a4', border: '#bfc5d0' };
const ACCENTS: Record<Exclude<CardKind, 'root' | 'note'>, string> = {
  composite: '#55647c',
  task: '#7443d0',
  decorator: '#1565b8',
  service: '#09706b',
};
const FILLS = {
  body: '#ffffff',
  decorators: '#eaf1f9',
  services: '#e9f2f2',
  note: '#faf3d9',
  dimmed: '#f4f5f7',
};

type Attributes = Readonly<Record<string, string | number | undefined>>;

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** `content` is markup. Attributes hold only numbers and this file's own words. */
function tag(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${typeof value === 'number' ? +value.toFixed(1) : value}"`,
  );
  return `<${name}${written.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

/** Lines of text, of which the first has its top at `y`. */
function text(
  lines: readonly string[],
  x: number,
  y: number,
  step: number,
  style: Attributes,
): string {
  const spans = lines.map((line, i) =>
    tag('tspan', { x, y: y + (i + 0.75) * step }, escaped(line.replace(/\r$/, ''))),
  );
  return lines.length > 0 ? tag('text', style, spans.join('')) : '';
}

/** A tree with nothing folded and no text cut. Its cards are where the file has them, if they fit there. */
export function pictureOf(name: string, tree: TreeDocument, guides: Guides): Picture {
  const sceneFor = (it: TreeDocument) => placedScene(unplacedScene(it, guides, undefined, 'whole'));
  let scene = sceneFor(tree);
  if (anyOverlap(scene.cards)) scene = sceneFor({ ...tree, layout: {} });

  const arrows = arrowsIn(scene, grown(scene.bounds, Infinity));
  const bounds = boundsOf(scene.cards);
  const labelsLeft = arrows.reduce(
    (least, { labelBox }) => Math.min(least, labelBox.left),
    bounds.left,
  );
  const across = Math.max(LEAST_WIDTH, bounds.right - labelsLeft);
  const start = Math.floor((labelsLeft + bounds.right - across) / 2);
  const heading = wrap(name, 17, across);
  const footnotes = footnotesOf(scene, arrows).flatMap((line) =>
    wrap(line, WRAP_SIZES.small, across),
  );

  const [left, top] = [
    start - MARGIN,
    bounds.top - MARGIN - HEADING_HEIGHT - (heading.length - 1) * 22,
  ];
  const footTop = bounds.bottom + (footnotes.length > 0 ? MARGIN : 0);
  const width = Math.ceil(across) + 2 * MARGIN;
  const height = Math.ceil(footTop + footnotes.length * TITLE_LINE_HEIGHT + MARGIN - top);
  const links = scene.cards
    .filter((card) => card.parent >= 0)
    .map((card) => pathAlong(routeTo(scene, card)));

  const content = [
    tag('title', {}, escaped(name)),
    tag('rect', { x: left, y: top, width, height, fill: '#ffffff' }),
    text(heading, start, top + MARGIN - 8, 22, { 'font-size': 16, 'font-weight': 600 }),
    tag('path', { d: links.join(''), fill: 'none', stroke: INK.line, 'stroke-width': 1.5 }),
    ...arrows.map(drawArrow),
    ...arrows.map(drawLabel),
    ...scene.cards.map(drawCard),
    text(footnotes, start, footTop, TITLE_LINE_HEIGHT, { fill: INK.muted }),
  ];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `${left} ${top} ${width} ${height}`,
    'font-family': FONTS,
    'font-size': 12,
    fill: INK.text,
  };
  const svg = tag('svg', attributes, `\n${content.filter(Boolean).join('\n')}\n`);
  return { svg: `<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`, width, height };
}

/** In full, the transitions whose labels have too little room between their states. */
function footnotesOf({ cards }: Scene, routes: readonly ArrowRoute[]): string[] {
  const cut = routes.filter((route) => route.isCut);
  const lines = cut.map(({ machine, arrow }) => transitionWords(arrow, childCards(cards, machine)));
  return cut.length > 0 ? ['The transitions that are cut short above:', ...lines] : [];
}

function drawArrow({ points }: ArrowRoute): string {
  const tip = points.at(-1)!;
  const dashed = { fill: 'none', stroke: INK.muted, 'stroke-dasharray': '4 3' };
  const head = tag('path', { d: `M${tip.x} ${tip.y + 1}l-4 -7h8z`, fill: INK.muted });
  return tag('path', { d: pathAlong(points), ...dashed }) + head;
}

function drawLabel({ labelBox: { left, right, top }, text: label }: ArrowRoute): string {
  const pill = { x: left, y: top, width: right - left, height: 18, rx: 9 };
  const style = { 'font-size': 11, 'text-anchor': 'middle', fill: INK.muted };
  return (
    tag('rect', { ...pill, fill: FILLS.body, stroke: INK.border }) +
    text([label], (left + right) / 2, top + 1, 16, style)
  );
}

function drawCard(card: Card): string {
  const { face, order, dimmed } = card;
  const { kind, width, height } = face;
  const { left: x, top: y } = boxOf(card);
  const frame = { x, y, width, height, rx: kind === 'root' ? height / 2 : CORNER };
  const fill = kind === 'note' ? FILLS.note : dimmed ? FILLS.dimmed : FILLS.body;
  // A search of the file finds the title here, where no line break parts it.
  const shapes = [tag('title', {}, escaped(face.body.title.text)), tag('rect', { ...frame, fill })];

  if (kind === 'root') {
    const style = { 'font-size': 13, 'font-weight': 600, 'text-anchor': 'middle' };
    shapes.push(text([face.body.title.text], card.x, y + 8, TITLE_LINE_HEIGHT, style));
  } else if (kind === 'note') {
    const lines = wrap(face.body.title.text, WRAP_SIZES.note, NOTE_TEXT_WIDTH);
    shapes.push(text(lines, x + 12, y + BODY_PADDING, TITLE_LINE_HEIGHT, { 'font-size': 13 }));
  } else shapes.push(...face.parts.map((part) => drawPart(card, part, ACCENTS[kind])));

  const dashes = dimmed ? '4 3' : undefined;
  const stroke = dimmed ? INK.line : INK.border;
  shapes.push(tag('rect', { ...frame, fill: 'none', stroke, 'stroke-dasharray': dashes }));
  if (order > 0) {
    const wide = 11 + 7 * String(order).length;
    const style = { 'font-size': 11, 'font-weight': 600, 'text-anchor': 'middle' };
    shapes.push(
      tag('rect', { x: x - 8, y: y - 9, width: wide, height: 18, rx: 9, fill: FILLS.body, stroke }),
      text([String(order)], x - 8 + wide / 2, y - 8, 16, style),
    );
  }
  return tag('g', {}, shapes.join(''));
}

function drawPart(card: Card, part: Part, accent: string): string {
  const { slot, title, summary, comment, disabled, height } = part;
  const { width } = card.face;
  const [x, y] = [boxOf(card).left, card.y + part.top];
  const isBody = slot === 'body';
  const isOff = disabled || card.dimmed;
  const shapes: string[] = [];
  if (isBody) {
    const bar = { x: x + 9, y: y + BODY_PADDING, width: 3, height: height - 2 * BODY_PADDING };
    shapes.push(tag('rect', { ...bar, rx: 1.5, fill: isOff ? INK.line : accent }));
  } else {
    const strip = { x: x + 2, y: y + 2, width: width - 4, height: height - 4, rx: CORNER - 2 };
    shapes.push(
      tag('rect', { ...strip, fill: isOff ? FILLS.dimmed : FILLS[slot] }),
      // The marks differ in shape, since print may have no colour.
      slot === 'services'
        ? tag('circle', { cx: x + 13, cy: y + 13, r: 3, fill: ACCENTS.service })
        : tag('path', { d: `M${x + 13} ${y + 9}l4 4l-4 4l-4 -4z`, fill: ACCENTS.decorator }),
    );
  }

  let top = y + (isBody ? BODY_PADDING : ROW_PADDING);
  const write = (words: string, size: number, step: number, style: Attributes) => {
    const lines = wrap(words, size, TEXT_WIDTH);
    shapes.push(text(lines, x + 22, top, step, style));
    top += lines.length * step;
  };
  const struck = { 'text-decoration': disabled ? 'line-through' : undefined };
  const bold = { ...struck, 'font-size': 13, 'font-weight': 600 };
  if (isBody) write(title.text, WRAP_SIZES.title, TITLE_LINE_HEIGHT, bold);
  else write(title.text, WRAP_SIZES.small, LINE_HEIGHT, struck);
  write(summary.text, WRAP_SIZES.small, LINE_HEIGHT, { fill: INK.muted });
  if (comment.lines > 0) {
    write(comment.text, WRAP_SIZES.small, LINE_HEIGHT, { fill: INK.muted, 'font-style': 'italic' });
  }
  return shapes.join('');
}
