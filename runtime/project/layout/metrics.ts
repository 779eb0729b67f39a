/** Sizes on the canvas at zoom 1. Cards are given these, so nothing is measured in the DOM. */
export const CARD_WIDTH = 192;
export const ROOT_WIDTH = 96;
export const ROOT_HEIGHT = 34;
export const NOTE_WIDTH = 220;
export const LINE_HEIGHT = 16;
export const TITLE_LINE_HEIGHT = 18;
export const BODY_PADDING = 9;
export const ROW_PADDING = 5;
/** What the icon and the paddings leave for text. */
export const TEXT_WIDTH = CARD_WIDTH - 46;

export const SIBLING_GAP = 28;
/** States stand further apart, to leave room for the labels of transitions. */
export const STATE_GAP = 64;
export const LEVEL_GAP = 60;
/** Links fan out this far above the highest child. */
export const FAN_RISE = 30;
/** Each lane of transitions adds this between a state machine and its states. */
export const LANE_HEIGHT = 26;
/** Between the cards of a stack. */
export const STACK_GAP = 14;
/** From a card's bottom to a stack of all its children. */
export const STACK_DROP = 32;
/** The link to a stack runs down this far to the left of its cards. */
export const SPINE_GAP = 16;
export const GRID = 24;

const NARROW = new Set(" \u00a0iljtfrI.,:;'|!()[]/-");
const WIDE = new Set('mwMW@%');

/** A slight overestimate for the interface font. */
export function textWidth(text: string, size: number): number {
  let ems = 0;
  for (const letter of text) {
    if (NARROW.has(letter)) ems += 0.33;
    else if (WIDE.has(letter)) ems += 0.92;
    else if (letter >= 'a' && letter <= 'z') ems += 0.59;
    else if (letter < '\u0300' || !/\p{M}|\p{Cf}/u.test(letter)) {
      ems += letter > '\u218f' || letter < ' ' ? 1.1 + (letter.length - 1) * 0.2 : 0.68;
    }
  }
  return ems * size;
}

/** As much of the text as fits in the width. */
export function shortened(text: string, size: number, width: number): string {
  let length = Math.min(text.length, Math.ceil(width / (size * 0.3)));
  if (length === text.length && textWidth(text, size) <= width) return text;
  while (length > 1 && textWidth(`${text.slice(0, length)}…`, size) > width) length--;
  // Half of a surrogate pair is no letter.
  return `${text
    .slice(0, length)
    .replace(/\p{Cs}$/u, '')
    .trimEnd()}…`;
}
