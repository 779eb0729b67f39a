import type { NodeInfo } from '../../engine/template';
import type { Sentence } from '../protocol';
import type { NodeIndex } from '../record/node-index';
import { amountOf, type Values } from '../record/patterns/amounts';
import { keyWords, listed, say, shortNumber } from './words';

/** "3.4 m/s (from chaseSpeed)", for a node's numeric parameter. */
export function amountWords(nodes: NodeIndex, info: NodeInfo, param: string, values: Values) {
  const amount = amountOf(nodes, info, param, values);
  if (!amount) return [];
  const unit = nodes.guideOf(info)?.params[param]?.unit;
  const source = amount.key ? say` (from ${keyWords(nodes, amount.key)})` : [];
  return say`${shortNumber(amount.value)}${unit ? ` ${unit}` : ''}${source}`;
}

/** "speed 3.4 m/s (from chaseSpeed) and within 1.2 m": all of a node's numbers, or only those that keys give. */
export function numbersWords(nodes: NodeIndex, info: NodeInfo, values: Values, only?: 'bound') {
  const guide = nodes.guideOf(info);
  const told = Object.entries(guide?.node.params ?? {}).map(([param, { type }]): Sentence => {
    const amount = type === 'number' ? amountOf(nodes, info, param, values) : undefined;
    if (!amount || (only && !amount.key)) return [];
    const title = (guide!.params[param]?.title ?? param).toLowerCase();
    return say`${title} ${amountWords(nodes, info, param, values)}`;
  });
  return listed(told);
}
