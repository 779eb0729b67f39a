import { Graph, layout } from '@dagrejs/dagre';
import type { EdgeLabel, GraphLabel, NodeLabel, Point } from '@dagrejs/dagre';
import { ANY_STATE, type Machine, type State, type Way } from './machine';
import { curveThrough, headAt, loopOn, spread, type Flow, type Stop } from './routes';
import { squeeze } from './squeeze';

// Sizes are computed and never measured. Labels are set in a font whose characters are all as wide.
const STATE = { width: 148, mostWidth: 220, height: 48, titleCharacter: 7.6, titleExtra: 64 };
const ANY = { width: 96, height: 28 };
const LABEL = {
  character: 6.6,
  line: 14,
  extraWidth: 34,
  extraHeight: 10,
  inset: 12,
  mostLines: 6,
};
const [RANK_GAP, STATE_GAP, LANE_GAP, MARGIN] = [76, 44, 14, 32];
/** Laying out more transitions than this is too slow to try several ways. */
const MANY_WAYS = 40;

interface Style {
  readonly flow: Flow;
  /** The most characters in a line of a label. */
  readonly columns: number;
  /** With `down`: no two states stand side by side, which makes a narrow drawing. */
  readonly inLine?: boolean;
}

/** The ways to lay a machine out, the preferred one first. */
const STYLES: readonly Style[] = [
  { flow: 'right', columns: 30 },
  { flow: 'down', columns: 30 },
  { flow: 'right', columns: 18 },
  { flow: 'down', columns: 20 },
  { flow: 'down', columns: 20, inLine: true },
  { flow: 'right', columns: 13 },
];

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface Label {
  readonly way: Way;
  readonly lines: readonly string[];
  readonly box: Box;
}

export interface Card {
  /** Nothing for "Any state". */
  readonly state: State | undefined;
  readonly id: string;
  /** The box has room for the labels of the transitions from this state to itself. */
  readonly box: Box;
}

/** All the transitions from one state to another. */
export interface Arrow {
  readonly ways: readonly number[];
  /** SVG paths. */
  readonly line: string;
  readonly head: string;
}

export interface Drawing {
  readonly flow: Flow;
  readonly cards: readonly Card[];
  readonly arrows: readonly Arrow[];
  readonly labels: readonly Label[];
  readonly width: number;
  readonly height: number;
}

/** Breaks at spaces where it can, and cuts off what is too long even so. */
export function wrapped(text: string, columns: number): string[] {
  const lines =
    text.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{1,${columns}}`, 'gu')) ?? [];
  if (lines.length <= LABEL.mostLines) return lines;
  const last = `${lines[LABEL.mostLines - 1]!.slice(0, columns - 1)}…`;
  return [...lines.slice(0, LABEL.mostLines - 1), last];
}

/** Labels one under another, with their size and the way to put them somewhere. */
function stackOf(ways: readonly Way[], columns: number) {
  const rows = ways.map((way) => {
    const lines = wrapped(way.words, columns);
    return { way, lines, height: lines.length * LABEL.line + LABEL.extraHeight };
  });
  const longest = Math.max(0, ...rows.flatMap(({ lines }) => lines.map(({ length }) => length)));
  return {
    width: Math.ceil(longest * LABEL.character) + LABEL.extraWidth,
    height: rows.reduce((sum, { height }) => sum + height, 0),
    placed(x: number, top: number, width: number): Label[] {
      return rows.map(({ way, lines, height }) => {
        top += height;
        return { way, lines, box: { x, y: top - height, width, height } };
      });
    },
  };
}

const boxAround = ({ x, y }: Point, width: number, height: number): Box => {
  return { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
};

/** States follow one another in the machine's own order, so that a new transition moves few of them. */
function draw({ states, ways: all }: Machine, { flow, columns, inLine }: Style): Drawing {
  const ways = all.filter(({ isStray }) => !isStray);
  const ends = [...(ways.some(({ from }) => from === ANY_STATE) ? [undefined] : []), ...states];
  const places = new Map(ends.map((state, at) => [state?.id ?? ANY_STATE, at]));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true }).setGraph({
    rankdir: flow === 'down' ? 'TB' : 'LR',
    ranksep: RANK_GAP,
    nodesep: STATE_GAP,
    edgesep: LANE_GAP,
    marginx: MARGIN,
    marginy: MARGIN,
  });

  const sized = ends.map((state, at) => {
    const id = state?.id ?? ANY_STATE;
    const own = ways.filter(({ from, to }) => from === id && to === id);
    const loops = stackOf(own, columns);
    const named = Math.ceil((state?.title.length ?? 0) * STATE.titleCharacter) + STATE.titleExtra;
    const width = Math.max(STATE.width, Math.min(named, STATE.mostWidth), loops.width);
    const size = state ? { width, height: STATE.height + loops.height } : ANY;
    graph.setNode(String(at), { ...size });
    return { id, state, own, loops, size };
  });
  const between = ways.filter(({ from, to }) => from !== to);
  const pairOf = ({ from, to }: Way) => `${places.get(from)} ${places.get(to)}`;
  const links = [...new Set(between.map(pairOf))].map((name) => {
    const group = between.filter((way) => pairOf(way) === name);
    const [from, to] = [places.get(group[0]!.from)!, places.get(group[0]!.to)!];
    const [first, last] = [Math.min(from, to), Math.max(from, to)];
    const stack = stackOf(group, columns);
    const edge = { v: String(first), w: String(last), name };
    graph.setEdge(edge, {
      width: stack.width,
      height: stack.height,
      labelpos: 'c',
      minlen: inLine ? last - first : 1,
    });
    return { edge, group, stack, first, last, isBack: from > to };
  });
  layout(graph);

  const [along, across] = flow === 'down' ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const [length, breadth] =
    flow === 'down' ? (['height', 'width'] as const) : (['width', 'height'] as const);
  const middles = ends.map((_, at) => graph.node(String(at)) as Point);
  const lanes = links.map(({ edge }) => graph.edge(edge).points!.slice(1, -1));
  const spots = links.map(({ edge }, at) => {
    const label = graph.edge(edge) as Point;
    return lanes[at]!.find((lane) => lane[along] === label[along])!;
  });
  const { width: wide = 0, height = 0 } = graph.graph();
  const pieces = [
    // A card needs room beside it for its loop, or for the first state's arrow.
    ...sized.map(({ size }, at) => ({ middle: middles[at]!, width: size.width + STATE_GAP })),
    ...links.flatMap(({ stack }, arrow) =>
      lanes[arrow]!.map((middle) => ({
        middle,
        arrow,
        width: middle === spots[arrow] ? stack.width : 2 * LABEL.inset,
      })),
    ),
  ];
  const width = inLine ? squeeze(pieces, wide, LANE_GAP) : wide;
  const cards = sized.map(({ id, state, size }, at) => {
    return { id, state, box: boxAround(middles[at]!, size.width, size.height) };
  });

  // An arrow runs straight through each row of states or labels, and bends only between two.
  const reaches = new Map<number, number>();
  const reachAt = (middle: Point) => reaches.get(middle[along]) ?? 0;
  const widen = (middle: Point, size: number) =>
    reaches.set(middle[along], Math.max(reachAt(middle), size / 2));
  sized.forEach(({ size }, at) => widen(middles[at]!, size[length]));
  links.forEach(({ stack }, at) => widen(spots[at]!, stack[length]));

  // A long arrow passes under its label wherever that saves it a bend.
  const sides = links.map(({ stack }, at) =>
    lanes[at]!.map((lane, index, all) => {
      const next = lane === spots[at] && (all[index + 1] ?? lane)[across] - lane[across];
      const slack = Math.max(0, stack[breadth] / 2 - LABEL.inset);
      return lane[across] + Math.max(-slack, Math.min(slack, next || 0));
    }),
  );

  /** For each link, where it meets its first state, or its last. */
  function portsAt(end: 'first' | 'last'): number[] {
    const ports: number[] = [];
    for (const [at, { box }] of cards.entries()) {
      const meeting = [...links.keys()].filter((link) => links[link]![end] === at);
      const wanted = meeting.map((link) => sides[link]!.at(end === 'first' ? 0 : -1)!);
      spread(wanted, box[across], box[breadth]).forEach((port, i) => (ports[meeting[i]!] = port));
    }
    return ports;
  }
  const [exits, entries] = [portsAt('first'), portsAt('last')];

  const arrows = links.map(({ group, first, last, isBack }, at): Arrow => {
    const stopAt = (middle: Point, side = middle[across]): Stop => {
      return { side, from: middle[along] - reachAt(middle), to: middle[along] + reachAt(middle) };
    };
    const [start, end] = [cards[first]!.box, cards[last]!.box];
    const forward = [
      { ...stopAt(middles[first]!, exits[at]), from: start[along] + start[length] },
      ...lanes[at]!.map((lane, index) => stopAt(lane, sides[at]![index])),
      { ...stopAt(middles[last]!, entries[at]), to: end[along] },
    ];
    const stops = isBack
      ? forward.toReversed().map(({ side, from, to }) => ({ side, from: to, to: from }))
      : forward;
    const tip = stops.at(-1)!;
    return {
      ways: group.map(({ index }) => index),
      line: curveThrough(stops, flow),
      head: headAt(tip.to, tip.side, isBack ? -1 : 1, flow),
    };
  });
  const labels = links.flatMap(({ stack }, at) => {
    const { x, y } = boxAround(spots[at]!, stack.width, stack.height);
    return stack.placed(x, y, stack.width);
  });
  sized.forEach(({ own, loops }, at) => {
    const { box } = cards[at]!;
    if (own.length === 0) return;
    labels.push(...loops.placed(box.x, box.y + STATE.height, box.width));
    arrows.push({ ways: own.map(({ index }) => index), ...loopOn(box, flow) });
  });

  return {
    flow,
    cards,
    arrows,
    labels: labels.sort((a, b) => a.way.index - b.way.index),
    width,
    height,
  };
}

/** The ways to draw a machine, the one to prefer first. */
export function drawingsOf(machine: Machine): Drawing[] {
  if (machine.states.length === 0) return [];
  if (machine.ways.length > MANY_WAYS) return [draw(machine, { flow: 'down', columns: 20 })];
  return STYLES.map((style) => draw(machine, style));
}

/** The drawing that must be made least small to fit this room, and by how much. */
export function fittest(drawings: readonly Drawing[], width: number, height: number) {
  const fits = drawings.map((drawing) => {
    return {
      drawing,
      scale: Math.max(0, Math.min(1, width / drawing.width, height / drawing.height)),
    };
  });
  const best = Math.max(...fits.map(({ scale }) => scale));
  return fits.find(({ scale }) => scale >= best * 0.97);
}
