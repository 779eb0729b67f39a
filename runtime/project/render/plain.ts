const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
/** Control characters, those that XML forbids, and those that turn the text after them around. */
const UNPRINTABLE = /[^\P{Cc}\n]|\p{Cs}|[\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

/** A user's text with one kind of line break, and a mark in place of each character that cannot be shown. */
export function printable(text: string): string {
  return text.replace(LINE_BREAKS, '\n').replaceAll('\t', ' ').replace(UNPRINTABLE, '\ufffd');
}
