import { MAX_LEVELS, MAX_NODES } from '../../document/limits';
import { positionsIn } from '../../document/text';
import { addComments } from './comments';
import { Damage, element, TEXT, TYPED_BREAKS, type Element } from './element';

// XML libraries refuse what the engines' own parsers take and real files hold: a bare `&&` or `<`
// in a value, `--` in a comment. This reader takes those, and never expands a declared entity.

/** Some formats spend several elements on one node. */
export const MAX_ELEMENTS = 2 * MAX_NODES;
export const MAX_DEPTH = 2 * MAX_LEVELS;

const NAME = /[\p{L}_:][\p{L}\p{M}\p{N}_:.-]*/uy;
/** What an origin holds is XML too, with the names of any format. */
const ANY_NAME = /[^\s<>=/"']+/y;
const SPACE = /\s*/y;
const NAMED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

function unescape(text: string): string {
  return text.replace(/&(?:(\w{2,4})|#(\d{1,7})|#x([\da-f]{1,6}));/gi, (whole, name, ten, hex) => {
    if (name) return NAMED.get(name) ?? whole;
    const code = ten ? Number(ten) : parseInt(hex, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/** Without the indentation that its later lines share. */
function commentText(raw: string): string {
  const [first, ...rest] = raw.split('\n').map((line) => line.trimEnd());
  const indent = rest.reduce(
    (least, line) => (line ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return [first, ...rest.map((line) => line.slice(indent))].join('\n').trim();
}

/** The file's one top element. Throws `Damage`. */
export function readXml(text: string): Element {
  const [top, second] = new Reader(text, NAME).read();
  if (second) {
    const message = `<${second.tag}> comes after the end of <${top!.tag}>.`;
    throw new Damage(second, message, 'Move it inside, or remove it.');
  }
  if (top) return top;
  throw new Damage({}, 'This file holds no XML element.', 'Choose a file with a tree in it.');
}

/** Reads what `snippet` wrote. Nothing for one that was damaged by hand. */
export function readSnippet(text: string | undefined): Element[] {
  try {
    return new Reader(text ?? '', ANY_NAME).read();
  } catch (error) {
    if (error instanceof Damage) return [];
    throw error;
  }
}

class Reader {
  private readonly text: string;
  private readonly positionOf;
  private readonly tops: Element[] = [];
  private readonly open: Element[] = [];
  private comments: string[] = [];
  /** The element that ended last, while the reader is still on that line. */
  private justClosed: Element | undefined;
  private at = 0;
  private count = 0;

  constructor(
    text: string,
    private readonly names: RegExp,
  ) {
    this.text = text.replace(/\r+\n|\r/g, '\n');
    this.positionOf = positionsIn(this.text);
  }

  read(): Element[] {
    const { text } = this;
    while (this.at < text.length) {
      if (text[this.at] !== '<') this.characters();
      else if (this.sees('<<<<<<<')) {
        throw this.damage('This is a merge conflict marker.', 'Finish the merge first.');
      } else if (this.sees('<!--')) this.comment();
      else if (this.sees('<![CDATA[')) this.addText(this.through('<![CDATA[', ']]>'));
      else if (this.sees('<?')) this.through('<?', '?>');
      else if (this.sees('<!')) this.declaration();
      else if (this.sees('</')) this.endTag();
      else this.startTag();
    }
    const unclosed = this.open.at(-1);
    if (unclosed) {
      const { tag, line } = unclosed;
      const message = `The file ends before <${tag}> of line ${line} is closed.`;
      throw this.damage(message, `Add </${tag}>, or see whether the file was cut short.`);
    }
    if (this.tops[0]) this.giveComments(this.tops[0]);
    return this.tops;
  }

  private sees(start: string): boolean {
    return this.text.startsWith(start, this.at);
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? '';
    this.at += found.length;
    return found;
  }

  private damage(message: string, remedy: string, at = this.at): Damage {
    return new Damage(this.positionOf(at), message, remedy);
  }

  private through(start: string, end: string): string {
    const from = this.at + start.length;
    const to = this.text.indexOf(end, from);
    if (to < 0) throw this.damage(`This ${start} is never closed.`, `End it with ${end}`);
    this.at = to + end.length;
    return this.text.slice(from, to);
  }

  private characters(): void {
    const start = this.at;
    const run = this.take(/[^<]+/y);
    if (run.includes('\n')) this.justClosed = undefined;
    // Old tools end a file with NULs or the DOS end mark.
    const stray = run.replaceAll('\0', ' ').replaceAll('\x1a', ' ').search(/\S/);
    if (stray < 0) return;
    if (this.open.length === 0) {
      const remedy = 'Remove it, or put it in a comment.';
      throw this.damage('This text is outside the top element.', remedy, start + stray);
    }
    this.addText(unescape(run));
  }

  private addText(text: string): void {
    const attrs = this.open.at(-1)?.attrs;
    attrs?.set(TEXT, (attrs.get(TEXT) ?? '') + text);
  }

  /** It belongs to the element before it on its line, else to the next, else to its parent. */
  private comment(): void {
    const text = commentText(this.through('<!--', '-->'));
    const parent = this.open.at(-1);
    const endsLine = this.text[this.at] === '\n';
    const opensLine =
      parent?.children.length === 0 && parent.line === this.positionOf(this.at).line;
    const before = endsLine && (this.justClosed ?? (opensLine && parent));
    if (before) addComments(before, [text]);
    else if (text) this.comments.push(text);
  }

  private giveComments(owner: Element): void {
    if (this.comments.length > 0) addComments(owner, this.comments);
    this.comments = [];
  }

  /** Passes over a DOCTYPE and all that it declares. */
  private declaration(): void {
    const start = this.at;
    let depth = 0;
    do {
      this.take(/[^<>"']*/y);
      const mark = this.text[this.at];
      if (!mark) throw this.damage('This declaration is never closed.', 'End it with >', start);
      if (this.sees('<!--')) this.through('<!--', '-->');
      else if (mark === '"' || mark === "'") this.through(mark, mark);
      else {
        depth += mark === '<' ? 1 : -1;
        this.at++;
      }
    } while (depth > 0);
  }

  private startTag(): void {
    const position = this.positionOf(this.at++);
    const tag = this.take(this.names);
    if (!tag) {
      const remedy = 'Name the element, or write &lt; for the sign.';
      throw new Damage(position, 'No name follows this <.', remedy);
    }
    if (++this.count > MAX_ELEMENTS || this.open.length >= MAX_DEPTH) {
      const limit = this.count > MAX_ELEMENTS ? `${MAX_ELEMENTS} elements` : `${MAX_DEPTH} levels`;
      throw new Damage(position, `The file passes the limit of ${limit}.`, 'Split the tree.');
    }
    const made = { ...element(tag), ...position };
    (this.open.at(-1)?.children ?? this.tops).push(made);
    for (this.take(SPACE); !this.sees('>') && !this.sees('/>'); this.take(SPACE)) {
      this.attribute(made);
    }
    this.giveComments(made);
    this.justClosed = this.take(/\/?>/y) === '/>' ? made : undefined;
    if (!this.justClosed) this.open.push(made);
  }

  private attribute({ tag, attrs }: Element): void {
    const start = this.at;
    const name = this.take(this.names);
    if (!name) {
      const found = this.text[start] ? `"${this.text[start]}"` : 'the end of the file';
      const message = `Expected an attribute or the end of <${tag}>, but found ${found}.`;
      throw this.damage(message, 'End the tag with > or />.');
    }
    if (attrs.has(name)) throw this.damage(`<${tag}> has "${name}" twice.`, 'Remove one.', start);
    const quote = this.take(/\s*=\s*["']/y).at(-1);
    if (!quote) {
      const message = `"${name}" of <${tag}> has no value in straight quotes.`;
      throw this.damage(message, `Write ${name}="…".`, start);
    }
    const end = this.text.indexOf(quote, this.at);
    const raw = this.text.slice(this.at, end);
    // With its quote lost, a value runs on to the one that opens the next value.
    if (end < 0 || (/=\s*$/.test(raw.slice(-8)) && !/[\s/>]/.test(this.text[end + 1] ?? ''))) {
      throw this.damage(`The value of "${name}" is never closed.`, `End it with ${quote}.`, start);
    }
    attrs.set(name, unescape(raw));
    if (/[\n\t]/.test(raw)) attrs.set(TYPED_BREAKS, `${attrs.get(TYPED_BREAKS) ?? ''}${name} `);
    this.at = end + 1;
  }

  private endTag(): void {
    const start = this.at;
    this.at += 2;
    const tag = this.take(this.names);
    const closed = this.open.pop();
    if (!closed) throw this.damage(`</${tag}> closes nothing.`, 'Remove it.', start);
    if (closed.tag !== tag) {
      const message = `Found </${tag}>, but <${closed.tag}> of line ${closed.line} is still open.`;
      throw this.damage(message, `Close it with </${closed.tag}>, or end its tag with />.`, start);
    }
    if (!this.take(/\s*>/y)) throw this.damage(`</${tag} is never ended.`, 'End it with >');
    this.giveComments(closed);
    this.justClosed = closed;
  }
}
