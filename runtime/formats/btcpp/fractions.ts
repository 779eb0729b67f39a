import { foldLogic, type Logic } from '../shared/logic';

/** Whether a number is certain to have no fraction, given the keys that are. */
export function isWhole(logic: Logic, isWholeKey: (name: string) => boolean): boolean {
  return foldLogic<boolean>(logic, (part, operands) => {
    if (part.op === 'name') return isWholeKey(part.name);
    if (part.op === 'value') return Number.isInteger(Number(part.value));
    if (part.op === '/') return false;
    const numbers = part.op === '?' ? operands.slice(1) : operands;
    return !/^([-+*?]|neg)$/.test(part.op) || numbers.every(Boolean);
  });
}

/** Both sides of every `==` and `!=` in an expression. */
export function equalitiesIn(logic: Logic): (readonly Logic[])[] {
  const inner = logic.args?.flatMap(equalitiesIn) ?? [];
  return logic.op === '==' || logic.op === '!=' ? [logic.args, ...inner] : inner;
}
