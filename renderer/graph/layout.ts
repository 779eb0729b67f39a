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
/** An arrow that closes a cycle meets a card this far from its middle, clear of the other arrows. */
const BACK_DROP = 11;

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
  // Given the links last to first, dagre tends to keep a column's files in the order of their names.
  for (const { v, w } of links.toReversed()) if (v !== w) graph.setEdge(v, w, {});
  layout(graph);

  const middleOf = (id: string) => graph.node(id) as Point;
  const cards = files.map((file) => {
    const { x, y } = middleOf(ids.get(file.path)!);
    return { file, x: x - CARD.width / 2, y: Math.round(y) - CARD.height / 2 };
  });
  const columns = new Set(cards.map(({ x }) => x + CARD.width / 2));
  const arrows = links.map(({ from, to, v, w }) => {
    const [start, end] = [middleOf(v), middleOf(w)];
    if (v === w) return { from, to, isBack: true, line: loopAt(start) };
    const isBack = end.x < start.x;
    const lanes = graph
      .edge(v, w)
      .points!.filter(({ x }) => columns.has(x) && x !== start.x && x !== end.x);
    const onCard = ({ x, y }: Point) => ({ x, y: isBack ? y + BACK_DROP : y });
    return { from, to, isBack, line: curveThrough([onCard(start), ...lanes, onCard(end)]) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { cards: cards.sort((a, b) => a.x - b.x || a.y - b.y), arrows, width, height };
}

/** Out of a card's right side and back into it, given the card's middle. */
function loopAt({ x, y }: Point): string {
  const [side, far] = [x + CARD.width / 2, x + CARD.width / 2 + MARGIN];
  return `M${side} ${y - BACK_DROP}C${far} ${y - BACK_DROP} ${far} ${y + BACK_DROP} ${side + 6} ${y + BACK_DROP}h-5`;
}

/** Runs level through each column, where a lane is free, and bends only in the gaps. */
function curveThrough(middles: readonly Point[]): string {
  const way = Math.sign(middles[1]!.x - middles[0]!.x);
  const half = (way * CARD.width) / 2;
  const curves = middles.slice(1).map(({ x, y }, at) => {
    const [side, bend] = [x - half, x - half - (way * COLUMN_GAP) / 2];
    const isLast = at === middles.length - 2;
    return `C${bend} ${middles[at]!.y} ${bend} ${y} ${side - way * 6} ${y}H${isLast ? side - way : x + half}`;
  });
  return `M${middles[0]!.x + half} ${middles[0]!.y}${curves.join('')}`;
}
