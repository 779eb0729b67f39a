import type { NodeInfo } from '../../../engine/template';
import type { Bar, Steps } from '../../protocol';
import type { Recording } from '../../record/recording';

/** One run of one node. It is `running` if it had not ended by `to`. */
export interface Turn extends Steps {
  readonly info: NodeInfo;
  readonly status: Bar['status'];
  readonly hue?: number;
}

/** Turns that are drawn as one bar. */
interface Bunch {
  readonly turns: Turn[];
  readonly from: number;
  to: number;
  status: Bar['status'];
  readonly isBrief: boolean;
}

/** A turn of fewer columns than this has no room for a name. */
const BRIEF_COLUMNS = 3;
const MOST_PARTS = 6;
/** Of the turns in one column, the bar shows the outcome that ranks highest. */
const RANKS: Record<Bar['status'], number> = {
  running: 0,
  refused: 1,
  success: 2,
  aborted: 3,
  failure: 4,
};

/**
 * The bars for one lane's turns, which are in order of time. Brief turns side by side become one bar,
 * so that a failure among successes shows at every zoom, and a long run gives no more bars than a short one.
 */
export function barsOf(
  recording: Pick<Recording, 'nodes' | 'times'>,
  turns: readonly Turn[],
  column: number,
  lane = 0,
): Bar[] {
  const { nodes, times } = recording;
  return joinAlike(byColumn(turns, column), column).map(({ turns, from, to, status }) => {
    const parts = turns.length > 1 ? partsOf(recording, turns) : undefined;
    const { info, hue } = turns[0]!;
    // A state that keeps succeeding is still that state, and green would hide what fails inside it.
    const isSteady = parts?.length === 1 && status === 'success';
    return {
      title: parts?.[0]!.title ?? nodes.titleOf(info),
      lane,
      from,
      to,
      seconds: times.timeOf(to) - times.timeOf(from),
      status,
      ...(parts && { parts }),
      ...(hue !== undefined && (!parts || isSteady) && { hue }),
    };
  });
}

/** Brief turns that begin in one column go together, but one that is wide enough to see takes on no worse outcome. */
function byColumn(turns: readonly Turn[], column: number): Bunch[] {
  const bunches: Bunch[] = [];
  let last: Bunch | undefined;
  for (const turn of turns) {
    const { from, to, status } = turn;
    const goesOn = status === 'running' && turn === turns.at(-1);
    const isBrief = to - from < BRIEF_COLUMNS * column && !goesOn;
    const fits =
      isBrief &&
      last?.isBrief &&
      Math.floor(from / column) === Math.floor(last.from / column) &&
      (to - from < column || RANKS[status] >= RANKS[last.status]);
    if (last && fits) {
      last.turns.push(turn);
      last.to = to;
      if (RANKS[status] > RANKS[last.status]) last.status = status;
    } else bunches.push((last = { turns: [turn], from, to, status, isBrief }));
  }
  return bunches;
}

function joinAlike(bunches: readonly Bunch[], column: number): Bunch[] {
  const joined: Bunch[] = [];
  for (const bunch of bunches) {
    const last = joined.at(-1);
    const isAlike = bunch.isBrief && last?.isBrief && last.status === bunch.status;
    if (isAlike && bunch.from - last.to <= column) {
      for (const turn of bunch.turns) last.turns.push(turn);
      last.to = bunch.to;
    } else joined.push(bunch);
  }
  return joined;
}

/** The worst outcome first, and within it the most frequent. */
function partsOf({ nodes }: Pick<Recording, 'nodes'>, turns: readonly Turn[]) {
  const byTitle = new Map<string, Partial<Record<Bar['status'], number>>>();
  for (const { info, status } of turns) {
    const title = nodes.titleOf(info);
    let counts = byTitle.get(title);
    if (!counts) byTitle.set(title, (counts = {}));
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return [...byTitle]
    .flatMap(([title, counts]) =>
      Object.entries(counts).map(([status, count]) => {
        return { title, status: status as Bar['status'], count };
      }),
    )
    .sort((a, b) => RANKS[b.status] - RANKS[a.status] || b.count - a.count)
    .slice(0, MOST_PARTS);
}
