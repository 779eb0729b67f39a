import type { Node } from '../../engine/template';
import type { Happening } from '../../engine/trace';
import { baseOf, topOf } from '../record/node-index';
import type { Sentence } from '../protocol';
import type { AbortInStep } from './abort';
import { causeOfFailure, reasonWords } from './failure';
import { isEnding, statusOf, type Ending } from './result';
import { branchWords, ENDINGS, joined, say } from './words';

/** A branch that was entered, and how it ended if it did so in the same step. */
interface Turn {
  readonly branch: Node;
  readonly ending?: Ending;
  /** The entry of that ending. */
  readonly index: number;
}

/** What followed an abort in its step: what was tried and ended at once, and what went on. */
export function sequelWords(it: AbortInStep, aborted: Node): Sentence {
  const { record, nodes } = it.snapshot;
  const own = topOf(aborted);
  const turns: Turn[] = [];
  let from = record.findFrom(it.index, exitOf(aborted), it.end);
  let last: Sentence = [];
  // Where the abort ends its composite, what takes over is further up.
  for (let left = own; from >= 0;) {
    const parent = nodes.above(left);
    const parentExit = parent ? record.findFrom(from, exitOf(parent), it.end) : -1;
    const end = parentExit < 0 ? it.end : parentExit;
    const taken = turnsIn(it, parent, from, end);
    turns.push(...taken.filter(({ branch }) => parent?.runs !== 'together' || branch === left));
    if (!parent) {
      const ends = (is: Happening) => isEnding(is) && is.node === left.info;
      const is = record.entries[record.findBefore(end, ends, Math.min(from, it.index + 1))]?.is;
      const goesOn = turns.length > 0 && !turns.at(-1)!.ending;
      if (!goesOn && isEnding(is) && statusOf(is) !== 'aborted') {
        last = say`The tree ${ENDINGS[statusOf(is)]}.`;
      }
      break;
    }
    // A reactive composite enters the earlier child before it aborts the later one.
    if (
      parentExit < 0 &&
      left === own &&
      it.abort.by === parent.info &&
      parent.runs === 'overlapping'
    ) {
      turns.push(...turnsIn(it, parent, it.start, it.index).slice(-1));
    }
    [from, left] = [parentExit, topOf(parent)];
  }

  const told = turns.filter((turn, i) => i === 0 || (i === turns.length - 1 && !turn.ending));
  const sentences = told.map(({ branch, ending, index }, i) => {
    const again = branch === own || isAbove(it, branch, own);
    const began = say`${i > 0 ? 'Then ' : ''}${branchWords(nodes, branch)} ${again ? 'started over' : 'took over'}`;
    if (!ending) return say`${began}.`;
    const cause = say`${reasonWords(it.snapshot, index)}${causeOfFailure(it.snapshot, index)}`;
    return say`${began} and ${ENDINGS[statusOf(ending)]} at once${cause}.`;
  });
  return joined([...sentences, last]);
}

const exitOf = (node: Node) => (is: Happening) => is.event === 'exit' && is.node === node.info;

function isAbove({ snapshot: { nodes } }: AbortInStep, branch: Node, inner: Node): boolean {
  let at = nodes.above(inner);
  while (at && topOf(at) !== branch) at = nodes.above(topOf(at));
  return at !== undefined;
}

/** The children of a composite that were entered between two entries. */
function turnsIn(it: AbortInStep, parent: Node | undefined, start: number, end: number): Turn[] {
  const { record, nodes } = it.snapshot;
  const turns: Turn[] = [];
  for (let index = start; index < end; index++) {
    const { is } = record.entries[index]!;
    const node = is.event === 'enter' ? nodes.nodeOf(is.node) : undefined;
    if (!node || node !== baseOf(node) || nodes.above(topOf(node)) !== parent) continue;
    const last = record.findFrom(index, exitOf(node), it.end);
    const exit = record.entries[last]?.is;
    turns.push({ branch: topOf(node), ending: isEnding(exit) ? exit : undefined, index: last });
  }
  return turns;
}
