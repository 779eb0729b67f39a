import type { Point } from '../../../runtime/document/tree';
import type { Palette } from './palette';

export interface Label {
  /** In pixels: the middle of its top edge, or of its bottom edge for speech. */
  readonly at: Point;
  /** Comes before the text, more quietly. */
  readonly lead?: string;
  /** How many pixels higher it goes if its place is taken. */
  readonly rise?: number;
  readonly text: string;
  /** Follows the text, more quietly. */
  readonly aside?: string;
  readonly speech?: boolean;
}

export const LABEL_FONT = '500 11px "Inter Variable", system-ui, sans-serif';
export const LABEL_HEIGHT = 18;
const PADDING = 6;
const GAP = 5;
/** How far a label keeps from the middle of a figure. */
const MARGIN = 4;
const MAX_CHARACTERS = 48;

const shortened = (text: string) =>
  text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS - 1)}…` : text;

interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.top - b.top) < LABEL_HEIGHT && a.left < b.left + b.width && b.left < a.left + a.width;

const hides = ({ left, top, width }: Box, [x, y]: Point) =>
  x > left - MARGIN &&
  x < left + width + MARGIN &&
  y > top - MARGIN &&
  y < top + LABEL_HEIGHT + MARGIN;

/**
 * Draws in pixels. A label that would cover an earlier one, or one of the `figures`, goes higher,
 * or drops its aside, or is left out. Speech, a label with a lead and the first name may cover a figure.
 */
export function drawLabels(
  context: CanvasRenderingContext2D,
  palette: Palette,
  viewWidth: number,
  labels: readonly Label[],
  figures: readonly Point[] = [],
): void {
  const taken: Box[] = [];
  const firstName = labels.find((label) => !label.speech);
  context.font = LABEL_FONT;
  context.textBaseline = 'middle';
  for (const label of labels) {
    const { at, rise, speech } = label;
    const [lead, text] = [shortened(label.lead ?? ''), shortened(label.text)];
    const leadWidth = lead ? context.measureText(lead).width + GAP : 0;
    const textWidth = leadWidth + context.measureText(text).width;
    const first = Math.round(speech ? at[1] - LABEL_HEIGHT - 4 : at[1]);
    const tops = rise ? [first, Math.round(first - rise - LABEL_HEIGHT)] : [first];
    const boxes = [shortened(label.aside ?? ''), ''].flatMap((aside) => {
      const width = 2 * PADDING + textWidth + (aside ? GAP + context.measureText(aside).width : 0);
      const left = Math.round(Math.max(2, Math.min(at[0] - width / 2, viewWidth - width - 2)));
      return tops.map((top) => ({ left, top, width, aside }));
    });
    const free = boxes.filter((box) => !taken.some((other) => overlap(box, other)));
    const clear = free.find((box) => !figures.some((figure) => hides(box, figure)));
    const box = clear ?? (speech || lead || label === firstName ? free[0] : undefined);
    if (!box) continue;
    taken.push(box);

    const { left, top, width, aside } = box;
    context.beginPath();
    context.roundRect(left, top, width, LABEL_HEIGHT, speech ? 8 : 4);
    if (speech) {
      context.moveTo(at[0] + 4, top + LABEL_HEIGHT);
      context.lineTo(at[0], top + LABEL_HEIGHT + 4);
      context.lineTo(at[0] - 4, top + LABEL_HEIGHT);
    }
    context.fillStyle = speech ? palette.text : palette.plate;
    context.fill();
    const middle = top + LABEL_HEIGHT / 2 + 0.5;
    context.fillStyle = speech ? palette.floor : palette.text;
    context.fillText(text, left + PADDING + leadWidth, middle);
    context.fillStyle = palette.quietText;
    context.fillText(lead, left + PADDING, middle);
    context.fillText(aside, left + PADDING + textWidth + GAP, middle);
  }
}
