import type { TreeDocument } from '../../document/tree';
import type { Guides } from '../../nodes/guide';
import { transitionWords } from '../layout/arrows';
import { childCards, type Card } from '../layout/cards';
import type { Part } from '../layout/face';
import { unplacedScene } from '../layout/scene';
import { printable } from './plain';

/** What Markdown, or GitHub's kind of it, would read as syntax within a line. */
const SYNTAX =
  /[\\`*[\]<~|#$@]|(?<![\p{L}\d])_|_(?![\p{L}\d])|&(?=#|\w+;)|:(?=\/\/|[\w+-]+:)|(?<=www)\./giu;

/** Text on one line, which reads as it was typed. */
function escaped(text: string, between = ' '): string {
  const lines = printable(text).replaceAll('\u00a0', ' ').split('\n');
  const trimmed = lines.map((line) => line.trim()).filter(Boolean);
  return trimmed.join(between).replace(SYNTAX, '\\$&');
}

/** A tree as nested lists, numbered where the order counts. */
export function markdownOf(name: string, tree: TreeDocument, guides: Guides): string {
  const { cards } = unplacedScene(tree, guides, undefined, 'whole');
  const lines = [`# ${escaped(name)}`];
  const section = (...start: string[]) => lines.push('', ...start);

  function list(card: Card, indent: string) {
    const { body, parts, arrows } = card.face;
    const marker = card.order > 0 ? `${card.order}. ` : '- ';
    const inner = indent + ' '.repeat(marker.length);
    const children = childCards(cards, card);
    lines.push(`${indent}${marker}**${escaped(body.title.text) || '…'}**${detailsOf(body, ': ')}`);
    for (const row of parts.filter((part) => part !== body)) {
      const kind = row.slot === 'services' ? 'Service' : 'Decorator';
      lines.push(`${inner}- ${kind}: ${escaped(row.title.text)}${detailsOf(row, '; ')}`);
    }
    for (const arrow of arrows.toSorted((a, b) => a.order - b.order)) {
      lines.push(`${inner}- Transition: ${escaped(transitionWords(arrow, children))}`);
    }
    for (const child of children) list(child, inner);
  }

  if (tree.comment) section(`Comment: ${escaped(tree.comment)}`);
  section();
  if (cards[0]!.end > 1) list(cards[1]!, '');
  else lines.push('Nothing is linked to the Root.');

  const loose = cards.filter((card) => card.node && card.parent < 0);
  if (loose.length > 0) section('## Not linked to the Root', '');
  for (const top of loose) list(top, '');
  if (tree.notes.length > 0) section('## On the canvas', '');
  for (const { text } of tree.notes) lines.push(`- Comment: ${escaped(text)}`);
  return `${lines.join('\n')}\n`;
}

function detailsOf({ summary, comment, disabled }: Part, lead: string): string {
  const [said, remark] = [escaped(summary.text, '; '), escaped(comment.text)];
  return `${said && lead + said}${disabled ? ' (disabled)' : ''}${remark && ` — _${remark}_`}`;
}
