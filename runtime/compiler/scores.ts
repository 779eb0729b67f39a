import { isObject } from '../document/json/shape';
import { firstFall, isCurve } from '../document/scores';
import { Slot } from '../engine/key-table';
import type { Expression } from '../expression/program';
import { flatCurve, type CompiledFactor } from '../nodes/scores';
import { shown, within, type Place, type Report } from './report';

/** Compiles an expression for a key of the type that `target` has. Nothing if it is at fault. */
type Compile = (source: string, target: Slot, place: Place) => Expression | undefined;

/** Resolves a list of factors. Nothing if any is at fault, which is reported. */
export function readScores(
  written: unknown,
  listPlace: Place,
  report: Report,
  compile: Compile,
): CompiledFactor<Expression>[] | undefined {
  const refuse = (place: Place, message: string, remedy: string) =>
    void report.error(place, 'bad-score', message, remedy);
  if (!Array.isArray(written) || !written.every(isObject)) {
    const message = `scores must be a list of factors, but it is ${shown(written)}.`;
    return refuse(listPlace, message, 'Make it a list such as [{ "expression": "ammo / 30" }].');
  }
  const factors = written.map(({ expression: source, curve = [] }, index) => {
    const [place, nth] = [within(listPlace, index, 'expression'), `factor ${index + 1}`];
    const expression =
      typeof source === 'string' && source !== ''
        ? compile(source, new Slot('score', 'double'), place)
        : refuse(place, `The expression of ${nth} is empty.`, 'Type one that gives a number.');
    const curvePlace = within(listPlace, index, 'curve');
    if (!isCurve(curve)) {
      const message = `The curve of ${nth} must be a list of points, but it is ${shown(curve)}.`;
      return refuse(curvePlace, message, 'Make it a list such as [[0, 1], [10, 0]].');
    }
    const fall = firstFall(curve);
    if (fall < 0) return expression && { expression, curve: flatCurve(curve) };
    const message = `In the curve of ${nth}, point ${fall + 1} does not lie to the right of point ${fall}.`;
    return refuse(within(curvePlace, fall), message, 'Order the points by x, with no x twice.');
  });
  return factors.every((factor) => factor !== undefined) ? factors : undefined;
}
