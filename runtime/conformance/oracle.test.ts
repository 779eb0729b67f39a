import { expect, test } from 'vitest';
import { BUILT_IN_TYPES } from '../nodes/built-in';
import { disagreement } from './testing/disagreement';
import { tracedWorld } from './testing/engine-run';
import { randomCase, randomSolo, seeds } from './testing/random-run';
import { shrink } from './testing/shrink';

test('the engine does what the plain walk does, on random trees and inputs', () => {
  for (const seed of seeds(300)) {
    const run = randomCase(seed);
    if (!disagreement(run)) continue;
    const smallest = shrink(run, (candidate) => disagreement(candidate) !== undefined);
    expect(disagreement(smallest), JSON.stringify(smallest)).toBeUndefined();
  }
});

test('the random trees run every built-in node type, abort for every reason, and make observers wait', () => {
  const seen = new Set();
  for (let seed = 0; seed < 200; seed++) {
    const { events, spawn, step } = tracedWorld(seed);
    const run = randomSolo(seed);
    spawn(run);
    for (let count = 0; count < run.steps; count++) step();
    for (const { event, node, reason } of events)
      seen
        .add(event)
        .add(reason ?? node?.type)
        .add(node?.via?.type);
  }
  const wanted = [
    ...BUILT_IN_TYPES.map(({ type }) => type),
    'self',
    'lowerPriority',
    'continuous',
    'hold',
    'wait',
  ];
  expect(wanted.filter((name) => !seen.has(name))).toEqual([]);
});
