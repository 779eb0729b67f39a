/*
 * The editor reads Lua 5.4 itself. The parsers on npm stop at Lua 5.3 and at the first error, or
 * load asynchronously, and a script must be understood while it is being typed.
 */

export interface Token {
  readonly kind: 'name' | 'keyword' | 'number' | 'symbol' | 'string' | 'comment';
  /** For a string, what it holds once its escapes are worked out. Otherwise as written. */
  readonly text: string;
  /** Offsets in the source. A string's include its quotes or brackets. */
  readonly start: number;
  readonly end: number;
  /** A string or comment that would take in whatever was typed at its end. */
  readonly isOpen: boolean;
}

// prettier-ignore
export const KEYWORDS: ReadonlySet<string> = new Set([
  'and', 'break', 'do', 'else', 'elseif', 'end', 'false', 'for', 'function', 'goto', 'if', 'in',
  'local', 'nil', 'not', 'or', 'repeat', 'return', 'then', 'true', 'until', 'while',
]);

const TOKEN = new RegExp(
  [
    /(?<bracket>(?:--)?\[=*\[)/,
    /(?<comment>--[^\r\n]*)/,
    /(?<quote>["'])/,
    /(?<name>[A-Za-z_]\w*)/,
    /(?<number>0[xX](?:[pP][-+]|[\w.])*|\.?\d(?:[eE][-+]|[\w.])*)/,
    /\.{2,3}|[=~<>]=|::|<<|>>|\/\/|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** Any text has tokens. A quoted string that is left open ends with its line. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (let from = 0; ; from = tokens.at(-1)!.end) {
    TOKEN.lastIndex = from;
    const match = TOKEN.exec(source);
    if (!match) return tokens;
    const { 0: text, index: start } = match;
    const { bracket, comment, quote, name, number } = match.groups!;
    const end = start + text.length;
    if (bracket) tokens.push(bracketed(source, start, bracket));
    else if (quote) tokens.push(quoted(source, start));
    else if (comment) tokens.push({ kind: 'comment', text, start, end, isOpen: true });
    else {
      const word = KEYWORDS.has(text) ? 'keyword' : 'name';
      const kind = name ? word : number ? 'number' : 'symbol';
      tokens.push({ kind, text, start, end, isOpen: false });
    }
  }
}

/** A long string or a long comment. */
function bracketed(source: string, start: number, opening: string): Token {
  const closing = opening.replace('--', '').replaceAll('[', ']');
  const found = source.indexOf(closing, start + opening.length);
  const isOpen = found < 0;
  const end = isOpen ? source.length : found + closing.length;
  if (opening.startsWith('--')) {
    return { kind: 'comment', text: source.slice(start, end), start, end, isOpen };
  }
  const inside = source.slice(start + opening.length, isOpen ? end : found);
  const text = inside.replace(/\r\n?|\n\r?/g, '\n').replace(/^\n/, '');
  return { kind: 'string', text, start, end, isOpen };
}

const STRING_PART = /\\(?:z\s*|\r\n|\n\r|[^])|["'\r\n]/g;

function quoted(source: string, start: number): Token {
  STRING_PART.lastIndex = start + 1;
  let stop = STRING_PART.exec(source);
  while (stop && ![source[start], '\r', '\n'].includes(stop[0])) stop = STRING_PART.exec(source);
  const last = stop?.index ?? source.length;
  const isOpen = source[last] !== source[start];
  const text = unescaped(source.slice(start + 1, last));
  return { kind: 'string', text, start, end: isOpen ? last : last + 1, isOpen };
}

const ESCAPE = /((?:\\x[\da-fA-F]{2}|\\\d{1,3})+)|\\u\{([\da-fA-F]+)\}|\\(z\s*|\r\n|\n\r|[^])/g;
// prettier-ignore
const LETTERS: Readonly<Record<string, string>> = {
  a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', z: '', '\r': '\n',
};

function unescaped(written: string): string {
  return written.replace(ESCAPE, (whole, bytes?: string, point?: string, other?: string) => {
    if (other) return LETTERS[other[0]!] ?? other[0]!;
    try {
      if (point) return String.fromCodePoint(parseInt(point, 16));
      // A run of escaped bytes spells UTF-8, as it does in a URI.
      const hex = (byte: string) =>
        byte.startsWith('x') ? byte.slice(1) : Number(byte).toString(16).padStart(2, '0');
      return decodeURIComponent(bytes!.replace(/\\([^\\]+)/g, (_, byte) => `%${hex(byte)}`));
    } catch {
      return whole;
    }
  });
}

/** Lua's way to write this text between these quotes. */
export function quoteString(text: string, quote: '"' | "'"): string {
  return quote + text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`) + quote;
}
