import type { CandidatesView, Scope, ScoreView } from '../../../runtime/debug/protocol';
import { factorsOf, type Factor } from '../../../runtime/document/scores';
import { withDefaults, type Signatures } from '../../../runtime/document/signature';
import { traitsOf } from '../../../runtime/document/traits';
import type { TreeDocument, TreeNode } from '../../../runtime/document/tree';
import { nodeLabel, type Guides } from '../../../runtime/nodes/guide';
import { outputOf } from '../../../runtime/nodes/scores';
import { findNode, isDecorator, placeOf } from '../../../runtime/project/edit/places';
import { chainFrom, oddsOf } from '../../../runtime/project/edit/stacks';
import { setDetails, setParams } from '../../../runtime/project/edit/update';

/** A list of factors in a tree: a card's own `scores`, or else its parameter `param`. */
export interface ScoresPlace {
  readonly node: string;
  readonly param?: string;
}

/** A child of a Utility Selector, or an item of a list, as it was scored last. */
export interface Contender {
  /** A child's id, or an item's place in its list. */
  readonly id: string;
  readonly title: string;
  readonly weight: number;
  /** By the factors as they are written now. One that has not been worked out yet has none. */
  readonly inputs: readonly (number | undefined)[];
  /** What the running child's score is multiplied by. Otherwise 1. */
  readonly bonus: number;
  /** By the curves as they are now, so that it follows a drag even while play is paused. */
  readonly score: number;
  readonly isBest: boolean;
  /** Why its factors were not worked out. */
  readonly absence?: string;
}

export interface Ranking {
  readonly of: 'children' | 'items';
  readonly contenders: readonly Contender[];
  /** The seconds since they were scored. */
  readonly age: number;
}

/** One scores form. A Utility Selector's own has no place, and only ranks its children. */
export interface ScoresSubject {
  readonly title: string;
  readonly place?: ScoresPlace;
  readonly factors: readonly Factor[];
  /** For a parameter: the list key whose items its expressions call `item`. */
  readonly list?: string;
  /** Where the form is a child's: that child's id in the ranking. */
  readonly own?: string;
  /** Nothing until the watched agent has scored here. */
  readonly ranking?: Ranking;
}

export interface ScoresContext {
  readonly tree: TreeDocument;
  readonly signatures: Signatures;
  readonly guides: Guides;
  /** The watched agent's use of the tree, during play. */
  readonly scope: Scope | undefined;
}

export function factorsAt(tree: TreeDocument, { node, param }: ScoresPlace): readonly Factor[] {
  const found = findNode(tree, node);
  return factorsOf(param === undefined ? found?.scores : found?.params?.[param]);
}

export function withFactors(
  tree: TreeDocument,
  { node, param }: ScoresPlace,
  factors: readonly Factor[],
): TreeDocument {
  if (param === undefined) return setDetails(tree, [node], { scores: factors });
  return setParams(tree, [node], { [param]: factors.length > 0 ? factors : undefined });
}

/** The forms that a node has: for its `scores` parameters, for its children, and as a child. */
export function scoresSubjects(context: ScoresContext, node: TreeNode): ScoresSubject[] {
  const signature = context.signatures.get(node.type);
  const params = signature ? withDefaults(signature, node.params) : {};
  const subjects = Object.entries(signature?.params ?? {}).flatMap(
    ([param, spec]): ScoresSubject[] => {
      if (spec.type !== 'scores') return [];
      const factors = factorsOf(params[param]);
      const view = context.scope?.candidates.find(([id]) => id === node.id)?.[1];
      const list = spec.perItem === undefined ? undefined : (params[spec.perItem] as string);
      const ranking = view && rankItems(view, factors);
      return [{ title: 'Item scores', place: { node: node.id, param }, factors, list, ranking }];
    },
  );
  const ranking = picksByScore(context, node) ? rankChildren(context, node) : undefined;
  return [
    ...subjects,
    ...(ranking ? [{ title: 'Scores of its children', factors: [], ranking }] : []),
    ...asChild(context, node),
  ];
}

function picksByScore({ signatures }: ScoresContext, node: TreeNode | undefined): boolean {
  return node !== undefined && traitsOf(signatures.get(node.type)).picks === 'byScore';
}

/** Every card of a stack of standing decorators shows the same factors, which the highest with any holds. */
function asChild(context: ScoresContext, node: TreeNode): ScoresSubject[] {
  const { tree, signatures } = context;
  const parentOf = ({ id }: TreeNode) => {
    const place = placeOf(tree, id);
    return place?.slot === 'children' ? findNode(tree, place.parent ?? '') : undefined;
  };
  let [top, parent] = [node, parentOf(node)];
  while (parent && isDecorator(signatures, parent)) [top, parent] = [parent, parentOf(parent)];
  const isScored = picksByScore(context, parent);
  if (!isScored && node.scores === undefined) return [];
  const chain = isScored ? chainFrom(signatures, top) : [node];
  const holder = chain.find(({ scores }) => scores !== undefined) ?? node;
  const ranking = isScored ? rankChildren(context, parent!) : undefined;
  const [place, factors] = [{ node: holder.id }, factorsOf(holder.scores)];
  return [{ title: 'Scores', place, factors, own: top.id, ranking }];
}

function rankChildren({ scope, signatures, guides }: ScoresContext, selector: TreeNode) {
  const views = new Map(scope?.scores);
  const scored = (selector.children ?? []).filter(({ id }) => views.has(id));
  if (scored.length === 0) return undefined;
  const contenders = scored.map((child): Contender => {
    const view = views.get(child.id)!;
    const { weight = 1, scores } = oddsOf(signatures, child);
    return {
      id: child.id,
      title: nodeLabel(chainFrom(signatures, child).at(-1)!, guides),
      ...rescored(view, factorsOf(scores), typeof weight === 'number' ? weight : view.weight),
      absence: view.out ? 'failed' : view.refusedBy && 'refused',
    };
  });
  return { of: 'children', contenders, age: views.get(scored[0]!.id)!.age } satisfies Ranking;
}

function rankItems({ items, age }: CandidatesView, factors: readonly Factor[]): Ranking {
  const contenders = items.map((view, index): Contender => {
    const absence = view.out ? 'left out' : undefined;
    return { id: String(index), title: view.title, ...rescored(view, factors, 1), absence };
  });
  return { of: 'items', contenders, age };
}

function rescored(view: Omit<ScoreView, 'age'>, factors: readonly Factor[], weight: number) {
  const inputs = factors.map(
    ({ expression }) => view.factors[view.sources.indexOf(expression)]?.[0],
  );
  const product = view.factors.reduce((all, [, output]) => all * output, view.weight);
  const ratio = view.score / product;
  const bonus = Number.isFinite(ratio) && ratio > 1 + 1e-9 ? ratio : 1;
  const isKnown = !view.out && !view.refusedBy && !inputs.includes(undefined);
  const score = isKnown
    ? factors.reduce((all, { curve }, i) => all * outputOf(curve, inputs[i]!), weight * bonus) || 0
    : view.score;
  return { weight, inputs, bonus, score, isBest: view.best };
}
