import type { Page, Section } from '../shell/help-topics';

export interface Hit {
  readonly page: Page;
  readonly section: Section;
  /** The line that fits best, cut so that the odd parts are what matched. */
  readonly parts: readonly string[];
}

const MOST_SHOWN = 50;
/** How many characters of a long line are kept before the first match. */
const LEAD_IN = 30;

const wordsOf = (query: string) => query.split(/\s+/).filter(Boolean);

/** A word matches where a word of the text starts, and at a capital, as in `GetBool`. */
function sourceOf(word: string): string {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/['’]/g, "['’]");
  const start = /^\w/.test(word) ? '(?:(?<![A-Za-z0-9])|(?<=[a-z])(?=[A-Z]))' : '';
  return start + literal.replace(/[a-z]/gi, (it) => `[${it.toLowerCase()}${it.toUpperCase()}]`);
}

/** Finds any word of the query, as its one group. */
export function anyWordOf(query: string): RegExp | undefined {
  const words = wordsOf(query);
  return words.length > 0 ? new RegExp(`(${words.map(sourceOf).join('|')})`, 'g') : undefined;
}

function excerpt(line: string, anyWord: RegExp): string[] {
  const from = line.indexOf(' ', line.search(anyWord) - LEAD_IN);
  const isLate = line.search(anyWord) > LEAD_IN && from >= 0 && from < line.search(anyWord);
  return (isLate ? `…${line.slice(from + 1)}` : line).split(anyWord);
}

/** The sections that hold every word, the best first. */
export function search(pages: readonly Page[], query: string): Hit[] {
  const anyWord = anyWordOf(query);
  if (!anyWord) return [];
  const words = wordsOf(query).map((word) => new RegExp(sourceOf(word)));
  const phrase = wordsOf(query).join(' ').toLowerCase();
  const share = (text: string) => words.filter((word) => word.test(text)).length / words.length;
  const fit = (text: string) => share(text) + Number(text.toLowerCase().includes(phrase));

  const scored = pages.flatMap((page) =>
    page.sections.flatMap((section) => {
      const { heading, lines } = section;
      const holds = (word: RegExp) => word.test(heading) || lines.some((line) => word.test(line));
      if (!words.every(holds)) return [];
      const best = lines.reduce((a, b) => (fit(b) > fit(a) ? b : a), lines[0] ?? '');
      const mentions = lines.filter((line) => share(line) === 1).length;
      const score =
        8 * Number(heading.toLowerCase() === phrase) +
        3 * fit(heading) +
        share(page.title) +
        fit(best) +
        mentions / (mentions + 2);
      return [{ score, hit: { page, section, parts: excerpt(best, anyWord) } }];
    }),
  );
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SHOWN)
    .map(({ hit }) => hit);
}
