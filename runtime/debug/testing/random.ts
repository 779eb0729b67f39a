import { randomSolo } from '../../conformance/testing/random-run';
import { MAIN, runOf, squadRunOf } from './debug';

/** A run of random trees, in which the first agent is given random writes and events. One in three is a squad's. */
export function randomPlay(seed, agents = 1) {
  const { trees, steps, inputs } = randomSolo(seed);
  const timed = inputs
    .filter(({ send, set }) => send || Object.keys(set).length > 0)
    .map(({ step, send, set }) => {
      const [key, value] = Object.entries(set ?? {})[0] ?? [];
      const input = send ? { type: 'send', event: send } : { type: 'set', key, value };
      return { step, input: { entity: 0, ...input } };
    });
  const { [MAIN]: main, ...others } = trees;
  const options = { trees: others, agents };
  const run =
    seed % 3 === 2 ? squadRunOf(main, ['Ant', 'Bee', 'Cat'], options) : runOf(main, options);
  return { ...run, steps, inputs: timed };
}
