import type { NodeInfo } from '../../engine/template';
import { placeOf, refOf } from '../record/node-index';
import { writeWords } from './words';
import { plainText, type Bar, type Mark, type Reports, type Timeline } from '../protocol';
import { TIME_SLACK, type StepTimes } from '../record/step-times';
import type { Snapshot } from './snapshot';

/** Whatever the span, it is told in this many columns: one mark of a kind, one short bar, to each. */
const COLUMNS = 160;
const MOST_LANES = 4;
/** The ticks are the first of these spacings, in seconds, of which few enough fit. */
const TICK_SECONDS = [0.25, 1, 5, 15, 60];
const MOST_TICKS = 10;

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

export function ticksOf(times: StepTimes, from: number, to: number): Reports['ticks'] {
  const [start, end] = [times.timeOf(from), times.timeOf(to)];
  const isSparse = (seconds: number) => (end - start) / seconds <= MOST_TICKS + TIME_SLACK;
  const spacing = TICK_SECONDS.find(isSparse) ?? 60 * Math.ceil((end - start) / 60 / MOST_TICKS);
  const first = Math.ceil(start / spacing - TIME_SLACK);
  // A tick too near the end would have no room for its label.
  const length = Math.ceil(end / spacing - 0.4) - first;
  return Array.from({ length }, (_, index) => {
    const time = (first + index) * spacing;
    return [Math.round(times.stepAt(time)), time];
  });
}

function markText(snapshot: Snapshot, index: number): string {
  const { nodes, record } = snapshot;
  const { is } = record.entries[index]!;
  if (is.event === 'event') return `Event ${is.name}`;
  if (is.event !== 'abort') return plainText(writeWords(snapshot, index));
  const branch = nodes.nodeOf(is.node);
  return `${nodes.titleOf(branch ? nodes.cardOf(branch) : is.node)} aborted`;
}

function barsOf(snapshot: Snapshot, from: number, to: number, column: number): Bar[] {
  const { nodes, record, running, count, times } = snapshot;
  // What ran when the window opens: what runs at the moment on show, with the events between undone.
  const open = new Map([...running].filter(([, info]) => nodes.isWork(info)));
  const first = Math.min(record.startOf(from + 1), count);
  for (let index = count - 1; index >= first; index--) {
    const { is } = record.entries[index]!;
    if (is.event === 'enter') open.delete(placeOf(is.node));
    else if (is.event === 'exit' && nodes.isWork(is.node)) open.set(placeOf(is.node), is.node);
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
      title: nodes.titleOf(info),
      lane,
      from: begun,
      to: end,
      seconds: times.timeOf(end) - times.timeOf(begun),
      status,
    });
  }

  for (let index = first, end = record.startOf(to + 1); index < end; index++) {
    const { at, is } = record.entries[index]!;
    if (is.event === 'enter' && nodes.isWork(is.node)) {
      const free = lanes.indexOf(undefined);
      lanes[free < 0 ? lanes.length : free] = { info: is.node, from: at };
    } else if (is.event === 'exit' && nodes.isWork(is.node)) {
      const lane = lanes.findIndex((each) => each && placeOf(each.info) === placeOf(is.node));
      if (lane >= 0) close(lane, at, is.status);
    }
  }
  lanes.forEach((each, lane) => each && close(lane, to, 'running'));
  return bars;
}
