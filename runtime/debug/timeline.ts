import type { NodeInfo } from '../engine/template';
import { placeOf, refOf } from './atlas';
import { writeWords } from './explain/words';
import { plainText, type Bar, type Mark, type Timeline } from './protocol';
import type { Snapshot } from './snapshot';

/** Whatever the span, it is told in this many columns: one mark of a kind, one short bar, to each. */
const COLUMNS = 160;
const MOST_LANES = 4;

/** The watched agent's tasks, aborts, writes and events in the steps after `from`, up to `to`. */
export function timelineOf(snapshot: Snapshot, from: number, to: number): Timeline {
  const { record } = snapshot;
  const column = (to - from) / COLUMNS;
  const bars = barsOf(snapshot, from, Math.min(to, record.to), column);
  const marks: Mark[] = [];
  const taken = { abort: -1, write: -1, event: -1 };
  for (let index = record.startOf(from + 1), end = record.startOf(to + 1); index < end; index++) {
    const { at, is } = record.entries[index]!;
    const kind = is.event;
    if (kind !== 'abort' && kind !== 'event' && (kind !== 'write' || is.role !== 'key')) continue;
    // Columns are counted from the start of the run, so marks hold still as the window moves.
    if (taken[kind] === Math.floor(at / column)) continue;
    taken[kind] = Math.floor(at / column);
    const moment = kind === 'abort' ? record.afterAbort(index) : record.momentOf(index);
    const tell = () => markText(snapshot, index);
    marks.push({ kind, moment, text: kind === 'write' ? record.wordsFor(index, tell) : tell() });
  }
  return { from, to, recorded: [record.from, record.to], bars, marks };
}

function markText(snapshot: Snapshot, index: number): string {
  const { atlas, record } = snapshot;
  const { is } = record.entries[index]!;
  if (is.event === 'event') return `Event ${is.name}`;
  if (is.event !== 'abort') return plainText(writeWords(snapshot, index));
  const branch = atlas.nodeOf(is.node);
  return `${atlas.titleOf(branch ? atlas.cardOf(branch) : is.node)} aborted`;
}

function barsOf(snapshot: Snapshot, from: number, to: number, column: number): Bar[] {
  const { atlas, record, running, count } = snapshot;
  // What ran when the window opens: what runs at the moment on show, with the events between undone.
  const open = new Map([...running].filter(([, info]) => atlas.isWork(info)));
  const first = Math.min(record.startOf(from + 1), count);
  for (let index = count - 1; index >= first; index--) {
    const { is } = record.entries[index]!;
    if (is.event === 'enter') open.delete(placeOf(is.node));
    else if (is.event === 'exit' && atlas.isWork(is.node)) open.set(placeOf(is.node), is.node);
  }

  const bars: Bar[] = [];
  const start = Math.max(from, record.from);
  const lanes: ({ info: NodeInfo; from: number } | undefined)[] = [...open.values()].map((info) => {
    return { info, from: start };
  });
  const lastShort: number[] = [];
  function close(lane: number, end: number, status: Bar['status']): void {
    const { info, from: begun } = lanes[lane]!;
    lanes[lane] = undefined;
    if (lane >= MOST_LANES) return;
    if (end - begun < column && status !== 'running') {
      if (lastShort[lane] === Math.floor(end / column)) return;
      lastShort[lane] = Math.floor(end / column);
    }
    bars.push({
      node: refOf(info),
      title: atlas.titleOf(info),
      lane,
      from: begun,
      to: end,
      status,
    });
  }

  for (let index = first, end = record.startOf(to + 1); index < end; index++) {
    const { at, is } = record.entries[index]!;
    if (is.event === 'enter' && atlas.isWork(is.node)) {
      const free = lanes.indexOf(undefined);
      lanes[free < 0 ? lanes.length : free] = { info: is.node, from: at };
    } else if (is.event === 'exit' && atlas.isWork(is.node)) {
      const lane = lanes.findIndex((each) => each && placeOf(each.info) === placeOf(is.node));
      if (lane >= 0) close(lane, at, is.status);
    }
  }
  lanes.forEach((each, lane) => each && close(lane, to, 'running'));
  return bars;
}
