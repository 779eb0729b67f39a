import { traitsOf } from '../../document/traits';
import type { Note, TreeDocument, TreeNode } from '../../document/tree';
import type { Guides, NodeIcon } from '../../nodes/guide';
import { wordsOf } from '../../nodes/settings';
import { oddsWords } from '../../nodes/wording';
import type { RowSlot } from '../edit/places';
import { arrowsOf, type Arrow } from './arrows';
import {
  BODY_PADDING,
  CARD_WIDTH,
  LINE_HEIGHT,
  NOTE_WIDTH,
  ROOT_HEIGHT,
  ROOT_WIDTH,
  ROW_PADDING,
  TEXT_WIDTH,
  TITLE_LINE_HEIGHT,
} from './metrics';
import { wrap } from './text';

export type CardKind = 'root' | 'composite' | 'task' | 'decorator' | 'service' | 'note';

export interface Text {
  readonly text: string;
  readonly lines: number;
  /** It needs more lines than it has. */
  readonly isCut?: boolean;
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

/** What a card says and how large it is: a function of its node, and of which keys are enums. */
export interface Face {
  readonly kind: CardKind;
  readonly width: number;
  readonly height: number;
  /** From top to bottom. */
  readonly parts: readonly Part[];
  readonly body: Part;
  readonly arrows: readonly Arrow[];
  readonly lanes: number;
  /** Its children may stack. States may not, since transitions come into them from above. */
  readonly stacks: boolean;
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
  return { kind, width, height, parts: [body], body, arrows: [], lanes: 0, stacks: false };
}

export const ROOT_FACE = plainFace('root', '', 'Root', { text: 'Root', lines: 1 }, ROOT_HEIGHT);

/** `card` cuts a text that is very long, and `whole` none. */
export type Length = 'card' | 'whole';

/** The font sizes that texts are wrapped at. A title's allows for its weight. */
export const WRAP_SIZES = { title: 13.6, small: 12, note: 13 } as const;
export const NOTE_TEXT_WIDTH = NOTE_WIDTH - 24;
const MOST_LINES = { title: 6, summary: 14, row: 8, comment: 3, note: 40 };

function textOf(text: string, size: number, width: number, most: number, length: Length): Text {
  if (!text) return NO_TEXT;
  if (length === 'whole') return { text, lines: wrap(text, size, width).length };
  const lines = wrap(text.slice(0, 100 * most), size, width).length;
  return lines > most ? { text, lines: most, isCut: true } : { text, lines };
}

export function noteFace({ id, text }: Note, length: Length = 'card'): Face {
  const lines = textOf(text, WRAP_SIZES.note, NOTE_TEXT_WIDTH, MOST_LINES.note, length).lines || 1;
  const height = lines * TITLE_LINE_HEIGHT + 2 * BODY_PADDING;
  return plainFace('note', id, `Comment: ${text}`, { text, lines }, height);
}

/** What a face is made with, besides its node. */
interface Wording {
  readonly guides: Guides;
  readonly length: Length;
  isEnum(key: string): boolean;
}

interface Cached {
  readonly face: Face;
  /** The keys that it asked about, and whether each was an enum. */
  readonly enums: readonly (readonly [string, boolean])[];
}

const faces = new WeakMap<Guides, WeakMap<TreeNode, Cached>>();

/** A tree does not say what its key sets hold, so a key that may come from one is taken for an enum. */
function isEnumIn(tree: TreeDocument | undefined, key: string): boolean {
  const declared = tree?.keys.find(({ name }) => name === key);
  return declared ? declared.type === 'enum' : !!tree?.uses?.length;
}

/** Cached by node, so an edit computes only the faces on the way down to it. */
export function faceOf(
  guides: Guides,
  node: TreeNode,
  tree?: TreeDocument,
  length: Length = 'card',
): Face {
  let cache = faces.get(guides);
  if (!cache) faces.set(guides, (cache = new WeakMap()));
  const known = length === 'card' ? cache.get(node) : undefined;
  if (known?.enums.every(([key, was]) => isEnumIn(tree, key) === was)) return known.face;

  const enums: [string, boolean][] = [];
  const isEnum = (key: string) => {
    enums.push([key, isEnumIn(tree, key)]);
    return enums.at(-1)![1];
  };
  const face = makeFace({ guides, length, isEnum }, node);
  if (length === 'card') cache.set(node, { face, enums });
  return face;
}

function makeFace(wording: Wording, node: TreeNode): Face {
  const { guides } = wording;
  const parts: Part[] = [];
  let height = 0;
  const add = (part: Part) => {
    parts.push(part);
    height += part.height;
    return part;
  };
  for (const row of node.decorators ?? []) add(partOf(wording, row, 'decorators', height));
  const body = add(partOf(wording, node, 'body', height));
  for (const row of node.services ?? []) add(partOf(wording, row, 'services', height));

  const known = guides.get(node.type)?.node.kind ?? (node.children?.length ? 'composite' : 'task');
  const kind = known === 'condition' ? 'decorator' : known;
  const arrows = arrowsOf(node, guides.get(node.type)?.node);
  const lanes = arrows.reduce((most, arrow) => Math.max(most, arrow.lane + 1), 0);
  const stacks = traitsOf(guides.get(node.type)?.node).picks !== 'byTransition';
  return { kind, width: CARD_WIDTH, height, parts, body, arrows, lanes, stacks };
}

function partOf(wording: Wording, node: TreeNode, slot: Part['slot'], top: number): Part {
  const guide = wording.guides.get(node.type);
  const typeTitle = guide?.title ?? node.type;
  const told = guide && wordsOf(guide, node.params, wording.isEnum);
  // A number keeps its unit on the same line.
  const words = told?.summary.replace(/(\d(?= [sm]\b)|±) /g, '$1\u00a0') ?? 'Unknown type';
  const settings = told?.settings.join('\n') ?? '';
  const wrapped = (text: string, as: Exclude<keyof typeof MOST_LINES, 'note'>) =>
    textOf(
      text,
      WRAP_SIZES[as === 'title' ? as : 'small'],
      TEXT_WIDTH,
      MOST_LINES[as],
      wording.length,
    );

  let title: Text;
  let summary: Text;
  let comment: Text;
  if (slot === 'body') {
    const [first, second] = headingOf(node, typeTitle, words, guide?.node.kind === 'composite');
    title = wrapped(first, 'title');
    summary = wrapped([second, settings, oddsWords(node)].filter(Boolean).join('\n'), 'summary');
    comment = wrapped(node.comment ?? '', 'comment');
  } else {
    const line = [node.name ?? (guide ? '' : typeTitle), words].filter(Boolean).join(': ');
    title = wrapped(line || typeTitle, 'row');
    summary = wrapped(settings, 'summary');
    comment = { text: node.comment ?? '', lines: 0 };
  }
  const height =
    slot === 'body'
      ? 2 * BODY_PADDING +
        title.lines * TITLE_LINE_HEIGHT +
        (summary.lines + comment.lines) * LINE_HEIGHT
      : 2 * ROW_PADDING + (title.lines + summary.lines) * LINE_HEIGHT;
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
