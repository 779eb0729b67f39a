import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import MarkdownIt, { type Token } from 'markdown-it';
import { anchorOf } from '../../renderer/shell/help-topics';

// The build bundles this file into its own settings, so its folder says nothing.
export const ROOT = process.cwd();

export const markdown = new MarkdownIt({ typographer: true }).disable('replacements');

export interface MarkdownFile {
  /** From the top of the repository. */
  readonly path: string;
  /** Each heading's opening token has its anchor as `id`. */
  readonly tokens: Token[];
}

export function plainText(inline: Token): string {
  const textOf = ({ type, content }: Token) =>
    type === 'softbreak' ? ' ' : type === 'image' ? '' : content;
  return inline.children!.map(textOf).join('');
}

export function parseMarkdown(path: string, text: string): MarkdownFile {
  // Comments are for those who edit the file. Any other HTML shows as text.
  const uncommented = text.replace(/^<!--.*?-->/gms, (comment) => comment.replace(/./g, ''));
  const tokens = markdown.parse(uncommented, {});
  const counts = new Map<string, number>();
  tokens.forEach((token, at) => {
    if (token.type !== 'heading_open') return;
    const anchor = anchorOf(plainText(tokens[at + 1]!));
    const before = counts.get(anchor) ?? 0;
    counts.set(anchor, before + 1);
    token.attrSet('id', before > 0 ? `${anchor}-${before}` : anchor);
  });
  return { path, tokens };
}

export const readMarkdown = (path: string) =>
  parseMarkdown(path, readFileSync(join(ROOT, path), 'utf8'));

export const docPaths = () =>
  readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);

/** Where a link or an image leads. Nothing if that is outside the repository. */
export function targetOf(from: string, token: Token) {
  const address = String(token.attrGet(token.type === 'image' ? 'src' : 'href'));
  if (/^[a-z]+:/.test(address)) return undefined;
  const [file, anchor] = decodeURI(address).split('#');
  return { path: file ? posix.join(posix.dirname(from), file) : from, anchor };
}

/** A page as the contents list it. `part` is the heading above it, which names its readers. */
export interface Entry {
  readonly path: string;
  readonly title: string;
  readonly part: string;
}

/** The manual's pages, in order: the first column of the tables under "Manual" in the README. */
export function contents(): Entry[] {
  const { path, tokens } = readMarkdown('README.md');
  const start = tokens.findIndex((token) => token.attrGet('id') === 'manual');
  const end = tokens.findIndex(({ tag, nesting }, at) => at > start && tag === 'h2' && nesting > 0);
  const section = tokens.slice(start, end < 0 ? undefined : end);
  let part = '';
  return section.flatMap((token, at) => {
    if (section[at - 1]?.type === 'heading_open') part = plainText(token);
    const link = section[at - 2]?.type === 'tr_open' ? token.children?.[0] : undefined;
    const target = link?.type === 'link_open' && targetOf(path, link);
    return target ? [{ path: target.path, title: plainText(token), part }] : [];
  });
}

/** A fenced block's opening line gives its language, and then the file that it quotes, if any. */
export function fenceOf({ info, content }: Token) {
  const [language = '', quotes] = info.trim().split(/\s+/);
  return { language, quotes, code: content };
}
