export interface Position {
  readonly line: number;
  readonly column: number;
}

/**
 * A part of a foreign file, XML or YAML. What is no attribute there, such as a comment, is held
 * here as one whose name starts with `#`, so that one comparison covers everything.
 */
export interface Element extends Partial<Position> {
  tag: string;
  readonly attrs: Map<string, string>;
  children: Element[];
}

export const COMMENT = '#comment';
/** Where the comment was several in a row: how many paragraphs each had, but for the last. */
export const COMMENT_PARTS = '#comments';
export const TEXT = '#text';
/** The names of the attributes whose line breaks and tabs were typed, and not escaped. */
export const TYPED_BREAKS = '#breaks';

export type Attrs = Readonly<Record<string, string | number | boolean | undefined>>;

export function element(tag: string, attrs: Attrs = {}, children: Element[] = []): Element {
  const made = { tag, attrs: new Map<string, string>(), children };
  setAttrs(made, attrs);
  return made;
}

export function setAttrs(target: Element, attrs: Attrs): void {
  for (const [name, value] of Object.entries(attrs)) {
    if (value !== undefined) target.attrs.set(name, String(value));
  }
}

export function realAttrs({ attrs }: Element): [name: string, value: string][] {
  return [...attrs].filter(([name]) => !name.startsWith('#'));
}

export function childrenNamed(parent: Element | undefined, tag: string): Element[] {
  return parent?.children.filter((child) => child.tag === tag) ?? [];
}

/** In document order, the top first. */
export function* elementsIn(top: Element): Generator<Element> {
  const waiting = [top];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (let i = next.children.length - 1; i >= 0; i--) waiting.push(next.children[i]!);
  }
}

export function joinComments(...comments: (string | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n\n') || undefined;
}

export function addComment(target: Element, comment: string | undefined): void {
  setAttrs(target, { [COMMENT]: joinComments(target.attrs.get(COMMENT), comment) });
}

/** The first element of `original` that `copy` does not match in tag, attributes and children. */
export function firstDifference(original: Element, copy: Element | undefined): Element | undefined {
  const attrs = realAttrs(original);
  const isAlike =
    copy?.tag === original.tag &&
    copy.children.length === original.children.length &&
    realAttrs(copy).length === attrs.length &&
    attrs.every(([name, value]) => copy.attrs.get(name) === value);
  if (!isAlike) return original;
  for (const [index, child] of original.children.entries()) {
    const found = firstDifference(child, copy.children[index]);
    if (found) return found;
  }
  return undefined;
}

/** Thrown for a file that cannot be read. */
export class Damage extends Error {
  constructor(
    readonly at: Partial<Position>,
    message: string,
    readonly remedy: string,
  ) {
    super(message);
  }
}
