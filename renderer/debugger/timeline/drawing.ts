import type { Bar, Mark, Moment, PlotPoint, Steps } from '../../../runtime/debug/protocol';

const OUTCOMES: Record<Bar['status'], string> = {
  running: 'ran',
  success: 'succeeded',
  failure: 'failed',
  aborted: 'aborted',
  refused: 'refused',
};

/** A name is drawn only where it has this share of the timeline's width. */
const NAMED_SHARE = 0.035;

const percent = (share: number) => `${(100 * share).toFixed(3)}%`;

export const placeIn = (window: Steps, at: number) =>
  percent((at - window.from) / (window.to - window.from));

export function boxIn(window: Steps, { from, to }: Steps) {
  return { left: placeIn(window, from), width: percent((to - from) / (window.to - window.from)) };
}

export const hasRoom = (window: Steps, { from, to }: Steps) =>
  (to - from) / (window.to - window.from) > NAMED_SHARE;

const partsText = (parts: NonNullable<Bar['parts']>) =>
  parts.map(({ title, status, count }) => {
    return `${title} ${OUTCOMES[status]}${count > 1 ? ` ×${count.toLocaleString('en')}` : ''}`;
  });

export const barLabel = ({ title, parts }: Bar) => (parts ? partsText(parts).join(', ') : title);

export function barText({ title, status, seconds, parts }: Bar): string {
  const length = `${seconds.toFixed(2)} s`;
  if (parts) return [`In ${length}:`, ...partsText(parts)].join('\n');
  return `${title}, ${OUTCOMES[status]}${seconds > 0 ? `, ${length}` : ' at once'}`;
}

export const markText = ({ text, count }: Mark) =>
  count > 1 ? `${text}\nand ${(count - 1).toLocaleString('en')} more close by` : text;

/** What goes on after this step or, failing that, what ended with it. */
export function barsAt(bars: readonly Bar[], at: number): Bar[] {
  const ended = bars.filter(({ to }) => to === at);
  const within = bars.filter(({ from, to }) => from <= at && at < to);
  const going = within.length > 0 ? within : ended.filter(({ status }) => status === 'running');
  return going.length > 0 ? going : ended;
}

/** The nearest of these stops before or after a moment. The end of a step comes after its events. */
export function nextStop<Stop extends { readonly moment: Moment }>(
  stops: readonly Stop[],
  now: Moment,
  direction: 1 | -1,
): Stop | undefined {
  const eventOf = ({ event }: Moment) => event ?? Number.MAX_SAFE_INTEGER;
  const order = (a: Moment, b: Moment) => direction * (a.at - b.at || eventOf(a) - eventOf(b));
  return stops
    .filter(({ moment }) => order(moment, now) > 0)
    .sort((a, b) => order(a.moment, b.moment))[0];
}

export function rangeOf(lines: readonly (readonly PlotPoint[])[]): [number, number] | undefined {
  const values = lines.flatMap((points) => points.flatMap(([, value]) => value ?? []));
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : undefined;
}

/** An SVG path in a box of 100 by 100. A value holds until the next one, so the line has steps and no slopes. */
export function pathOf(window: Steps, points: readonly PlotPoint[], [low, high]: [number, number]) {
  const parts = points.map(([at, value], index) => {
    const x = ((100 * (at - window.from)) / (window.to - window.from)).toFixed(2);
    const goesOn = typeof points[index - 1]?.[1] === 'number';
    if (value === null) return goesOn ? `H${x}` : '';
    const y = (high > low ? (100 * (high - value)) / (high - low) : 50).toFixed(1);
    return goesOn ? `H${x}V${y}` : `M${x} ${y}`;
  });
  return parts.join('');
}
