import type { Curve } from '../../document/scores';
import type { Node, NodeInfo } from '../../engine/template';
import type { Happening, ScoredChild } from '../../engine/trace';
import type { CandidatesView, Sentence } from '../protocol';
import { placeOf } from '../record/node-index';
import { candidatesAt } from './score-views';
import { latestNote, type Snapshot } from './snapshot';
import { valuesWords } from './tests';
import { branchWords, keyWords, listed, nodeWords, say, shortNumber, stepWords } from './words';

// What a Utility Selector's children scored, and why one lost.

type Scores = Extract<Happening, { event: 'scores' }>;

/** One scoring, with its entry in the record. */
interface Scoring {
  readonly snapshot: Snapshot;
  readonly index: number;
  readonly is: Scores;
  readonly selector: Node;
}

const MOST_LISTED = 6;

function scoringAt(snapshot: Snapshot, index: number): Scoring | undefined {
  const is = snapshot.record.entries[index]?.is;
  const selector = is?.event === 'scores' && snapshot.nodes.nodeOf(is.node);
  return selector ? { snapshot, index, is, selector } : undefined;
}

/** "Shoot scored 0.82 and Grenade 0.31", best first, for the entry of a scoring. */
export function allScoresWords(snapshot: Snapshot, index: number): Sentence {
  const items = candidatesAt(snapshot, index)?.items;
  if (items) return itemScoresWords(items);
  const scoring = scoringAt(snapshot, index);
  if (!scoring) return [];
  const { children } = scoring.is;
  const ranked = [...scoring.selector.children.keys()].sort(
    (a, b) => (children[b]?.score ?? 0) - (children[a]?.score ?? 0),
  );
  return scoredWords(scoring, ranked.slice(0, MOST_LISTED));
}

/** "At step 3, (3, 1) scored 0.8 and (1, 0) scored 0.3.", for a node that has scored a list's items. */
export function lastChoiceWords(snapshot: Snapshot, info: NodeInfo): Sentence {
  const index = latestNote(snapshot, 'scores', info);
  const items = index < 0 ? undefined : candidatesAt(snapshot, index)?.items;
  return items ? say`At ${stepWords(snapshot, index)}, ${itemScoresWords(items)}.` : [];
}

function itemScoresWords(items: CandidatesView['items']): Sentence {
  const ranked = items.filter(({ out }) => !out).sort((a, b) => b.score - a.score);
  if (ranked.length === 0) return [items.length === 0 ? 'the list was empty' : 'no item passed'];
  return listed(
    ranked
      .slice(0, MOST_LISTED)
      .map(({ title, score }) => [`${title} scored ${shortNumber(score)}`]),
  );
}

/** "At step 3, Shoot scored 0.82 and Grenade 0.31, for want of ammo.", for a child that is not running. */
export function lostWords(snapshot: Snapshot, branch: Node): Sentence {
  const scoring = scoringAt(snapshot, latestNote(snapshot, 'scores', branch.parent!.info));
  const child = branch.parent!.children.indexOf(branch);
  if (!scoring || scoring.is.best === child) return [];
  return say`At ${stepWords(snapshot, scoring.index)}, ${defeatWords(scoring, child)}.`;
}

/** The same for a child that is running, against the next best. */
export function wonWords(snapshot: Snapshot, branch: Node): Sentence {
  const { parent } = branch;
  const scoring = parent && scoringAt(snapshot, latestNote(snapshot, 'scores', parent.info));
  if (!scoring || scoring.is.best !== parent.children.indexOf(branch)) return [];
  const { children, best } = scoring.is;
  const [rival] = [...parent.children.keys()]
    .filter((child) => child !== best && children[child]?.score)
    .sort((a, b) => children[b]!.score - children[a]!.score);
  const words =
    rival === undefined
      ? say`${scoredWords(scoring, [best])}, and no other child above 0`
      : defeatWords(scoring, rival);
  return say`At ${stepWords(snapshot, scoring.index)}, ${words}.`;
}

/** Why a Utility Selector aborted its running child, for the entry of that abort. */
export function outscoredWords(snapshot: Snapshot, selector: Node, abort: number): Sentence {
  const isOwn = (is: Happening) =>
    is.event === 'scores' && placeOf(is.node) === placeOf(selector.info);
  const scoring = scoringAt(snapshot, snapshot.record.findBefore(abort, isOwn));
  const child = scoring?.is.running;
  if (!scoring || child === undefined)
    return say`${nodeWords(snapshot.nodes, selector.info)} moved on`;
  return defeatWords(scoring, child);
}

function scoredWords({ snapshot, selector, is }: Scoring, numbers: readonly number[]): Sentence {
  const scores = numbers.map((child) => is.children[child]?.score ?? 0);
  // With more digits where two would hide a difference.
  const rounded = scores.map((score) => shortNumber(Number(score.toPrecision(score < 1 ? 2 : 3))));
  const texts = new Set(rounded).size < new Set(scores).size ? scores.map(exact) : rounded;
  return listed(
    numbers.map((child, i) => {
      const branch = selector.children[child];
      const name = branch ? branchWords(snapshot.nodes, branch) : ['another child'];
      const isRaised = child === is.running && scores[i]! > productOf(is.children[child]);
      return say`${name} ${i === 0 ? 'scored ' : ''}${texts[i]!}${isRaised ? ' with commitment' : ''}`;
    }),
  );
}

const exact = (score: number) => String(Number(score.toPrecision(7)));

function productOf(child: ScoredChild | undefined): number {
  return child?.factors.reduce((product, [, output]) => product * output, child.weight) ?? 0;
}

/** The best child's score, this one's, and what held this one down. */
function defeatWords(scoring: Scoring, child: number): Sentence {
  const { best } = scoring.is;
  const scores = scoredWords(scoring, best === undefined ? [child] : [best, child]);
  return say`${scores}${shortfallWords(scoring, child)}`;
}

function shortfallWords(scoring: Scoring, child: number): Sentence {
  const { snapshot, index, is } = scoring;
  const [own, winner] = [is.children[child], is.children[is.best ?? -1]];
  if (!own) return [];
  if (own.out) return [', as it had failed and was out'];
  if (own.refusedBy) {
    const values = valuesWords(snapshot, own.refusedBy, index);
    return say`, as ${nodeWords(snapshot.nodes, own.refusedBy)} refused${values}`;
  }
  if (own.weight === 0) return [', as its weight was 0'];
  if (own.score === winner?.score) {
    return [
      is.best === is.running ? ', and a tie keeps what runs' : ', and a tie goes to the first',
    ];
  }
  const isLighter = winner !== undefined && own.weight < winner.weight;
  const factor = weakestWords(scoring, child, isLighter ? own.weight / winner.weight : Infinity);
  if (factor.length > 0 || !isLighter) return factor;
  return say`, with a weight of ${shortNumber(own.weight)} against ${shortNumber(winner.weight)}`;
}

/** The lowest of the factors that another value would have raised, if it is below `ceiling`. */
function weakestWords(
  { snapshot: { nodes }, selector, is }: Scoring,
  child: number,
  ceiling: number,
): Sentence {
  const written = nodes.childrenOf(selector.info)[child]?.scores ?? [];
  const [weakest] = is.children[child]!.factors.flatMap(([input, output], i) => {
    const factor = written[i];
    const better = factor && betterInput(factor.curve, input, output);
    return better === undefined ? [] : { source: factor!.expression.source, input, output, better };
  }).sort((a, b) => a.output - b.output);
  if (!weakest || weakest.output >= ceiling) return [];
  const { source, input, better } = weakest;
  const [key] = nodes.keysIn(source, selector.info);
  const isName = key !== undefined && /^\s*(\w+|`[^`]+`)\s*$/.test(source);
  const what = isName ? [keyWords(nodes, key)] : say`“${source}”`;
  if (Number.isNaN(input)) return say`, as ${what} was not a number`;
  const value = shortNumber(input);
  if (better < input) return say`, as ${what} was too high, at ${value}`;
  return isName
    ? say`, for want of ${what}, which was ${value}`
    : say`, as ${what} was too low, at ${value}`;
}

/** The nearest input at which a factor is at its highest. Nothing if it is there already. */
function betterInput(curve: Curve | undefined, input: number, output: number): number | undefined {
  if (!curve?.length) return Infinity;
  const top = curve.reduce((most, [, y]) => Math.max(most, y), 0);
  const peaks = curve.flatMap(([x, y]) => (y === top && y > output ? x : []));
  return peaks.sort((a, b) => Math.abs(a - input) - Math.abs(b - input))[0];
}
