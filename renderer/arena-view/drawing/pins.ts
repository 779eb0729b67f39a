import { ROW_LENGTH } from '../../../runtime/arena/frame';
import type { PinnedKey } from '../../../runtime/debug/play/pins';
import type { Point } from '../../../runtime/document/tree';
import type { Palette } from './palette';

/** A pinned key that is drawn as a bar or a colour. */
export type Gauge = Exclude<PinnedKey, { look: 'text' }>;

const BAR = { width: 28, height: 4, gap: 1 };
const DOT = { radius: 4.5, gap: 3 };
const PADDING = 2;

export const gaugesOf = (pins: readonly PinnedKey[]) => pins.filter((pin) => pin.look !== 'text');

/**
 * For each gauge, a colour for each option, or one for its bar. Meters take theirs from the far end
 * of the palette, so that a few keys share none.
 */
export function coloursOf(gauges: readonly Gauge[], { series }: Palette): string[][] {
  let [options, meters] = [0, 0];
  return gauges.map((gauge) =>
    gauge.look === 'option'
      ? gauge.options.map(() => series[options++ % series.length]!)
      : [series.at(-1 - (meters++ % series.length))!],
  );
}

/** Draws gauges in pixels: over each agent a plate with a dot for each enum, and then its bars. */
export class GaugePainter {
  private readonly colours: string[][];

  constructor(
    private readonly gauges: readonly Gauge[],
    private readonly palette: Palette,
  ) {
    this.colours = coloursOf(gauges, palette);
  }

  /** The colour of a row's option of the first enum, for a crowd in which plates would hide all. */
  tintAt(row: number): string | undefined {
    const first = this.gauges.findIndex(({ look }) => look === 'option');
    return first < 0 ? undefined : this.colours[first]![this.numberAt(first, row)];
  }

  /** `foot` is the middle of the plate's bottom edge. Answers its height, which is 0 with nothing to show. */
  draw(context: CanvasRenderingContext2D, row: number, foot: Point): number {
    const set = this.gauges.flatMap((_, at) => (Number.isNaN(this.numberAt(at, row)) ? [] : at));
    if (set.length === 0) return 0;
    const bars = set.filter((at) => this.gauges[at]!.look === 'meter');
    const dots = set.filter((at) => !bars.includes(at));
    const stack = bars.length * (BAR.height + BAR.gap) - BAR.gap;
    const pitch = 2 * DOT.radius + DOT.gap;
    const width = dots.length * pitch + (bars.length > 0 ? BAR.width : -DOT.gap);
    const height = Math.max(stack, dots.length > 0 ? 2 * DOT.radius : 0);
    const [left, top] = [Math.round(foot[0] - width / 2), Math.round(foot[1] - PADDING - height)];

    function box(colour: string, x: number, y: number, across: number, down: number, round = 2) {
      context.beginPath();
      context.roundRect(x, y, across, down, round);
      context.fillStyle = colour;
      context.fill();
    }
    const [outerWidth, outerHeight] = [width + 2 * PADDING, height + 2 * PADDING];
    box(this.palette.plate, left - PADDING, top - PADDING, outerWidth, outerHeight, 6);
    dots.forEach((at, place) => {
      const [colour, size] = [this.colours[at]![this.numberAt(at, row)]!, 2 * DOT.radius];
      box(colour, left + place * pitch, top + (height - size) / 2, size, size, DOT.radius);
    });
    bars.forEach((at, place) => {
      const x = left + dots.length * pitch;
      const y = top + Math.floor((height - stack) / 2) + place * (BAR.height + BAR.gap);
      box(this.palette.edge, x, y, BAR.width, BAR.height);
      box(this.colours[at]![0]!, x, y, BAR.width * this.numberAt(at, row), BAR.height);
    });
    return outerHeight;
  }

  private numberAt(gauge: number, row: number): number {
    return this.gauges[gauge]!.numbers[row / ROW_LENGTH]!;
  }
}
