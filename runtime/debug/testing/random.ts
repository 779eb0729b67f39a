import { randomRun } from '../../conformance/testing/random-run';
import { MAIN, runOf } from './debug';

/** A run of random trees, in which the first agent is given random writes and events. */
export function randomPlay(seed, agents = 1) {
  const { trees, steps, inputs } = randomRun(seed, 1);
  const timed = inputs.map(({ step, send, set }) => {
    const [key, value] = Object.entries(set ?? {})[0] ?? [];
    const input = send ? { type: 'send', event: send } : { type: 'set', key, value };
    return { step, input: { entity: 0, ...input } };
  });
  const { [MAIN]: main, ...others } = trees;
  return { ...runOf(main, { trees: others, agents }), steps, inputs: timed };
}
