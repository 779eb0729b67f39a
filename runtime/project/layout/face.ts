import type { Note, TreeNode } from '../../document/tree';
import type { Guides, NodeIcon } from '../../nodes/guide';
import { oddsWords, summarise } from '../../nodes/wording';
import type { RowSlot } from '../edit/places';
import { arrowsOf, type Arrow } from './arrows';
import {
  BODY_PADDING,
  CARD_WIDTH,
  LINE_HEIGHT,
  lineCount,
  NOTE_WIDTH,
  ROOT_HEIGHT,
  ROOT_WIDTH,
  ROW_PADDING,
  TEXT_WIDTH,
  TITLE_LINE_HEIGHT,
} from './metrics';

export type CardKind = 'root' | 'composite' | 'task' | 'decorator' | 'service' | 'note';

export interface Text {
  readonly text: string;
  readonly lines: number;
}

/** A strip of a card that can be selected: a decorator, the node itself, or a service. */
export interface Part {
  readonly id: string;
  readonly slot: RowSlot | 'body';
  readonly icon: NodeIcon;
  /** What a screen reader calls it. */
  readonly label: string;
  readonly title: Text;
  readonly summary: Text;
  readonly comment: Text;
  readonly disabled: boolean;
  readonly top: number;
  readonly height: number;
}

/** What a card says and how large it is: a function of its node alone. */
export interface Face {
  readonly kind: CardKind;
  readonly width: number;
  readonly height: number;
  /** From top to bottom. */
  readonly parts: readonly Part[];
  readonly body: Part;
  readonly arrows: readonly Arrow[];
  readonly lanes: number;
}

const NO_TEXT: Text = { text: '', lines: 0 };

function plainFace(kind: CardKind, id: string, label: string, title: Text, height: number): Face {
  const body: Part = {
    id,
    slot: 'body',
    icon: 'flag',
    label,
    title,
    summary: NO_TEXT,
    comment: NO_TEXT,
    disabled: false,
    top: 0,
    height,
  };
  const width = kind === 'root' ? ROOT_WIDTH : NOTE_WIDTH;
  return { kind, width, height, parts: [body], body, arrows: [], lanes: 0 };
}

export const ROOT_FACE = plainFace('root', '', 'Root', { text: 'Root', lines: 1 }, ROOT_HEIGHT);

export function noteFace({ id, text }: Note): Face {
  const lines = Math.max(1, lineCount(text, 13, NOTE_WIDTH - 24, 40));
  const height = lines * TITLE_LINE_HEIGHT + 2 * BODY_PADDING;
  return plainFace('note', id, `Comment: ${text}`, { text, lines }, height);
}

const faces = new WeakMap<Guides, WeakMap<TreeNode, Face>>();

/** Cached by node, so an edit computes only the faces on the way down to it. */
export function faceOf(guides: Guides, node: TreeNode): Face {
  let cache = faces.get(guides);
  if (!cache) faces.set(guides, (cache = new WeakMap()));
  let face = cache.get(node);
  if (!face) cache.set(node, (face = makeFace(guides, node)));
  return face;
}

function makeFace(guides: Guides, node: TreeNode): Face {
  const parts: Part[] = [];
  let height = 0;
  const add = (part: Part) => {
    parts.push(part);
    height += part.height;
    return part;
  };
  for (const row of node.decorators ?? []) add(partOf(guides, row, 'decorators', height));
  const body = add(partOf(guides, node, 'body', height));
  for (const row of node.services ?? []) add(partOf(guides, row, 'services', height));

  const known = guides.get(node.type)?.node.kind ?? (node.children?.length ? 'composite' : 'task');
  const kind = known === 'condition' ? 'decorator' : known;
  const arrows = arrowsOf(node, guides.get(node.type)?.node);
  const lanes = arrows.reduce((most, arrow) => Math.max(most, arrow.lane + 1), 0);
  return { kind, width: CARD_WIDTH, height, parts, body, arrows, lanes };
}

function partOf(guides: Guides, node: TreeNode, slot: Part['slot'], top: number): Part {
  const guide = guides.get(node.type);
  const typeTitle = guide?.title ?? node.type;
  // A number keeps its unit on the same line.
  const words = guide
    ? summarise(guide, node.params).replace(/(\d) (?=[sm]\b)/g, '$1\u00a0')
    : 'Unknown type';
  const wrapped = (text: string, size: number, most: number) =>
    text ? { text, lines: lineCount(text, size, TEXT_WIDTH, most) } : NO_TEXT;

  let title: Text;
  let summary = NO_TEXT;
  let comment: Text;
  if (slot === 'body') {
    const [first, second] = headingOf(node, typeTitle, words, guide?.node.kind === 'composite');
    title = wrapped(first, 13.6, 3);
    summary = wrapped([second, oddsWords(node)].filter(Boolean).join('\n'), 12, 4);
    comment = wrapped(node.comment ?? '', 12, 3);
  } else {
    title = wrapped(
      [node.name ?? (guide ? '' : typeTitle), words].filter(Boolean).join(': ') || typeTitle,
      12,
      3,
    );
    comment = { text: node.comment ?? '', lines: 0 };
  }
  const height =
    slot === 'body'
      ? 2 * BODY_PADDING +
        title.lines * TITLE_LINE_HEIGHT +
        (summary.lines + comment.lines) * LINE_HEIGHT
      : 2 * ROW_PADDING + title.lines * LINE_HEIGHT;
  return {
    id: node.id,
    slot,
    icon: guide?.icon ?? 'circle-help',
    label: node.name || typeTitle,
    title,
    summary,
    comment,
    disabled: node.disabled === true,
    top,
    height,
  };
}

/** A summary in lower case lists parameters, so "spin dist 1.57" does not stand for the title "Spin". */
function opensWith(summary: string, title: string): boolean {
  const [start, next] = [summary.slice(0, title.length), summary.charAt(title.length)];
  return (
    start[0] === title[0] && start.toLowerCase() === title.toLowerCase() && !/\p{L}/u.test(next)
  );
}

/** A card's two lines, which say nothing twice: "Wait 2 s" needs no "Wait" above it. */
function headingOf(node: TreeNode, type: string, words: string, composite: boolean) {
  if (!node.name) {
    return opensWith(words, type) ? ([words, ''] as const) : ([type, words] as const);
  }
  // A name hides the type, which for a composite is most of what there is to know.
  if (!composite || node.name === type) return [node.name, words || type] as const;
  return [node.name, node.params ? `${type}\n${words}` : type] as const;
}
