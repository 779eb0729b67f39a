// What every printer does with a designer's names and words.

/** Marks a file as one that may be replaced. */
export const HEADING = '// Written by `espalier types` from a project. Edits here will be lost.';

/** What could end a line, or reorder it on screen. */
export const UNSEEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** For a comment. Its printer must still keep the text from ending that comment. */
export function oneLine(text = ''): string {
  return text.replace(UNSEEN, ' ').replace(/\s+/g, ' ').trim();
}

/** A name's words in lower-case ASCII. Accents are dropped, and any other letter is its code, such as `u65e5`. */
export function wordsOf(name: string): string[] {
  const spaced = name
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .replace(/(?!\p{ASCII})[\p{L}\p{N}\p{M}]/gu, (it) => ` u${it.codePointAt(0)!.toString(16)} `)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  return spaced.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/**
 * An identifier for each of the names in one scope. Where several are spelt alike, each ends in a
 * hash of its own name. So a new name may break a game's build, but never takes another's meaning.
 */
export function identifiersFor(
  names: readonly string[],
  spell: (name: string) => string,
): Map<string, string> {
  const uses = new Map<string, number>();
  const spelt = [...new Set(names)].map((name) => [name, spell(name)] as const);
  for (const [, word] of spelt) uses.set(word, (uses.get(word) ?? 0) + 1);
  const withHash = (word: string, name: string) => `${word.replace(/_$/, '')}_${hashOf(name)}`;
  return new Map(spelt.map(([name, it]) => [name, uses.get(it)! > 1 ? withHash(it, name) : it]));
}

/** 32-bit FNV-1a. */
function hashOf(name: string): string {
  let sum = 0x811c9dc5;
  for (const letter of name) sum = Math.imul(sum ^ letter.codePointAt(0)!, 0x01000193);
  return (sum >>> 0).toString(16).padStart(8, '0');
}
