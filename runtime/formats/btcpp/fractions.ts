import type { Logic } from '../shared/logic';

/** Whether a number is certain to have no fraction, given the keys that are. */
export function isWhole(logic: Logic, isWholeKey: (name: string) => boolean): boolean {
  if (logic.op === 'name') return isWholeKey(logic.name);
  if (logic.op === 'value') return Number.isInteger(Number(logic.value));
  if (logic.op === '/') return false;
  const numbers = logic.op === '?' ? logic.args.slice(1) : logic.args;
  return !/^([-+*?]|neg)$/.test(logic.op) || numbers.every((it) => isWhole(it, isWholeKey));
}

/** Both sides of every `==` and `!=` in an expression. */
export function equalitiesIn(logic: Logic): (readonly Logic[])[] {
  const inner = logic.args?.flatMap(equalitiesIn) ?? [];
  return logic.op === '==' || logic.op === '!=' ? [logic.args, ...inner] : inner;
}
