import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Problem } from '../problem';
import { positionsIn } from '../text';
import { describeValue, MAX_NESTING, TOO_DEEP } from './load';
import { Numerals } from './numerals';
import type { JsonPath } from './shape';

export interface JsonComment {
  /** The value that it follows on its line, or else comes before, or else stands in. */
  readonly path: JsonPath;
  readonly text: string;
}

/** A text's value, and what else the text says that the value cannot hold. */
export interface Parsed {
  readonly value: unknown;
  readonly comments: readonly JsonComment[];
  /** The names of an object's members as they stood, where the object may list them otherwise. */
  readonly orders: ReadonlyMap<unknown, readonly string[]>;
  readonly numerals: Numerals;
}

type Fault = Pick<Problem, 'code' | 'message' | 'remedy'>;
type Container = unknown[] | Record<string, unknown>;

/** Ends the parser's recursion at the first fault: those after it are mostly its echoes. */
class Halt extends Error {
  constructor(
    readonly offset: number,
    readonly fault: Fault,
  ) {
    super(fault.message);
  }
}

/** Parses JSON with comments, trailing commas and the lone backslashes of Windows paths. */
export function parseJson(file: string, text: string): Parsed | { problem: Problem } {
  const top: unknown[] = [];
  const open: Container[] = [top];
  /** The way to the latest value, from `top`. */
  const path: (string | number)[] = [];
  const comments: JsonComment[] = [];
  const orders = new Map<Container, string[]>();
  const numerals = new Numerals();
  let waiting: string[] = [];
  let name = '';
  let latestLine = -1;

  function attachWaiting(): void {
    if (waiting.length === 0) return;
    comments.push({ path: path.slice(1), text: waiting.join('\n') });
    waiting = [];
  }

  function add(value: unknown, line: number): void {
    const holder = open.at(-1)!;
    path.length = open.length - 1;
    path.push(Array.isArray(holder) ? holder.length : name);
    if (Array.isArray(holder)) holder.push(value);
    else setMember(holder, name, value);
    latestLine = line;
    attachWaiting();
  }

  function begin(container: Container, offset: number, line: number): void {
    if (open.length > MAX_NESTING) throw new Halt(offset, TOO_DEEP);
    add(container, line);
    open.push(container);
  }

  function end(_offset: number, _length: number, line: number): void {
    open.pop();
    path.length = open.length;
    latestLine = line;
    attachWaiting();
  }

  const unquote = (value: string, offset: number, length: number): string => {
    const literal = text.slice(offset + 1, offset + length - 1);
    return literal.includes('\\') ? unescapeLoosely(literal) : value;
  };

  try {
    visit(
      text,
      {
        onObjectBegin: (offset, _length, line) => begin({}, offset, line),
        onArrayBegin: (offset, _length, line) => begin([], offset, line),
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty(property, offset, length) {
          name = unquote(property, offset, length);
          const holder = open.at(-1)!;
          if (Object.hasOwn(holder, name)) throw new Halt(offset, repeated(name));
          if (!orders.has(holder) && /^\d+$/.test(name)) orders.set(holder, Object.keys(holder));
          orders.get(holder)?.push(name);
        },
        onLiteralValue(value: unknown, offset, length, line) {
          add(typeof value === 'string' ? unquote(value, offset, length) : value, line);
          if (typeof value !== 'number') return;
          const spelling = text.slice(offset, offset + length);
          if (spelling !== String(value))
            numerals.add(open.at(-1)!, path.at(-1)!, { spelling, offset });
        },
        onComment(offset, length, line) {
          const words = wordsOf(text.slice(offset, offset + length));
          if (words) waiting.push(words);
          if (line === latestLine) attachWaiting();
        },
        onError(error, offset, length) {
          const kind = printParseErrorCode(error);
          if (!TOLERATED.includes(kind)) {
            throw new Halt(offset, syntaxFault(kind, text, offset, length));
          }
        },
      },
      { allowTrailingComma: true },
    );
  } catch (halt) {
    if (!(halt instanceof Halt)) throw halt;
    return {
      problem: { severity: 'error', file, ...positionsIn(text)(halt.offset), ...halt.fault },
    };
  }
  attachWaiting();
  return { value: top[0], comments, orders, numerals };
}

/** Plain assignment would take `__proto__` for the prototype. */
export function setMember(holder: Record<string, unknown>, name: string, value: unknown): void {
  if (name !== '__proto__') holder[name] = value;
  else {
    const rules = { enumerable: true, writable: true, configurable: true };
    Object.defineProperty(holder, name, { value, ...rules });
  }
}

/** Faults inside a string, whose meaning is plain all the same. */
const TOLERATED = ['InvalidEscapeCharacter', 'InvalidUnicode', 'InvalidCharacter'];

/** A backslash that starts no escape stands for itself. */
function unescapeLoosely(literal: string): string {
  const escapes = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g;
  return literal.replace(escapes, (escape) => JSON.parse(`"${escape}"`) as string);
}

function wordsOf(comment: string): string {
  if (comment.startsWith('//')) return comment.replace(/^\/+/, '').trim();
  const lines = comment.slice(2, -2).split(/\r\n?|\n/);
  return lines
    .map((line) => line.replace(/^\s*\*+/, '').trim())
    .join('\n')
    .trim();
}

function repeated(name: string): Fault {
  return {
    code: 'duplicate-member',
    message: `${describeValue(name)} is given twice in one object.`,
    remedy: 'Join the two, or remove one.',
  };
}

const SYNTAX_FAULTS: Readonly<Record<string, [message: string, remedy: string]>> = {
  InvalidNumberFormat: ['This is not a number.', 'Write it like 12, -0.5 or 1e3.'],
  UnexpectedEndOfNumber: ['This number is cut short.', 'Write it like 12, -0.5 or 1e3.'],
  PropertyNameExpected: [
    'A name in quotes is expected here.',
    'Write members as "name": value, and decimals with a point.',
  ],
  ValueExpected: ['A value is expected here.', 'Add one, or check the brackets and commas.'],
  ColonExpected: ['A colon is expected here.', 'Write members as "name": value.'],
  CommaExpected: ['A comma or a closing bracket is missing before this.', 'Add it.'],
  EndOfFileExpected: ['There is more text after the end.', 'Remove it, or check the brackets.'],
  UnexpectedEndOfComment: ['This comment is never closed.', 'End it with */.'],
  UnexpectedEndOfString: ['This text has no closing quote on its line.', 'End it with ".'],
};

function syntaxFault(kind: string, text: string, offset: number, length: number): Fault {
  const fault = (message: string, remedy: string) => ({ code: 'syntax', message, remedy });
  const token = text.slice(offset, offset + length);
  if (/^(<{7}|={7}|>{7}|\|{7})/.test(token)) {
    return {
      code: 'merge-conflict',
      message: 'This file holds an unsettled merge conflict.',
      remedy: 'Open it in Espalier and press Merge again, or keep one side and remove the markers.',
    };
  }
  if (text.trim() === '') return fault('This file is empty.', 'Restore it, or delete it.');
  if (offset >= text.length) {
    return fault('The file ends too soon.', 'Close every { and [, or restore the rest.');
  }
  const known = SYNTAX_FAULTS[kind];
  if (known) return fault(...known);
  const invisible = /[\p{C}\p{Z}]/u.exec(token)?.[0].codePointAt(0);
  if (invisible !== undefined) {
    const code = invisible.toString(16).toUpperCase().padStart(4, '0');
    return fault(`There is an invisible character here, U+${code}.`, 'Remove it.');
  }
  return fault(
    `${describeValue(token)} is not JSON.`,
    'Put names and text in straight double quotes, and write true, false and null in lower case.',
  );
}
