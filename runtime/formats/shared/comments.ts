import { COMMENT, COMMENT_PARTS, type Element } from './element';

/** An element's comment, divided where its source had several in a row. */
export function commentsOn({ attrs }: Element): string[] {
  const paragraphs = attrs.get(COMMENT)?.split('\n\n') ?? [];
  const counts = attrs.get(COMMENT_PARTS)?.split(' ') ?? [];
  let taken = 0;
  const parts = counts.map((count) => paragraphs.slice(taken, (taken += Number(count) || 1)));
  return [...parts, paragraphs.slice(taken)].map((it) => it.join('\n\n')).filter(Boolean);
}

/** Adds XML comments to those that an element has, and notes where each ends. */
export function addComments(owner: Element, comments: readonly string[]): void {
  const { attrs } = owner;
  const all = [...commentsOn(owner), ...comments].filter(Boolean);
  if (all.length > 0) attrs.set(COMMENT, all.join('\n\n'));
  if (all.length < 2) return;
  const counts = all.slice(0, -1).map((comment) => comment.split('\n\n').length);
  attrs.set(COMMENT_PARTS, counts.join(' '));
}
