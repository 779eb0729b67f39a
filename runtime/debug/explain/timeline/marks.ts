import { plainText, type Mark } from '../../protocol';
import { refOf, type NodeIndex } from '../../record/node-index';
import { abortMoment } from '../abort-moment';
import type { Snapshot } from '../snapshot';
import { writeWords } from '../words';
import type { Excerpt } from './excerpt';

/** The columns that a mark of each kind takes up. It stands for the others of its kind in them. */
const WIDTHS = { abort: 3, event: 2, write: 1 };

/** Aborts and, for the watched agent, which has a `snapshot`, events and writes. */
export function marksOf(
  nodes: NodeIndex,
  { record, first, end }: Excerpt,
  column: number,
  snapshot: Snapshot | undefined,
): Mark[] {
  const found: { kind: Mark['kind']; index: number; place: number; count: number }[] = [];
  const latest: Partial<Record<Mark['kind'], (typeof found)[number]>> = {};
  for (let index = first; index < end; index++) {
    const { at, is } = record.entries[index]!;
    const kind = is.event;
    if (kind !== 'abort' && kind !== 'event' && (kind !== 'write' || is.role !== 'key')) continue;
    if (kind !== 'abort' && !snapshot) continue;
    // Where steps are wider than columns, each step has room for its own.
    const place = Math.floor(at / (column > 1 ? column * WIDTHS[kind] : 1));
    const last = latest[kind];
    if (last?.place === place) last.count++;
    else found.push((latest[kind] = { kind, index, place, count: 1 }));
  }

  return found.map(({ kind, index, count }): Mark => {
    const { is } = record.entries[index]!;
    if (is.event === 'abort') {
      const branch = nodes.nodeOf(is.node);
      const card = branch ? nodes.cardOf(branch) : is.node;
      const text = `${nodes.titleOf(card)} aborted`;
      return { kind, count, text, moment: abortMoment(record, index), node: refOf(card) };
    }
    const text =
      is.event === 'event'
        ? `Event ${is.name}`
        : plainText(record.wordsFor(index, () => writeWords({ ...snapshot!, record }, index)));
    return { kind, count, text, moment: record.momentOf(index) };
  });
}
