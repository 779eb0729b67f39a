import type { Box } from './layout';

/** The direction in which a diagram's states follow one another. */
export type Flow = 'down' | 'right';

/** A straight piece of an arrow, which runs with the flow or against it at `side` across it. */
export interface Stop {
  readonly side: number;
  readonly from: number;
  readonly to: number;
}

const HEAD = { length: 8, half: 4 };
const PORT = { gap: 18, inset: 12 };
const LOOP = { reach: 30, half: 9, inset: 21 };

const pointAt = (along: number, side: number, flow: Flow) =>
  flow === 'down' ? `${side} ${along}` : `${along} ${side}`;

/** An SVG path, which stops short of its end by the length of an arrowhead. */
export function curveThrough(stops: readonly Stop[], flow: Flow): string {
  const at = (along: number, side: number) => pointAt(along, side, flow);
  const [first] = stops;
  const short = Math.sign(stops.at(-1)!.to - first!.from) * HEAD.length;
  const curves = stops.slice(1).map(({ side, from, to }, index) => {
    const before = stops[index]!;
    const lead = index === stops.length - 2 ? short : 0;
    // A long way sideways needs a longer pull, or its corners would be sharp.
    const pull = (from - lead - before.to) * Math.min(1, 0.5 + Math.abs(side - before.side) / 300);
    return `C${at(before.to + pull, before.side)} ${at(from - lead - pull, side)} ${at(from - lead, side)}L${at(to - lead, side)}`;
  });
  return `M${at(first!.from, first!.side)}L${at(first!.to, first!.side)}${curves.join('')}`;
}

/** An arrowhead with its tip here. `way` is 1 with the flow, and -1 against it. */
export function headAt(along: number, side: number, way: 1 | -1, flow: Flow): string {
  const base = (offset: number) => pointAt(along - way * HEAD.length, side + offset, flow);
  return `M${pointAt(along, side, flow)}L${base(-HEAD.half)}L${base(HEAD.half)}Z`;
}

/** An arrow out of a card and back into it, on a side that no other arrow meets. */
export function loopOn({ x, y, width, height }: Box, flow: Flow) {
  const turned = flow === 'down' ? 'right' : 'down';
  const [edge, middle] =
    flow === 'down'
      ? [x + width, y + height - LOOP.inset]
      : [y + height, x + width - 2 * LOOP.inset];
  const at = (out: number, side: 1 | -1) => pointAt(edge + out, middle + side * LOOP.half, turned);
  return {
    line: `M${at(0, -1)}L${at(HEAD.length, -1)}C${at(LOOP.reach - 4, -1)} ${at(LOOP.reach - 4, 1)} ${at(HEAD.length, 1)}`,
    head: headAt(edge, middle + LOOP.half, -1, turned),
  };
}

/** Places on a card's side, each as near to the wanted one as leaves a gap between them. */
export function spread(wanted: readonly number[], start: number, length: number): number[] {
  const [low, high] = [start + PORT.inset, start + length - PORT.inset];
  const gap = Math.min(PORT.gap, (high - low) / Math.max(1, wanted.length - 1));
  const order = [...wanted.keys()].sort((a, b) => wanted[a]! - wanted[b]!);
  const places: number[] = [];
  let least = low;
  order.forEach((at, rank) => {
    const most = high - (order.length - 1 - rank) * gap;
    places[at] = Math.min(most, Math.max(least, wanted[at]!));
    least = places[at] + gap;
  });
  return places;
}

/** The box that an arrow key leads to from another: the nearest that way, and least off to a side. */
export function neighbour<T extends { readonly box: Box }>(
  items: readonly T[],
  from: Box,
  [right, down]: readonly [number, number],
): T | undefined {
  const costs = items.map(({ box }) => {
    const dx = box.x + box.width / 2 - from.x - from.width / 2;
    const dy = box.y + box.height / 2 - from.y - from.height / 2;
    const ahead = dx * right + dy * down;
    return ahead > 1 ? ahead + 2 * Math.abs(dx * down + dy * right) : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? undefined : items[costs.indexOf(least)];
}
