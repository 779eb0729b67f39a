import {
  Graph,
  layout,
  type EdgeLabel,
  type GraphLabel,
  type NodeLabel,
  type Point,
} from '@dagrejs/dagre';
import type { GraphFile } from '../../runtime/project/index/graph';

export const CARD = { width: 176, height: 40 } as const;
const [COLUMN_GAP, ROW_GAP, LANE_GAP, MARGIN] = [56, 12, 2, 28];

export interface Card {
  readonly file: GraphFile;
  readonly x: number;
  readonly y: number;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  /** An SVG path. */
  readonly line: string;
  /** It closes a cycle. */
  readonly isBack: boolean;
}

export interface Drawing {
  readonly cards: readonly Card[];
  readonly arrows: readonly Arrow[];
  readonly width: number;
  readonly height: number;
}

/** Puts users left of what they use. Cards come in reading order: column by column, from the top. */
export function draw(files: readonly GraphFile[]): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({
    rankdir: 'LR',
    ranksep: COLUMN_GAP,
    nodesep: ROW_GAP,
    edgesep: LANE_GAP,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  const ids = new Map(files.map(({ path }, index) => [path, String(index)]));
  const links = files.flatMap(({ path: from, uses }) =>
    uses
      .filter((to) => ids.has(to))
      .map((to) => ({ from, to, v: ids.get(from)!, w: ids.get(to)! })),
  );
  for (const id of ids.values()) graph.setNode(id, { ...CARD });
  for (const { v, w } of links) if (v !== w) graph.setEdge(v, w, {});
  layout(graph);

  const middleOf = (id: string) => graph.node(id) as Point;
  const cards = files.map((file) => {
    const { x, y } = middleOf(ids.get(file.path)!);
    return { file, x: x - CARD.width / 2, y: Math.round(y) - CARD.height / 2 };
  });
  const columns = new Set(cards.map(({ x }) => x + CARD.width / 2));
  const arrows = links.map(({ from, to, v, w }) => {
    const [start, end] = [middleOf(v), middleOf(w)];
    if (end.x <= start.x) return { from, to, isBack: true, line: arcOver(start, end) };
    const lanes = graph
      .edge(v, w)
      .points!.filter(({ x }) => columns.has(x) && x > start.x && x < end.x);
    return { from, to, isBack: false, line: curveThrough([start, ...lanes, end]) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { cards: cards.sort((a, b) => a.x - b.x || a.y - b.y), arrows, width, height };
}

/** From the top of one card to the top of another, given their middles. */
function arcOver(start: Point, end: Point): string {
  const [x1, x2] = [start.x + 12, end.x - 12];
  const [y1, y2] = [start.y - CARD.height / 2, end.y - CARD.height / 2];
  return `M${x1} ${y1}C${x1} ${y1 - 24} ${x2} ${y2 - 24} ${x2} ${y2}`;
}

/** Runs level through each column, where a lane is free, and bends only in the gaps. */
function curveThrough(middles: readonly Point[]): string {
  const half = CARD.width / 2;
  const curves = middles.slice(1).map(({ x, y }, at) => {
    const [left, bend] = [x - half, x - half - COLUMN_GAP / 2];
    const isLast = at === middles.length - 2;
    return `C${bend} ${middles[at]!.y} ${bend} ${y} ${left - 6} ${y}H${isLast ? left - 1 : x + half}`;
  });
  return `M${middles[0]!.x + half} ${middles[0]!.y}${curves.join('')}`;
}
