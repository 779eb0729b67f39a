import { commentsOn } from './comments';
import { realAttrs, TEXT, TYPED_BREAKS, type Element } from './element';

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string, pattern: RegExp) =>
  text.replace(pattern, (char) => NAMED[char] ?? `&#${char.codePointAt(0)};`);

/** XML has no way at all to hold most control characters, or half of a surrogate pair. */
const FORBIDDEN = /(?![\t\n\r\x7f-\x9f])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

export const fitsXml = (text: string) => text.search(FORBIDDEN) < 0;

export const isXmlName = (name: string) => /^[\p{L}_:][\p{L}\p{M}\p{N}_:.-]*$/u.test(name);

export function writeXml(top: Element, indentation: string): string {
  const lines: string[] = [];

  function comment(text: string, indent: string): void {
    const rows = text
      .replace(FORBIDDEN, '')
      .replace(/-(?=-)/g, '- ')
      .split(/\r?\n/);
    const inner = rows.map((row) => row && indent + indentation + row).join('\n');
    lines.push(`${indent}<!--${rows.length > 1 ? `\n${inner}\n${indent}` : ` ${rows[0]} `}-->`);
  }

  function write(each: Element, indent: string): void {
    const { tag, attrs, children } = each;
    for (const text of commentsOn(each)) comment(text, indent);
    const typed = attrs.get(TYPED_BREAKS)?.split(' ');
    const pairs = realAttrs(each).map(([name, value]) => {
      const pattern = typed?.includes(name) ? /[&<>"\r]/g : /[&<>"\r\n\t]/g;
      return ` ${name}="${escaped(value, pattern)}"`;
    });
    const start = `${indent}<${tag}${pairs.join('')}`;
    const text = escaped(attrs.get(TEXT) ?? '', /[&<>\r]/g);
    if (children.length === 0) {
      lines.push(text ? `${start}>${text}</${tag}>` : `${start}/>`);
      return;
    }
    lines.push(`${start}>${text.trim()}`);
    for (const child of children) write(child, indent + indentation);
    lines.push(`${indent}</${tag}>`);
  }

  write(top, '');
  return `${lines.join('\n')}\n`;
}

/** On one line, with `#` attributes as they are, and in single quotes, which JSON leaves alone. */
export function snippet(elements: readonly Element[]): string {
  const parts = elements.map(({ tag, attrs, children }) => {
    const pairs = [...attrs].map(([name, value]) => ` ${name}='${escaped(value, /[&'\p{Cc}]/gu)}'`);
    return `<${tag}${pairs.join('')}${children.length > 0 ? `>${snippet(children)}</${tag}>` : '/>'}`;
  });
  return parts.join('');
}
