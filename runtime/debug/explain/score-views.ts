import { factorsOf } from '../../document/scores';
import type { Happening } from '../../engine/trace';
import { itemTypeOf, type Item } from '../../expression/values';
import type { CandidatesView, ScoreView } from '../protocol';
import { refOf } from '../record/node-index';
import { keyIn, valueAt, type Snapshot } from './snapshot';
import { valueText } from './words';

// A scoring, by its entry in the record, as the scores form and the arena draw it.

type Scores = Extract<Happening, { event: 'scores' }>;

function scoringAt({ record, times, moment }: Snapshot, index: number) {
  const { is, at } = record.entries[index]!;
  // In whole seconds, so that an old scoring does not make a new report of every step.
  const age = Math.floor(times.timeOf(moment.at) - times.timeOf(at));
  return { ...(is as Scores), age };
}

/** Of a Utility Selector's children, by their ids. */
export function childScoresAt(snapshot: Snapshot, index: number): [string, ScoreView][] {
  const { node, children, best, age } = scoringAt(snapshot, index);
  const written = snapshot.nodes.childrenOf(node).slice(0, children.length);
  return written.map(({ id, state = id, scores = [] }, child) => {
    const scored = children[child]!;
    const refusedBy = scored.refusedBy && refOf(scored.refusedBy);
    const sources = scores.map(({ expression }) => expression.source);
    return [state, { ...scored, refusedBy, best: child === best, sources, age }];
  });
}

/** Of a list's items. Nothing if it was children that were scored. */
export function candidatesAt(snapshot: Snapshot, index: number): CandidatesView | undefined {
  const { nodes } = snapshot;
  const { node, children, best, age } = scoringAt(snapshot, index);
  const specs = Object.entries(nodes.guideOf(node)?.node.params ?? {});
  const [param, spec] = specs.find(([, { type }]) => type === 'scores') ?? [];
  if (spec?.type !== 'scores' || spec.perItem === undefined) return undefined;
  const params = nodes.paramsOf(node);
  const name = params[spec.perItem] as string;
  const list = nodes.nodeOf(node)?.aliases?.get(name)?.name ?? name;
  const values = (valueAt(snapshot, list, index) ?? []) as readonly Item[];
  const key = keyIn(snapshot, list);
  const sources = factorsOf(params[param!]).map(({ expression }) => expression);
  const items = children.map((scored, at) => {
    const value = values[at];
    const title = valueText(value, key?.item && itemTypeOf(key), snapshot.nameOf);
    return { ...scored, refusedBy: undefined, best: at === best, sources, value, title };
  });
  return { itemType: key?.item, items, age };
}
