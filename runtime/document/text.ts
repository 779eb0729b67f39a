import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { MAX_FILE_BYTES } from './limits';
import type { Problem } from './problem';

// The library's type for this refers to the DOM's, which runtime/ does not have.
const Decoder = TextDecoder as new (
  encoding: string,
  options: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

export interface Decoded {
  /** Without a byte order mark. Missing when the problems say that the file cannot be read. */
  text?: string;
  problems: Problem[];
}

/** Takes UTF-8 and UTF-16, with or without a byte order mark, and Windows-1252 with a warning. */
export function decodeText(file: string, source: string | Uint8Array): Decoded {
  if (source.length > MAX_FILE_BYTES) return { problems: [tooLarge(file)] };
  if (typeof source === 'string') return { text: source.replace(/^\uFEFF+/, ''), problems: [] };
  const encoding = encodingOf(source);
  try {
    return decodeText(file, new Decoder(encoding, { fatal: true }).decode(source));
  } catch {
    const lossy = decodeLoosely(source);
    const place = { file, ...positionsIn(lossy)(Math.max(lossy.indexOf('\uFFFD'), 0)) };
    const remedy = 'Check the text here, and save the file as UTF-8.';
    // A sound character beyond ASCII shows that this is damaged Unicode, not another encoding.
    if (encoding !== 'utf-8' || getBOMEncoding(source) || /[\u0080-\uFFFC]/.test(lossy)) {
      const message = `The bytes here are not ${encoding.toUpperCase()} text.`;
      return { problems: [{ severity: 'error', code: 'bad-encoding', ...place, message, remedy }] };
    }
    const message = 'This file is not UTF-8, so it was read as Windows-1252.';
    return {
      text: legacyHookDecode(source, 'windows-1252'),
      problems: [{ severity: 'warning', code: 'legacy-encoding', ...place, message, remedy }],
    };
  }
}

/** For looking at what may be damaged or cut short: bytes that are not text become U+FFFD. */
export function decodeLoosely(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}

/** Released versions open UTF-16 with no mark, which shows by the zero half of its first character. */
function encodingOf(bytes: Uint8Array): string {
  return (
    getBOMEncoding(bytes) ?? ['utf-16be', 'utf-16le'][bytes.subarray(0, 2).indexOf(0)] ?? 'utf-8'
  );
}

export function tooLarge(file: string): Problem {
  return {
    severity: 'error',
    code: 'file-too-large',
    file,
    line: 1,
    column: 1,
    message: `This file is larger than the limit of ${MAX_FILE_BYTES / 1024 / 1024} MB.`,
    remedy: 'Split it into smaller files.',
  };
}

/** From an offset in this text to its line and column, both counted from 1. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const starts = [0];
  for (const end of text.matchAll(/\r\n?|\n/g)) starts.push(end.index + end[0].length);
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low]! + 1 };
  };
}
