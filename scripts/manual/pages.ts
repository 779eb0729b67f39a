import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Token } from 'markdown-it';
import type { Page, Section } from '../../renderer/shell/help-topics';
import { highlight } from './highlight';
import { contents, fenceOf, markdown, plainText, readMarkdown, ROOT } from './markdown';
import { targetOf, type Entry, type MarkdownFile } from './markdown';

/** In characters. A table's cell up to the first stays on one line; past the second it needs room. */
const [SHORT_CELL, LONG_CELL] = [14, 30];

const { rules } = markdown.renderer;
rules.table_open = () => '<div class="table"><table>';
rules.table_close = () => '</table></div>';
rules.fence = (tokens, at) => {
  const { language, quotes, code } = fenceOf(tokens[at]!);
  const caption = quotes ? `<figcaption>${markdown.utils.escapeHtml(quotes)}</figcaption>` : '';
  return `<figure>${caption}<pre tabindex="0"><code>${highlight(code, language)}</code></pre></figure>`;
};

const nameOf = (path: string) => posix.basename(path, '.md');

function sectionsOf({ path, tokens }: MarkdownFile): Section[] {
  const sections: (Section & { lines: string[] })[] = [];
  tokens.forEach((token, at) => {
    const before = tokens[at - 1];
    const lines = sections.at(-1)?.lines ?? [];
    // What a command prints would crowd out the words about it.
    if (token.type === 'fence' && token.info !== 'console')
      lines.push(...token.content.trim().split(/\s*\n\s*/));
    const text = token.type === 'inline' && plainText(token);
    if (!text || before?.type === 'th_open') return;
    if (before?.type === 'heading_open') {
      const level = Number(before.tag[1]);
      const topic = level === 1 ? nameOf(path) : `${nameOf(path)}#${before.attrGet('id')}`;
      sections.push({ topic, heading: text, level, lines: [] });
    } else if (tokens[at - 2]?.type === 'td_close') lines.push(`${lines.pop()} · ${text}`);
    else lines.push(text);
  });
  return sections;
}

/** Makes links lead to topics. The app reaches nothing else, so any other link becomes its text. */
function relink(inline: Token, from: string, pages: ReadonlySet<string>): void {
  let isDead = false;
  for (const token of inline.children!) {
    if (token.type === 'link_close' && isDead) token.tag = 'span';
    if (token.type !== 'link_open') continue;
    const target = targetOf(from, token);
    isDead = !target || !pages.has(target.path);
    if (target && !isDead) {
      token.attrSet('href', `#${nameOf(target.path)}${target.anchor ? `#${target.anchor}` : ''}`);
    } else {
      token.attrs = [['title', target?.path ?? token.attrGet('href')!]];
      token.tag = 'span';
    }
  }
}

/** The width and height of a PNG, or of an SVG whose top element gives them in that order. */
function sizeOf(path: string): [number, number] {
  const file = readFileSync(join(ROOT, path));
  if (path.endsWith('.png')) return [file.readUInt32BE(16), file.readUInt32BE(20)];
  const [, width, height] = /width="(\d+)"\s+height="(\d+)"/.exec(file.toString())!;
  return [Number(width), Number(height)];
}

/** With its size known, an image does not move the text under it as it loads. */
function placeImage(image: Token, from: string): void {
  const { path } = targetOf(from, image)!;
  const [width, height] = sizeOf(path);
  image.attrSet('src', path);
  image.attrSet('width', width);
  image.attrSet('height', height);
}

/** An image's address is its path in the repository. `pages` holds the paths of all the pages. */
export function typeset(
  file: MarkdownFile,
  { title, part }: Entry,
  pages: ReadonlySet<string>,
): Page {
  const { path, tokens } = file;
  const sections = sectionsOf(file);
  tokens.forEach((token, at) => {
    if (token.type === 'heading_open')
      token.attrSet('id', `${nameOf(path)}#${token.attrGet('id')}`);
    if (token.type === 'td_open') {
      const { length } = plainText(tokens[at + 1]!);
      if (length <= SHORT_CELL) token.attrSet('class', 'short');
      if (length > LONG_CELL) token.attrSet('class', 'long');
    }
    if (token.type !== 'inline') return;
    relink(token, path, pages);
    for (const child of token.children!) if (child.type === 'image') placeImage(child, path);
  });
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return { name: nameOf(path), title, part, html, sections };
}

export function manualPages(): Page[] {
  const listed = contents();
  const paths = new Set(listed.map(({ path }) => path));
  return listed.map((entry) => typeset(readMarkdown(entry.path), entry, paths));
}
