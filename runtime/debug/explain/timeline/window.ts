import type { Reports, Status, Steps } from '../../protocol';
import { TIME_SLACK, type StepTimes } from '../../record/step-times';

/** Whatever its span, a window is told in this many columns, which bounds the size of a report. */
const COLUMNS = 160;
/** The ticks are the first of these spacings, in seconds, of which few enough fit. */
const TICK_SECONDS = [0.25, 1, 5, 15, 60];
const MOST_TICKS = 10;

/** The steps in a column. Count columns from the start of the run, so that they hold still as the window moves. */
export const columnOf = ({ from, to }: Steps) => Math.max(1, (to - from) / COLUMNS);

/** The part of a run that the timeline shows. It follows play, and otherwise holds still while the moment is inside it. */
export class TimelineWindow {
  private steps: Steps = { from: 0, to: 0 };
  private span = 0;

  around({ at, end, playing }: Status, times: StepTimes, span: number): Steps {
    if (span === this.span && at >= this.steps.from && at <= this.steps.to) return this.steps;
    const shifted = (step: number, seconds: number) =>
      Math.round(times.stepAt(times.timeOf(step) + seconds));
    const last = Math.max(at, Math.min(end, playing ? at : shifted(at, span / 2)));
    const from = Math.max(0, Math.min(at, shifted(last, -span)));
    this.span = span;
    return (this.steps = { from, to: Math.max(from + 1, from > 0 ? last : shifted(0, span)) });
  }
}

export function ticksOf(times: StepTimes, { from, to }: Steps): Reports['ticks'] {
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
