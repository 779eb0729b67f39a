import { isBinding } from '../document/signature';
import { goesByOdds, traitsOf } from '../document/traits';
import type { TreeNode } from '../document/tree';
import { Amount } from '../engine/behaviour';
import type { Slot } from '../engine/key-table';
import { giveType, isNumberType } from '../expression/values';
import type { Branch, Part } from './branch';
import type { Compilation } from './compilation';
import { readExpression, useKey } from './names';
import { within, type Place } from './report';
import { readScores } from './scores';

/**
 * Gives a child its weight and its factors. Keys and scores count only under a parent that goes by
 * them, and are noted as that parent's reads.
 */
export function resolveOdds(
  child: Branch,
  parent: Part | undefined,
  compilation: Compilation,
): void {
  const { report } = compilation;
  const { scope } = child.head;
  const traits = traitsOf(parent?.type);
  const [weight, weightPlace] = memberOf(child, 'weight');
  if (typeof weight === 'number') {
    if (weight >= 0 && weight < Infinity) child.odds.weight = new Amount(weight);
    else {
      const message = `The weight must be 0 or more, but it is ${weight}.`;
      report.error(weightPlace, 'bad-param', message, 'Use 0 for a child that is never picked.');
    }
  } else if (isBinding(weight) && goesByOdds(traits)) {
    const key = weightKey(weight.key, child, weightPlace, compilation);
    if (key) parent!.reads.add(key);
    child.odds.weight = new Amount(0, key);
  }
  const [scores, scoresPlace] = memberOf(child, 'scores');
  if (scores === undefined || traits.picks !== 'byScore') return;
  const compile = (source: string, target: Slot, place: Place) =>
    readExpression(source, target, parent!, scope, place, compilation);
  child.odds.factors = readScores(scores, scoresPlace, report, compile) ?? [];
}

/** From the highest node that has it, among a child and all that it stands over. */
function memberOf<Name extends 'weight' | 'scores'>(
  { head, cards }: Branch,
  name: Name,
): [TreeNode[Name], Place] {
  const node = cards.find((card) => card[name] !== undefined) ?? head.source;
  return [node[name], within({ file: head.scope.file, node }, name)];
}

function weightKey(name: string, { head }: Branch, place: Place, compilation: Compilation) {
  const { report } = compilation;
  if (name === '') {
    report.error(place, 'missing-param', 'The weight is read from no key.', 'Choose a key.');
    return undefined;
  }
  const key = useKey(name, head.scope, place, compilation);
  if (!key.type) giveType(key, 'double');
  if (isNumberType(key.type!)) return key;
  const message = `Key "${name}" is ${key.type}, but a weight takes a number.`;
  report.error(place, 'key-type', message, 'Choose another key, or change its type.');
  return undefined;
}
