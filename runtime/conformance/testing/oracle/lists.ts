import type { Cell } from './blackboard';
import { indexIn } from './evaluate';
import { scoreOf } from './odds';
import type { Node } from './splice';
import type { Rules, Walk } from './walk';

export const itemsOf = (list: Cell) => list.read() as unknown[];

/** Whether there was one to write. */
export function writeBest(walk: Walk, { params, scope }: Node): boolean {
  const list = scope(params.list);
  const scored = itemsOf(list).map((item) => {
    const within = (name: string) => (name === 'item' ? list.item(item) : scope(name));
    const valueOf = (text: string) => walk.evaluate(text, within).value;
    const score = scoreOf(1, params.scores ?? [], valueOf);
    return { item, score: valueOf(params.where ?? 'true') ? score : 0 };
  });
  const most = Math.max(0, ...scored.map(({ score }) => score));
  const best = scored.find(({ score }) => score > 0 && score === most);
  scope(params.into).write(best?.item);
  return best !== undefined;
}

export const LIST_TASKS: Rules = {
  AddItem(walk, { params, scope }) {
    const [list, { value }] = [scope(params.list), walk.evaluate(params.expression, scope)];
    if (itemsOf(list).length === 256) return 'failure';
    list.write([...itemsOf(list), value]);
    return 'success';
  },

  RemoveItem(walk, { params, scope }) {
    const list = scope(params.list);
    const index = indexIn(list, walk.evaluate(params.expression, scope).value);
    if (index < 0) return 'failure';
    list.write(itemsOf(list).toSpliced(index, 1));
    return 'success';
  },

  PickBest: (walk, node) => (writeBest(walk, node) ? 'success' : 'failure'),
};
