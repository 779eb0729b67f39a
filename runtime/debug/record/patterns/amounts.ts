import { isBinding } from '../../../document/signature';
import type { Node, NodeInfo } from '../../../engine/template';
import type { Value } from '../../../expression/values';
import { baseOf, topOf, type NodeIndex } from '../node-index';

export type Values = Pick<ReadonlyMap<string, Value>, 'get'>;

/** A node's numeric parameter, with the key that it is read from, if any. */
export function amountOf(nodes: NodeIndex, info: NodeInfo, param: string, values: Values) {
  const given = nodes.paramsOf(info)[param];
  if (!isBinding(given)) return typeof given === 'number' ? { value: given } : undefined;
  const key = nodes.nodeOf(info)?.aliases?.get(given.key)?.name ?? given.key;
  return { value: Number(values.get(key) ?? 0), key };
}

/** A task that has a speed. */
export function isMove(nodes: NodeIndex, info: NodeInfo): boolean {
  return Object.values(nodes.guideOf(info)?.params ?? {}).some((it) => it?.unit === 'm/s');
}

/** The task that runs just before this one in a sequence. */
export function taskBefore(nodes: NodeIndex, task: Node): Node | undefined {
  const top = topOf(task);
  if (!top.parent || nodes.traitsOf(top.parent.info).goesOn !== 'success') return undefined;
  const before = top.parent.children[top.parent.children.indexOf(top) - 1];
  return before && baseOf(before).info.kind === 'task' ? baseOf(before) : undefined;
}

/** The two distances, where the task before this one stops further off than this one reaches. */
export function reachOf(nodes: NodeIndex, task: Node, values: Values) {
  const { reaches } = nodes.traitsOf(task.info);
  const mover = reaches === undefined ? undefined : taskBefore(nodes, task)?.info;
  const param = mover && nodes.traitsOf(mover).stopsWithin;
  if (!mover || !param || nodes.paramsOf(mover).target !== nodes.paramsOf(task.info).target)
    return undefined;
  const gap = amountOf(nodes, mover, param, values);
  const range = amountOf(nodes, task.info, reaches!, values);
  return gap && range && gap.value > range.value ? { mover, param, gap, range } : undefined;
}
