import type { Node, Status } from './splice';
import type { Walk } from './walk';

const atLeastZero = (value: number) => (value > 0 ? value : 0);

function weightOf({ seat: { weight, scope } }: Node): number {
  return typeof weight === 'number' ? weight : atLeastZero(+scope(weight.key).read());
}

function curved(x: number, curve: number[][]): number {
  if (curve.length === 0 || Number.isNaN(x)) return x;
  const [from, to] = [curve.findLast(([at]) => at <= x), curve.find(([at]) => at > x)];
  if (!from || !to) return (from ?? to)[1];
  return from[1] + ((x - from[0]) / (to[0] - from[0])) * (to[1] - from[1]);
}

/** `valueOf` works out an expression. */
export function scoreOf(weight: number, scores, valueOf: (expression: string) => number): number {
  const values = scores.map(({ expression, curve = [] }) => curved(valueOf(expression), curve));
  return atLeastZero(values.reduce((score, value) => score * atLeastZero(value), weight));
}

export const randomly = (goOn: Status) => (walk: Walk, node: Node) => {
  const { run } = node;
  function draw(): Node | undefined {
    const isFirst = !run.left;
    run.left ??= [...node.children];
    const all = run.left.filter((child) => weightOf(child) > 0);
    const fresh = all.filter((child) => child !== node.lastEntered);
    const open = isFirst && node.params.noRepeat && fresh.length > 0 ? fresh : all;
    if (open.length === 0) return undefined;
    let roll = walk.random() * open.reduce((sum, child) => sum + weightOf(child), 0);
    const drawn = open.find((child) => (roll -= weightOf(child)) < 0) ?? open.at(-1);
    run.left = run.left.filter((child) => child !== drawn);
    return drawn;
  }
  for (run.child ??= draw(); run.child; run.child = draw()) {
    const own = run.child.chain().at(-1);
    const { entries } = own;
    const status = walk.tick(run.child);
    if (own.entries > entries) node.lastEntered = run.child;
    if (status !== goOn) return status;
  }
  return goOn;
};

export function byUtility(walk: Walk, node: Node): Status {
  const { run } = node;
  for (const name of ['interval', 'commitment', 'retry']) run[name] ??= walk.number(node, name);
  /** The clock of each one's failure. */
  const out: Map<Node, number> = (run.out ??= new Map());

  function best(running?: Node): Node | undefined {
    run.scored = walk.clock;
    const scores = node.children.map((child) => {
      if (out.has(child) || (child !== running && !walk.wouldPass(child))) return 0;
      const { scores: factors, scope } = child.seat;
      const score = scoreOf(weightOf(child), factors, (text) => walk.evaluate(text, scope).value);
      return child === running ? score * (1 + run.commitment) : score;
    });
    const most = Math.max(...scores);
    const equals = node.children.filter((_, index) => most > 0 && scores[index] === most);
    return equals.includes(running) ? running : equals[0];
  }

  const running = node.children.find((child) => child.running);
  let child = running ?? best();
  if (running && !run.held && walk.isDue(run.scored, run.interval)) {
    for (const [failed, clock] of out) if (walk.isDue(clock, run.retry)) out.delete(failed);
    child = best(running);
    if (child !== running) walk.abort(running);
  }
  for (; child; child = best()) {
    const status = walk.tick(child);
    if (status !== 'failure') return status;
    out.set(child, walk.clock);
  }
  return 'failure';
}
