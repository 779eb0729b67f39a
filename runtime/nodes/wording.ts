import { factorsOf } from '../document/scores';
import { isBinding, withDefaults } from '../document/signature';
import type { Params, TreeNode } from '../document/tree';
import type { NodeGuide } from './guide';

// Pieces of the one-line summaries on cards. Each takes a parameter as written, so anything at all.

/** A name or a text, or a mark where it is missing. */
export function word(value: unknown): string {
  return typeof value === 'string' && value !== '' ? value : '…';
}

/** A literal of any type, or the key that a number is bound to. */
export function literal(value: unknown): string {
  if (isBinding(value)) return value.key;
  if (Array.isArray(value)) return `(${value.map(literal).join(', ')})`;
  if (value === undefined) return '…';
  return typeof value === 'number' ? String(value) : JSON.stringify(value);
}

export function seconds(value: unknown): string {
  return isBinding(value) ? `${value.key} seconds` : `${literal(value)} s`;
}

export function counted(value: unknown, one: string, many = `${one}s`): string {
  return `${literal(value)} ${value === 1 ? one : many}`;
}

/** A path's last part, without the ending that its kind of file has. */
export function fileName(path: unknown): string {
  return word(path).replace(/^.*\/|\.bt\.json$/g, '');
}

/** A card's line for its weight and scores: "Weight 2", "Score 2 × ammo × curve(range)". May be empty. */
export function oddsWords({ weight, scores }: Pick<TreeNode, 'weight' | 'scores'>): string {
  const factors = factorsOf(scores).map(({ expression, curve }, _, all) => {
    if (curve?.length) return `curve(${word(expression)})`;
    const isAlone = all.length === 1 && weight === undefined;
    return isAlone || !/[+-]/.test(expression) ? word(expression) : `(${expression})`;
  });
  if (factors.length === 0) return weight === undefined ? '' : `Weight ${literal(weight)}`;
  return `Score ${(weight === undefined ? factors : [literal(weight), ...factors]).join(' × ')}`;
}

const ABORTS: Record<string, string> = {
  self: 'aborts self',
  lowerPriority: 'aborts lower',
  both: 'aborts both',
};

/** A node's line on its card, with what its kind's shared parameters say. May be empty. */
export function summarise(guide: NodeGuide, written: Params | undefined): string {
  const params = withDefaults(guide.node, written);
  const { kind } = guide.node;
  const own = guide.summary?.(params) ?? '';
  if (kind === 'service') {
    const spread = params.deviation === 0 ? '' : ` ± ${literal(params.deviation)}`;
    return `${own || guide.title}, every ${seconds(params.interval)}${spread}`;
  }
  if (kind !== 'condition') return own;
  const test = own || guide.title;
  return [
    params.invert === true ? `not (${test})` : test,
    params.continuous === true && 'continuous',
    typeof params.aborts === 'string' &&
      Object.hasOwn(ABORTS, params.aborts) &&
      ABORTS[params.aborts],
  ]
    .filter(Boolean)
    .join(', ');
}
